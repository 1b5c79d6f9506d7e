"""A whole mob's attacks, at a tap."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from campaign.forms.fields import Flag, Number
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from combat.actions import blows, targets
from combat.actions.melee import Melee, melee
from combat.actions.shields import Strike, offer_shields
from combat.forms import fighting_band
from combat.models import Band, Combatant
from combat.rules.rulesets.base import Swing


@action(
    "Attack with a whole band",
    REFEREES,
    band=fighting_band(),
    target=fighting_band("Target", required=False),
    missile=Flag("Throw or shoot"),
    modifier=Number("Other modifier", -20, 20, default=0),
    charge=Flag("Charge"),
)
def band_attacks(play: Play, band: Band, target: Band | None, missile: bool, modifier: int, charge: bool) -> None:
    """Everyone who has not acted strikes at once, spread over the target band or over the whole enemy."""
    with melee(play) as fray:
        then, ready = fray.memory.then, _ready(fray, band)
        enemies = fray.memory.fact(
            "enemies", lambda: [each.uid for each in targets.spread_over(fray, ready[0], target)]
        )
        turns, by_uid = cycle(enemies), {each.uid: each for each in fray.field.everyone}
        shooters = [one for one in ready if missile and then(one).weapon(missile=True).ranged]
        swings: list[tuple[Combatant, Combatant, Swing]] = []
        busy = Counter({"had nothing to shoot, and waited": len(ready) - len(shooters or ready)})
        for one in shooters or ready:
            weapon = then(one).weapon(missile)
            move = "charge" if charge and "charge" in one.rules.moves(one, weapon) else ""
            if not _rise_to_attack(fray, one, busy):
                continue
            fray.turn_of(one).stance = move
            if missile and not shooters:
                busy["had nothing to shoot, and closed in"] += 1
            for uid in _aims(fray, one, turns):
                swings.append((one, _or_next(fray, one, by_uid[uid]), Swing(weapon, modifier, move=move)))
        for each in swings:  # all close in before any strikes, so that each has the others' help
            blows.close_in(fray, *each)
        strikes = [blows.strike(fray, *each, asks=False) for each in swings if then(each[0]).standing]
        offer_shields(fray, strikes)
        hits = [each for each in strikes if each.attack.hit]
        others = "".join(f", and {count} {deed}" for deed, count in busy.items() if count)
        lines = _volley(fray, strikes)
        fray.tell(f"{band}: {counted(len(strikes), 'attack')}, {len(hits)} hit{others}.", *ready[:1], topic="mobs")
        for text, about in lines:
            fray.tell(text, *about)
        for struck in strikes:
            blows.riposte(fray, struck)


def _ready(fray: Melee, band: Band) -> list[Combatant]:
    """Those who were free when the dice were rolled, though they may have fallen since."""

    def is_free(one: Combatant) -> bool:
        hindered = one.stunned or one.idle or fray.field.wrestling(one)
        return not (one.hero or one.is_god or hindered or fray.moved_on(one))

    free = fray.memory.fact("ready", lambda: [one.uid for one in fray.field.standing(band) if is_free(one)])
    ready = [one for one in fray.field.bands[band] if one.uid in free and not fray.has_acted(one)]
    ready = ready or [one for one in fray.field.bands[band] if one.uid in free and fray.has_a_turn(one)]
    if not ready:
        raise RefusalError(f"Nobody among {band} is free to attack this round.")
    return ready


def _rise_to_attack(fray: Melee, one: Combatant, busy: Counter[str]) -> bool:
    """Spend its turn, and say whether that leaves it an attack. What it did instead is counted in `busy`."""
    was = fray.memory.then(one)
    rose, tangled, stuck = "prone" in was, "tangled" in was, fray.field.stuck_in(was)
    fray.spend_turn(one)
    if rose:
        one.mark("prone", False)
    if rose and not one.rules.stands_freely:
        busy["got up"] += 1
    elif tangled:
        busy["threw off nets" if blows.struggle_in_net(fray, one).passed else "struggled in nets"] += 1
    elif stuck:
        blows.wrench_out(fray, one, stuck)
    else:
        return True
    return False


def _aims(fray: Melee, one: Combatant, turns: Iterator[str]) -> list[str]:
    """Whom each of its attacks is for. That stands, even if a fellow has since been taken out of the order."""
    aims = list(islice(turns, one.attacks))
    return fray.memory.fact(f"aims of {one.uid}", lambda: aims)


def _or_next(fray: Melee, one: Combatant, target: Combatant) -> Combatant:
    return target if target.standing else targets.next_of_mob(fray, one, target) or target


def _volley(fray: Melee, strikes: list[Strike]) -> list[tuple[str, list[Combatant]]]:
    """Land the blows. Each hero who was hit gets a line, and what befell the others is counted."""
    others = [one for one in fray.field.everyone if not one.hero]
    before = {one: (one.standing, len(one.body.wounds)) for one in others}
    came: dict[Combatant, list[str]] = {}
    for struck in sorted(strikes, key=lambda each: not each.shielded):  # a shield is raised before it can be dropped
        was_alive, effects = struck.target.state != "dead", blows.apply(fray, struck, asks=False)
        if struck.attack.hit and struck.target.hero and was_alive:
            came.setdefault(struck.target, []).append(f"{struck} ({', '.join(effects)})" if effects else str(struck))
    lines = [(f"{hero} was struck: {'; '.join(parts)}.", [hero]) for hero, parts in came.items()]
    tally = Counter[tuple[Band, str]]()
    for one, (stood, wounds) in before.items():
        if stood and not one.standing:
            tally[one.band, "fell"] += 1
        elif len(one.body.wounds) > wounds:
            tally[one.band, "lost the use of a limb"] += 1
    clauses = [f"{_some_of(fray, band, count)} {what}" for (band, what), count in tally.items()]
    if broken := sum(each.attack.broke for each in strikes):
        clauses.append(f"{broken} of the attackers' weapons broke")
    if clauses:
        lines.append((f"{listed(clauses)}.", []))
    return lines


def _some_of(fray: Melee, band: Band, count: int) -> str:
    return f"{count} of {band}" if len(fray.field.bands[band]) > 1 else band.name
