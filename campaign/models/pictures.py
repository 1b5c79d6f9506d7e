"""Pictures are kept in the database, so that backups, exports and several processes need nothing more."""

from base64 import b64encode

from django.db import models
from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.models.pages import Disclosure, KeptOnPage
from campaign.rules.pictures import MB, MOST_KEPT, Developed
from campaign.rules.refusal import RefusalError


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> QuerySet["Picture"]:
        return super().get_queryset().defer("small", "full")


class Picture(KeptOnPage):
    """It is the referee's until a `Disclosure` shows it. With no page it is a loose handout."""

    caption = models.CharField(max_length=120, blank=True)
    added = models.DateTimeField(default=timezone.now)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # bytes, of both files
    pins = models.JSONField(default=dict)  # for each room's number: how far across and down it is, in hundredths
    # In base64, as an archive's lines of JSON hold them.
    small = models.TextField()
    full = models.TextField()

    objects = PictureManager()

    class Meta:
        ordering = ("added", "uid")

    def __str__(self) -> str:
        return self.caption or "A picture"

    def is_shown(self) -> bool:
        return any(Disclosure.last_word(self.pk))

    @classmethod
    def of(cls, campaign: str, shown_only: bool) -> QuerySet["Picture"]:
        """Each with `shown`."""
        shown = Coalesce(Subquery(Disclosure.last_word(OuterRef("uid"))), False)
        pictures: QuerySet[Picture] = cls.objects.filter(campaign=campaign).annotate(shown=shown)
        return pictures.filter(Q(shown=True)) if shown_only else pictures


def bytes_kept(campaign: str) -> int:
    return int(Picture.objects.filter(campaign=campaign).aggregate(size=Sum("size"))["size"] or 0)


def keep_picture(campaign: str, page: str, caption: str, developed: Developed) -> Picture:
    """Under the campaign's lock. The same file sent twice to one page is kept once."""
    small, size = b64encode(developed.small).decode(), len(developed.full) + len(developed.small)
    if same := Picture.objects.filter(campaign=campaign, page=page, size=size, small=small).first():
        return same
    if bytes_kept(campaign) + size > MOST_KEPT:
        raise RefusalError(
            f"This campaign's pictures would come to more than {MOST_KEPT // MB} MB, which is the limit. "
            "Delete some first: they are listed under Prepared."
        )
    return Picture.objects.create(
        campaign_id=campaign,
        page=page,
        caption=caption,
        width=developed.width,
        height=developed.height,
        size=size,
        small=small,
        full=b64encode(developed.full).decode(),
    )
