"""What the pages of people, places and hexes have in common, and what play has told of them."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from django.apps import apps
from django.db import models
from django.db.models import OuterRef, QuerySet

from campaign import registry
from campaign.models.accounts import Campaign
from campaign.models.base import UID_LENGTH, PrepModel
from campaign.models.journal import PlayModel
from campaign.rules import links
from campaign.rules.finders import LONGEST_KEY, name_key

LONGEST_TEXT = 60_000
LONGEST_NAMES = 1000


class Link(PrepModel):
    """A name in one part of a page. "Mentioned in" and "who is here" are read from these."""

    source = models.CharField(max_length=UID_LENGTH, db_index=True)
    part = models.CharField(max_length=6)
    name = models.CharField(max_length=LONGEST_KEY)

    class Meta:
        indexes = (models.Index(fields=("campaign", "name"), name="links_by_name"),)


class Written(PrepModel):
    """Prep with long texts in it, whose links are stored as it is saved. A bulk write must call `relink`."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        _store_links(self.campaign_id, [self])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        Link.objects.filter(source=self.pk).delete()
        return super().delete(*args, **kwargs)

    def parts(self) -> dict[str, str]:
        """Its texts, by the part of the page that each is."""
        raise NotImplementedError

    def secret_passages(self) -> list[str]:
        """Its secret, in the pieces that it is drawn in."""
        return [self.parts().get(links.SECRET, "")]

    def is_known(self) -> bool:
        """Whether the players can read it."""
        raise NotImplementedError


class Page(Written):
    """A place, person, faction, god or thing."""

    name: Any
    public: Any
    secret: Any
    # Each text has a version of its own, since a shared one would tell players of secret edits.
    public_version = models.PositiveIntegerField(default=0)
    secret_version = models.PositiveIntegerField(default=0)
    # Each of these has commas between its names.
    other_names = models.CharField(max_length=LONGEST_NAMES, blank=True)
    secret_names = models.CharField(max_length=LONGEST_NAMES, blank=True)
    tags = models.CharField(max_length=200, blank=True)  # the referee's

    # Besides its names, the fields that decide where a link to it leads and who may follow one.
    LINKED_BY: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        before = type(self)._default_manager.filter(pk=self.pk).first()
        if before and name_key(before.name) != name_key(self.name):
            # So that old texts still lead here. A name that the players never knew stays the referee's.
            self.add_names([before.name], secret=not before.is_known())
        super().save(*args, **kwargs)
        if not before or before._listing() != self._listing():
            _forget_names(self.campaign_id)
        if fresh := set(self.names()) - set(before.names() if before else ()):
            _link_to(self.campaign_id, fresh)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        _forget_names(self.campaign_id)
        for kind in kinds_of(KeptOnPage):
            kind.objects.filter(campaign=self.campaign_id, page=self.pk).delete()
        return super().delete(*args, **kwargs)

    def parts(self) -> dict[str, str]:
        return {links.PUBLIC: self.public, links.SECRET: self.secret}

    def names(self, secret_too: bool = True) -> list[str]:
        others = f"{self.other_names},{self.secret_names}" if secret_too else self.other_names
        return [self.name, *links.split_names(others)]

    def is_open_to_players(self) -> bool:
        """Whether they may write its public text."""
        return False

    def _listing(self) -> list[object]:
        return [getattr(self, field) for field in ("name", "other_names", "secret_names", *self.LINKED_BY)]

    def add_names(self, more: Iterable[str], secret: bool) -> None:
        """If there is no room, the oldest go."""
        field = "secret_names" if secret else "other_names"
        names = links.split_names(",".join([getattr(self, field), *more]))
        kept = [name for name in names if name_key(name) != name_key(self.name)]
        while len(", ".join(kept)) > LONGEST_NAMES:
            kept.pop(0)
        setattr(self, field, ", ".join(kept))


class KeptOnPage(PrepModel):
    """Prep that belongs to a page of any kind, and is deleted with it."""

    page = models.CharField(max_length=UID_LENGTH, blank=True, db_index=True)

    class Meta:
        abstract = True


class Disclosure(PlayModel):
    """That a page or a picture was shown to the players, or taken back. The latest overrules whatever its prep says.

    Each entry makes its own, so that any one of them can be undone alone.
    """

    subject = models.CharField(max_length=UID_LENGTH, db_index=True)
    shown = models.BooleanField()
    day = models.PositiveIntegerField()

    @classmethod
    def last_word(cls, subject: str | OuterRef) -> QuerySet:
        """One row or none, of `shown` alone."""
        return cls.objects.filter(subject=subject).order_by("-pk").values_list("shown", flat=True)[:1]


class Excerpt(PlayModel):
    """A secret paragraph that the players were told. It is a copy, so no later edit tells them more."""

    page = models.CharField(max_length=UID_LENGTH, db_index=True)
    words = models.TextField()
    day = models.PositiveIntegerField()


def kinds_of(base: type) -> list[Any]:
    return [model for model in apps.get_models() if issubclass(model, base)]


def find_written(campaign: str, uid: str, base: type = Written) -> Any:
    rows = (kind.objects.filter(campaign=campaign, uid=uid).first() for kind in kinds_of(base))
    return next(filter(None, rows), None)


def adopt(campaign: str, uid: str) -> None:
    """Make a page the referee's own, though it was shipped or play entered it. Any save does that."""
    if page := find_written(campaign, uid):
        page.save()


def pages_called(campaign: str, name: str) -> list[Page]:
    """Those that anyone who knew them would know by this name. One whose own name it is comes first."""
    key = name_key(name)
    found = [
        kind.objects.get(pk=uid)
        for kind in kinds_of(Page)
        for uid, own, others in kind.objects.filter(campaign=campaign).values_list("uid", "name", "other_names")
        if key in map(name_key, [own, *links.split_names(others)])
    ]
    return sorted(found, key=lambda page: name_key(page.name) != key)


def relink(campaign: str) -> None:
    """Find every link afresh."""
    Link.objects.filter(campaign=campaign).delete()
    _add_links(campaign, _all_written(campaign), _all_names(campaign))
    _forget_names(campaign)


def relink_some(campaign: str, changed: Sequence[Written], new: Sequence[Page] = ()) -> None:
    """After a bulk write of a few rows. `new` are the pages among them that were not there before."""
    _store_links(campaign, list(changed))
    if new:
        _forget_names(campaign)
        _link_to(campaign, {page.name for page in new})


def _store_links(campaign: str, rows: list[Written]) -> None:
    Link.objects.filter(source__in=[row.pk for row in rows]).delete()
    has_words = any(text for row in rows for part, text in row.parts().items() if part != links.WHERE)
    _add_links(campaign, rows, _all_names(campaign) if has_words else ())


def _add_links(campaign: str, rows: Iterable[Written], names: Iterable[str]) -> None:
    finder = links.finder_of(names)
    Link.objects.bulk_create(
        Link(campaign_id=campaign, source=row.pk, part=part, name=key)
        for row in rows
        for part, key in links.links_in(row.parts(), finder, registry.hex_finders)
    )


def _link_to(campaign: str, names: set[str]) -> None:
    """A king is often written of before he has a page."""
    keys, finder = links.keys_of(names), links.finder_of(names)
    had = set(Link.objects.filter(campaign=campaign, name__in=keys).values_list("source", "part", "name"))
    Link.objects.bulk_create(
        Link(campaign_id=campaign, source=row.pk, part=part, name=key)
        for row in _all_written(campaign)
        for part, key in links.links_in(row.parts(), finder, ())
        if key in keys and (row.pk, part, key) not in had
    )


def _all_written(campaign: str) -> Iterator[Written]:
    return (row for kind in kinds_of(Written) for row in kind.objects.filter(campaign=campaign).order_by())


def _all_names(campaign: str) -> Iterator[str]:
    for kind in kinds_of(Page):
        rows = kind.objects.filter(campaign=campaign).order_by().values_list("name", "other_names", "secret_names")
        for name, others, secret in rows:
            yield name
            yield from links.split_names(f"{others},{secret}")


def _forget_names(campaign: str) -> None:
    """At random, so that names remembered from an edit that was rolled back are never taken for these."""
    Campaign.objects.filter(pk=campaign).update(names_version=secrets.randbits(62))
