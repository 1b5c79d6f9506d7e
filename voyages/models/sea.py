from django.db import models

from campaign.models import Campaign, PlayModel
from characters.models import Holder
from voyages.models.maps import Map, chart_of
from voyages.rules.chart import Chart
from voyages.rules.hexes import Direction, Hex
from voyages.rules.sailing import Orders
from voyages.rules.wind import Wind


class Ship(PlayModel):
    holder = models.OneToOneField(Holder, models.RESTRICT, related_name="ship")
    name = models.CharField(max_length=60)
    vessel = models.CharField(max_length=40)
    hd = models.PositiveIntegerField()
    hp = models.PositiveIntegerField()
    max_hp = models.PositiveIntegerField()
    speed = models.PositiveIntegerField()
    rowers = models.PositiveIntegerField()
    fewest_hands = models.PositiveIntegerField()
    most_hands = models.PositiveIntegerField()
    # Days for one person. None is "four days for all aboard", since the ship is there before her heroes are.
    food = models.PositiveBigIntegerField(null=True)
    water = models.PositiveBigIntegerField(null=True)

    def __str__(self) -> str:
        return self.name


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

    @classmethod
    def of(cls, campaign: Campaign) -> "Expedition":
        found = cls.objects.select_related("ship", "map").defer("map__terrain", "map__rivers", "map__credit")
        return found.get(campaign=campaign)

    @property
    def chart(self) -> Chart:
        return chart_of(self.map_id, self.map.version)

    @property
    def position(self) -> Hex:
        return Hex(self.col, self.row)

    @property
    def believed(self) -> Hex:
        return Hex(self.believed_col, self.believed_row)

    @property
    def orders(self) -> Orders:
        return Orders(
            Hex(*self.goal) if self.goal else None, Direction(self.heading) if self.heading else None, self.oars
        )

    def arrive(self, hex: Hex) -> None:
        self.col, self.row = self.believed_col, self.believed_row = hex


class Leg(PlayModel):
    """One day's movement. Each track begins with the hex that the day began in."""

    expedition = models.ForeignKey(Expedition, models.RESTRICT, related_name="legs")
    day = models.PositiveIntegerField()
    heading = models.CharField(max_length=2)
    track = models.JSONField()
    believed_track = models.JSONField()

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

    day = models.PositiveIntegerField()
    col = models.IntegerField()
    row = models.IntegerField()
    table = models.CharField(max_length=40)
    result = models.CharField(max_length=300)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)

    def __str__(self) -> str:
        return f"Day {self.day}: {self.result}"
