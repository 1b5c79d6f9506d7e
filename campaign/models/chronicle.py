"""What was done, what was said of it, and how to take it back."""

from django.db import models
from django.utils import timezone

from campaign.models.accounts import Campaign, Member
from campaign.models.base import UID_LENGTH, new_uid

KEY_LENGTH = 64


class Entry(models.Model):
    """One run of one action."""

    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    action = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    # The form and the answers, for doing it again with the same dice.
    data = models.JSONField(default=dict)
    tape = models.JSONField(default=list)
    subject = models.CharField(max_length=UID_LENGTH, blank=True)  # what it made, to show next
    time = models.PositiveBigIntegerField()
    # A copy, not a reference: undoing the start of a session must not depend on all that was played in it.
    session = models.CharField(max_length=UID_LENGTH, blank=True)
    made = models.DateTimeField(default=timezone.now)
    undoable = models.BooleanField(default=True)
    undone_by = models.ForeignKey("self", models.RESTRICT, null=True, related_name="undid")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("member", "key"), name="a_request_applies_once"),)
        indexes = (models.Index(fields=("campaign", "id"), name="entries_in_order"),)


class Audience(models.TextChoices):
    EVERYONE = "everyone"
    REFEREE = "referee"
    PRIVATE = "private"  # one player and the referee


class Line(models.Model):
    """A finished sentence of the chronicle."""

    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lines")
    audience = models.CharField(max_length=8, choices=Audience)
    reader = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    kind = models.CharField(max_length=20)
    text = models.TextField()
    plain = models.TextField(default="")  # for searching: neither database folds accents and Greek by itself
    day = models.PositiveIntegerField()
    rolls = models.JSONField(default=list)
    check_made = models.JSONField(null=True)
    topic = models.CharField(max_length=20, blank=True)  # its section of the rules reference
    routine = models.BooleanField(default=False)  # book-keeping, left out of the story
    retractable = models.BooleanField(default=False)  # once undone it is hidden from players, not struck through
    col = models.IntegerField(null=True)
    row = models.IntegerField(null=True)
    deeds = models.JSONField(null=True)  # None on a line from before deeds were kept
    starred = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.CheckConstraint(
                name="a_line_has_an_audience",
                condition=models.Q(audience__in=("everyone", "referee"), reader__isnull=True)
                | models.Q(audience="private", reader__isnull=False),
            ),
        )
        indexes = (
            models.Index(fields=("campaign", "id"), name="lines_in_order"),
            models.Index(fields=("campaign", "day"), name="lines_by_day"),
            models.Index(fields=("campaign", "col", "row"), name="lines_by_hex"),
        )


class Mention(models.Model):
    """Whom or what a line is about, by id, so that the line outlives an undone row."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="mentions")
    subject = models.CharField(max_length=UID_LENGTH, db_index=True)


class Change(models.Model):
    """The fields of one row before and after an entry. None is "no such row"."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=60)
    row = models.BigIntegerField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        ordering = ("pk",)
        indexes = (models.Index(fields=("model", "row"), name="changes_by_row"),)


class Pause(models.Model):
    """An action that waits for a person. Its tape is committed, or a refresh would be a re-roll."""

    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    action = models.CharField(max_length=40)
    key = models.CharField(max_length=KEY_LENGTH)
    data = models.JSONField(default=dict)
    tape = models.JSONField(default=list)
    question = models.JSONField()
    asked = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")  # None: any referee
    typing = models.BooleanField(default=False)
    called_by = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="calls")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("member", "key"), name="a_request_pauses_once"),)
