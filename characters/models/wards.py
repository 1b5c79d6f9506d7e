from django.db import models

from campaign.models import PrepModel, Sourced
from characters.rules import wards


class Ward(PrepModel, Sourced):
    """One way to use something against magic. A plant that can be worn or eaten is two."""

    name = models.CharField(max_length=60)
    thing = models.CharField(
        "item that it needs", max_length=60, blank=True, help_text="By name. Blank if it needs none."
    )
    plant = models.BooleanField("that is a plant", default=False, help_text="It can be searched for, and it withers.")
    spent = models.BooleanField("it is used up", default=False)
    works = models.CharField(max_length=6, choices=wards.WORKS, default=wards.DAY)
    modifiers = models.CharField(max_length=200)
    lasts = models.CharField(max_length=80, blank=True)
    family = models.CharField(
        max_length=20, blank=True, help_text="Only one of a family counts at a time, as with dogs."
    )
    quirk = models.CharField(max_length=9, choices=wards.QUIRKS, blank=True)
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_ward_a_name",
                violation_error_message="This campaign already has a ward with that name.",
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_put_on(self) -> bool:
        """The others are offered when a save has failed."""
        return self.works not in wards.SECOND_CHANCES

    @property
    def in_words(self) -> str:
        if self.works == wards.PASS:
            return f"Passes a failed save {self.modifiers.partition(' saves ')[2]}".strip()
        how = {wards.BESIDE: "beside the day's ward", wards.REROLL: "on a re-roll", wards.ADD: "to a failed save"}
        return ", ".join(filter(None, [self.modifiers, how.get(self.works), self.lasts]))
