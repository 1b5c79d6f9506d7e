from django.db import models
from django.db.models import QuerySet

from campaign.live.reads import once_a_drawing
from campaign.models import Campaign, PlayModel
from campaign.models.prepared import prepared
from campaign.rules.spots import LONGEST_SPOT
from voyages.models.knowledge import known_chart
from voyages.models.land import Party
from voyages.models.maps import Map, chart_of
from voyages.models.ships import Ship
from voyages.models.traveller import Traveller
from voyages.rules.chart import Chart
from voyages.rules.hexes import Direction, Hex
from voyages.rules.sailing import Orders
from voyages.rules.wind import Wind


class Expedition(Traveller):
    """Where the company's ships are, and where they mean to go."""

    map = models.ForeignKey(Map, models.RESTRICT, related_name="+")
    ship = models.ForeignKey(Ship, models.RESTRICT, related_name="+")
    party = models.ForeignKey(Party, models.RESTRICT, null=True, related_name="+")  # while one is ashore
    crossings = models.JSONField(default=list)  # each day on which it came to another map, and the one that it left
    reached = models.JSONField(null=True)  # the goal that she has come to, until she moves on
    oars = models.BooleanField(default=False)
    coasting = models.BooleanField(default=False)
    river = models.CharField(max_length=4, blank=True)
    miles_over = models.PositiveSmallIntegerField(default=0)  # of the last day's sail, where a game counts miles
    beached = models.BooleanField(default=False)
    exploration = models.CharField(max_length=10, blank=True)  # only `voyages.registry` reads it
    # The weather ashore, under a procedure that has any.
    sky = models.TextField(blank=True)
    sky_traits = models.JSONField(default=dict)

    @classmethod
    @once_a_drawing
    def of(cls, campaign: Campaign) -> "Expedition":
        return _expeditions(campaign.pk)[0]

    def maps_left(self) -> list[Map]:
        """Those that the company has been on, and is not now."""
        left = list(dict.fromkeys(map for _, map in self.crossings if map != self.map_id))
        found = Map.objects.filter(campaign=self.campaign_id).in_bulk(left) if left else {}
        return [found[uid] for uid in left if uid in found]

    def map_on(self, day: int) -> str:
        return next((left for crossed, left in self.crossings if day < crossed), self.map_id)

    def arrive(self, hex: Hex) -> None:
        super().arrive(hex)
        self.reached = None

    def way_off(self, hex: Hex) -> int:
        """How far a hex is from the goal that she has come to. They are all alike if she has none."""
        return hex.distance(Hex(*self.reached)) if self.reached else 0

    @property
    def adrift(self) -> bool:
        """Whether the ship or the party is lost."""
        return self.lost or bool(self.party and self.party.lost)

    @property
    def mapless(self) -> bool:
        """Whether the players' map is hidden. It goes with the party, while there is one."""
        return (self.party or self).knows_it

    def traveller(self, overland: bool) -> Traveller:
        """The party on land, and otherwise the ships. With nobody ashore, everyone is where the ships are."""
        return self.party if overland and self.party else self

    @property
    def chart(self) -> Chart:
        return chart_of(self.map_id, self.map.version)

    @property
    def known(self) -> Chart:
        return known_chart(self.map_id, self.chart)

    @property
    def orders(self) -> Orders:
        return Orders(self.bound_for, self.holding, self.oars, self.coasting, self.river)

    def order(
        self, goal: Hex | None = None, name: str = "", heading: str = "", river: str = "", coasting: bool = False
    ) -> None:
        super().order(goal, name, heading)
        self.river, self.coasting = river, coasting


@prepared
def _expeditions(campaign: str) -> QuerySet[Expedition]:
    found = Expedition.objects.select_related("ship", "map", "party__delve")
    return found.defer("map__terrain", "map__rivers", "map__roads", "map__credit").filter(campaign=campaign)


class Leg(PlayModel):
    """A day's sail, or one action's travel on land. Each track begins with the hex that the day began in."""

    expedition = models.ForeignKey(Expedition, models.RESTRICT, related_name="legs")
    day = models.PositiveIntegerField()
    heading = models.CharField(max_length=2)
    track = models.JSONField()
    believed_track = models.JSONField()
    overland = models.BooleanField(default=False)
    astray = models.BooleanField(default=False)  # the two differ, and the true one is still secret
    guessed = models.BooleanField(default=False)  # they have since been found, and know that it was only a reckoning

    class Meta(PlayModel.Meta):
        constraints = (
            models.UniqueConstraint(
                fields=("expedition", "day"), condition=models.Q(overland=False), name="one_sail_a_day"
            ),
        )


class Weather(PlayModel):
    """A day's wind. Tomorrow's is already rolled, and secret."""

    day = models.PositiveIntegerField()
    strength = models.TextField()
    toward = models.CharField(max_length=2)
    astern = models.IntegerField()
    quarter = models.IntegerField()
    storm = models.BooleanField()
    days_left = models.PositiveIntegerField()

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("campaign", "day"), name="one_wind_a_day"),)

    @property
    def wind(self) -> Wind:
        return Wind(self.strength, Direction(self.toward), self.astern, self.quarter, self.storm, self.days_left)


class Encounter(PlayModel):
    """The referee's alone, until it is revealed under the name that they give it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        REVEALED = "revealed"
        IGNORED = "ignored"
        FOUGHT = "fought"

    STAGE = ("state",)

    day = models.PositiveIntegerField()
    col = models.IntegerField()
    row = models.IntegerField()
    table = models.CharField(max_length=40)
    waters = models.CharField(max_length=5, blank=True)  # blank on land
    when = models.CharField(max_length=40, blank=True)
    sight = models.PositiveIntegerField(null=True)  # in metres, where that bounds its distance
    aware = models.JSONField(default=list)  # the sides that knew of the other
    surprised = models.JSONField(default=list)
    result = models.TextField()
    meeting = models.JSONField(default=dict)
    distance = models.CharField(max_length=40, blank=True)
    reaction = models.TextField(blank=True)
    # Once there has been a parley.
    language = models.CharField(max_length=60, blank=True)
    wants = models.TextField(blank=True)
    spot = models.CharField(max_length=LONGEST_SPOT, blank=True)  # of the text that it came from
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)

    def __str__(self) -> str:
        return f"Day {self.day}: {self.result}"

    @property
    def surprise(self) -> str:
        sides = {(): "Nobody is", ("ours",): "The company is", ("theirs",): "They are"}
        return f"{sides.get(tuple(self.surprised), 'Both sides are')} surprised."
