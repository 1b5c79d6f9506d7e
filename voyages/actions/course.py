"""Setting the course. All that it says or refuses comes from the players' own chart."""

from campaign.forms.fields import Choice, Flag, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from voyages.actions.afloat import fleet_of
from voyages.rules.discovery import hopeful
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Direction
from voyages.rules.routes import hug_coast, plot


@action("Set a destination", PLAYERS, place=Words("Destination"), coasting=Flag("Keep land in sight"))
def steer_for(play: Play, place: str, coasting: bool) -> None:
    """The referee can name a place that the players do not know, and so tells them where it is."""
    expedition = fleet_of(play).expedition
    if expedition.knows_it:
        raise RefusalError("A lost ship can steer only by a heading.")
    theirs = hopeful(expedition.known)
    goal, name = locate(expedition.chart if play.member.is_referee else theirs, place)
    if name == f"hex {goal}":
        name = next((site.name for site in expedition.known.sites_at(goal)), name)
    route = (hug_coast if coasting else plot)(theirs, expedition.believed, goal)
    if not route:
        raise RefusalError(f"No sea route leads to {name}." if route is None else f"The ship is at {name} already.")
    expedition.order(goal, name, coasting=coasting)
    expedition.save()
    far = f"{counted(len(route), 'hex', 'hexes')}, as far as is known"
    play.tell(EVERYONE, "voyage", f"The course was set for {name}{', by the coast' * coasting}: {far}.", routine=True)


@action(
    "Set a heading",
    PLAYERS,
    heading=Choice("Heading", {**{each.value: each.words for each in Direction}, "up": "upriver", "down": "downriver"}),
)
def steer_by(play: Play, heading: str) -> None:
    expedition, river = fleet_of(play).expedition, heading in ("up", "down")
    expedition.order(river=heading) if river else expedition.order(heading=heading)
    expedition.save()
    words = f"{heading}river" if river else Direction(heading).words
    play.tell(EVERYONE, "voyage", f"The course was set {words}.", routine=True)


@action("Row or sail", PLAYERS, oars=Flag("Under oars"))
def ship_oars(play: Play, oars: bool) -> None:
    expedition = fleet_of(play).expedition
    expedition.oars = oars
    expedition.save()
    play.tell(EVERYONE, "voyage", "The sail came down for the oars." if oars else "The sail went up.", routine=True)
