"""The pages that tell the story. Those in `shared_urls` are also open by the share link."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.play.catalogue import MEMBERS
from campaign.seen import chronicle as lines
from campaign.views.access import Seated, page
from campaign.views.kept import already_has
from characters.seen import affairs, company
from saga.seen import charts as seen_charts
from saga.seen import faces, halls, replay, sagas, sifting, stretch
from saga.seen import recaps as seen_recaps
from saga.views.asked import number
from voyages.seen.voyage import has_true_course


@page(MEMBERS)
def history(request: Seated) -> HttpResponse:
    seat, day = request.seat, number(request, "day") or number(request, "until")
    told = replay.replay(seat, day, already_has(request))
    span = told.heading.span
    context = {
        "replay": told,
        "map": told.map,
        "shown": min(max(day or span.last, span.first), span.last),
        "true_course": seat.is_referee and has_true_course(seat),
    }
    return render(request, "saga/history.html", context)


@page(MEMBERS)
def chronicle(request: Seated) -> HttpResponse:
    seat, before = request.seat, request.GET.get("before", "")
    hero, kind, place, session = (
        request.GET.get(name, "").strip()[:80] for name in ("hero", "kind", "place", "session")
    )
    sieve = sifting.Sieve(hero, kind, place, session, number(request, "since"), number(request, "until"))
    context = {
        "page": lines.page(seat, before, sifting.sift(seat, sieve)),
        "before": before,
        "sieve": sieve,
        "heroes": sifting.heroes(seat),
        "kinds": sifting.kinds(seat),
        "places": sifting.places(seat),
        "sessions": sifting.sessions(seat),
        "writers": company.own_heroes(seat),
    }
    return render(request, "saga/chronicle.html", context)


@page(MEMBERS)
def missed(request: Seated) -> HttpResponse:
    return render(request, "saga/missed.html", {"lines": sifting.missed(request.seat), "most": sifting.MOST_MISSED})


@page(MEMBERS)
def recaps(request: Seated) -> HttpResponse:
    leaf = number(request, "page") or 0
    shown, more = seen_recaps.recaps(request.seat, leaf)
    return render(request, "saga/recaps.html", {"recaps": shown, "more": more, "leaf": leaf})


@page(MEMBERS)
def recap(request: Seated, uid: str) -> HttpResponse:
    if not (found := seen_recaps.one(request.seat, uid, "afresh" in request.GET)):
        raise Http404
    sailed = stretch.of_session(request.seat, found.session, already_has(request))
    return render(request, "saga/recap.html", {"recap": found, "stretch": sailed})


@page(MEMBERS, needs="boasts")
def wall(request: Seated) -> HttpResponse:
    leaf = number(request, "page") or 0
    return render(request, "saga/wall.html", {"boasts": halls.wall(request.seat, leaf), "leaf": leaf})


@page(MEMBERS)
def ransom_ledger(request: Seated) -> HttpResponse:
    leaf = number(request, "page") or 0
    captives = halls.ledger(request.seat, leaf)
    owing = [each for each in captives.rows if each.owed and each.state in ("held", "released")]
    context = {"captives": captives, "owing": owing, "debts": affairs.debts(request.seat), "leaf": leaf}
    return render(request, "saga/ransom_ledger.html", context)


@page(MEMBERS)
def hall(request: Seated) -> HttpResponse:
    leaf = number(request, "page") or 0
    living = [hero for hero in sifting.heroes(request.seat) if hero.state != "dead"]
    graves = halls.dead(request.seat, leaf)
    dead = [grave.funeral.hero for grave in graves.rows if grave.funeral.hero]
    context = {
        "graves": graves,
        "living": living,
        "leaf": leaf,
        "faces": faces.of_heroes(request.seat, [*living, *dead]),
    }
    return render(request, "saga/hall.html", context)


@page(MEMBERS)
def hero_saga(request: Seated, uid: str) -> HttpResponse:
    if not (hero := halls.hero(request.seat, uid)):
        raise Http404
    seat, leaf = request.seat, number(request, "page") or 0
    context: dict[str, object] = {"hero": hero, "leaf": leaf, "face": faces.of_heroes(seat, [hero])[hero.uid]}
    if "lines" in request.GET:
        context["life"] = halls.life(seat, hero, leaf)
    else:
        context["chapters"] = sagas.of_hero(seat, hero, leaf)
    return render(request, "saga/hero.html", context | {"mine": seat.plays and hero.answers_to(seat.member)})


@page(MEMBERS)
def charts(request: Seated) -> HttpResponse:
    return render(request, "saga/charts.html", {"charts": seen_charts.charts(request.seat, number(request, "until"))})
