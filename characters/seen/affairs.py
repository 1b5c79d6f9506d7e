"""Ledgers, debts, followers and funerals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from campaign.registry import Due
from campaign.seen.seat import Seat
from characters.models import Boast, Debt, Entrant, Follower, Funeral, Holder, Posting, Price, Victory
from characters.models.boasts import WAGERED
from characters.rules import funerals, wages
from characters.rules.money import Wealth
from characters.rules.rulesets import HERO_RULES
from characters.rules.trade import YIELDS
from characters.seen.sheet import SeenItem, see_items

LEDGER_PAGE = 100
FUNERALS_SHOWN = 12


@dataclass(frozen=True)
class SeenFollower:
    uid: str
    name: str
    kind: str
    count: int
    state: str
    bill: int
    owed: int
    seasons_owed: int
    pay_day: int
    takes_share: bool
    rows: bool
    fights_as: str
    ashore: bool
    restless: bool  # the referee's


@dataclass(frozen=True)
class SeenEntrant:
    entrant: Entrant
    why_out: str  # blank for one who can compete
    may_withdraw: bool


@dataclass(frozen=True)
class SeenFuneral:
    funeral: Funeral
    entrants: list[Entrant]
    events: list[tuple[str, str, Victory | None, bool]]  # its key, its name, who won, and whether this seat may claim
    items: list[SeenItem]
    may_replace: bool
    athletes: list[SeenEntrant] = field(default_factory=list)

    @property
    def decided(self) -> bool:
        """Whether every event has its winner."""
        return all(victory for _, _, victory, _ in self.events)


def ledger(holder: Holder, page: int) -> tuple[list[tuple[Posting, Wealth]], bool]:
    """A page of postings, newest first, each with the balance after it; and whether there are older ones."""
    postings, balance, rows = list(holder.postings.order_by("-pk")[: (page + 1) * LEDGER_PAGE + 1]), holder.wealth, []
    for posting in postings:
        rows.append((posting, balance))
        balance += -posting.wealth
    return rows[page * LEDGER_PAGE : (page + 1) * LEDGER_PAGE], len(rows) > (page + 1) * LEDGER_PAGE


def debts(seat: Seat) -> list[Debt]:
    return list(Debt.objects.filter(campaign=seat.campaign).exclude(owed_to_us=0))


def wagers(seat: Seat) -> list[Boast]:
    return list(Boast.objects.filter(WAGERED, campaign=seat.campaign))


def smithable(seat: Seat) -> list[tuple[str, str, Fraction]]:
    """What a smith can make: its key, this campaign's name for it, and how many come from an ingot."""
    names = dict(Price.objects.filter(campaign=seat.campaign, key__in=YIELDS).values_list("key", "name"))
    return [(key, names.get(key, key), count) for key, (_, count) in YIELDS.items()]


def followers(seat: Seat) -> list[SeenFollower]:
    """Those who serve, and those who left with wages owing."""
    return [
        SeenFollower(
            *(each.uid, each.name, each.kind, each.count, each.state, each.bill, each.owed, each.seasons_owed),
            *(each.pay_day, each.takes_share, each.rows, each.fights_as, each.ashore),
            restless=each.restless and seat.is_referee,
        )
        for each in Follower.objects.filter(campaign=seat.campaign)
        if each.state == Follower.State.SERVING or each.owed
    ]


def see_funerals(seat: Seat) -> list[SeenFuneral]:
    found = (
        Funeral.objects.filter(campaign=seat.campaign).select_related("hero__holder", "builder", "heir").order_by("-pk")
    )
    found = found.prefetch_related("entrants__hero__captivities", "victories__entrant__hero", "hero__holder__items")
    return [_funeral(seat, funeral) for funeral in found[:FUNERALS_SHOWN]]


def coming_due(seat: Seat) -> list[Due]:
    serving = Follower.objects.filter(campaign=seat.campaign, state=Follower.State.SERVING, wage__gt=0)
    tombs = Funeral.objects.filter(campaign=seat.campaign, tomb_built=False, tomb_day__isnull=False, called_off=False)
    rules = HERO_RULES[seat.campaign.rules]
    words = rules.coinage.words
    due = [Due(each.pay_day, f"Wages for {each}: {words(each.bill)}", "followers") for each in serving]
    due += [Due(seat.game.day, f"Owed to {each}: {words(each.owed)}", "followers") for each in serving if each.owed]
    if seat.is_referee:
        due = [*_morale_due(seat, serving), *due]
    return due + [Due(each.tomb_day or 0, f"The tomb of {each} is finished", "funerals") for each in tombs]


def _morale_due(seat: Seat, serving: Iterable[Follower]) -> Iterator[Due]:
    """The tests that are waiting, and those that the next pay day will bring."""
    for each in serving:
        if each.restless:
            yield Due(seat.game.day, f"A Morale test for {each}, unpaid too long", "followers", secret=True)
        elif each.seasons_owed + 1 >= wages.RESTLESS_AT:
            yield Due(each.pay_day, f"A Morale test for {each}, unless they are paid", "followers", secret=True)


def _funeral(seat: Seat, funeral: Funeral) -> SeenFuneral:
    won, hero = {victory.event: victory for victory in funeral.victories.all()}, funeral.hero

    def claimable(victory: Victory | None) -> bool:
        return bool(
            victory and not victory.claimed and victory.entrant.hero and victory.entrant.hero.answers_to(seat.member)
        )

    return SeenFuneral(
        funeral,
        list(funeral.entrants.all()),
        [(key, name, won.get(key), claimable(won.get(key))) for key, name in funerals.EVENTS.items()],
        see_items(hero.holder.items.all()) if hero else [],
        bool(hero and not funeral.heir and hero.answers_to(seat.member)),
        [_entrant(seat, entrant) for entrant in funeral.entrants.all()],
    )


def _entrant(seat: Seat, entrant: Entrant) -> SeenEntrant:
    mine = entrant.hero.answers_to(seat.member) if entrant.hero else seat.is_referee
    return SeenEntrant(entrant, entrant.why_out(), mine and not entrant.withdrawn)
