"""The rows that all the parts of one action share."""

from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from characters.models import Character
from characters.models.company import at_large
from voyages.models import Battle, Fleet, Ship
from voyages.models.land import Party


def fleet_of(play: Play) -> Fleet:
    return play.once("fleet", lambda: Fleet.of(play.campaign))


def engage(play: Play, ship: Ship) -> Ship:
    """The fleet's copy of a ship, for an action that depends on whose she is."""
    ship = fleet_of(play).own(ship)
    ship.rely_on()
    return ship


def battle_of(play: Play, begin: bool = False) -> Battle:
    def load() -> Battle:
        battle = Battle.objects.filter(campaign=play.campaign, over=False).first()
        if battle:
            battle.rely_on()
        elif not begin:
            raise RefusalError("No sea fight is on.")
        return battle or Battle.objects.create(campaign=play.campaign)

    return play.once("battle", load)


def battle_left_open(play: Play) -> str:
    return "the sea fight" if Battle.objects.filter(campaign=play.campaign, over=False).exists() else ""


def rowers_of(play: Play, uid: str) -> tuple[str, int] | None:
    """The name and the rowers of the ship or the party with this id."""
    fleet = fleet_of(play)
    for crew in (*fleet.afloat, fleet.party):
        if crew and crew.uid == uid:
            crew.rely_on()
            return str(crew), crew.rowers
    return None


def crew_at_hand(play: Play, ashore: bool | None) -> tuple[bool, str, int]:
    """The party's rowers, or the flagship's."""
    fleet = fleet_of(play)
    party = fleet.party if ashore is not False else None
    crew = party or next((ship for ship in fleet.afloat if ship == fleet.flagship), None)
    if not crew:
        return False, "", 0
    crew.rely_on()
    return bool(party), crew.uid, crew.rowers


def party_of(play: Play) -> Party:
    party = fleet_of(play).party
    if not party:
        raise RefusalError("Nobody is ashore.")
    party.rely_on()
    return party


def heroes_ashore(play: Play) -> list[Character]:
    return list(at_large(play.campaign.pk).filter(ashore=True))
