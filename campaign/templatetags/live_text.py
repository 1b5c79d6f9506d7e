"""Long text, drawn so that it can be played from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from django import template
from django.template.context import RequestContext
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.rules import prose, written_tables
from campaign.rules.spans import Span, Target
from campaign.rules.spots import Mark, spot_of
from campaign.rules.tables import Table
from campaign.rules.words import digest
from campaign.seen import pages
from campaign.seen.live_text import can_tap, finders_for, link_finders_for, marks_on
from campaign.seen.seat import Seat
from campaign.templatetags.pages import go

REMEMBERED = ("treasure", "foes")
PUBLIC_ROOM = "seen"  # so that a public text's spots are not the secret's

register = template.Library()
register.simple_tag(pages.excerpts, name="see_excerpts")
register.simple_tag(pages.mentions, name="see_mentions")


@dataclass(frozen=True)
class _Source:
    """Where a text stands."""

    name: str = ""
    page: str = ""
    room: str = ""

    def spots(self, spans: Sequence[Span]) -> list[str]:
        is_remembered = self.page and spans[0].card in REMEMBERED
        return [spot_of(self.page, self.room, span.value, span.nth) for span in spans] if is_remembered else []


@register.simple_tag(takes_context=True)
def live(
    context: RequestContext, text: str, of: str = "", on: str = "", secret: bool = False, room: str = ""
) -> SafeString:
    """Markdown, in paragraphs.

    `of` and `on` are the name and the id of the page that it is on, which needs no link. Each paragraph of a `secret`
    can be revealed, and a secret may be drawn one `room` at a time.
    """
    if not text:
        return SafeString()
    pen = _pen(context, _Source(of, on, room if secret else PUBLIC_ROOM))
    if secret and can_tap(_seat(context)):
        pen = replace(pen, beside=partial(_reveal_button, context, on))
    return SafeString(prose.render(text, pen))


@register.simple_tag(takes_context=True)
def live_words(context: RequestContext, text: str) -> SafeString:
    """Plain text, for the inside of a paragraph."""
    return SafeString(prose.render_plain(text, _pen(context, _Source())) if text else "")


@register.simple_tag(takes_context=True)
def linked(context: RequestContext, text: str) -> SafeString:
    """Markdown about what is past. Its names are links, and nothing in it can be played."""

    def link(spans: Sequence[Span], words: str) -> str:
        return _link(context, _Source(), spans, words) if spans[0].target else ""

    return SafeString(prose.render(text, prose.Pen(link_finders_for(_seat(context)), link=link)))


@register.simple_tag(takes_context=True)
def named(context: RequestContext, name: str) -> SafeString:
    """A name, as a link if this seat knows of a page by it."""
    target = pages.called(_seat(context), name)
    return format_html('<a href="{}">{}</a>', go_to(context, target), name) if target else format_html("{}", name)


@register.simple_tag(takes_context=True)
def go_to(context: RequestContext, target: Target) -> str:
    return go(context, target.page, *filter(None, [target.uid])) + target.query


def _seat(context: RequestContext) -> Seat:
    seat: Seat = context.request.seat  # type: ignore[attr-defined]
    return seat


def _pen(context: RequestContext, source: _Source) -> prose.Pen:
    return prose.Pen(
        finders_for(_seat(context)),
        link=partial(_link, context, source),
        under=partial(_under, context),
        after=partial(_what_became, context, source),
    )


def _link(context: RequestContext, source: _Source, spans: Sequence[Span], words: str) -> str:
    first = spans[0]
    if target := first.target:
        is_here = target.name == source.name or (source.page and target.subject == source.page)
        return "" if is_here else format_html('<a href="{}">', go_to(context, target))
    if not can_tap(_seat(context)):
        return ""
    asked = {"card": first.card, "words": first.value if first.kind == "unwritten" else words}
    if spots := source.spots(spans):
        asked["spots"] = " ".join(spots)
    is_spent = all(mark and mark.spent for mark in _marks(context, source, spans) or [None])
    classes = f"tap is-{first.card} spent" if is_spent else f"tap is-{first.card}"
    return format_html('<a class="{}" href="{}?{}">', classes, go(context, "tapped"), urlencode(asked))


def _marks(context: RequestContext, source: _Source, spans: Sequence[Span]) -> list[Mark | None]:
    return [marks_on(_seat(context), source.page).get(spot) for spot in source.spots(spans)]


def _what_became(context: RequestContext, source: _Source, spans: Sequence[Span]) -> str:
    """Each of a list is named, unless the same has become of them all."""
    marks = _marks(context, source, spans)
    if not any(marks):
        return ""
    marked = [(span, mark) for span, mark in zip(spans, marks, strict=True) if mark]
    if len(set(marks)) == 1:
        words = marked[0][1].words
    else:
        words = "; ".join(f"{span.facts.get('lot') or span.facts['words']}: {mark.words}" for span, mark in marked)
    return format_html(' <span class="became">{}</span>', words)


def _under(context: RequestContext, table: Table) -> str:
    if not can_tap(_seat(context)):
        return ""
    facts = {
        "table": table,
        "rows": written_tables.write_rows(table),
        "faults": written_tables.faults_in(table.dice, table.rows),
    }
    return get_template("campaign/_written_table.html").render(facts, context.request)


def _reveal_button(context: RequestContext, page: str, words: str) -> str:
    told = any(excerpt.words == words for excerpt in pages.excerpts(_seat(context), page))
    facts = {"page": page, "words": words, "digest": digest(words), "told": told}
    return get_template("campaign/_reveal_paragraph.html").render(facts, context.request) if words else ""
