from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.rules import spreadsheet
from campaign.views.access import Seated


def csv_file(request: Seated, rows: Iterable[Sequence[object]], name: str) -> HttpResponse:
    return attach(request, HttpResponse(spreadsheet.write(rows), "text/csv; charset=utf-8"), f"{name}.csv")


def attach(request: Seated, reply: HttpResponse, name: str) -> HttpResponse:
    stem, _, ending = name.rpartition(".")
    whole = slugify(f"{request.seat.campaign.name} {stem}", allow_unicode=True) or "naus"
    reply["Content-Disposition"] = content_disposition_header(True, f"{whole}.{ending}") or ""
    return reply
