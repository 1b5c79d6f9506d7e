"""Taking in a picture, and serving one to a seat that may see it."""

import binascii
from base64 import b64decode

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.forms.pictures import PictureForm
from campaign.live.counters import announce
from campaign.models.pages import adopt
from campaign.models.pictures import keep_picture
from campaign.play import runner
from campaign.play.attempts import require_in_play
from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.rules.pictures import develop
from campaign.rules.refusal import RefusalError
from campaign.seen import pictures
from campaign.views.access import Seated, came_from, page
from campaign.views.errors import is_scripted, problem


@page(MEMBERS)
def picture(request: Seated, uid: str) -> HttpResponse:
    size = "small" if "small" in request.GET else "full"
    kept = pictures.readable(request.seat).filter(uid=uid).values_list(size, flat=True).first()
    if kept is None:
        raise Http404
    try:
        return HttpResponse(b64decode(kept), content_type="image/webp")
    except (binascii.Error, ValueError):  # an export may have been written by anyone
        raise Http404 from None


@page(REFEREES, "POST")
def add_picture(request: Seated) -> HttpResponse:
    """It is decoded before the campaign is locked, so that play need not wait for it."""
    member = request.seat.member
    form = PictureForm(member, dict(request.POST.lists()))
    form.files = request.FILES
    try:
        sent = form.arguments()
        developed = develop(sent["file"])
        with runner.locked(member) as member:
            require_in_play(member)
            keep_picture(member.campaign_id, sent["page"].uid if sent["page"] else "", sent["caption"], developed)
            if sent["page"]:
                adopt(member.campaign_id, sent["page"].uid)
            announce(member.campaign_id, ())
    except RefusalError as refusal:
        return problem(request, refusal, 422)
    return render(request, "campaign/_picture_added.html") if is_scripted(request) else redirect(came_from(request))
