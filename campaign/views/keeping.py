"""Exporting, importing, archiving, deleting and leaving a campaign."""

import io
import tempfile
from pathlib import Path

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaign import seating
from campaign.keeping import imports
from campaign.keeping.archive import whole_or_nothing
from campaign.keeping.exports import erase, export_campaign
from campaign.keeping.shelf import place_for
from campaign.live.counters import announce
from campaign.models import Campaign
from campaign.play.catalogue import MEMBERS, REFEREES
from campaign.play.runner import locked
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded
from campaign.views.access import Seated, SignedIn, address, page
from campaign.views.downloads import attach
from campaign.views.trial import try_pages


@page(REFEREES)
def keeping(request: Seated) -> HttpResponse:
    return render(request, "campaign/keeping.html")


@page(REFEREES, "POST")
def export(request: Seated) -> HttpResponse:
    out = io.BytesIO()
    export_campaign(request.seat.campaign, out)
    return attach(request, HttpResponse(out.getvalue(), "application/octet-stream"), f"{timezone.localdate()}.naus")


@require_POST
def import_campaign(request: SignedIn) -> HttpResponse:
    try:
        if not (file := request.FILES.get("file")):
            raise RefusalError("Choose the file that was exported.")
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder) / "export").open("wb") as copy:
                copy.writelines(file.chunks())
            seat = seating.take_seat(imports.import_campaign(path, try_pages), request.user)
    except RefusalError as refusal:
        messages.error(request, f"Nothing was imported. {refusal}")
        return redirect("campaigns")
    messages.success(request, "The campaign is here. Give each player the link for their own seat.")
    return redirect("members", seat.campaign_id)


@page(REFEREES, "POST")
def archive(request: Seated) -> HttpResponse:
    with locked(request.seat.member) as member:
        Campaign.objects.filter(pk=member.campaign_id).update(archived=request.POST.get("archived") == "yes")
        announce(member.campaign_id)
    return redirect(address(request.seat, "keeping"))


@page(REFEREES, "POST")
def delete_campaign(request: Seated) -> HttpResponse:
    campaign = request.seat.campaign
    if not campaign.archived or folded(request.POST.get("name", "")) != folded(campaign.name):
        messages.error(request, "To delete the campaign, archive it and then type its name.")
        return redirect(address(request.seat, "keeping"))
    with locked(request.seat.member):
        with whole_or_nothing(place_for(f"deleted-{campaign.pk}")) as out:
            export_campaign(campaign, out)
        erase(campaign)
    messages.success(request, f"“{campaign}” is deleted. Whoever runs this site has a last export among its backups.")
    return redirect("campaigns")


@page(MEMBERS, "POST")
def leave(request: Seated) -> HttpResponse:
    try:
        seating.reseat(request.seat.member, request.seat.member, None)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(address(request.seat, "members"))
    messages.success(
        request, f"You have left “{request.seat.campaign}”. A new invitation brings you back to your seat."
    )
    return redirect("campaigns")
