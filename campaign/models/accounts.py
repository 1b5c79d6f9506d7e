"""Who people are, and where they sit."""

import secrets
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from campaign.models.base import UID_LENGTH, new_uid
from campaign.rules.rulesets import RULESETS, Ruleset


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter unasked.
        return self.get(folded=User.fold(username or ""))


class User(AbstractUser):
    """The site's owner is its superuser. That gives no place in any campaign."""

    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    username = models.CharField(
        "name",
        max_length=40,
        unique=True,
        validators=[RegexValidator(r"^[\w .@+'’-]+\Z", "A name takes letters, numbers, spaces and . @ + ' - _")],
    )
    # Neither database folds every alphabet by itself.
    folded = models.CharField(max_length=450, unique=True, editable=False)

    REQUIRED_FIELDS = []
    objects = UserManager()  # type: ignore[misc]

    class Meta:
        ordering = (Lower("username"),)

    def save(self, **options: Any) -> None:
        self.folded = self.fold(self.username)
        super().save(**options)

    @classmethod
    def fold(cls, name: str) -> str:
        return " ".join(cls.normalize_username(name).casefold().split())


class SetupLink(models.Model):
    """The link that makes the site's owner. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True)


# A campaign's game never changes, so any of its rows can know it without a query.
_played_by: dict[str, str] = {}


def rules_of(campaign: str) -> str:
    return _played_by.get(campaign) or Campaign.objects.get(pk=campaign).rules


class Campaign(models.Model):
    uid = models.CharField(primary_key=True, max_length=UID_LENGTH, default=new_uid, editable=False)
    name = models.CharField(max_length=80)
    rules = models.CharField(max_length=20)
    created = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)  # it can be read, and not played
    # Changes whenever anything in the campaign does. It never leaves the server, where it says which pages still hold.
    edition = models.BigIntegerField(default=0)
    written = models.JSONField(default=dict)  # for each table of the database, the edition that last changed it
    # Changes whenever the names of its pages do, so that they are read once and not for every request.
    names_version = models.BigIntegerField(default=0)
    # The last day on which a picture was shown, though that were undone. On any other, no page need look for one.
    pictured_on = models.PositiveIntegerField(default=0)
    # Whether Naus invents what is at places that have no key. Blank until the referee has said.
    stocking = models.CharField(max_length=3, blank=True, choices=[("on", "on"), ("off", "off")])
    seed = models.PositiveBigIntegerField(default=0)  # of what it invents

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _played_by[self.uid] = self.__dict__.get("rules") or _played_by.get(self.uid, "")

    def __str__(self) -> str:
        return self.name

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.rules]

    @property
    def is_a_demo(self) -> bool:
        """Until it is renamed."""
        return self.name.endswith("(demo)")

    @property
    def is_stocked(self) -> bool:
        return self.stocking == "on"


class Role(models.TextChoices):
    REFEREE = "referee"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Member(models.Model):
    """A seat at a table. It outlasts its account and its removal, because the chronicle refers to it."""

    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=40)
    role = models.CharField(max_length=10, choices=Role)
    seated = models.BooleanField(default=True)
    types_dice = models.BooleanField(default=False)
    # Goes up whenever something that this member may see has changed. A shared counter would announce secrets.
    counter = models.BigIntegerField(default=0)
    # At least as many as their unread notices, so that a page need not look for any when it is 0.
    unread = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_each"),)

    def __str__(self) -> str:
        return self.name

    @property
    def is_referee(self) -> bool:
        return self.role == Role.REFEREE


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(models.Model):
    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, unique=True, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, default=new_token, unique=True)
    role = models.CharField(max_length=10, choices=Role)
    # For taking back one seat, with its heroes, after an import or the loss of an account. Such a link works once.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ("-pk",)
