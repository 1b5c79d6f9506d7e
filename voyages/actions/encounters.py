from dataclasses import asdict

from django.db.models import Q

from campaign.forms.fields import Number, Row, Words
from campaign.models import RollTable
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules import tables
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.rules.morale import roll_reaction
from combat.actions import muster, rounds
from combat.models import Fight, Foe
from voyages.actions import naval
from voyages.actions.afloat import fleet_of
from voyages.actions.weather import wind_on
from voyages.models import Encounter, Region, Vessel
from voyages.rules import encounters

WAITING = Q(state=Encounter.State.WAITING)
OPEN = Q(state__in=(Encounter.State.WAITING, Encounter.State.REVEALED))


def check_for_encounter(play: Play, days: Days) -> None:
    """On any day spent at sea. A ship that stays on a shore meets nothing."""
    expedition = fleet_of(play).expedition
    chart, at = expedition.chart, expedition.position
    waters = "river" if chart.is_land(at) else "coast" if chart.is_coast(at) else "sea"
    if days.count > 1 or (waters != "sea" and not expedition.legs.filter(day=play.game.day).exists()):
        return
    if "encounter" not in play.table("encounter-check").roll(play.dice, SECRET).traits:
        play.tell(REFEREE, "encounter", "No encounter.", topic="encounters", routine=True)
        return
    painted = [region.table for region in Region.objects.filter(map=expedition.map_id) if list(at) in region.hexes]
    table = RollTable.objects.filter(campaign=play.campaign, uid__in=painted).values_list("uid", flat=True).first()
    met = Encounter(campaign=play.campaign, day=play.game.day, col=at.col, row=at.row, waters=waters)
    met.table = table or f"encounters-{waters}"
    _produce(
        play, met, play.table(met.table).roll(play.dice, SECRET), "Encounter", in_storm=wind_on(play, met.day).storm
    )


@action("Roll an encounter again", REFEREES, encounter=Row(Encounter, "Encounter", WAITING))
def reroll_encounter(play: Play, encounter: Encounter) -> None:
    _produce(play, encounter, play.table(encounter.table).roll(play.dice, SECRET), "Encounter, rolled again")


@action(
    "Pick an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING), number=Number("Row", -(10**6), 10**6)
)
def pick_encounter(play: Play, encounter: Encounter, number: int) -> None:
    _produce(play, encounter, play.table(encounter.table).row_for(number), "Encounter, picked")


@action("Bring on an encounter", REFEREES, words=Words("What", 300))
def stage_encounter(play: Play, words: str) -> None:
    """In the words of a row: "Pirates, in 2 naus", or "1d6 harpies"."""
    at = fleet_of(play).expedition.position
    met = Encounter(
        campaign=play.campaign, day=play.game.day, col=at.col, row=at.row, waters="sea", table="encounters-sea"
    )
    _produce(play, met, tables.Row(0, 0, words), "Encounter")


@action("Ignore an encounter", REFEREES, encounter=Row(Encounter, "Encounter", OPEN))
def ignore_encounter(play: Play, encounter: Encounter) -> None:
    encounter.state = Encounter.State.IGNORED
    encounter.save()
    play.tell(REFEREE, "encounter", f"Let pass: {encounter.result}.", about=[encounter], routine=True)


@action("Reveal an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING), name=Words("They see", 300))
def reveal_encounter(play: Play, encounter: Encounter, name: str) -> None:
    encounter.state = Encounter.State.REVEALED
    encounter.save()
    text = f"Sighted, {encounter.distance}: {name.rstrip('.')}."
    # It belongs to the day that was sailed, though the clock has moved on to the next dawn.
    play.tell(EVERYONE, "encounter", text, about=[encounter], retractable=True).day = encounter.day


@action("Fight an encounter", REFEREES, encounter=Row(Encounter, "Encounter", OPEN))
def fight_encounter(play: Play, encounter: Encounter) -> None:
    """Ships begin a sea fight, and creatures a fight on deck."""
    meeting = encounters.Meeting(**encounter.meeting)
    foe = Foe.objects.filter(campaign=play.campaign, name=meeting.foe).first()
    vessel = Vessel.objects.filter(campaign=play.campaign, name=meeting.vessel).first()
    encounter.state = Encounter.State.FOUGHT
    encounter.save()
    if vessel:
        naval.close_with(play, vessel, meeting.crews, foe.name if foe else "")
    elif foe:
        fight = muster.open_fight(play)
        fight.afloat = True
        fight.save()
        muster.add_band(play, foe, meeting.count, "", "theirs", None, False)
        if fight.state == Fight.State.PLANNED:
            rounds.begin_fight(play, "", "")
    else:
        raise RefusalError("This names no foe or vessel that the campaign has. Plan the fight by hand.")


def _produce(play: Play, met: Encounter, row: tables.Row, how: str, in_storm: bool = False) -> None:
    """Roll all that the row leaves open. In a storm, other ships are discarded."""
    if in_storm and "ship" in row.traits:
        play.tell(REFEREE, "encounter", "The storm kept other ships away.", topic="encounters")
        return
    met.result = play.roll_row(row, SECRET)[:300].rstrip(".")
    foes = Foe.objects.filter(campaign=play.campaign).values_list("name", flat=True)
    vessels = dict(Vessel.objects.filter(campaign=play.campaign).values_list("name", "most_hands"))
    meeting = encounters.meet(play.dice, met.result, met.waters, foes, vessels)
    if in_storm and meeting.vessel:
        play.tell(REFEREE, "encounter", "The storm kept other ships away.", topic="encounters")
        return
    met.meeting, met.distance = (
        {**asdict(meeting), "crews": list(meeting.crews)},
        encounters.distance(play.dice, met.waters, in_storm),
    )
    met.reaction = roll_reaction(play.dice, play.table("reaction"), ())[1].result if meeting.foe else ""
    met.save()
    ships = f" {counted(len(meeting.crews), 'vessel')}, with {listed(meeting.crews)} aboard." if meeting.crews else ""
    mood = f" Reaction: {met.reaction}." if met.reaction else ""
    play.tell(
        REFEREE, "encounter", f"{how}: {met.result}, {met.distance}.{ships}{mood}", about=[met], topic="encounters"
    )
