from django.db import models

from campaign.models import Campaign, PlayModel
from voyages.models.knowledge import known_chart
from voyages.models.maps import Map, chart_of
from voyages.models.ships import Ship
from voyages.rules.chart import Chart
from voyages.rules.hexes import Direction, Hex
from voyages.rules.sailing import Orders
from voyages.rules.wind import Wind


class Expedition(PlayModel):
    """Where the company is, and where it means to go."""

    map = models.ForeignKey(Map, models.RESTRICT, related_name="+")
    ship = models.ForeignKey(Ship, models.RESTRICT, related_name="+")
    col = models.IntegerField()
    row = models.IntegerField()
    # Players are only ever shown where they believe they are.
    believed_col = models.IntegerField()
    believed_row = models.IntegerField()
    heading = models.CharField(max_length=2, blank=True)
    goal = models.JSONField(null=True)
    goal_name = models.CharField(max_length=80, blank=True)
    oars = models.BooleanField(default=False)
    coasting = models.BooleanField(default=False)
    river = models.CharField(max_length=4, blank=True)
    beached = models.BooleanField(default=False)
    lost = models.BooleanField(default=False)
    knows_it = models.BooleanField(default=False)  # the players were told that they are lost

    @classmethod
    def of(cls, campaign: Campaign) -> "Expedition":
        found = cls.objects.select_related("ship", "map").defer("map__terrain", "map__rivers", "map__credit")
        return found.get(campaign=campaign)

    @property
    def chart(self) -> Chart:
        return chart_of(self.map_id, self.map.version)

    @property
    def known(self) -> Chart:
        return known_chart(self.map_id, self.chart)

    @property
    def position(self) -> Hex:
        return Hex(self.col, self.row)

    @property
    def believed(self) -> Hex:
        return Hex(self.believed_col, self.believed_row)

    @property
    def orders(self) -> Orders:
        goal, heading = Hex(*self.goal) if self.goal else None, Direction(self.heading) if self.heading else None
        return Orders(goal, heading, self.oars, self.coasting, self.river)

    def order(
        self, goal: Hex | None = None, name: str = "", heading: str = "", river: str = "", coasting: bool = False
    ) -> None:
        """In place of whatever the course was."""
        self.goal, self.goal_name = goal and list(goal), name
        self.heading, self.river, self.coasting = heading, river, coasting

    def arrive(self, hex: Hex) -> None:
        self.col, self.row = self.believed_col, self.believed_row = hex


class Leg(PlayModel):
    """One day's movement. Each track begins with the hex that the day began in."""

    expedition = models.ForeignKey(Expedition, models.RESTRICT, related_name="legs")
    day = models.PositiveIntegerField()
    heading = models.CharField(max_length=2)
    track = models.JSONField()
    believed_track = models.JSONField()
    astray = models.BooleanField(default=False)  # the two differ, and the true one is still secret

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("expedition", "day"), name="one_leg_a_day"),)


class Weather(PlayModel):
    """A day's wind. Tomorrow's is already rolled, and secret."""

    day = models.PositiveIntegerField()
    strength = models.CharField(max_length=300)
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

    day = models.PositiveIntegerField()
    col = models.IntegerField()
    row = models.IntegerField()
    table = models.CharField(max_length=40)
    waters = models.CharField(max_length=5)
    result = models.CharField(max_length=300)
    meeting = models.JSONField(default=dict)
    distance = models.CharField(max_length=40, blank=True)
    reaction = models.CharField(max_length=300, blank=True)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)

    def __str__(self) -> str:
        return f"Day {self.day}: {self.result}"
