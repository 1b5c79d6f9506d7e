from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS
from campaign.seen import pages
from campaign.views.access import Seated, page
from characters.actions.clues import TRUTHS
from characters.actions.loot import ROWERS_SHARES
from characters.models import Acquaintance, Clue, Hireling
from characters.rules.rumours import TRUTHS as RUMOUR_TRUTHS
from characters.seen import affairs, company
from characters.seen import notebook as seen_notebook
from characters.seen import rumours as heard
from characters.seen.sheet import holders, receivers

PAGE = 100


@page(MEMBERS)
def ledger(request: Seated, uid: str) -> HttpResponse:
    holder, asked = next((each for each in holders(request.seat) if each.uid == uid), None), request.GET.get("page", "")
    if not holder:
        raise Http404
    number = int(asked) if asked.isdecimal() and len(asked) < 5 else 0
    rows, older = affairs.ledger(holder, number)
    return render(request, "characters/ledger.html", {"holder": holder, "rows": rows, "older": older and number + 1})


@page(MEMBERS)
def trade(request: Seated) -> HttpResponse:
    seat = request.seat
    context = {
        "debts": affairs.debts(seat),
        "wagers": affairs.wagers(seat),
        "holders": receivers(seat),
        "yields": affairs.smithable(seat),
        "rowers_shares": ROWERS_SHARES,
    }
    return render(request, "characters/trade.html", context)


@page(MEMBERS)
def followers(request: Seated) -> HttpResponse:
    context = {
        "followers": affairs.followers(request.seat),
        "hirelings": Hireling.objects.filter(campaign=request.seat.campaign),
    }
    return render(request, "characters/followers.html", context)


@page(MEMBERS)
def funerals(request: Seated) -> HttpResponse:
    seat = request.seat
    context = {"funerals": affairs.see_funerals(seat), "speakers": company.own_heroes(seat), "holders": receivers(seat)}
    return render(request, "characters/funerals.html", context)


@page(MEMBERS)
def notebook(request: Seated) -> HttpResponse:
    kind = request.GET.get("kind", "")
    listed = Paginator(seen_notebook.contents(request.seat, kind), PAGE).get_page(request.GET.get("page"))
    cards = seen_notebook.with_public_text(request.seat, listed)
    context = {"pages": listed, "cards": cards, "kind": kind, "kinds": Acquaintance.KINDS}
    return render(request, "characters/notebook.html", context)


@page(MEMBERS)
def acquaintance(request: Seated, uid: str) -> HttpResponse:
    noted = seen_notebook.page(request.seat, uid)
    if not noted:
        raise Http404
    context = {
        "noted": noted,
        "where": pages.called(request.seat, noted.place),
        "namesakes": seen_notebook.namesakes(request.seat, noted),
        "ties": seen_notebook.ties(request.seat, noted.name, noted.names),
    }
    return render(request, "characters/acquaintance.html", context)


@page(MEMBERS)
def mysteries(request: Seated) -> HttpResponse:
    context = {"mysteries": seen_notebook.mysteries(request.seat), "kinds": Clue.KINDS, "truths": TRUTHS}
    return render(request, "characters/mysteries.html", context)


@page(MEMBERS)
def rumours(request: Seated) -> HttpResponse:
    context = {
        "rumours": heard.rumours(request.seat),
        "promises": heard.promises(request.seat),
        "tables": heard.tables(request.seat),
        "truths": RUMOUR_TRUTHS,
    }
    return render(request, "characters/rumours.html", context)
