"""The kinds of model that are not play: see `journal.PlayModel` for the one that is."""

import secrets

from django.db import models

_UID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
UID_LENGTH = 12


def new_uid() -> str:
    """An id for pages and URLs. Numbered ids would tell a player how many secrets there are."""
    bits = secrets.randbits(5 * UID_LENGTH)
    return "".join(_UID_LETTERS[bits >> shift & 31] for shift in range(0, 5 * UID_LENGTH, 5))


class Origin(models.TextChoices):
    RULEBOOK = "rulebook", "rulebook"
    PARENT = "parent game", "parent game"
    STAND_IN = "stand-in", "stand-in"
    HOUSE = "house", "house"


class Sourced(models.Model):
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.HOUSE, editable=False)

    class Meta:
        abstract = True


class PrepModel(models.Model):
    """The referee's material: edited freely and never undone. Play copies what it needs from it."""

    uid = models.CharField(primary_key=True, max_length=UID_LENGTH, default=new_uid, editable=False)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
