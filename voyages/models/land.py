"""A party ashore, and below ground. Which heroes and followers are in it is marked on their own rows."""

from django.db import models

from campaign.models import PlayModel
from campaign.models.base import UID_LENGTH
from characters.models import Character
from voyages.models.traveller import Traveller
from voyages.rules.underworld import Breath


class Delve(PlayModel):
    """One visit to a cave."""

    STAGE = ("over",)
    TURN = ("turn",)

    name = models.CharField(max_length=80)
    table = models.CharField(max_length=40)  # its encounters, by key or id; secret
    over = models.BooleanField(default=False)
    turn = models.PositiveIntegerField(default=0)  # how many have passed
    feet = models.PositiveIntegerField(default=0)
    in_the_dark = models.BooleanField(default=False)  # the referee has allowed it, until there is light again
    since_rest = models.PositiveIntegerField(default=0)
    due = models.BooleanField(default=False)
    weary = models.BooleanField(default=False)
    rested = models.PositiveIntegerField(default=0)
    site = models.CharField(max_length=UID_LENGTH, blank=True)  # its id, if it is keyed
    room = models.CharField(max_length=4, blank=True)  # the number of the one that the party is in

    def __str__(self) -> str:
        return self.name

    @property
    def breath(self) -> Breath:
        return Breath(self.since_rest, self.due, self.weary, self.rested)

    @breath.setter
    def breath(self, breath: Breath) -> None:
        self.since_rest, self.due, self.weary, self.rested = breath


class RoomSeen(PlayModel):
    """A room that the party has been in, as the players keep it. Its number is the referee's."""

    site = models.CharField(max_length=UID_LENGTH)
    number = models.CharField(max_length=4)
    name = models.CharField(max_length=80)
    note = models.CharField(max_length=300, blank=True)
    day = models.PositiveIntegerField()  # when they first came

    class Meta(PlayModel.Meta):
        constraints = (models.UniqueConstraint(fields=("site", "number"), name="a_room_is_seen_once"),)

    def __str__(self) -> str:
        return self.name


class Light(PlayModel):
    delve = models.ForeignKey(Delve, models.RESTRICT, related_name="lights")
    bearer = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=7)  # torch or lantern
    turns = models.PositiveIntegerField()  # left
    dropped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.bearer}'s {self.kind}"


class Party(Traveller):
    """One landing."""

    STAGE = ("over",)
    TALLIES = ("food",)

    over = models.BooleanField(default=False)
    ended_on = models.PositiveIntegerField(null=True)  # the day that it went back aboard
    delve = models.ForeignKey(Delve, models.RESTRICT, null=True, related_name="+")  # while it is below ground
    rowers = models.PositiveIntegerField(default=0)
    food = models.PositiveBigIntegerField(default=0)  # rations
    pace = models.CharField(max_length=5, default="walk")
    spurred = models.BooleanField(default=False)  # its horses will be useless when this journey ends
    portaging = models.BooleanField(default=False)
    # Spent on the way to the next hex: in truth, and by the party's reckoning.
    toil = models.PositiveIntegerField(default=0)
    believed_toil = models.PositiveIntegerField(default=0)
    lookout = models.BooleanField(default=False)
    town = models.CharField(max_length=80, blank=True)  # while it is in one
    # Today's.
    spurred_today = models.BooleanField(default=False)
    deeds = models.PositiveSmallIntegerField(default=0)
    bearings_checked = models.BooleanField(default=False)
    town_checked = models.BooleanField(default=False)
    drift = models.CharField(max_length=2, blank=True)  # the way that it really goes, if lost

    def __str__(self) -> str:
        return "The party"

    def take_up_the_day(self, earlier: "Party") -> None:
        """Going aboard and ashore again gives back none of the day's actions or checks."""
        self.deeds = earlier.deeds
        self.bearings_checked = earlier.bearings_checked
        self.town_checked = earlier.town_checked
        self.drift = earlier.drift
