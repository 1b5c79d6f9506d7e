"""All the heroes together, and what the company owns."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.live.reads import once_a_drawing
from campaign.models import Audience, Mention, Role
from campaign.seen.seat import Seat
from characters.forms import ALIVE, DEPARTED, IN_PLAY
from characters.models import Character, Holder, Item, Price
from characters.rules.goods import Kind
from characters.rules.rulesets import HERO_RULES
from characters.seen.sheet import SeenItem, Sheet, heroes, see_items, sheet

SHELVES = {kind: kind.capitalize() for kind in Kind} | {Kind.WEAPON: "Weapons", Kind.SHIELD: "Shields"}

GONE_TO_A_PAGE = 6
GONE_NAMED = 20


@dataclass(frozen=True)
class Holding:
    holder: Holder
    items: list[SeenItem]
    mine: bool

    @property
    def is_gone(self) -> bool:
        return self.holder.kind == Holder.Kind.HERO and self.holder.character.state != Character.State.ALIVE


@once_a_drawing
def company(seat: Seat, everyone: bool = False) -> list[Sheet]:
    """The living, unless `everyone`."""
    return _sheets(seat, Q() if everyone else ALIVE)


def living_and_drafts(seat: Seat) -> list[Sheet]:
    return _sheets(seat, Q(state__in=(Character.State.ALIVE, Character.State.DRAFT)))


def last_gone(seat: Seat) -> list[Character]:
    return [holder.character for holder in _gone(seat).prefetch_related(None)[:GONE_NAMED]]


def _sheets(seat: Seat, which: Q) -> list[Sheet]:
    found = list(heroes(seat.campaign.pk).filter(which))
    worn = list(Item.objects.filter(holder__in=[hero.holder_id for hero in found]).exclude(slot=""))
    return [sheet(seat, hero, [item for item in worn if item.holder_id == hero.holder_id]) for hero in found]


@once_a_drawing
def roster(seat: Seat) -> list[Character]:
    """The living, to choose among. Without their HP, so that a wound does not redraw a form."""
    return list(heroes(seat.campaign.pk).select_related(None).filter(ALIVE).defer("hp"))


def own_heroes(seat: Seat) -> list[Character]:
    """The living heroes that this seat can speak for."""
    return [hero for hero in roster(seat) if seat.plays and hero.answers_to(seat.member)]


def unclaimed(seat: Seat) -> list[Character]:
    """Those whom a referee entered, and has not handed over."""
    return list(Character.objects.filter(ALIVE, campaign=seat.campaign, player__role=Role.REFEREE))


def patrons_for(seat: Seat, hero: Character) -> list[Character]:
    """Whom the referee could make this hero a companion of."""
    if not seat.is_referee:
        return []
    free = Character.objects.filter(ALIVE, campaign=seat.campaign, patron=None)
    return [each for each in free if each.pk not in (hero.pk, hero.patron_id)]


def first_hero(seat: Seat) -> Character | None:
    mine = Character.objects.filter(Q(player=seat.member) | Q(lent_to=seat.member), state__in=("alive", "draft"))
    return min(
        mine, key=lambda hero: (hero.player_id != seat.member.pk, bool(hero.patron_id), hero.state), default=None
    )


def holdings(seat: Seat, gone: "Page[Holder] | None" = None) -> list[Holding]:
    """The company's and those of the last heroes to go; or a later page of those who are `gone`, by itself."""
    gone = holders_gone(seat) if gone is None else gone
    holders = [*(() if gone.has_previous() else _holders(seat).exclude(DEPARTED)), *gone]
    return [Holding(holder, _items_of(holder), seat.plays and _has_keys(seat, holder)) for holder in holders]


def holders_gone(seat: Seat, page: str = "") -> "Page[Holder]":
    return Paginator(_gone(seat), GONE_TO_A_PAGE).get_page(page)


def _gone(seat: Seat) -> QuerySet[Holder]:
    """Of dead and retired heroes, the last to go first."""
    told = Mention.objects.filter(
        subject=OuterRef("character__uid"), line__kind__in=("death", "hero"), line__audience=Audience.EVERYONE
    )
    left = Coalesce(Subquery(told.order_by("-line").values("line")[:1]), 0, output_field=IntegerField())
    return _holders(seat).filter(DEPARTED).order_by(left.desc(), "-pk")


def _holders(seat: Seat) -> QuerySet[Holder]:
    return Holder.objects.filter(IN_PLAY, campaign=seat.campaign).select_related("character").prefetch_related("items")


@once_a_drawing
def purses(seat: Seat) -> list[Holding]:
    """Those that this seat may pay from or into."""
    return [holding for holding in holdings(seat) if holding.mine]


def purses_of_the_living(seat: Seat) -> list[Holding]:
    return [holding for holding in purses(seat) if not holding.is_gone]


def prices_by_shelf(seat: Seat) -> dict[str, list[Price]]:
    prices = sorted(Price.objects.filter(campaign=seat.campaign), key=lambda price: (price.absorbs, price.name))
    stocked = {name: [price for price in prices if price.kind == kind] for kind, name in SHELVES.items()}
    return {name: shelf for name, shelf in stocked.items() if shelf}


def shelves(seat: Seat, most: int | None = None) -> list[tuple[str, list[tuple[Price, str]]]]:
    """At `most` so many of each shelf's prices, with what there is to say of each."""
    describe = HERO_RULES[seat.campaign.rules].describe
    return [
        (name, [(price, describe(price.good)) for price in shelf[:most]])
        for name, shelf in prices_by_shelf(seat).items()
    ]


def _items_of(holder: Holder) -> list[SeenItem]:
    items = holder.items.all()
    return see_items(items, holder.character.harness(items) if holder.kind == Holder.Kind.HERO else None)


def _has_keys(seat: Seat, holder: Holder) -> bool:
    return holder.kind != Holder.Kind.HERO or holder.character.answers_to(seat.member)
