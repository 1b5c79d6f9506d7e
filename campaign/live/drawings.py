"""HTML that is drawn once, and used again for as long as what it was drawn from stays the same."""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from functools import cache as once
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Model
from django.utils.crypto import salted_hmac

from campaign.live import editions
from campaign.live.reads import COUNTERS, Reads, watched
from campaign.models.base import new_uid
from campaign.seen.seat import Seat

LARGEST = 200_000  # bytes, compressed


class _Checked(NamedTuple):
    """The campaign as it was when a drawing was last known to be right."""

    edition: int
    written: dict[str, int]


class _Drawing(NamedTuple):
    uid: str
    given: int
    checked: _Checked
    packed_html: bytes
    packed_reads: bytes

    @property
    def html(self) -> str:
        return zlib.decompress(self.packed_html).decode()

    @property
    def reads(self) -> Reads:
        reads: Reads = pickle.loads(zlib.decompress(self.packed_reads))
        return reads


@once
def mark() -> str:
    """Begins whatever is filled in only as a drawing is sent. Nobody can type it, since nobody is ever shown it."""
    return salted_hmac(__name__, "").hexdigest()[:12]


def remembered(seat: Seat, name: object, draw: Callable[[], str | None]) -> str | None:
    """For what depends on nothing but the seat, its `name` and the database. None is not kept."""
    key = hashlib.sha256(repr((seat.campaign.pk, seat.signed_in.pk, seat.member.pk, name)).encode()).hexdigest()
    given, now = _given(seat), _Checked(seat.campaign.edition, seat.campaign.written)
    stored = cache.get_many([key, f"{key}-checked"])
    drawing: _Drawing | None = stored.get(key)
    if drawing and drawing.given == given:
        of, checked = stored.get(f"{key}-checked", ("", now))
        checked = checked if of == drawing.uid else drawing.checked
        if checked.edition == now.edition:
            return drawing.html
        if drawing.reads.still_hold(editions.changed(checked.written, now.written)):
            cache.set(f"{key}-checked", (drawing.uid, now))
            return drawing.html
    with watched() as reads:
        html = draw()
    if html is not None and not reads.wrote:
        drawing = _Drawing(
            new_uid(), given, now, zlib.compress(html.encode(), 1), zlib.compress(pickle.dumps(reads), 1)
        )
        if len(drawing.packed_html) + len(drawing.packed_reads) <= LARGEST:
            cache.set(key, drawing)
    return html


def _given(seat: Seat) -> int:
    """The rows that a seat comes with, which a drawing reads without asking."""
    rows: list[Model | None] = [seat.member, seat.signed_in, seat.campaign, seat.game, seat.game.session]
    values = (
        getattr(row, field.attname)
        for row in rows
        if row
        for field in row._meta.concrete_fields
        if field.name not in COUNTERS
    )
    return hash(repr(list(values)))
