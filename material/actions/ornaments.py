"""What a key keeps on its pages besides their words: pictures, and prepared fights and hoards."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO

from campaign.models.pictures import Picture, keep_picture
from campaign.rules.pictures import LARGEST_FILE, Developed, develop
from campaign.rules.refusal import RefusalError
from combat.models import SetPiece
from combat.models.set_pieces import LONGEST_PIECE
from material.actions.ledger import Ledger, fields_of
from material.actions.rewriting import rewrite
from material.books.plan import Plan
from material.rules.keys import KeyPicture
from material.rules.limits import Progress, no_larger
from material.rules.own_notes import NOTE


@dataclass
class Developing:
    """A key's pictures, decoded before the campaign is locked so that play need not wait for them."""

    keys: dict[int, str] = field(default_factory=dict)  # the digest of each one's file, by its `id`
    developed: dict[str, Developed] = field(default_factory=dict)
    own: dict[tuple[str, str], str] = field(default_factory=dict)  # by page and digest, the picture that it was
    faults: list[str] = field(default_factory=list)


def develop_all(plan: Plan, progress: Progress) -> Developing:
    work, pictures = Developing(), list(_pictures(plan))
    for number, (owner, page, picture) in enumerate(pictures, 1):
        progress("Developing picture", number, len(pictures))
        try:
            file = picture.read()
            no_larger(len(file), LARGEST_FILE)
            digest = work.keys[id(picture)] = hashlib.sha256(file).hexdigest()[:16]
            same = Picture.objects.filter(campaign=plan.campaign, page=page or "", full=b64encode(file).decode())
            if page is not None and (uid := same.values_list("uid", flat=True).first()):
                work.own[page, digest] = uid
            elif digest not in work.developed and _key(owner, digest) not in plan.before.stamps:
                work.developed[digest] = develop(BytesIO(file))
        except RefusalError as refusal:
            work.faults.append(f"“{picture.name[-60:]}” was left out. {refusal}")
    return work


def add_pictures(plan: Plan, work: Developing, ledger: Ledger) -> list[tuple[str, str]]:
    """Gives how many were added, to go with the plan's outcome."""
    had, added = set(Picture.objects.filter(campaign=plan.campaign).values_list("uid", flat=True)), 0
    for owner, page, picture in _pictures(plan):
        digest, facts = (
            work.keys.get(id(picture), ""),
            {"caption": " ".join(picture.caption.split())[:120], "pins": dict(picture.pins)},
        )
        if page is None:
            continue
        if own := Picture.objects.filter(pk=work.own.get((page, digest))).first():
            before = fields_of(own)
            rewrite(own, {name: value for name, value in facts.items() if value and not before[name]})
            ledger.changed(own, before)
        elif digest in work.developed and _key(owner, digest) not in plan.before.stamps:
            try:
                kept = keep_picture(plan.campaign.pk, page, facts["caption"], work.developed[digest])  # type: ignore[arg-type]
            except RefusalError as refusal:
                work.faults.append(f"“{picture.name[-60:]}” was left out. {refusal}")
                continue
            if kept.pk not in had:
                rewrite(kept, {"pins": facts["pins"]})
                ledger.made(kept, _key(owner, digest))
                had.add(kept.pk)
                added += 1
    return [("Pictures", f"{added:,}")] if added else []


def add_pieces(plan: Plan, ledger: Ledger) -> None:
    """One that its page already has by that name is left as it is."""
    held = set(SetPiece.objects.filter(campaign=plan.campaign).values_list("page", "kind", "name"))
    for step in plan.steps:
        for said in step.entry.pieces if step.entry and step.is_laid and step.sort != NOTE else ():
            name, words = (" ".join(said[part].split()) for part in ("name", "words"))
            piece = SetPiece(campaign=plan.campaign, page=step.row.pk, kind=said["kind"], room=said["room"][:4])
            piece.name, piece.words = name[:80], words[:LONGEST_PIECE]
            if piece.kind in SetPiece.KINDS and name and words and (piece.page, piece.kind, piece.name) not in held:
                piece.save()
                ledger.made(piece)


def _pictures(plan: Plan) -> Iterator[tuple[str, str | None, KeyPicture]]:
    """Each with its entry's key and its page's id, which is None until that is made and blank for a handout."""
    for step in plan.steps:
        if step.entry and step.is_laid and step.sort != NOTE:
            yield from ((step.key, step.row and step.row.pk, picture) for picture in step.entry.pictures)
    yield from (("", "", picture) for picture in plan.book.handouts)


def _key(owner: str, digest: str) -> str:
    return f"picture/{digest}/{owner}"[:200]
