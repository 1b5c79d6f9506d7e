"""Laying a key on a campaign, as its plan says. It is all prep, so none of it is undone: it is taken back."""

from collections import defaultdict
from typing import Any

from campaign.models import Origin, RollTable
from campaign.models.named import Named
from campaign.rules.words import folded
from combat.models import Foe
from material.actions.ledger import Ledger, fields_of
from material.actions.ornaments import Developing, add_pictures, add_pieces
from material.actions.rewriting import fill, rewrite, settle
from material.books.holdings import MODELS
from material.books.placing import Ground
from material.books.plan import Plan
from material.books.steps import LEFT_OUT, NEW, Step
from material.rules.own_notes import FOE, PAGE, SITE, TABLE
from voyages.models.maps import store_chart, stored_numbering


def lay(plan: Plan, pictures: Developing) -> str:
    """Under the campaign's lock. Gives what was done, in words."""
    ledger, placing = Ledger(plan.campaign, "key", plan.book.name, plan.before.book), plan.placing
    grounds = [placing.ground, *placing.others.values()]
    for ground in grounds:
        _lay_ground(plan, ground, ledger)
    for step in plan.with_verdict(LEFT_OUT):
        if step.is_news and not step.row:
            ledger.left_out(step.key)
    steps = [step for step in plan.steps if step.is_laid]
    for step in (each for each in steps if each.sort == TABLE):  # first, since a site may name its own
        _lay_table(plan, step, ledger)
    _lay_rows(plan, [step for step in steps if step.sort != TABLE], ledger)
    add_pieces(plan, ledger)
    added = add_pictures(plan, pictures, ledger)
    settle(plan.campaign.pk, [ground.map.pk for ground in grounds if ground.map])
    summary = " ".join(f"{what}: {tally}." for what, tally in [*plan.outcome, *added])
    ledger.close(summary, _settings(plan))
    return summary


def _lay_ground(plan: Plan, ground: Ground, ledger: Ledger) -> None:
    if not ground.map:
        ground.map = store_chart(plan.campaign, ground.chart, own=False)
        ledger.made(ground.map)
        return
    ground.map.refresh_from_db()  # a vault's map may be the one that the rest is laid on too
    before, had = fields_of(ground.map), ground.map.chart.numberings
    numberings = (
        ground.chart.numberings if ground is plan.placing.ground else dict.fromkeys([*had, *ground.chart.numberings])
    )
    rewrite(ground.map, {"numberings": [stored_numbering(each) for each in numberings]})
    ledger.changed(ground.map, before)


def _lay_table(plan: Plan, step: Step, ledger: Ledger) -> None:
    fields = {"name": step.fields["name"]} if "name" in step.fields else {}
    if "table" in step.fields:
        dice, rows = step.fields["table"]
        fields |= {"dice": dice, "rows": [[*row, Origin.HOUSE] for row in rows]}
    if step.verdict != NEW:
        _change(step, fields, ledger)
        return
    table = RollTable.objects.create(campaign=plan.campaign, name=fields["name"], dice=fields["dice"])
    fill(table, fields["rows"])
    ledger.made(table, step.key, step.said)


def _lay_rows(plan: Plan, steps: list[Step], ledger: Ledger) -> None:
    tables = {
        folded(name): uid for uid, name in RollTable.objects.filter(campaign=plan.campaign).values_list("uid", "name")
    }
    new = defaultdict(list)
    for step in steps:
        fields = dict(step.fields)
        if "table" in fields:
            fields["table_id"] = tables.get(folded(fields.pop("table")))
        if step.verdict != NEW:
            _change(step, fields | _made_the_referees(step) if fields else {}, ledger)
            continue
        model: Any = Foe if step.sort == FOE else MODELS[step.sort]
        step.row = model(campaign_id=plan.campaign.pk, **fields)
        if step.hex and step.ground and step.ground.map:
            step.row.map_id = step.ground.map.pk
        if isinstance(step.row, Named):
            step.row.remember_name()
        new[model].append(step.row)
        ledger.made(step.row, step.key, step.said)
    for model, rows in new.items():
        model.objects.bulk_create(rows, batch_size=500)


def _change(step: Step, fields: dict[str, Any], ledger: Ledger) -> None:
    """A row that stays as it is still needs what the file now says of it, unless that is only what Naus wrote out."""
    if step.row and (fields or (step.is_news and not step.is_from_naus)):
        before = fields_of(step.row)
        rewrite(step.row, fields)
        ledger.changed(step.row, before, step.key, step.said)


def _made_the_referees(step: Step) -> dict[str, Any]:
    """As a page's own `save` does to one that was shipped, or that play entered."""
    if step.sort == PAGE and step.row.entered:
        return {"entered": False, "met": step.row.is_known()}
    return {"own": True} if step.sort == SITE else {}


def _settings(plan: Plan) -> dict[str, Any]:
    """So that the next edition is laid where this one was."""
    ground, chosen = plan.placing.ground, plan.placing.settings
    if not (ground.map and any(step.hex and step.ground is ground for step in plan.steps)):
        return plan.before.settings
    is_numbered = any(entry.hex and plan.placing.ground_of(entry) is ground for entry in plan.book.entries)
    numbering = stored_numbering(ground.numbering) if is_numbered else plan.before.settings.get("numbering")
    return {"map": ground.map.pk, "numbering": numbering, "chosen": {"found": chosen.get("found", "")}}
