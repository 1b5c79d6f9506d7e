"""All the heroes together, and what the company owns."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.live.reads import once_a_drawing
from campaign.models import Audience, Mention
from campaign.seen.seat import Seat
from characters.forms import ALIVE, DEPARTED, IN_PLAY
from characters.models import Character, Holder, Item, Price
from characters.rules.goods import Kind
from characters.rules.rulesets import HERO_RULES
from characters.seen.sheet import SeenItem, Sheet, heroes, see_items, sheet

SHELVES = {kind: kind.capitalize() for kind in Kind} | {Kind.WEAPON: "Weapons", Kind.SHIELD: "Shields"}

GONE_TO_A_PAGE = 6


@dataclass(frozen=True)
class Holding:
    holder: Holder
    items: list[SeenItem]
    mine: bool


@once_a_drawing
def company(seat: Seat, everyone: bool = False) -> list[Sheet]:
    """The living, unless `everyone`."""
    worn = list(Item.objects.filter(campaign=seat.campaign).exclude(slot=""))
    found = list(heroes(seat.campaign.pk) if everyone else heroes(seat.campaign.pk).filter(ALIVE))
    return [sheet(seat, hero, [item for item in worn if item.holder_id == hero.holder_id]) for hero in found]


def own_heroes(seat: Seat) -> list[Character]:
    """The living heroes that this seat can speak for."""
    living = Character.objects.filter(ALIVE, campaign=seat.campaign)
    return [hero for hero in living if seat.plays and hero.answers_to(seat.member)]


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
    """Of dead and retired heroes, the last to go first."""
    told = Mention.objects.filter(
        subject=OuterRef("character__uid"), line__kind__in=("death", "hero"), line__audience=Audience.EVERYONE
    )
    left = Coalesce(Subquery(told.order_by("-line").values("line")[:1]), 0, output_field=IntegerField())
    return Paginator(_holders(seat).filter(DEPARTED).order_by(left.desc(), "-pk"), GONE_TO_A_PAGE).get_page(page)


def _holders(seat: Seat) -> QuerySet[Holder]:
    return Holder.objects.filter(IN_PLAY, campaign=seat.campaign).select_related("character").prefetch_related("items")


def purses(seat: Seat) -> list[Holding]:
    """Those that this seat may pay from or into."""
    return [holding for holding in holdings(seat) if holding.mine]


def shelves(seat: Seat) -> list[tuple[str, list[tuple[Price, str]]]]:
    """Each shelf's prices, with what there is to say of each."""
    describe = HERO_RULES[seat.campaign.rules].describe
    prices = sorted(Price.objects.filter(campaign=seat.campaign), key=lambda price: (price.absorbs, price.name))
    stocked = (
        (name, [(price, describe(price.good)) for price in prices if price.kind == kind])
        for kind, name in SHELVES.items()
    )
    return [(name, shelf) for name, shelf in stocked if shelf]


def _items_of(holder: Holder) -> list[SeenItem]:
    items = holder.items.all()
    return see_items(items, holder.character.harness(items) if holder.kind == Holder.Kind.HERO else None)


def _has_keys(seat: Seat, holder: Holder) -> bool:
    return holder.kind != Holder.Kind.HERO or holder.character.answers_to(seat.member)
