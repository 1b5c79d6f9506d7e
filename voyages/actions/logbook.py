from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import Check, net
from campaign.rules.words import an, counted
from voyages.actions.afloat import fleet_of
from voyages.rules.sailing import Passage
from voyages.rules.wind import Wind


def log_passage(play: Play, passage: Passage, wind: Wind, whereabouts: str, arrived: bool = False) -> None:
    """The day as the company believes it went. True or false, it reads the same."""
    fleet = fleet_of(play)
    expedition = fleet.expedition
    rowed = fleet.rig.rows(passage.heading, wind, expedition.oars) or expedition.river
    went = f"{'rowed' if rowed else 'sailed'} {counted(len(passage.track), 'hex', 'hexes')}"
    way = f"{expedition.river}river" if expedition.river else passage.heading.words
    weather = f"{'before' if not rowed and wind.bonus(passage.heading) else 'in'} {an(wind.strength.lower())}"
    check = Check(net(passage.speed), passage.speed) if len(passage.speed) > 1 or fleet.rules.carries_miles else None
    text = f"{fleet} {went} {way} {weather}, and {whereabouts}."
    reached = whereabouts.removeprefix("reached ").removeprefix("the shore for ")
    did = Deed(
        "sailed",
        who=str(fleet),
        whom=reached if reached != whereabouts else "",
        what=way,
        where=expedition.known.describe(expedition.believed),
        how="rowed" if rowed else "",
    )
    kind = "landfall" if arrived else "voyage"
    play.tell(EVERYONE, kind, text, check=check, topic="sailing", at=expedition.believed, did=did)
