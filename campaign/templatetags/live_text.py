"""Long text, drawn so that it can be played from."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

from django import template
from django.template.context import RequestContext
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.rules import prose, written_tables
from campaign.rules.spans import Span
from campaign.rules.tables import Table
from campaign.seen.live_text import can_tap, finders_for
from campaign.seen.seat import Seat
from campaign.templatetags.pages import go

register = template.Library()


@register.simple_tag(takes_context=True)
def live(context: RequestContext, text: str, of: str = "") -> SafeString:
    """Markdown, in paragraphs. `of` names the page that it is on, which needs no link."""
    return SafeString(prose.render(text, _pen(context, of)) if text else "")


@register.simple_tag(takes_context=True)
def live_words(context: RequestContext, text: str) -> SafeString:
    """Plain text, for the inside of a paragraph."""
    return SafeString(prose.render_plain(text, _pen(context, "")) if text else "")


def _seat(context: RequestContext) -> Seat:
    seat: Seat = context.request.seat  # type: ignore[attr-defined]
    return seat


def _pen(context: RequestContext, of: str) -> prose.Pen:
    return prose.Pen(finders_for(_seat(context)), partial(_link, context, of), partial(_under, context))


def _link(context: RequestContext, of: str, spans: Sequence[Span], words: str) -> str:
    first = spans[0]
    if target := first.target:
        address = go(context, target.page, *filter(None, [target.uid])) + target.query
        return "" if target.name == of else format_html('<a href="{}">', address)
    if not can_tap(_seat(context)):
        return ""
    query = urlencode({"card": first.card, "words": first.value if first.kind == "unwritten" else words})
    return format_html('<a class="tap is-{}" href="{}?{}">', first.card, go(context, "tapped"), query)


def _under(context: RequestContext, table: Table) -> str:
    if not can_tap(_seat(context)):
        return ""
    facts = {
        "table": table,
        "rows": written_tables.write_rows(table),
        "faults": written_tables.faults_in(table.dice, table.rows),
    }
    return get_template("campaign/_written_table.html").render(facts, context.request)
