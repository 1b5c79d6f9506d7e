"""The company at sea: all its ships and mouths together."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaign.live.reads import once_a_drawing
from campaign.models import Campaign
from campaign.models.prepared import prepared
from characters.models.company import Headcount, headcount
from combat.models import Band, Fight, Fighter
from voyages.models.land import Party
from voyages.models.sea import Expedition
from voyages.models.ships import Ship
from voyages.rules.rulesets import VoyageRules
from voyages.rules.sailing import Rig, rations_in


@prepared
def _other_ships(campaign: str, flagship: int) -> QuerySet[Ship]:
    return Ship.objects.filter(campaign=campaign, state__in=("ours", "theirs")).exclude(pk=flagship)


def _was_beaten(ship: Ship) -> bool:
    crew = Band.objects.filter(campaign=ship.campaign_id, crew_of=ship.uid, ours=False)
    band = crew.exclude(fight__state=Fight.State.PLANNED).select_related("fight").last()
    if not band or band.fight.state != Fight.State.OVER:
        return False
    foes = Fighter.objects.filter(band__fight=band.fight, band__ours=False)
    return not foes.filter(state=Fighter.State.STANDING).exists()


@dataclass
class Fleet:
    expedition: Expedition
    afloat: list[Ship]  # ours and theirs

    @classmethod
    @once_a_drawing
    def of(cls, campaign: Campaign) -> "Fleet":
        expedition = Expedition.of(campaign)
        return cls(expedition, [expedition.ship, *_other_ships(campaign.pk, expedition.ship_id)])

    def __str__(self) -> str:
        return "The fleet" if len(self.ships) > 1 else str(self.flagship)

    def own(self, ship: Ship) -> Ship:
        """The fleet's copy of the row, so that one action never works on two."""
        return next((each for each in self.afloat if each == ship), ship)

    @property
    def ships(self) -> list[Ship]:
        return [ship for ship in self.afloat if ship.state == Ship.State.OURS]

    @property
    def enemies(self) -> list[Ship]:
        return [ship for ship in self.afloat if ship.state == Ship.State.THEIRS]

    @property
    def flagship(self) -> Ship:
        """The heroes' ship; or her wreck, if they have no other."""
        return self.expedition.ship

    @property
    def by_a_shore(self) -> bool:
        chart, at = self.expedition.chart, self.expedition.position
        return chart.is_coast(at) or chart.is_land(at)

    @property
    def on_the_water(self) -> bool:
        """Whether those who are not in the party stand on a moving deck."""
        return bool(self.ships) and not self.expedition.beached

    @property
    def wreck(self) -> Ship | None:
        """The company's last ship, sunk or gone. Her row keeps count of the survivors."""
        return self.flagship if self.flagship.state in (Ship.State.SUNK, Ship.State.GONE) else None

    @property
    def prizes(self) -> list[Ship]:
        """The enemy's ships that are there for the taking: crewless, or beaten at their last boarding."""
        return [ship for ship in self.enemies if not ship.crew or _was_beaten(ship)]

    @property
    def party(self) -> Party | None:
        return self.expedition.party

    @property
    def party_heads(self) -> int:
        return self.party.rowers + self.company.ashore if self.party else 0

    @property
    def party_is_carrying(self) -> bool:
        return bool(self.party and self.party.portaging)

    @property
    def party_is_near(self) -> bool:
        """Whether it can reach the ships' stores, or go aboard. Off a lost ship, it can until it has strayed."""
        party, at = self.party, self.expedition.position
        if not (party and self.ships):
            return False
        return party.portaging or (party.position.distance(at) <= 1 and (not party.lost or self.expedition.lost))

    @property
    def rules(self) -> VoyageRules:
        return self.flagship.rules

    @property
    def rig(self) -> Rig:
        return self.rules.rig(self.ships, self.expedition.miles_over)

    @property
    def speed(self) -> int:
        return min((self.rules.speed(ship) for ship in self.ships), default=0)

    @property
    def river_speed(self) -> int:
        return min((ship.river_speed for ship in self.ships), default=0)

    @property
    def steers_itself(self) -> bool:
        return self.flagship.has("steers")

    @property
    def navigator(self) -> bool:
        return self.company.navigator or any(ship.navigator for ship in self.ships)

    @cached_property
    def company(self) -> Headcount:
        return headcount(self.expedition.campaign_id)

    @property
    def mouths(self) -> int:
        """Aboard."""
        return (
            sum(ship.crew for ship in self.ships) + self.company.heroes + self.company.captives + self.company.followers
        )

    def recount(self) -> None:
        self.__dict__.pop("company", None)

    def hands(self, ship: Ship) -> int:
        return ship.rowers + (self.company.heroes + self.company.oarsmen) * (ship == self.flagship)

    def aboard(self, ship: Ship) -> int:
        """All who can work or fight her."""
        return self.hands(ship) + ship.marines if ship.state == Ship.State.OURS else ship.crew

    def stores(self, ship: Ship, store: str) -> int:
        return rations_in(getattr(ship, store), self.mouths)

    @property
    def party_days(self) -> int:
        """Of food, for those who are ashore."""
        return self.party.food // max(self.party_heads, 1) if self.party else 0

    def days_of(self, store: str) -> int:
        return sum(self.stores(ship, store) for ship in self.ships) // (self.mouths or self.party_heads or 1)
