"""Taking an import back, without losing what the referee or play has done since."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaign.admin.tables import callers_of
from campaign.forms.fields import Row
from campaign.models import Change, Disclosure, Excerpt, RollTable
from campaign.models.pages import KeptOnPage, Written, kinds_of
from campaign.models.pictures import Picture
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.spots import page_of_spot
from campaign.rules.words import folded, listed
from characters.models import Acquaintance, Haul, Hireling, Lore, Means, Price, Spell
from combat.models import Band, Foe, SetPiece
from combat.rules.foes import names_in
from material.actions.ledger import fields_of, fingerprint
from material.actions.rewriting import rewrite, settle
from material.models import Import, Stamp
from material.rules.merging import merged_fields
from voyages.models import Discovery, HexNote, Map, Place, Region, RoomSeen, Vessel
from voyages.rules.finders import numbers_in

# In the order that they are taken back: whatever rests on a row comes before it.
_KINDS: list[Any] = [
    Picture,
    SetPiece,
    Place,
    HexNote,
    Acquaintance,
    Map,
    RollTable,
    Means,
    Spell,
    Foe,
    Price,
    Hireling,
    Vessel,
]
MOST_NAMED = 8


@action("Take an import back", REFEREES, undoable=False, which=Row(Import, "Import"))
def take_back(play: Play, which: Import) -> None:
    if Import.objects.filter(campaign=play.campaign, book=which.book, made__gt=which.made).exists():
        raise RefusalError(f"“{which}” has been brought in again since. Take that back first.")
    stays = "Whatever you have changed since, and whatever the players have come upon, stays."
    is_an_edition = Import.objects.filter(campaign=play.campaign, book=which.book).count() > 1
    what = f"this edition of “{which}”, and go back to the one before" if is_an_edition else f"“{which}”"
    play.confirm(f"Take back {what}? {stays}", "Take it back")
    kept = [str(row) for row in _undone(play.campaign.pk, list(which.stamps.exclude(row="")))]
    settle(play.campaign.pk, Map.objects.filter(campaign=play.campaign).values_list("uid", flat=True))
    names = [*kept[:MOST_NAMED], f"{len(kept) - MOST_NAMED:,} more"] if kept[MOST_NAMED + 1 :] else kept
    stayed = f" What has been changed or used since stays: {listed(names)}." if kept else ""
    play.tell_of_prep(f"“{which}” was taken back.{stayed}", shows=_may_show(which))
    which.delete()


def _may_show(which: Import) -> bool:
    if which.kind != "key":
        return which.kind in ("prices", "hirelings", "spells")
    seen = {"name", "about", "public", "other_names", "col", "row", "kind", "hidden", "numberings"}
    return any(seen.intersection(after) for after in which.stamps.values_list("after", flat=True))


def _undone(campaign: str, stamps: list[Stamp]) -> Iterator[Any]:
    """Gives each row that stays as it is."""
    by_kind = defaultdict(list)
    for stamp in reversed(stamps):
        by_kind[stamp.model].append(stamp)
    in_play, texts = _in_play(campaign), list[str]()  # the texts are those of the pages that stay
    for kind in _KINDS:
        own = by_kind[kind._meta.label_lower]
        rows = kind.objects.filter(campaign=campaign).in_bulk([stamp.row for stamp in own])
        there = [(stamp, rows[stamp.row]) for stamp in own if stamp.row in rows]
        needs_its_numbers = kind is Map and any(any(numbers_in(text, letters_too=True)) for text in texts)
        changed = [row for stamp, row in there if not (stamp.made or needs_its_numbers or _restored(stamp, row))]
        made = {row.pk: row for stamp, row in there if stamp.made}
        unchanged = {row.pk for stamp, row in there if stamp.made == fingerprint(row)} - in_play
        going = unchanged - _relied_on(campaign, kind, [made[uid] for uid in unchanged], texts)
        staying = [*changed, *(row for uid, row in reversed(made.items()) if uid not in going)]
        texts += [text for row in staying if isinstance(row, Written) for text in row.parts().values()]
        yield from staying
        uids = sorted(going)
        for start in range(0, len(uids), 500):
            kind.objects.filter(pk__in=uids[start : start + 500]).delete()


def _restored(stamp: Stamp, row: Any) -> bool:
    """Says whether all of it could be."""
    now = fields_of(row)
    before = {name: value for name, value in stamp.before.items() if name in now and name in stamp.after}
    if "numberings" in before:  # other books may have come or gone since
        others = [
            each for each in now["numberings"] if each in before["numberings"] or each not in stamp.after["numberings"]
        ]
        replaced = [each for each in before["numberings"] if each not in stamp.after["numberings"]]
        rewrite(row, {"numberings": [*replaced, *others]})
        return True
    changes, clashes = merged_fields(stamp.after, now, before)
    if clashes and isinstance(row, RollTable):  # its dice and its rows go together
        return False
    if isinstance(row, Place) and (clashes or "secret" in changes) and changes.get("secret") != before.get("secret"):
        changes.pop("own", None)  # the referee has written on it too
    tables = RollTable.objects.filter(campaign=row.campaign_id, pk=changes.get("table_id"))
    links = [name for name in changes if name.endswith("_id")]  # an export may have put anything in these
    is_sound = links == ["table_id"] and (not changes["table_id"] or tables.exists())
    rewrite(row, {name: value for name, value in changes.items() if is_sound or name not in links}, restoring=True)
    return not clashes


def _in_play(campaign: str) -> set[str]:
    """The ids of all that the players have been shown or have had to do with."""
    uids = set[str]()
    for model, field in ((Disclosure, "subject"), (Excerpt, "page"), (RoomSeen, "site"), (Lore, "spell")):
        uids.update(model.objects.filter(campaign=campaign).values_list(field, flat=True))
    for spotted in (Haul, Band):
        for spot in spotted.objects.filter(campaign=campaign).exclude(spot="").values_list("spot", flat=True):
            uids.update([page_of_spot(spot), spot.rpartition("/")[2]])
    for map in Map.objects.filter(campaign=campaign, pk__in=Discovery.objects.values("map")):
        known = {(site.hex, site.name) for site in Discovery.charted(map).sites}
        uids.update(place.uid for place in map.places.only("name", "col", "row") if (place.hex, place.name) in known)
        uids.add(map.uid)
    finds = Discovery.objects.filter(campaign=campaign).values_list("found", flat=True)
    return uids | {uid for found in finds for _, _, _, *more in found for uid in more}


def _relied_on(campaign: str, kind: Any, rows: list[Any], texts: list[str]) -> set[str]:
    """The ids of those that other prep needs."""
    if kind in (Place, Acquaintance):
        kept = (each.objects.filter(campaign=campaign).values_list("page", flat=True) for each in kinds_of(KeptOnPage))
        return {page for pages in kept for page in pages}
    if kind is Map:
        return {row.pk for row in rows if _has_been_used(row)}
    if kind is RollTable:
        return _still_called(rows)
    if kind is Foe:
        fought_as = set(Acquaintance.objects.filter(campaign=campaign).values_list("fights_as", flat=True))
        words = folded(" ".join([*texts, *SetPiece.objects.filter(campaign=campaign).values_list("words", flat=True)]))
        return {row.pk for row in rows if row.name in fought_as or folded(row.name) in words}
    if kind in (Price, Spell):
        lists = Foe.objects.filter(campaign=campaign).values_list("gear" if kind is Price else "magic", flat=True)
        named = {folded(name.partition("×")[0]) for each in lists for name in names_in(each)}
        return {row.pk for row in rows if folded(row.name) in named}
    return set()


def _has_been_used(map: Map) -> bool:
    ever = Change.objects.filter(Q(after__map_id=map.pk) | Q(before__map_id=map.pk), entry__campaign=map.campaign_id)
    return ever.exists() or Region.objects.filter(map=map).exists()


def _still_called(tables: list[RollTable]) -> set[str]:
    """One that is called only by others that are going goes too."""
    callers = {table.pk: callers_of(table) for table in tables}
    staying = set[str]()
    while True:
        going = tuple(f"of the table “{table}”" for table in tables if table.pk not in staying)
        called = {uid for uid, each in callers.items() if not all(caller.endswith(going) for caller in each)}
        if called <= staying:
            return staying
        staying |= called
