from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.play.catalogue import MEMBERS
from campaign.seen import table
from campaign.views.access import Seated, address, page
from campaign.views.kept import kept
from characters.models import Character, Notes
from characters.rules.ransom import RANKS
from characters.seen import boasts as seen_boasts
from characters.seen import company, draft
from characters.seen import ransoms as seen_ransoms
from characters.seen import sheet as seen
from characters.seen.shop import shop as see_shop

WARES_TO_A_PAGE = 300
WARES_TO_A_SHELF = 100  # while a hero is being made


@page(MEMBERS)
def heroes(request: Seated) -> HttpResponse:
    context = {
        "sheets": company.living_and_drafts(request.seat),
        "gone": company.last_gone(request.seat),
        "members": table.members(request.seat),
    }
    return render(request, "characters/heroes.html", context)


@page(MEMBERS)
def my_hero(request: Seated) -> HttpResponse:
    first = company.first_hero(request.seat)
    return redirect(address(request.seat, "hero", first.uid) if first else address(request.seat, "heroes"))


@page(MEMBERS)
@kept
def hero(request: Seated, uid: str) -> HttpResponse:
    seat, (found, notes) = request.seat, _find(request, uid)
    context = {"hero": found, "sheet": seen.sheet(seat, found)}
    if found.state == Character.State.DRAFT:
        making = {
            "draft": draft.draft(seat, found),
            "shelves": company.shelves(seat, WARES_TO_A_SHELF),
            "full_shelf": WARES_TO_A_SHELF,
            "language_names": draft.language_names(seat),
            "traits": found.rules.traits,
        }
        return render(request, "characters/draft.html", context | making)
    living = {"notes": notes, "boasts": seen.open_boasts(found), "holders": seen.receivers(seat)}
    return render(request, "characters/sheet.html", context | living)


@page(MEMBERS)
def hero_details(request: Seated, uid: str) -> HttpResponse:
    found = _find(request, uid)[0]
    context = {
        "hero": found,
        "sheet": seen.sheet(request.seat, found),
        "sources": seen.sources(found),
        "companions": found.companions.filter(state=Character.State.ALIVE),
        "patrons": company.patrons_for(request.seat, found),
        "language_names": draft.language_names(request.seat),
        "members": table.members(request.seat),
        "correctable": found.rules.correctable(),
        "traits": found.rules.traits,
    }
    return render(request, "characters/details.html", context)


@page(MEMBERS)
def shop(request: Seated, uid: str) -> HttpResponse:
    found = _find(request, uid)[0]
    sought = request.GET.get("q", "").strip()[:80]
    offered = see_shop(request.seat, found, sought, "all" in request.GET, request.GET.get("at", ""))
    context = {
        "hero": found,
        "sheet": seen.sheet(request.seat, found),
        "shop": offered,
        "wares": Paginator(offered.wares, WARES_TO_A_PAGE).get_page(request.GET.get("page")),
        "sought": sought,
    }
    return render(request, "characters/shop.html", context)


@page(MEMBERS, needs="boasts")
def boasts(request: Seated) -> HttpResponse:
    seat = request.seat
    context = {
        "open": seen_boasts.open_boasts(seat),
        "closed": seen_boasts.closed_boasts(seat),
        "to_outdo": seen_boasts.last_fulfilled(seat),
        "speakers": company.own_heroes(seat),
        "chosen": request.GET.get("hero", ""),
    }
    return render(request, "characters/boasts.html", context)


@page(MEMBERS)
def ransoms(request: Seated) -> HttpResponse:
    seat = request.seat
    context = {
        "held": seen_ransoms.some_held(seat, request.GET.get("page", "")),
        "gone": seen_ransoms.gone(seat),
        "purses": company.purses(seat),
        "heroes": company.own_heroes(seat),
        "ranks": RANKS,
    }
    return render(request, "characters/ransoms.html", context)


@page(MEMBERS)
def holdings(request: Seated) -> HttpResponse:
    seat = request.seat
    gone = company.holders_gone(seat, request.GET.get("page", ""))
    context = {"holdings": company.holdings(seat, gone), "gone": gone, "holders": seen.receivers(seat)}
    return render(request, "characters/holdings.html", context)


def _find(request: Seated, uid: str) -> tuple[Character, Notes | None]:
    found = seen.find(request.seat, uid)
    if not found:
        raise Http404
    return found
