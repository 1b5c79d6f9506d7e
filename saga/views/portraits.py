"""Taking in a hero's portrait, and serving it."""

import binascii
from base64 import b64decode

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaign.forms.pictures import PictureFileForm
from campaign.live.counters import announce
from campaign.play import runner
from campaign.play.attempts import require_in_play
from campaign.play.catalogue import MEMBERS, PLAYERS
from campaign.rules.pictures import develop_portrait
from campaign.rules.refusal import RefusalError
from campaign.views.access import Seated, came_from, page
from campaign.views.errors import is_scripted, problem
from characters.forms import require_control
from saga.actions.likenesses import hang_portrait
from saga.seen import faces, halls


@page(MEMBERS)
def portrait(request: Seated, uid: str) -> HttpResponse:
    try:
        picture = b64decode(faces.portrait(request.seat, uid))
    except (binascii.Error, ValueError):  # an export may have been written by anyone
        raise Http404 from None
    if not picture:
        raise Http404
    return HttpResponse(picture, content_type="image/webp")


@page(PLAYERS, "POST")
def set_portrait(request: Seated, uid: str) -> HttpResponse:
    """It is decoded before the campaign is locked, so that play need not wait for it."""
    if not (hero := halls.hero(request.seat, uid)):
        raise Http404
    require_control(request.seat.member, hero)
    form = PictureFileForm(request.seat.member, {})
    form.files = request.FILES
    try:
        picture = develop_portrait(form.arguments()["file"])
        with runner.locked(request.seat.member) as member:
            require_in_play(member)
            hang_portrait(hero, picture)
            announce(member.campaign_id, None)
    except RefusalError as refusal:
        return problem(request, refusal, 422)
    return HttpResponse() if is_scripted(request) else redirect(came_from(request))
