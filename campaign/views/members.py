from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaign import seating
from campaign.forms.accounts import InvitationForm
from campaign.live.counters import announce
from campaign.models import Invitation, Member, Role
from campaign.play import notices
from campaign.play.catalogue import MEMBERS, PLAYERS, REFEREES
from campaign.rules.refusal import RefusalError
from campaign.seen import table
from campaign.views import links
from campaign.views.access import Seated, address, came_from, page, view_as_key
from campaign.views.errors import is_scripted


@page(MEMBERS)
def members(request: Seated) -> HttpResponse:
    seat = request.seat
    invitations = (
        seating.open_invitations().filter(campaign=seat.campaign).select_related("seat") if seat.is_referee else ()
    )
    linked = [(each, links.shareable(request, reverse("join", args=[each.token]))) for each in invitations]
    context = {
        "members": table.members(seat),
        "empty": Member.objects.filter(campaign=seat.campaign, user=None) if seat.is_referee else (),
        "roles": Role.choices,
        "invitations": [(invitation, link, links.qr_code(link)) for invitation, link in linked],
        "only_here": links.only_here(request),
    }
    return render(request, "campaign/members.html", context)


@page(REFEREES, "POST")
def invite(request: Seated) -> HttpResponse:
    form = InvitationForm(request.POST)
    empty = Member.objects.filter(campaign=request.seat.campaign, user=None)
    if seat := next((each for each in empty if each.uid == request.POST.get("seat")), None):
        seating.offer_seat(seat)
    elif form.is_valid():
        seating.invite(request.seat.member, **form.cleaned_data)
    else:
        messages.error(request, "An invitation needs a role, and lasts from 1 to 90 days.")
    return redirect(address(request.seat, "members"))


@page(REFEREES, "POST")
def revoke(request: Seated, uid: str) -> HttpResponse:
    if not Invitation.objects.filter(campaign=request.seat.campaign, uid=uid).update(revoked=True):
        raise Http404
    messages.success(request, "That invitation no longer works.")
    return redirect(address(request.seat, "members"))


@page(REFEREES, "POST")
def reseat(request: Seated, uid: str) -> HttpResponse:
    member = get_object_or_404(Member, campaign=request.seat.campaign, uid=uid, seated=True)
    role = None if "remove" in request.POST else request.POST.get("role", "")
    try:
        if role is not None and role not in Role.values:
            raise RefusalError("That is not one of the roles.")
        seating.reseat(request.seat.member, member, role)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
    else:
        removed = f"{member} has left the table. Open invitations were revoked, so make a new one if you need it."
        messages.success(request, f"{member} is now a {role}." if role else removed)
        if role is None and member == request.seat.member:
            return redirect("campaigns")
    return redirect(address(request.seat, "members"))


@page(REFEREES, "POST", own_seat=True)
def view_as(request: Seated) -> HttpResponse:
    key = view_as_key(request.seat.campaign.pk)
    if uid := request.POST.get("member"):
        if uid not in {member.uid for member in table.others(request.seat)}:
            raise Http404
        request.session[key] = uid
        return redirect(address(request.seat, "home"))
    request.session.pop(key, None)
    return redirect(came_from(request))


@page(PLAYERS, "POST")
def own_dice(request: Seated) -> HttpResponse:
    Member.objects.filter(pk=request.seat.member.pk).update(types_dice=request.POST.get("typed") == "yes")
    announce(request.seat.member.campaign_id, [request.seat.member.pk])  # for their other screens
    return HttpResponse(status=204) if is_scripted(request) else redirect(came_from(request))


@page(PLAYERS, "POST")
def mark_read(request: Seated) -> HttpResponse:
    uids = [uid for uid in request.POST.getlist("notice") if uid.isalnum()]
    notices.mark_read(request.seat.member, uids[: notices.MOST_KEPT])
    return HttpResponse(status=204) if is_scripted(request) else redirect(came_from(request))
