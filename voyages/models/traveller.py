from django.db import models

from campaign.models import PlayModel
from voyages.rules.hexes import Direction, Hex


class Traveller(PlayModel):
    """A fleet or a party: where it is, where it believes it is, and where it is going."""

    col = models.IntegerField()
    row = models.IntegerField()
    # Players are only ever shown where they believe they are.
    believed_col = models.IntegerField()
    believed_row = models.IntegerField()
    heading = models.CharField(max_length=2, blank=True)
    goal = models.JSONField(null=True)
    goal_name = models.CharField(max_length=80, blank=True)
    lost = models.BooleanField(default=False)
    knows_it = models.BooleanField(default=False)  # the players were told that they are lost

    class Meta(PlayModel.Meta):
        abstract = True

    @property
    def position(self) -> Hex:
        return Hex(self.col, self.row)

    @property
    def believed(self) -> Hex:
        return Hex(self.believed_col, self.believed_row)

    @property
    def bound_for(self) -> Hex | None:
        return Hex(*self.goal) if self.goal else None

    @property
    def holding(self) -> Direction | None:
        return Direction(self.heading) if self.heading else None

    def order(self, goal: Hex | None = None, name: str = "", heading: str = "") -> None:
        """In place of whatever the course was."""
        self.goal, self.goal_name, self.heading = goal and list(goal), name, heading

    def arrive(self, hex: Hex) -> None:
        self.col, self.row = self.believed_col, self.believed_row = hex
