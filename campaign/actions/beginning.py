"""A new campaign."""

from collections.abc import Mapping

from django.db import transaction

from campaign import registry
from campaign.models import Campaign, Game, Member, Role, RollTable, TableRow, User
from campaign.models.journal import recording
from campaign.play import hand, runner
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import ShippedTable, shipped_tables, write_traits


@transaction.atomic
def found_campaign(
    user: User,
    name: str,
    rules: str = "aegean",
    face: hand.Face | None = None,
    map: str = "",
    running: bool = False,
    stocked: bool | None = None,
) -> Member:
    """Make a campaign that is ready to play, and give its referee.

    One that is `running` has no opening scene. Unless it is said whether it is `stocked`, its referee is asked later.
    """
    seed = (face or hand.system_face)(10**6)
    stocking = {True: "on", False: "off", None: ""}[stocked]
    campaign = Campaign.objects.create(name=name, rules=rules, seed=seed, stocking=stocking)
    usual = {rule.key: rule.when_stocked for rule in registry.house_rules.values() if rule.when_stocked and stocked}
    referee = Member.objects.create(campaign=campaign, user=user, name=user.username, role=Role.REFEREE)
    with recording():  # the runner itself needs a clock
        Game.objects.create(campaign=campaign, awaited=running, house_rules=usual)
    copy_tables(campaign)
    founding = registry.Founding(campaign, map, seed)
    for prepare in registry.on_new_campaign:
        prepare(founding)
    runner.run(referee, "begin", {}, key="begin", face=face)
    return referee


@action("Begin the campaign", REFEREES, undoable=False)
def begin(play: Play) -> None:
    if play.campaign.entries.exists():
        raise RefusalError("This campaign has already begun.")
    record = "the record of " if play.game.awaited else ""
    play.tell(EVERYONE, "note", f"Here begins {record}{play.campaign.name}.")
    for set_scene in registry.on_beginning:
        set_scene(play)


def tables_shipped_for(rules: str) -> dict[str, ShippedTable]:
    return {key: table for app in registry.table_apps for key, table in shipped_tables(app, rules).items()}


def every_table_shipped_for(rules: str) -> dict[str, ShippedTable]:
    """With those that a campaign copies only on demand."""
    on_demand = {key: table for find in registry.tables_on_demand for key, table in find(rules).items()}
    return tables_shipped_for(rules) | on_demand


def copy_tables(campaign: Campaign, among: Mapping[str, ShippedTable] | None = None) -> None:
    """Those that it lacks. Each campaign has its own copy, so that an upgrade never overwrites a house rule."""
    has = set(RollTable.objects.filter(campaign=campaign).values_list("key", flat=True))
    copies = [
        (RollTable(campaign=campaign, key=key, name=shipped.table.name, dice=shipped.table.dice), shipped.table.rows)
        for key, shipped in (among or tables_shipped_for(campaign.rules)).items()
        if key not in has
    ]
    RollTable.objects.bulk_create(table for table, _ in copies)
    TableRow.objects.bulk_create(
        TableRow(table=table, low=r.low, high=r.high, result=r.result, traits=write_traits(r.traits), origin=r.origin)
        for table, rows in copies
        for r in rows
    )
