from django.db import models

from campaign.models import PlayModel
from campaign.rules.spots import LONGEST_SPOT


class Haul(PlayModel):
    """That the treasure at one spot of a text has been taken."""

    spot = models.CharField(max_length=LONGEST_SPOT, db_index=True)
    day = models.PositiveIntegerField()
