"""Who stands in a phalanx, and who is found to have fallen when it parts."""

from math import ceil

from campaign.play.context import REFEREE
from campaign.rules.dice import SECRET
from campaign.rules.words import counted, listed
from combat.actions import harm
from combat.actions.melee import Melee
from combat.actions.muster import numbered
from combat.models import Band, Combatant
from combat.rules import phalanx

NAMES = ("The company's phalanx", "The enemy phalanx")

Men = dict[Band, list[Combatant]]


def in_ranks(fray: Melee, side: int) -> list[Combatant]:
    """Side 0 is the company."""
    return [one for one in fray.field.side(ours=not side) if one.band.in_phalanx]


def part(fray: Melee) -> None:
    """Unlock the phalanxes, if any are locked, and turn the HD that each has lost into men."""
    for side, left in enumerate(fray.field.fight.phalanx or ()):
        if left:  # an annihilated phalanx has nobody to choose among
            _count_losses(fray, side, sum(one.hd for one in in_ranks(fray, side)) - left)
    fray.field.fight.phalanx = None
    for band in fray.field.bands:
        band.in_phalanx = False


def fall_out(fray: Melee, band: Band) -> None:
    """A band that leaves the field takes its HD out of the phalanx. If they were all that it had, it is over."""
    fight, side = fray.field.fight, int(not band.ours)
    leaving = [one for one in in_ranks(fray, side) if one.band == band]
    if not (fight.phalanx and leaving):
        return
    hd = list(fight.phalanx)
    hd[side] -= sum(one.hd for one in leaving)
    if hd[side] > 0 and len(leaving) < len(in_ranks(fray, side)):
        fight.phalanx = hd
        leaving[0].band.in_phalanx = False
    else:
        fray.tell("The phalanxes drew apart.", topic="phalanx")
        part(fray)


def _count_losses(fray: Melee, side: int, lost: int) -> None:
    """Men whom the referee has already felled count towards it. A hero is never proposed."""
    if lost <= 0:
        return
    men: Men = {}
    for one in in_ranks(fray, side):
        if not (one.hero or one.is_god):
            men.setdefault(one.band, []).append(one)
    fallen = _ask_who_fell(fray, f"{NAMES[side]} lost {lost} HD.", lost, men) if men else {}
    for band, count in fallen.items():
        for one in men[band][-count:]:
            harm.hurt(fray, one, one.body.hp)
            lost -= one.hd
    if fallen:
        fray.tell(f"Fallen in the press: {_named(men, fallen)}.", topic="phalanx")
    if lost > 0:
        fray.play.tell(REFEREE, "blow", f"{NAMES[side]} lost {lost} HD for which nobody fell.", topic="phalanx")


def _ask_who_fell(fray: Melee, loss: str, lost: int, men: Men) -> dict[Band, int]:
    choose = fray.play.dice.choose
    ranks = [phalanx.Rank(ones[0].hd, len(ones), band.leads) for band, ones in men.items()]
    proposed = {band: count for band, count in zip(men, phalanx.who_fell(lost, ranks), strict=True) if count}
    options = {"proposed": _named(men, proposed) or "Nobody", "change": "Change that"}
    if choose(f"{loss} Who fell?", options, SECRET) == "proposed":
        return proposed
    fallen = {}
    for band, rank in zip(men, ranks, strict=True):
        if lost <= 0:
            break
        counts = {str(count): str(count) for count in range(min(rank.standing, ceil(lost / rank.hd)) + 1)}
        label = f"{counted(lost, 'HD is', 'HD are')} left. How many of {band} fell, at {rank.hd} HD each?"
        if count := int(choose(label, counts, SECRET)):
            fallen[band] = count
            lost -= count * rank.hd
    return fallen


def _named(men: Men, fallen: dict[Band, int]) -> str:
    return listed(str(men[band][-1]) if count == 1 else numbered(band, count) for band, count in fallen.items())
