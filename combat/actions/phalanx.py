from collections.abc import Iterable

from django.db.models import Q

from campaign.forms.fields import Choice, Number, Rows
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET, Modifier, named
from campaign.rules.refusal import RefusalError
from characters.actions.seats import voice_of
from characters.rules import saves
from characters.rules.advancement import HEROIC
from characters.rules.morale import CIRCUMSTANCES
from combat.actions.melee import Melee, melee
from combat.actions.morale import leave
from combat.actions.ranks import NAMES, in_ranks, part
from combat.forms import ON_THE_FIELD, OwnFighter
from combat.models import Band, Fight, Fighter
from combat.rules import phalanx


@action("Lock phalanxes", REFEREES, needs="phalanx", bands=Rows(Band, "In the ranks", ON_THE_FIELD))
def form_phalanxes(play: Play, bands: Iterable[Band]) -> None:
    with melee(play) as fray:
        _strengths(fray, bands)  # refused before anyone is asked who fell in the last press
        part(fray)
        for band in fray.field.bands:
            band.in_phalanx = band in bands
        fray.field.fight.phalanx = hd = _strengths(fray, bands)
        fray.tell(f"The phalanxes met, the company's {hd[0]} HD strong.", topic="phalanx")
        play.tell(REFEREE, "blow", f"The enemy phalanx has {hd[1]} HD.", routine=True)


@action(
    "Push, phalanx against phalanx",
    REFEREES,
    needs="phalanx",
    ours=Number("Our other modifiers", -9, 9, default=0),
    theirs=Number("Their other modifiers", -9, 9, default=0),
)
def push_phalanxes(play: Play, ours: int, theirs: int) -> None:
    with melee(play) as fray:
        fight, before = fray.field.fight, _locked(fray)
        added = fray.memory.fact("modifiers", lambda: [_modifiers(fray, 0, ours), _modifiers(fray, 1, theirs)])
        pushed = phalanx.push(play.dice, before, [tuple(Modifier(*each) for each in side) for side in added])
        rolls, fight.phalanx = play.dice.take_rolls(), list(pushed.hd)
        is_decided = pushed.loser is not None and (pushed.broke is not None or not all(pushed.hd))
        broke = Deed("phalanx", how="theirs" if pushed.loser else "ours", thread=fight.uid) if is_decided else None
        fray.tell(_told(pushed), topic="phalanx", did=broke)
        for side, check in enumerate(pushed.checks):
            own = [rolls[side], *rolls[2:] * (side == pushed.loser)]
            play.tell(
                REFEREE, "blow", f"{NAMES[side]}: {before[side]} HD, now {pushed.hd[side]}.", check=check, rolls=own
            )
        if pushed.loser is not None and not pushed.hd[pushed.loser]:
            _annihilate(fray, pushed.loser)
        elif pushed.broke is not None:
            for band in {one.band: None for one in in_ranks(fray, pushed.broke)}:
                fray.shake([band, *fray.friends(band)], "a phalanx broke")
        if pushed.broke is not None or pushed.both_fall_back or not all(pushed.hd):
            part(fray)


@action(
    "Part the phalanxes",
    REFEREES,
    needs="phalanx",
    how=Choice("How", {"part": "They draw apart", "theirs": "The enemy surrenders", "ours": "The company surrenders"}),
)
def part_phalanxes(play: Play, how: str) -> None:
    with melee(play) as fray:
        _locked(fray)
        fray.tell(
            "The phalanxes drew apart." if how == "part" else f"{NAMES[how == 'theirs']} surrendered.", topic="phalanx"
        )
        yielding = [] if how == "part" else in_ranks(fray, int(how == "theirs"))
        part(fray)
        for band in {one.band: None for one in yielding if one.standing}:
            leave(fray, band, "surrendered")


@action(
    "Survive a phalanx's ruin",
    PLAYERS,
    needs="phalanx",
    fighter=OwnFighter(where=Q(crushed=True, band__hero__state="alive")),
)
def survive_the_crush(play: Play, fighter: Fighter) -> None:
    with melee(play, Fight.State.FIGHTING, Fight.State.OVER) as fray:
        one = fray.field.find(fighter)
        if not (one and one.hero):
            raise RefusalError("That fight is past.")
        one.hero.rely_on()
        modifiers = fray.memory.then(one).saving_throw("physique").modifiers
        check = saves.roll_save(play.dice, "physique", modifiers, str(one))
        one.fighter.crushed = False
        text = f"{one} {'came out of the crush alive' if check.passed else 'went down in the crush'}."
        fray.tell(text, one, check=check, odds=saves.save_odds("physique", modifiers), topic="phalanx")
        options = {"dead": "Dead", "spared": "Spared"}
        if not check.passed and play.dice.choose(f"{one} failed the save to survive.", options, SECRET) == "dead":
            fray.deaths.append((one.hero, "crushed in the phalanx."))


def _locked(fray: Melee) -> list[int]:
    if not fray.field.fight.phalanx:
        raise RefusalError("No phalanxes are locked.")
    return list(fray.field.fight.phalanx)


def _strengths(fray: Melee, bands: Iterable[Band]) -> list[int]:
    hd = [sum(one.hd for one in fray.field.side(ours) if one.band in bands) for ours in (True, False)]
    if not all(hd):
        raise RefusalError("Each side needs someone standing in its ranks.")
    return hd


def _modifiers(fray: Melee, side: int, other: int) -> tuple[Modifier, ...]:
    """An effect counts if it lies on any band in the ranks or on whoever leads one, and counts once."""
    ranks = in_ranks(fray, side)
    leaders = [one if one.hero or one.band.leads else fray.field.leader(one.band) for one in ranks]
    heroic = any(leader and leader.hd >= HEROIC for leader in leaders)
    bands = dict.fromkeys(one.band for one in ranks)
    felt = dict.fromkeys(modifier for band in bands for modifier in fray.field.morale_effects(band))
    return named(*[CIRCUMSTANCES["commander"]] * heroic, ("Other", other), *felt)


def _told(pushed: phalanx.Push) -> str:
    if pushed.loser is None:
        return "Both phalanxes fell back." if pushed.both_fall_back else "Neither phalanx gave a step."
    deed = "was annihilated" if not pushed.hd[pushed.loser] else "gave ground" if pushed.broke is None else "broke"
    left = f", and is down to {pushed.hd[0]} HD" if pushed.loser == 0 and pushed.hd[0] else ""
    return f"{NAMES[pushed.loser]} {deed}{left}."


def _annihilate(fray: Melee, side: int) -> None:
    for one in in_ranks(fray, side):
        if one.hero:
            one.fighter.crushed = True
            fray.play.call(voice_of(fray.play, one.hero), "survive-the-crush", {"fighter": [one.uid]})
        elif not one.is_god:
            one.fighter.state, one.fighter.hp = Fighter.State.DEAD, 0
