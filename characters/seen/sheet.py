"""A hero's sheet. Everyone at the table may read it, all but its private notes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery

from campaign.rules.dice import Modifier, net, unveiled
from campaign.rules.odds import percent
from campaign.seen.seat import Seat
from characters.forms import DEPARTED, IN_PLAY
from characters.models import Boast, Captive, Character, Holder, Item, Notes
from characters.models.boasts import OPEN
from characters.models.effects import COMPANY
from characters.models.goods import magic_items
from characters.rules import classes, figure, languages, lineage, saves, shares
from characters.rules.armour import HAND, Harness, Location
from characters.rules.goods import Good
from characters.rules.lineage import STEP_NAMES
from characters.seen.advances import sources as sources
from characters.seen.effects import SeenEffect, known_to, lying_on
from characters.seen.items import SeenItem as SeenItem
from characters.seen.items import see_items as see_items


@dataclass(frozen=True)
class SeenSave:
    key: str
    target: int
    face: int
    odds: str
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class SeenStat:
    key: str
    score: int
    tests: list[tuple[int, str, str]]  # dice, difficulty, odds
    modifier: int  # in a game that has them


@dataclass(frozen=True)
class SeenLocation:
    key: str
    words: str
    number: int  # on the hit location die
    absorbs: int
    piece: Good | None
    wound: str


@dataclass(frozen=True)
class Sheet:
    hero: Character
    mine: bool
    harness: Harness
    items: list[SeenItem]
    equal_to_stat: str
    effects: Sequence[SeenEffect] = ()

    @property
    def playable(self) -> bool:
        return self.mine and self.hero.state == Character.State.ALIVE

    @property
    def open_effects(self) -> list[SeenEffect]:
        return [effect for effect in self.effects if not effect.hidden]

    @property
    def impresses(self) -> int:
        return shares.reaction_bonus(self.hero.gold_worn, magic_items(seen.item for seen in self.items))

    @property
    def companion_limit(self) -> int:
        return self.hero.rules.companion_limit(self.hero.gold_worn, self.hero.holder.worth())

    @property
    def figures(self) -> list[tuple[str, str]]:
        return self.hero.rules.figures(self.hero, self.harness)

    @property
    def earned_figures(self) -> list[tuple[str, str]]:
        return self.hero.rules.earned_figures(self.hero)

    @property
    def worn_figures(self) -> list[tuple[str, str]]:
        return self.hero.rules.worn_figures(self.hero, self.harness)

    @property
    def armour(self) -> str:
        return self.hero.rules.armour(self.hero, self.harness)

    @property
    def facts(self) -> list[tuple[str, str]]:
        load = self.hero.load(seen.item for seen in self.items).words
        return self.hero.rules.facts(self.hero) + [("Load", load)] * bool(load)

    @property
    def blood(self) -> list[str]:
        return [trait for trait in lineage.BLOOD if trait in self.hero.traits]

    @property
    def weapon(self) -> Good | None:
        return self.harness.slots.get(HAND)

    @property
    def weapon_shape(self) -> str:
        return figure.shape_of(self.weapon.like or self.weapon.name) if self.weapon else ""

    @property
    def saves(self) -> list[SeenSave]:
        return [_seen(self.hero.saving_throw(save, self.harness)) for save in self.hero.rules.saves]

    @property
    def held(self) -> list[Item]:
        return [seen.item for seen in self.items]

    @property
    def saves_against(self) -> list[tuple[str, list[SeenSave]]]:
        """Each peril that an effect names, with the saves that it changes."""
        changes = [change for influence in self.hero.effects for change in influence.changes if change.against]
        plain = self.saves if changes else []
        perils = []
        for peril in dict.fromkeys(change.against for change in changes):
            throws = (self.hero.saving_throw(save.key, self.harness, against=peril) for save in plain)
            if changed := [_seen(throw) for throw, save in zip(throws, plain, strict=True) if throw.face != save.face]:
                perils.append((peril, changed))
        return perils

    @property
    def stats(self) -> list[SeenStat]:
        def tests(score: int) -> list[tuple[int, str, str]]:
            odds = (percent(saves.odds_of_test(score, count, self.equal_to_stat)) for count in saves.DIFFICULTIES)
            return list(zip(saves.DIFFICULTIES, saves.DIFFICULTIES.values(), odds, strict=True))

        tested, added = self.hero.rules.tested, net(self.hero.test_modifiers)
        return [
            SeenStat(stat, score, tests(score - added) if stat in tested else [], classes.modifier(score))
            for stat, score in self.hero.scores.items()
        ]

    @property
    def body(self) -> list[SeenLocation]:
        harness, wounds = self.harness, self.hero.wounds
        return [
            SeenLocation(at.value, at.words, number, harness.absorbs(at), harness.slots.get(at), wounds.get(at, ""))
            for number, at in enumerate(Location, 1)
        ]

    @property
    def wounds(self) -> list[str]:
        return [f"{place.words} {place.wound}" for place in self.body if place.wound]

    @property
    def past(self) -> list[tuple[str, str]]:
        return [(STEP_NAMES[step], self.hero.past[step]["result"]) for step in lineage.STEPS if step in self.hero.past]

    @property
    def languages(self) -> list[tuple[str, str]]:
        return [(known["name"], languages.LEVELS[known["level"]]) for known in self.hero.languages]

    @property
    def reserve(self) -> str:
        return languages.slots(self.hero.reserve) if self.hero.reserve else ""

    @property
    def gifts(self) -> list[str]:
        given = self.hero.gifts
        return [f"+{bonus} {given[gift].capitalize()}" for gift, bonus in lineage.GIFTS.items() if gift in given]


def _seen(save: saves.Save) -> SeenSave:
    return SeenSave(save.key, save.target, save.face, percent(save.odds), unveiled(save.modifiers))


def heroes(campaign: str) -> QuerySet[Character]:
    """Each has `captor`: who holds them, if anyone does."""
    held = Captive.objects.filter(hero=OuterRef("pk"), state=Captive.State.HELD).order_by().values("other_side")
    found = Character.objects.filter(campaign=campaign).select_related("holder", "player", "lent_to", "patron")
    return found.annotate(captor=Subquery(held))


def find(seat: Seat, uid: str) -> tuple[Character, Notes | None] | None:
    """The hero, and their notes if this seat may read them."""
    hero = heroes(seat.campaign.pk).select_related("notes").filter(uid=uid).first()
    if not hero:
        return None
    notes = getattr(hero, "notes", None) or Notes()
    return hero, notes if seat.is_referee or (seat.plays and seat.member.pk == hero.player_id) else None


def sheet(seat: Seat, hero: Character, items: Iterable[Item] | None = None) -> Sheet:
    held = list(Item.objects.filter(holder=hero.holder_id) if items is None else items)
    mine = seat.plays and hero.answers_to(seat.member)
    harness = hero.harness(held)
    hero.bear(known_to(seat))
    lying = lying_on(seat, [hero.uid, COMPANY]) if hero.state == Character.State.ALIVE else []
    return Sheet(hero, mine, harness, see_items(held, harness), seat.game.ruled(saves.EQUAL_TO_STAT), lying)


def open_boasts(hero: Character) -> list[Boast]:
    return list(Boast.objects.filter(hero=hero, state__in=OPEN))


def holders(seat: Seat) -> list[Holder]:
    return list(Holder.objects.filter(IN_PLAY, campaign=seat.campaign))


def receivers(seat: Seat) -> list[Holder]:
    """Those to whom a thing can be given. They are listed under every item, so the dead are not among them."""
    return list(Holder.objects.filter(IN_PLAY, campaign=seat.campaign).exclude(DEPARTED))
