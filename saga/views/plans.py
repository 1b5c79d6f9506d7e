"""The next game night, as a file for a calendar."""

from django.http import Http404, HttpResponse
from django.utils import timezone

from campaign.play.catalogue import MEMBERS
from campaign.rules.words import printable
from campaign.views.access import Seated, address, page
from campaign.views.downloads import attach
from campaign.views.links import shareable
from saga.seen import plans


@page(MEMBERS)
def game_night_file(request: Seated) -> HttpResponse:
    seat = request.seat
    if not (night := plans.next_night(seat)):
        raise Http404
    written = night.when.for_a_calendar(
        uid=night.uid,
        version=night.version,
        title=printable(seat.campaign.name),
        note=printable(night.note),
        link=shareable(request, address(seat, "home")),
        now=timezone.now(),
    )
    return attach(request, HttpResponse(written, content_type="text/calendar; charset=utf-8"), "game night.ics")
