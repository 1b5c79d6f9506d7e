"""The tools beside a table in the admin."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign.admin.site import refereed
from campaign.live.counters import announce
from campaign.models import RollTable
from campaign.models.base import new_uid
from campaign.play import runner
from campaign.play.catalogue import REFEREES
from campaign.play.hand import ScratchDice, system_face
from campaign.rules import notation, tables
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, printable
from campaign.views.access import Seated, page
from campaign.views.downloads import csv_file
from material.actions.importing import as_draft, copy_table, reset_table
from material.rules.roll_tables import as_rows


@page(REFEREES)
def tables_file(request: Seated, uid: str = "") -> HttpResponse:
    held = RollTable.objects.filter(campaign=request.seat.campaign).prefetch_related("rows")
    chosen = [get_object_or_404(held, uid=uid)] if uid else list(held)
    return csv_file(request, as_rows(map(as_draft, chosen)), chosen[0].name if uid else "tables")


@page(REFEREES, "POST")
def table_tool(request: Seated, uid: str) -> HttpResponse:
    table = get_object_or_404(RollTable, campaign=request.seat.campaign, uid=uid)
    tool = {"reset": _reset, "region": _to_region, "campaign": _to_campaign}.get(request.POST.get("tool", ""), _try)
    try:
        with runner.locked(request.seat.member):
            told, table = tool(request, table)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, told)
    return redirect("admin:campaign_rolltable_change", table.pk)


def _try(request: Seated, table: RollTable) -> tuple[str, RollTable]:
    dice, held = (
        ScratchDice(system_face(10**9)),
        {folded(t.name): t for t in RollTable.objects.filter(campaign=table.campaign_id)},
    )
    total = notation.parse(table.dice).roll(dice).total
    row = table.as_table().row_for(total)
    result = tables.expand(
        dice, row.result, lambda name: held[folded(name)].as_table() if folded(name) in held else None
    )
    return f"A test roll of {total}, which is not logged: {result}", table


def _reset(request: Seated, table: RollTable) -> tuple[str, RollTable]:
    reset_table(table)
    announce(table.campaign_id)
    return "This is the shipped table again.", table


def _to_region(request: Seated, table: RollTable) -> tuple[str, RollTable]:
    place = " ".join(printable(request.POST.get("place", "")).split())
    copy = copy_table(table, request.seat.campaign, f"{table.name[:50]}, around {place}")
    fields = {"place": [place], "radius": [request.POST.get("radius", "")], "table": [copy.pk]}
    runner.run(request.seat.member, "paint-region", fields, new_uid())
    return f"This copy is now rolled around {place}. Edit it to suit.", copy


def _to_campaign(request: Seated, table: RollTable) -> tuple[str, RollTable]:
    campaign = next((each for each in refereed(request) if each.pk == request.POST.get("to")), None)
    if not campaign:
        raise RefusalError("Choose one of the campaigns that you referee.")
    copy = copy_table(table, campaign, f"{table.name[:72]} (copy)" if campaign.pk == table.campaign_id else table.name)
    announce(campaign.pk, ())
    return f"This is the copy, in {campaign}.", copy
