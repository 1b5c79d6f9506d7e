from django.db import models
from django.utils import timezone

from campaign.models import Campaign, PrepModel
from campaign.models.base import UID_LENGTH, new_uid


class Upload(models.Model):
    """A file or a paste, kept from its preview until it is brought in, or for a day."""

    uid = models.CharField(primary_key=True, max_length=UID_LENGTH, default=new_uid, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=200, blank=True)
    content = models.BinaryField()
    made = models.DateTimeField(default=timezone.now)
    warnings = models.JSONField(default=list)  # of a PDF, since only its text is kept
    choices = models.JSONField(default=dict)  # what the referee has said in a key's preview so far


class Import(PrepModel):
    """One bringing in, remembered so that it can be taken back, and so that a key can be brought up to date."""

    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=80)
    summary = models.CharField(max_length=200)
    made = models.DateTimeField(default=timezone.now)
    book = models.CharField(max_length=UID_LENGTH)  # the id of the first import of the same key, or else its own
    settings = models.JSONField(default=dict)  # where that key was laid

    class Meta:
        ordering = ("made", "uid")

    def __str__(self) -> str:
        return self.name


class Stamp(PrepModel):
    """What an import did to one row."""

    part_of = models.ForeignKey(Import, models.CASCADE, related_name="stamps")
    place = models.PositiveIntegerField()  # in the order that they were done
    model = models.CharField(max_length=40)
    row = models.CharField(max_length=UID_LENGTH, blank=True)  # blank if it was left out
    key = models.CharField(max_length=200, blank=True)  # what the file calls it
    said = models.JSONField(default=dict)  # its fields as the file had them, before any correction
    # Of a row that it made, the digest. Of one that it changed, those fields as they were and as it left them.
    made = models.CharField(max_length=16, blank=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    class Meta:
        ordering = ("place",)
