"""The share link, its feed, and Discord."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape, linebreaks
from django.utils.text import Truncator

from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.rules.refusal import RefusalError
from campaign.rules.words import printable
from campaign.seen.seat import onlooker
from campaign.templatetags.pages import markdown
from campaign.views.access import Seated, View, address, page
from campaign.views.links import shareable
from characters.seen import sheet
from saga.actions import heralds
from saga.models import ShareLink, Webhook
from saga.rules import discord
from saga.seen import sharing as seen
from saga.seen import sifting


def shared(view: View) -> View:
    """The same page, for whoever has the link."""
    inner, needs = getattr(view, "__wrapped__", view), getattr(view, "needs", "")

    @wraps(inner)
    def door(request: Seated, token: str, **kwargs: Any) -> HttpResponse:
        seat = seen.seat_for(token)
        if not (seat and seat.campaign.ruleset.offers(needs)):
            raise Http404
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        request.seat = seat
        reply = inner(request, **kwargs)
        reply["X-Robots-Tag"] = "noindex"
        return reply

    return login_not_required(door)


def feed(request: Seated) -> HttpResponse:
    seat, news = request.seat, seen.news(request.seat)
    home = shareable(request, address(seat, "history"))
    atom = Atom1Feed(
        printable(seat.campaign.name),
        home,
        "",
        author_name="Naus",
        feed_url=shareable(request, address(seat, "feed")),
        feed_guid=f"urn:naus:{seat.campaign.pk}",
    )
    for each in news:
        title = str(each.recap.session) if each.recap else Truncator(" ".join(each.text.split())).chars(100)
        link = shareable(request, address(seat, "recap", each.recap.session.uid)) if each.recap else ""
        atom.add_item(
            printable(title),
            link or f"{home}?day={each.day}#line-{each.uid}",
            printable(markdown(each.recap.text) if each.recap else linebreaks(escape(each.text))),
            unique_id=f"urn:naus:{each.uid}",
            updateddate=each.when,
        )
    return HttpResponse(atom.writeString("utf-8"), atom.content_type)


@page(MEMBERS)
def sharing(request: Seated) -> HttpResponse:
    return _sharing(request)


@page(REFEREES, "POST")
def set_share_link(request: Seated) -> HttpResponse:
    campaign = request.seat.campaign
    if "revoke" in request.POST:
        ShareLink.objects.filter(campaign=campaign).delete()
        messages.success(request, "The link and its feed no longer work.")
    else:
        ShareLink.objects.get_or_create(campaign=campaign)
    return redirect(address(request.seat, "sharing"))


@page(REFEREES, "POST")
@transaction.atomic
def set_webhook(request: Seated) -> HttpResponse:
    campaign, given = request.seat.campaign, request.POST.get("address", "")
    webhook = Webhook.objects.filter(campaign=campaign).first() or Webhook(campaign=campaign)
    if "remove" in request.POST:
        Webhook.objects.filter(campaign=campaign).delete()
        return redirect(address(request.seat, "sharing"))
    try:
        if given.strip() or not webhook.pk:
            (webhook.path, webhook.thread), webhook.gone, webhook.trouble = discord.read_address(given), False, ""
    except RefusalError as refusal:
        return _sharing(request, cause=refusal, typed=given[:300].replace("\x00", ""))
    webhook.kinds = [kind for kind in Webhook.KINDS if kind in request.POST.getlist("kinds")]
    webhook.save()
    if given.strip():
        heralds.queue(webhook, f"News of {discord.as_text(campaign.name)} will come to this channel.")
    messages.success(request, "Saved, and a first message is on its way." if given.strip() else "Saved.")
    return redirect(address(request.seat, "sharing"))


def _sharing(request: Seated, **refused: object) -> HttpResponse:
    seat = request.seat
    link = ShareLink.objects.filter(campaign=seat.campaign).first() if seat.plays else None
    guest = link and onlooker(seat.campaign, link.token)
    offered = {kind: name for kind, name in Webhook.KINDS.items() if kind != "boast" or "boasts" in seat.has}
    context = {
        "link": guest and shareable(request, address(guest, "history")),
        "feed": guest and shareable(request, address(guest, "feed")),
        "webhook": Webhook.objects.filter(campaign=seat.campaign).first() if seat.is_referee else None,
        "kinds": offered,
        "heroes": [hero for hero in sifting.heroes(seat) if hero.state == "alive"],
        "holders": sheet.holders(seat),
    }
    return render(request, "saga/sharing.html", context | refused, status=422 if refused else 200)
