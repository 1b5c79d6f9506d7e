from django.db import models
from django.utils import timezone

from campaign.models import Campaign
from campaign.models.base import UID_LENGTH, new_uid


class Upload(models.Model):
    """A file or a paste, kept from its preview until it is brought in, or for a day."""

    uid = models.CharField(primary_key=True, max_length=UID_LENGTH, default=new_uid, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=200, blank=True)
    content = models.BinaryField()
    made = models.DateTimeField(default=timezone.now)
