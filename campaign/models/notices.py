"""News for one member, which waits until they have read it."""

from django.db import models

from campaign.models.accounts import Campaign, Member
from campaign.models.base import UID_LENGTH, new_uid
from campaign.models.chronicle import Entry

LONGEST = 400


class Notice(models.Model):
    """It is neither play nor prep. One whose entry has been undone is not shown."""

    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    words = models.CharField(max_length=LONGEST)
    page = models.CharField(max_length=20)  # a route's name
    token = models.CharField(max_length=40, blank=True)  # for one that holds only while something is so: what
    read = models.BooleanField(default=False)

    class Meta:
        ordering = ("-pk",)
