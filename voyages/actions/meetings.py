"""What the company does about an encounter: it talks, or it fights."""

from django.db.models import Q

from campaign.forms.fields import Flag, Row, Words
from campaign.models import Entry
from campaign.models.named import called
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from characters.actions.morale import react
from characters.actions.parleys import tell_of_parley
from characters.forms import ALIVE
from characters.models import Character
from characters.models.company import at_hand
from combat.actions import levy, muster, rounds
from combat.models import Field, Foe
from voyages.actions import naval
from voyages.actions.afloat import fleet_of
from voyages.models import Encounter, Vessel
from voyages.rules import encounters

OPEN = Q(state__in=(Encounter.State.WAITING, Encounter.State.REVEALED))


@action(
    "Parley with an encounter",
    REFEREES,
    encounter=Row(Encounter, "Encounter", OPEN),
    speaker=Row(Character, "Who speaks", ALIVE, required=False),
    language=Words("Language", 60, required=False),
)
def parley_encounter(play: Play, encounter: Encounter, speaker: Character | None, language: str) -> None:
    """The Reaction that it came with stands, unless one hero speaks. What they want is rolled only once."""
    tell_of_parley(play, "", speaker, language, at_hand(play.campaign.pk, ashore=not encounter.waters))
    if speaker or not encounter.reaction:
        encounter.reaction = react(play, "", 0, None, speaker)
    encounter.language = language
    encounter.wants = encounter.wants or play.roll_row(play.table("wants").roll(play.dice, SECRET), SECRET).rstrip(".")
    encounter.save()
    text = f"{encounter.result}. Reaction: {encounter.reaction}. They want: {encounter.wants}."
    play.tell(REFEREE, "encounter", text, about=[encounter], topic="reaction")


def _page_of_the_fight(entry: Entry) -> str:
    fought = Encounter.objects.filter(campaign=entry.campaign_id, uid__in=entry.data["encounter"]).first()
    return "sea-fight" if fought and fought.meeting.get("vessel") else "fight"


@action(
    "Fight an encounter",
    REFEREES,
    then=_page_of_the_fight,
    encounter=Row(Encounter, "Encounter", OPEN),
    plan=Flag("Muster first"),
)
def fight_encounter(play: Play, encounter: Encounter, plan: bool = False) -> None:
    """Ships begin a sea fight, and creatures a fight with whoever met them."""
    meeting = encounters.Meeting(**encounter.meeting)
    foe = called(Foe.objects.filter(campaign=play.campaign), meeting.foe)
    vessel = called(Vessel.objects.filter(campaign=play.campaign), meeting.vessel)
    encounter.state = Encounter.State.FOUGHT
    encounter.save()
    if vessel:
        naval.close_with(play, vessel, meeting.crews, foe.name if foe else meeting.foe)
    elif meeting.vessel:
        raise RefusalError(f"The campaign has no vessel called “{meeting.vessel}” any more. Add one, and try again.")
    elif foe:
        _come_to_blows(play, encounter, foe, meeting.count, plan)
    elif meeting.foe:
        raise RefusalError(f"The bestiary has no “{meeting.foe}” any more. Add one, or plan the fight by hand.")
    else:
        raise RefusalError("This names no foe or vessel that the campaign has. Plan the fight by hand.")


def _come_to_blows(play: Play, encounter: Encounter, foe: Foe, count: int, plan: bool) -> None:
    """They join the fight that is on, or have one of their own, with the crew in it. An earlier plan is left alone."""
    if fight := muster.running_fight(play):
        fight.rely_on()
        muster.bring_on(play, fight, foe, count, "theirs", spot=encounter.spot)
        return
    ashore = not encounter.waters
    fight = muster.new_fight(play, at_hand(play.campaign.pk, ashore))
    fight.afloat = not ashore and fleet_of(play).on_the_water
    fight.surprised = encounter.surprised[0] if len(encounter.surprised) == 1 else ""
    fight.save()
    muster.bring_on(play, fight, foe, count, "theirs", spot=encounter.spot)
    levy.call_up(play, fight, ashore)
    if plan:
        return
    if Field.of(fight).heroes:
        rounds.begin_fight(play, "", fight.surprised)
    else:
        play.tell(REFEREE, "blow", "No hero is there to meet them. The fight is planned, and has not begun.")
