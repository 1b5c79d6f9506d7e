"""What settlements remember of the company."""

from campaign.forms.fields import Choice, Row, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import lowered
from characters.rules.renown import DEEDS, Report
from voyages.actions.afloat import fleet_of
from voyages.models import Place, Remembrance
from voyages.models.towns import geography_of, place_of, settlement_at_hand
from voyages.rules.stocking.settlements import first_named, is_settled


def hear_of(play: Play, deed: Report) -> None:
    """The settlement that it names remembers it, or else the one where the company is."""
    fleet = fleet_of(play)
    geography = geography_of(play.campaign, fleet)
    known = [] if fleet.expedition.mapless else fleet.expedition.known.sites
    named = first_named([site for site in known if is_settled(geography, site)], deed.named)
    if site := named or settlement_at_hand(play.campaign, fleet, ashore=True):
        _remember(play, place_of(fleet, site), deed.kind, deed.words, routine=True)


@action(
    "Have a settlement remember a deed",
    REFEREES,
    site=Row(Place, "Settlement"),
    deed=Choice("The deed", {key: f"{weight.name} ({weight.each:+d})" for key, weight in DEEDS.items()}),
    words=Words("In your own words", 200, required=False),
)
def remember_deed(play: Play, site: Place, deed: str, words: str) -> None:
    if not site.is_known():
        raise RefusalError(f"The company has not found {site}.")
    _remember(play, site, deed, words.rstrip(".") or lowered(DEEDS[deed].name), routine=False)


@action("Have a settlement forget a deed", REFEREES, remembrance=Row(Remembrance, "Report"))
def forget_deed(play: Play, remembrance: Remembrance) -> None:
    play.tell(EVERYONE, "town", f"No longer remembered: {remembrance.words}.", topic="renown", routine=True)
    remembrance.delete()


def _remember(play: Play, site: Place, deed: str, words: str, routine: bool) -> None:
    Remembrance.objects.create(campaign=play.campaign, site=site.uid, deed=deed, words=words[:200], day=play.game.day)
    stop = "" if words.endswith("”") else "."
    play.tell(EVERYONE, "town", f"{site} will remember {words}{stop}", topic="renown", routine=routine)
