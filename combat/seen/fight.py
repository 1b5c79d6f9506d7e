"""A fight as a seat may see it.

Players see a foe's armour, wounds and behaviour, and once it is engaged whether it is mundane and what wounds it. Its
HP, HD and traits, and all Morale, are the referee's.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from campaign.rules.words import counted, listed, lowered, so_many
from campaign.seen.seat import Seat
from characters.models import Character
from characters.rules.armour import Location
from characters.seen.effects import SeenEffect, lying_on, together
from combat.models import Band, Combatant, Field, Fight, Fighter
from combat.rules.house_rules import ODDS
from combat.rules.rounds import Phase


@dataclass(frozen=True)
class SeenFighter:
    uid: str
    name: str
    state: str
    tags: list[str]
    hp: str  # empty if it is secret
    dying: bool
    death_due: bool


@dataclass(frozen=True)
class SeenBand:
    uid: str
    name: str
    ours: bool
    hero: Character | None
    initiative: int | None
    fighters: list[SeenFighter]
    standing: int
    acted: bool
    arms: str
    measure: str
    has_missile: bool
    can_charge: bool
    mine: bool
    spoils: str
    # The referee's.
    numbers: str
    shaken_by: list[str]
    circumstances: list[str]
    effects: Sequence[SeenEffect] = ()  # those of them that the seat knows of
    again: bool = False  # it is hasted, and has its second turn to come
    able: int = 0  # those standing whom no effect keeps from acting

    @property
    def tags(self) -> list[str]:
        """A lone fighter's own, or a mob's counted."""
        if len(self.fighters) == 1:
            return self.fighters[0].tags
        return [f"{count} {tag}" for tag, count in Counter(tag for one in self.fighters for tag in one.tags).items()]

    @property
    def takeable(self) -> list[SeenFighter]:
        """Those who might be captives, the living first."""
        beaten = (
            one for one in self.fighters if not self.ours and one.state in ("surrendered", "out", "standing", "dead")
        )
        return sorted(beaten, key=lambda one: one.state == "dead")

    @property
    def has_survivors(self) -> bool:
        return any(one.state != "dead" for one in self.takeable)

    @property
    def yielded(self) -> int:
        return sum(one.state in ("surrendered", "out") for one in self.takeable)

    @property
    def first(self) -> SeenFighter:
        return next((one for one in self.fighters if one.state == "standing"), self.fighters[0])


@dataclass(frozen=True)
class HiddenBand:
    uid: str
    name: str
    hp: list[int]


@dataclass(frozen=True)
class SeenFight:
    uid: str
    name: str
    state: str
    round: int
    phases: list[tuple[str, list[SeenBand]]]
    crews: list[str]  # the ships and followers already in it
    afloat: bool
    our_phalanx: int | None
    their_phalanx: int | None  # the referee's
    hidden: Sequence[HiddenBand] = ()  # so are these
    surprised: str = ""  # and the side that a plan expects to be
    hides_odds: bool = False  # from the players

    @property
    def bands(self) -> list[SeenBand]:
        return [band for _, bands in self.phases for band in bands]

    @property
    def has_survivors(self) -> bool:
        """Among the foes."""
        return any(band.has_survivors for band in self.bands)

    @property
    def beaten(self) -> str:
        """The side that has nobody standing, if either."""
        sides = {band.ours for band in self.bands if band.standing}
        if False not in sides:
            return "foes"
        return "" if True in sides else "company"

    @property
    def heroes(self) -> list[Character]:
        return [band.hero for band in self.bands if band.hero]


def latest(seat: Seat, over: bool = False) -> Fight | None:
    fights = Fight.objects.filter(campaign=seat.campaign, **{"state": Fight.State.OVER} if over else {})
    return (fights if seat.is_referee else fights.exclude(state=Fight.State.PLANNED)).last()


def unfinished(seat: Seat) -> Fight | None:
    fight = latest(seat)
    return fight if fight and fight.state != Fight.State.OVER else None


def see_fight(seat: Seat, field: Field) -> SeenFight:
    fight = field.fight
    if fight.state == Fight.State.FIGHTING and fight.round:
        ordered = sorted(field.bands, key=field.turn)
        groups = [
            ({Phase.HASTED: "Hasted", **field.rules.phases}[phase], list(bands))
            for phase, bands in groupby(ordered, lambda band: field.turn(band)[0])
        ]
    else:
        groups = [
            (name, [b for b in field.bands if b.ours == ours])
            for name, ours in (("The foes", False), ("The company", True))
        ]
    ours, theirs = fight.phalanx or (None, None)
    phases = [(name, [_band(seat, field, band) for band in bands]) for name, bands in groups if bands]
    crew = [band.crew_of for band in field.bands if band.ours and band.crew_of]
    return SeenFight(
        fight.uid,
        fight.name,
        fight.state,
        fight.round,
        phases,
        crew,
        fight.afloat,
        ours,
        theirs if seat.is_referee else None,
        _hidden(fight) if seat.is_referee and fight.state != Fight.State.OVER else (),
        fight.surprised if seat.is_referee else "",
        hides_odds=seat.game.ruled(ODDS) == "hidden",
    )


def _hidden(fight: Fight) -> list[HiddenBand]:
    fighters = (
        Fighter.objects.filter(band__fight=fight, band__hidden=True).select_related("band").order_by("band", "pk")
    )
    bands = groupby(fighters, lambda fighter: fighter.band)
    return [HiddenBand(band.uid, band.name, [fighter.hp for fighter in ones]) for band, ones in bands]


def see_fighter(seat: Seat, field: Field, one: Combatant) -> SeenFighter:
    last, other = one.fighter.dies_after or 0, field.wrestling(one)
    tags = [f"{Location(limb).words} {wound}" for limb, wound in sorted(one.body.wounds.items())]
    if one.standing:
        tags += [*one.fighter.conditions, *["parrying"] * one.parrying, *["in the phalanx"] * one.band.in_phalanx]
        tags += [*["stunned"] * one.stunned, *_stance(field, one), *one.rules.ailments(one)]
        tags += filter(None, [one.idle])
        tags += [f"{'under' if one.fighter.on_top_since is None else 'on top of'} {other}"] if other else []
    elif one.dying:
        tags += [f"dying: help by round {last}" if last >= field.fight.round else "past help"]
    else:
        tags = [*(tags if one.hero else []), "out cold" if one.state == "out" else one.state]
    shown = (one.hero or seat.is_referee) and not one.is_god
    hp = f"{one.body.hp}/{one.body.max_hp}" if shown else ""
    return SeenFighter(one.uid, str(one), one.state, tags, hp, one.dying, one.dying and last < field.fight.round)


def _band(seat: Seat, field: Field, band: Band) -> SeenBand:
    ones, standing = field.bands[band], field.standing(band)
    first, referee = (standing or ones)[0], seat.is_referee
    sorts, able = _alike(standing or ones), [one for one in standing if not one.idle]
    spoils = field.spoils(band) if field.fight.state == Fight.State.OVER and not band.looted else {}
    return SeenBand(
        uid=band.uid,
        name=str(band.hero or band),
        ours=band.ours,
        hero=band.hero,
        initiative=band.initiative,
        fighters=[see_fighter(seat, field, one) for one in ones],
        standing=len(standing),
        acted=bool(able) and all(one.acted and not one.attacks_left for one in able),
        able=len(able),
        arms=_arms(sorts),
        measure=first.rules.measure(first) if not band.hero and (band.engaged or referee) else "",
        has_missile=referee and any(one.weapon(missile=True).ranged for one, *_ in sorts),
        can_charge=any("charge" in one.rules.moves(one, one.weapon()) for one, *_ in sorts),
        mine=seat.plays and (band.hero.answers_to(seat.member) if band.hero else referee),
        spoils=listed(so_many(good.name, count) for good, count in spoils.items()),
        numbers=_numbers(first) if referee and not band.hero else "",
        shaken_by=band.shaken_by if referee else [],
        circumstances=field.circumstances(band) if referee else [],
        effects=together(lying_on(seat, [band.hero.uid] if band.hero else [band.uid, *(one.uid for one in standing)])),
        again=any(one.may_act_again for one in standing),
    )


def _alike(ones: list[Combatant]) -> list[list[Combatant]]:
    """Those who have lost the same things, so that a mob's gear is worked out once for each sort."""
    sorts: dict[object, list[Combatant]] = {}
    for one in ones:
        sorts.setdefault(("disarmed" in one, *one.fighter.broken, *one.body.wounds), []).append(one)
    return list(sorts.values())


def _arms(sorts: list[list[Combatant]]) -> str:
    """`Dagger and bow. No armour.`; or for a mob that is no longer all alike, each sort with its number."""
    counts = Counter[tuple[str, str]]()
    for one, *others in sorts:
        counts[_gear(one, alone=len(sorts) == 1 and not others), one.rules.armour(one)] += 1 + len(others)
    if len(counts) == 1:
        gear, armour = next(iter(counts))
        return f"{gear.capitalize()}. {armour}."
    if len(armours := {armour for _, armour in counts}) == 1:
        each = "; ".join(f"{count} with {gear}" for (gear, _), count in counts.most_common())
        return f"{each}. {armours.pop()}."
    return " ".join(f"{count} with {gear}. {armour}." for (gear, armour), count in counts.most_common())


def _gear(one: Combatant, alone: bool) -> str:
    gear = list(dict.fromkeys(lowered(one.weapon(missile).name) for missile in (False, True)))
    if alone and one.sacrifices:
        gear.append(f"shield ({counted(one.sacrifices, 'use')} left)")
    elif one.harness.shield:
        gear.append("shield")
    return listed(gear)


def _stance(field: Field, one: Combatant) -> list[str]:
    stance, friend = one.rules.stances.get(one.stance), field.find(one.fighter.covering_id)
    tags = [stance.tag] if stance else ["charged"] * bool(one.stance)
    return tags + [f"covering {friend}"] * bool(friend and "covers" in one.weapon())


def _numbers(one: Combatant) -> str:
    attacks = one.rules.numbers(one)
    parts = ["A god" if one.is_god else attacks, *(trait for trait in one.profile.traits if trait != "human")]
    sentences = [", ".join(parts + ["leader"] * one.band.leads), one.profile.magic, one.profile.note]
    return " ".join(f"{each.rstrip('.')}." for each in sentences if each)
