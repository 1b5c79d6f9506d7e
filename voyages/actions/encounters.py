from django.db.models import Q

from campaign.forms.fields import Number, Row, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules.dice import SECRET
from voyages.actions.weather import wind_today
from voyages.models import Encounter, Expedition

WAITING = Q(state=Encounter.State.WAITING)


def check_for_encounter(play: Play, days: Days) -> None:
    """On any day spent at sea. A ship that stays on a shore meets nothing."""
    expedition = Expedition.of(play.campaign)
    at, coast = expedition.position, expedition.chart.is_coast(expedition.position)
    if coast and not expedition.legs.filter(day=play.game.day).exists():
        return
    if "encounter" not in play.table("encounter-check").roll(play.dice, SECRET).traits:
        play.tell(REFEREE, "encounter", "No encounter.", topic="encounters", routine=True)
        return
    table = "encounters-coast" if coast else "encounters-sea"
    row = play.table(table).roll(play.dice, SECRET)
    if "ship" in row.traits and wind_today(play).storm:
        play.tell(REFEREE, "encounter", f"The storm kept off an encounter: {row.result}.", topic="encounters")
        return
    met = Encounter(campaign=play.campaign, day=play.game.day, col=at.col, row=at.row, table=table)
    _settle(play, met, row.result, "Encounter")


@action("Roll an encounter again", REFEREES, encounter=Row(Encounter, "Encounter", WAITING))
def reroll_encounter(play: Play, encounter: Encounter) -> None:
    _settle(play, encounter, play.table(encounter.table).roll(play.dice, SECRET).result, "Encounter, rolled again")


@action(
    "Pick an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING), number=Number("Row", -(10**6), 10**6)
)
def pick_encounter(play: Play, encounter: Encounter, number: int) -> None:
    _settle(play, encounter, play.table(encounter.table).row_for(number).result, "Encounter, picked")


@action("Ignore an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING))
def ignore_encounter(play: Play, encounter: Encounter) -> None:
    encounter.state = Encounter.State.IGNORED
    encounter.save()
    play.tell(REFEREE, "encounter", f"Ignored: {encounter.result}.", about=[encounter], routine=True)


@action("Reveal an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING), name=Words("They see", 300))
def reveal_encounter(play: Play, encounter: Encounter, name: str) -> None:
    encounter.state = Encounter.State.REVEALED
    encounter.save()
    text, at = f"Sighted: {name.rstrip('.')}.", (encounter.col, encounter.row)
    # It belongs to the day that was sailed, though the clock has moved on to the next dawn.
    play.tell(EVERYONE, "encounter", text, about=[encounter], retractable=True, at=at).day = encounter.day


def _settle(play: Play, encounter: Encounter, result: str, how: str) -> None:
    encounter.result = result
    encounter.save()
    play.tell(REFEREE, "encounter", f"{how}: {result.rstrip('.')}.", about=[encounter], topic="encounters")
