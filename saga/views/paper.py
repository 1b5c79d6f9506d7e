"""Pages to print, and files to keep."""

import base64
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from campaign.models import Role
from campaign.play.catalogue import MEMBERS
from campaign.views.access import Seated, page
from campaign.views.downloads import attach, csv_file
from campaign.views.errors import problem
from characters.seen import company, sheet
from saga.seen import halls, paper, recaps, sagas, sifting
from voyages.models import Fleet
from voyages.seen.ships import own_ships


@page(MEMBERS)
def paper_sheet(request: Seated, uid: str) -> HttpResponse:
    if not (hero := halls.hero(request.seat, uid)):
        raise Http404
    context = {"hero": hero, "sheet": sheet.sheet(request.seat.public, hero), "boasts": sheet.open_boasts(hero)}
    return render(request, "saga/paper_sheet.html", context)


@page(frozenset({Role.PLAYER}), own_seat=True)
def offline_copy(request: Seated) -> HttpResponse:
    """What a player's browser keeps for when there is no signal. It has only what the whole table knows."""
    seat = request.seat
    leaves = [(hero, sheet.sheet(seat.public, hero), sheet.open_boasts(hero)) for hero in company.own_heroes(seat)]
    return render(request, "saga/offline.html", {"leaves": leaves, "recap": recaps.last(seat), "now": timezone.now()})


@page(MEMBERS)
def paper_ships(request: Seated) -> HttpResponse:
    return render(request, "saga/paper_ships.html", {"fleet": own_ships(Fleet.of(request.seat.campaign))})


@page(MEMBERS)
def map_file(request: Seated) -> HttpResponse:
    if not (drawn := paper.players_map(request.seat)):
        return problem(request, "The players have no map while they are lost.", 422)
    reply = render(request, "saga/map.svg", {"map": drawn, "styles": _styles()}, "image/svg+xml")
    return attach(request, reply, "map.svg")


@page(MEMBERS)
def book(request: Seated) -> HttpResponse:
    seat = request.seat.public
    context = {
        "maps": paper.maps_sailed(seat),
        "styles": _styles("book.css"),
        "told": sagas.of_the_book(seat),
        "chapters": paper.chapters(seat),
        "recaps": recaps.published(seat),
        "heroes": sifting.heroes(seat),
        "boasts": halls.wall(seat, None).rows[::-1],
        "captives": halls.ledger(seat, None).rows[::-1],
        "graves": halls.dead(seat, None).rows[::-1],
    }
    return attach(request, render(request, "saga/book.html", context), "saga.html")


@page(MEMBERS)
def ledger_file(request: Seated, uid: str) -> HttpResponse:
    if not (holder := next((each for each in sheet.holders(request.seat) if each.uid == uid), None)):
        raise Http404
    return csv_file(request, paper.postings(holder), f"ledger {holder.name}")


@page(MEMBERS)
def ransoms_file(request: Seated) -> HttpResponse:
    return csv_file(request, paper.ransoms(request.seat), "ransoms")


@cache
def _styles(*more: str) -> SafeString:
    """With the fonts inside, and in daylight colours, so that the file needs nothing else."""
    folder = Path(settings.STATICFILES_DIRS[0]) / "css"
    css = "".join((folder / name).read_text(encoding="utf-8") for name in ("tokens.css", "map.css", *more))
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.S)

    def font(found: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{base64.b64encode((folder / found[1]).read_bytes()).decode()})"

    return mark_safe(re.sub(r'url\("([^"]+\.woff2)"\)', font, css))
