from dataclasses import asdict

from django.db.models import Q

from campaign.forms.fields import Choices, Flag, Number, Row, Spots, Words
from campaign.models import RollTable
from campaign.models.named import by_name
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules import tables
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET
from campaign.rules.spots import read_spots
from campaign.rules.words import counted, listed
from characters.rules.morale import roll_reaction
from combat.models import Foe
from voyages.actions import burdens
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.meetings import OPEN
from voyages.actions.meetings import fight_encounter as fight_encounter
from voyages.actions.weather import wind_on
from voyages.models import Encounter, Region, Vessel
from voyages.models.maps import Place
from voyages.rules import encounters, timed
from voyages.rules.encounters import BY_NIGHT
from voyages.rules.hexes import Hex

WAITING = Q(state=Encounter.State.WAITING)


def check_for_encounter(play: Play, days: Days) -> None:
    """On any day spent at sea. A ship that stays on a shore meets nothing."""
    expedition, waters = fleet_of(play).expedition, _waters(play)
    if days.is_a_stay or (waters != "sea" and not expedition.legs.filter(day=play.game.day, overland=False).exists()):
        return
    if "encounter" not in play.table("encounter-check").roll(play.dice, SECRET).traits:
        play.tell(REFEREE, "encounter", "No encounter.", topic="encounters", routine=True)
        return
    meet_afloat(play)


def meet_afloat(play: Play) -> None:
    expedition = fleet_of(play).expedition
    at, waters = expedition.position, _waters(play)
    met = Encounter(campaign=play.campaign, day=play.game.day, col=at.col, row=at.row, waters=waters)
    met.table = _painted(play, at) or f"encounters-{waters}"
    _produce(
        play, met, play.table(met.table).roll(play.dice, SECRET), "Encounter", in_storm=wind_on(play, met.day).storm
    )


def something_comes(play: Play, check: str) -> bool:
    return "encounter" in play.table(check).roll(play.dice, SECRET).traits


def _waters(play: Play) -> str:
    expedition = fleet_of(play).expedition
    if expedition.chart.is_land(expedition.position):
        return "river"
    return "coast" if expedition.chart.is_coast(expedition.position) else "sea"


def roll_on_the_chart(play: Play, when: str) -> None:
    """The area's own chart, most of whose rows are nothing."""
    table = local_table(play)
    row = play.table(table).roll(play.dice, SECRET)
    if "nothing" in row.traits:
        play.tell(REFEREE, "encounter", f"No encounter {when}.", topic="meetings", routine=True)
    else:
        meet_from_the_chart(play, table, row, when)


def meet_from_the_chart(play: Play, table: str, row: tables.Row, when: str) -> None:
    _produce(play, _on_land(play, table, when), row, "Encounter")


def check_on_land(
    play: Play, check: str, when: str, table: str = "", sight: int | None = None, lit: bool = False
) -> bool:
    """Roll on the table `check`, and say whether something came."""
    comes = something_comes(play, check)
    if comes:
        meet_on_land(play, table or local_table(play), when, sight, lit)
    else:
        play.tell(REFEREE, "encounter", f"No encounter {when}.", topic="meetings", routine=True)
    return comes


def meet_on_land(play: Play, table: str, when: str, sight: int | None = None, lit: bool = False) -> None:
    met = _on_land(play, table, when, lit)
    met.sight = sight
    _produce(play, met, encounters.roll_something(play.dice, play.table(table)), "Encounter")


def town_table(play: Play) -> str:
    party = party_of(play)
    keyed = Place.objects.filter(map=fleet_of(play).expedition.map_id, col=party.col, row=party.row, name=party.town)
    return keyed.values_list("table", flat=True).first() or "town"


@action(
    "Say who was aware",
    REFEREES,
    encounter=Row(Encounter, "Encounter", OPEN & Q(waters="")),
    aware=Choices("Who knew of the other", encounters.SIDES, required=False),
)
def weigh_awareness(play: Play, encounter: Encounter, aware: list[str]) -> None:
    """Surprise and distance are rolled afresh."""
    encounter.aware = sorted(set(aware))
    _place(play, encounter)
    encounter.save()
    text = f"{encounter.result}, {encounter.distance}. {encounter.surprise}"
    play.tell(REFEREE, "encounter", text, about=[encounter], topic="meetings")


@action("Roll an encounter again", REFEREES, encounter=Row(Encounter, "Encounter", WAITING))
def reroll_encounter(play: Play, encounter: Encounter) -> None:
    _produce(
        play, encounter, encounters.roll_something(play.dice, play.table(encounter.table)), "Encounter, rolled again"
    )


@action(
    "Pick an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING), number=Number("Row", -(10**6), 10**6)
)
def pick_encounter(play: Play, encounter: Encounter, number: int) -> None:
    _produce(play, encounter, play.table(encounter.table).row_for(number), "Encounter, picked")


@action("Bring on an encounter", REFEREES, words=Words("What", 300), ashore=Flag("For the party ashore"))
def stage_encounter(play: Play, words: str, ashore: bool) -> None:
    """In the words of a row: "Pirates, in 2 naus", or "1d6 harpies"."""
    _stage(play, words, ashore)


def _stage(play: Play, words: str, ashore: bool) -> Encounter:
    at = fleet_of(play).expedition.position
    met = Encounter(
        campaign=play.campaign, day=play.game.day, col=at.col, row=at.row, waters="sea", table="encounters-sea"
    )
    if ashore:
        delve = party_of(play).delve
        met = _on_land(play, local_table(play), "", lit=bool(delve and delve.lights.exists()))
    _produce(play, met, tables.Row(0, 0, words), "Encounter")
    return met


@action("Meet foes from a text", REFEREES, then="voyage", words=Words("Who", 300), spots=Spots())
def meet_foes(play: Play, words: str, spots: str = "") -> None:
    """They come upon the party if there is one, and otherwise the ships."""
    met = _stage(play, words, ashore=bool(fleet_of(play).party))
    met.spot = next(iter(read_spots(spots)), "")
    met.save()


@action("Ignore an encounter", REFEREES, encounter=Row(Encounter, "Encounter", OPEN))
def ignore_encounter(play: Play, encounter: Encounter) -> None:
    encounter.state = Encounter.State.IGNORED
    encounter.save()
    play.tell(REFEREE, "encounter", f"Let pass: {encounter.result}.", about=[encounter], routine=True)


@action("Reveal an encounter", REFEREES, encounter=Row(Encounter, "Encounter", WAITING), name=Words("They see", 2000))
def reveal_encounter(play: Play, encounter: Encounter, name: str) -> None:
    encounter.state = Encounter.State.REVEALED
    encounter.save()
    text = f"Sighted, {encounter.distance}: {name.rstrip('.')}."
    # It belongs to the day that was sailed, though the clock has moved on to the next dawn.
    did = Deed("sighted", whom=name.rstrip("."), how="" if encounter.waters else "afoot")
    play.tell(EVERYONE, "encounter", text, about=[encounter], retractable=True, did=did).day = encounter.day


def _produce(play: Play, met: Encounter, row: tables.Row, how: str, in_storm: bool = False) -> None:
    """Roll all that the row leaves open. In a storm, other ships are discarded."""
    if in_storm and "ship" in row.traits:
        play.tell(REFEREE, "encounter", "The storm kept other ships away.", topic="encounters")
        return
    if "local" in row.traits:  # a general table sends the roll on to the terrain's own
        row = encounters.roll_something(play.dice, play.table(local_table(play)))
    met.result = play.roll_row(row, SECRET).rstrip(".")
    met.language = met.wants = met.spot = ""  # they are others now, if it was rolled again
    foes = by_name(Foe.objects.filter(campaign=play.campaign))
    vessels = by_name(Vessel.objects.filter(campaign=play.campaign)) if met.waters else {}
    crews = {name: vessel.most_hands for name, vessel in vessels.items()}
    meeting = encounters.meet(play.dice, met.result, met.waters, foes, crews)
    if in_storm and meeting.vessel:
        play.tell(REFEREE, "encounter", "The storm kept other ships away.", topic="encounters")
        return
    met.result = encounters.in_the_singular(met.result, meeting.foe)
    met.meeting = {**asdict(meeting), "crews": list(meeting.crews)}
    _place(play, met, in_storm)
    check, met.reaction = None, ""
    if meeting.foe:
        check, row = roll_reaction(play.dice, play.table("reaction"), burdens.on_meeting(play, bool(met.waters)))
        met.reaction = row.result
    met.save()
    ships = f" {counted(len(meeting.crews), 'vessel')}, with {listed(meeting.crews)} aboard." if meeting.crews else ""
    mood = f" Reaction: {met.reaction}." if met.reaction else ""
    caught = f" {met.surprise}" if met.surprised else ""
    text = f"{how}{f' {met.when}' * bool(met.when)}: {met.result}, {met.distance}.{ships}{caught}{mood}"
    swayed = check if check and check.modifiers else None
    topic = "encounters" if met.waters else "meetings"
    play.tell(REFEREE, "encounter", text, about=[met], check=swayed, topic=topic)
    if fewer := encounters.cut_down(met.result, meeting):
        play.tell(REFEREE, "encounter", fewer, about=[met])


def _place(play: Play, met: Encounter, in_storm: bool = False) -> None:
    """How far off it is, which on land depends on who is surprised. Nothing lifeless is."""
    if met.waters:
        met.distance = encounters.distance(play.dice, met.waters, in_storm)
        return
    met.surprised = encounters.roll_surprise(play.dice, met.aware) if met.meeting["foe"] else []
    if met.sight:
        met.distance = timed.distance(play.dice, bool(met.surprised), met.sight)
    else:
        met.distance = fleet_of(play).rules.distance_on_foot(play.dice, bool(met.surprised))


def _on_land(play: Play, table: str, when: str, lit: bool = False) -> Encounter:
    """A camp fire or a torch gives the party away."""
    party, aware = party_of(play), ["theirs"] * (lit or when == BY_NIGHT)
    return Encounter(
        campaign=play.campaign, day=play.game.day, col=party.col, row=party.row, table=table, when=when, aware=aware
    )


def local_table(play: Play) -> str:
    chart, at = fleet_of(play).expedition.chart, party_of(play).position
    return (chart.is_land(at) and _painted(play, at)) or f"land-{chart.terrain(at)}"


def _painted(play: Play, at: Hex) -> str | None:
    regions = Region.objects.filter(map=fleet_of(play).expedition.map_id)
    painted = [region.table for region in regions if list(at) in region.hexes]
    return RollTable.objects.filter(campaign=play.campaign, uid__in=painted).values_list("uid", flat=True).first()
