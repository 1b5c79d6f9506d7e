"""What a hero or a foe can cast, and at whom."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from campaign.models.named import called
from campaign.seen.seat import Seat
from characters.models import Character, Item, Lore, Spell, Ward
from characters.models.arsenal import Arsenal, Source
from characters.models.bearers import Bearer, bearers_in
from characters.rules import spells
from characters.seen.effects import known_to

MUST_NAME = {spells.NAMES_A_KIND: "Against what kind", spells.TELEPORT: "To where"}
MAY_NAME = {spells.CHOSEN: "Or someone with no sheet", spells.ENEMIES: "On whom", spells.PLACE: "On what"}


@dataclass(frozen=True)
class Castable:
    spell: str
    name: str
    means: str
    cost: str
    why_not: str
    secret: bool
    does: str  # blank until it is taught
    verb: str
    chooses: bool  # its targets
    only_one: bool
    on_foes: bool  # they are offered first
    needs: str  # the label of a box that must be filled
    box: str  # or of one that may be
    blood: bool


@dataclass(frozen=True)
class Casting:
    caster: str
    castables: list[Castable]
    foes: list[Bearer]
    friends: list[Bearer]
    singly: list[Bearer]  # each one of a mob

    @property
    def everyone(self) -> list[Bearer]:
        return [*self.foes, *self.friends]

    @property
    def friends_first(self) -> list[Bearer]:
        return [*self.friends, *self.foes]


def of_a_hero(seat: Seat, hero: Character, items: Sequence[Item] | None = None) -> Casting | None:
    if "magic" not in seat.has or not (seat.plays and hero.answers_to(seat.member)):
        return None
    held = list(hero.holder.items.all()) if items is None else items
    sources = Arsenal(hero, held, known_to(seat), seat.game.day).sources()
    castables = [_castable(seat, source) for source in sources if seat.is_referee or not source.secret]
    return _aimed(seat, hero.uid, castables) if castables else None


def of_a_foe(seat: Seat, caster: str, names: Iterable[str], foe: bool) -> Casting | None:
    if not (seat.is_referee and (names := list(names))):
        return None
    every = list(Spell.objects.filter(campaign=seat.campaign))
    known = filter(None, (called(every, name) for name in names))
    casting = _aimed(seat, caster, [_castable(seat, Source(spell, "", "")) for spell in known])
    return replace(casting, foes=casting.friends, friends=casting.foes) if foe else casting


def by_anyone(seat: Seat) -> Casting:
    """For the referee, who can have anyone cast anything."""
    return _aimed(seat, "", [])


def _aimed(seat: Seat, caster: str, castables: list[Castable]) -> Casting:
    there = [each for each in bearers_in(seat.campaign.pk) if not (each.unseen or each.fallen)]
    whole = [each for each in there if each.kind in ("hero", "band")]
    alone = {each.name for each in whole}
    singly = [each for each in there if each.kind == "fighter" and each.name not in alone]
    foes = [each for each in whole if each.foe]
    if foes:  # nobody who has no numbers is a target in a fight
        castables = [each if each.box == MAY_NAME[spells.PLACE] else replace(each, box="") for each in castables]
    return Casting(caster, castables, foes, [each for each in whole if not each.foe], singly)


def _castable(seat: Seat, source: Source) -> Castable:
    spell = source.spell
    taught = all(each.does for each in source.relies_on if isinstance(each, Lore))
    return Castable(
        spell=spell.pk,
        name=spell.name,
        means=source.uid,
        cost=", ".join(filter(None, [source.name, source.left, "once a day" if source.daily else ""])),
        why_not=source.why_not,
        secret=source.secret,
        does=spell.description if taught or seat.is_referee else "",
        verb="Use" if spell.attack else "Cast",
        chooses=spell.aim == spells.CHOSEN,
        only_one=spells.read_reach(spell.reach).is_one,
        on_foes=bool(spell.damage or spell.fate or spell.saving_throw or spell.against),
        needs=MUST_NAME.get(spell.special, ""),
        box="" if spell.special in MUST_NAME else MAY_NAME.get(spell.aim, ""),
        blood=spell.special == spells.BLOOD,
    )


def wards_at_hand(seat: Seat, hero: Character, items: Sequence[Item]) -> list[Ward]:
    """Those that a hero has the things for, and is not wearing."""
    if "magic" not in seat.has or not items:
        return []
    worn = [effect.maker for effect in known_to(seat).borne_by([hero.uid])]
    every = Ward.objects.filter(campaign=seat.campaign).exclude(thing="").exclude(pk__in=worn)
    return [ward for ward in every if any(item.goes_by(ward.thing) for item in items)]
