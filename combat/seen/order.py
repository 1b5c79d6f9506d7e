"""Whose turn it is, and when a player's own comes."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.seen.seat import Seat
from combat.models import Band, Field
from combat.models.order import yet_to_act


@dataclass(frozen=True)
class Order:
    now: list[str]  # names
    then: list[str]
    bands_now: list[str]  # ids
    is_mine: bool = False
    before_mine: list[str] | None = None  # None if no hero of this seat's has a turn to come
    has_acted: bool = False
    bands_later: Sequence[str] = ()


def see_order(seat: Seat, field: Field) -> Order:
    def is_mine(band: Band) -> bool:
        return bool(band.hero and not seat.is_referee and seat.plays and band.hero.answers_to(seat.member))

    def names(groups: list[list[Band]]) -> list[str]:
        return [str(band.hero or band) for group in groups for band in group]

    order = yet_to_act(field)
    mine = next((place for place, group in enumerate(order) if any(map(is_mine, group))), None)
    return Order(
        now=names(order[:1]),
        then=names(order[1:2]),
        bands_now=[band.uid for group in order[:1] for band in group],
        is_mine=mine == 0,
        before_mine=None if mine is None else names(order[:mine]),
        has_acted=any(one.acted for one in field.heroes if is_mine(one.band)),
        bands_later=[band.uid for group in order[1:] for band in group],
    )
