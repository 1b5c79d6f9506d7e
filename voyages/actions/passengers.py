"""Those who sail in the heroes' ship, and are not counted in her crew."""

from dataclasses import dataclass, field

from campaign.play.context import EVERYONE, Play
from campaign.rules.words import counted
from characters.actions.followers import lose_some
from characters.models import Captive, Character, Follower
from characters.models.company import at_large
from voyages.actions.afloat import fleet_of
from voyages.models import Ship


@dataclass(frozen=True)
class Passengers:
    heroes: list[Character] = field(default_factory=list)
    followers: list[Follower] = field(default_factory=list)
    captives: list[Captive] = field(default_factory=list)

    @classmethod
    def of(cls, play: Play, ship: Ship) -> "Passengers":
        """Leaving out those who are with the party."""
        if ship != fleet_of(play).flagship:
            return cls()
        heroes = at_large(play.campaign.pk).filter(ashore=False)
        followers = Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING, ashore=False)
        captives = Captive.objects.filter(campaign=play.campaign, state=Captive.State.HELD, hero=None)
        return cls(list(heroes.order_by("pk")), list(followers.order_by("pk")), list(captives.order_by("pk")))

    @property
    def hired(self) -> int:
        return sum(band.count for band in self.followers)

    @property
    def heads(self) -> int:
        return len(self.heroes) + self.hired + len(self.captives)

    @property
    def others(self) -> list[str]:
        """All but the heroes, in words."""
        counts = ((self.hired, "follower"), (len(self.captives), "captive"))
        return [counted(count, noun) for count, noun in counts if count]

    def lose(self, play: Play, sunk: bool) -> None:
        """All but the heroes, whose fates are settled one by one on their sheets."""
        for band in self.followers:
            lose_some(play, band, band.count, Follower.State.DIED if sunk else Follower.State.LEFT)
        for captive in self.captives:
            captive.state = Captive.State.DIED if sunk else Captive.State.ESCAPED
            captive.save()
            deed = "drowned" if sunk else "escaped with the ship"
            play.tell(EVERYONE, "ransom", f"{captive} {deed}.", about=[captive], topic="ransom")
        fleet_of(play).recount()
