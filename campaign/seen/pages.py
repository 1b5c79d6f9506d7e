"""Around any page: what has been told of it, what mentions it, and the names that it could be given to."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from django.db.models import QuerySet

from campaign import registry
from campaign.models import Excerpt, Link
from campaign.registry import Found
from campaign.rules import links
from campaign.rules.finders import Names, name_key
from campaign.rules.spans import Target, spans_in
from campaign.seen.live_text import link_finders_for
from campaign.seen.seat import Seat

MOST_MENTIONS = 60
MOST_COMPLETIONS = 6


def excerpts(seat: Seat, page: str) -> list[Excerpt]:
    """For a page that this seat may read."""
    key = f"excerpts {page}"
    if key not in seat.loaded:
        seat.loaded[key] = list(Excerpt.objects.filter(campaign=seat.campaign, page=page))
    return list(seat.loaded[key])


def mentions(seat: Seat, names: Iterable[str], but: str | Iterable[str] = ()) -> list[Target]:
    """The pages whose texts have any of these names, as far as this seat can read them. `but` leaves ids out."""
    left_out = [but] if isinstance(but, str) else but
    parts = [links.PUBLIC, links.SECRET] if seat.is_referee else [links.PUBLIC]
    sources = linking_to(seat, names, parts).exclude(source__in=left_out).values("source")
    found = (target for read in registry.page_readers for target in islice(read(seat, sources), MOST_MENTIONS))
    distinct = {(name_key(target.name), target.uid, target.query): target for target in found}
    return [distinct[key] for key in sorted(distinct)]


def linking_to(seat: Seat, names: Iterable[str], parts: list[str]) -> QuerySet[Link]:
    return Link.objects.filter(campaign=seat.campaign, name__in=links.keys_of(names), part__in=parts)


def called(seat: Seat, name: str) -> Target | None:
    """The page that this seat knows by a name, or the hex that it knows by a number."""
    return next(all_called(seat, name), None)


def all_called(seat: Seat, name: str) -> Iterator[Target]:
    """A town may have both a hex and a page in the notebook."""
    if not name:
        return iter(())
    as_a_hex = f"hex {name.removeprefix('hex ').removeprefix('Hex ')}"
    hexes = (
        span.target for span in spans_in(as_a_hex, link_finders_for(seat)) if span.kind == "hex" and not span.start
    )
    return filter(None, chain((finder.called(name) for finder in _names(seat)), hexes))


def _names(seat: Seat) -> list[Names]:
    return [finder for finder in link_finders_for(seat) if isinstance(finder, Names)]


def completions(seat: Seat, begun: str) -> list[str]:
    """The names that this seat knows with a word that begins so. Those that themselves begin so come first."""
    key = name_key(begun)
    fitting = {
        " ".join(words): target.name
        for finder in reversed(_names(seat))
        for words in finder.bearers
        if key and f" {key}" in f" {' '.join(words)}" and (target := finder.called(" ".join(words)))
    }
    in_order = sorted(fitting, key=lambda name: (not name.startswith(key), name))
    return [fitting[name] for name in islice(in_order, MOST_COMPLETIONS)]


def in_full(other_names: str, secret_names: str, *texts: str) -> str:
    """All the words of a page, for a search."""
    names = ", ".join(filter(None, [other_names, secret_names]))
    return "\n".join(filter(None, [*texts, names and f"Also called {names}."]))


def homes(seat: Seat, kept: QuerySet) -> dict[str, Target]:
    """By id, the pages that these things are kept on, as far as the seat may read them."""
    return {target.subject: target for read in registry.page_readers for target in read(seat, kept.values("page"))}


def kept_at(home: Target | None, kind: str, name: str, text: str, anchor: str = "") -> Found:
    """Something that is kept on a page. If that has gone, it is among what is prepared."""
    if not home:
        return Found(kind, name, text, "prepared", query=anchor)
    return Found(kind, name, text, home.page, home.uid, home.query + anchor, where=home.name)
