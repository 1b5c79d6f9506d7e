"""Making one page of two, as when play has entered someone whom the referee had prepared in secret."""

from campaign.forms.fields import Row
from campaign.models import Excerpt
from campaign.models.pages import LONGEST_TEXT, KeptOnPage, kinds_of
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from characters.models import Acquaintance


@action(
    "Merge two pages",
    REFEREES,
    undoable=False,
    noted=Row(Acquaintance, "Into"),
    other=Row(Acquaintance, "The other page"),
)
def merge_pages(play: Play, noted: Acquaintance, other: Acquaintance) -> None:
    """Nothing that only the referee knew of `other` becomes public by it."""
    if noted == other:
        raise RefusalError("Those are the same page.")
    was_known, reveals = other.is_known(), other.is_known() and not noted.is_known()
    warning = f" The players know the other, so “{noted}” will be revealed." if reveals else ""
    play.confirm(f"Merge the other page on {other} into this one? This cannot be undone.{warning}", "Merge them")
    stays_public = was_known or not noted.is_known()
    told = Excerpt.objects.filter(page=other.uid).values_list("words", flat=True)
    seen, names = _joined(other.public, *told), [other.name, other.other_names]
    noted.public = _joined(noted.public, seen if stays_public else "")
    noted.secret = _joined(noted.secret, "" if stays_public else seen, other.secret)
    if max(len(noted.public), len(noted.secret)) > LONGEST_TEXT:
        raise RefusalError(f"Together their texts are longer than {LONGEST_TEXT:,} characters, which is the limit.")
    noted.public_version += stays_public
    noted.secret_version += 1
    noted.add_names(names, secret=not stays_public)
    noted.add_names([other.secret_names], secret=True)
    for field in ("tags", "fights_as", "hd", "language", "ransom", "attitude", "wants"):
        setattr(noted, field, getattr(noted, field) or getattr(other, field))
    if not noted.place:
        noted.place, noted.place_told = other.place, other.place_told if stays_public else Acquaintance.NEVER
    for kind in kinds_of(KeptOnPage):
        kind.objects.filter(campaign=play.campaign, page=other.uid).update(page=noted.uid)
    other.delete()
    noted.save()
    if reveals:
        play.call(play.member, "reveal-page", {"noted": [noted.uid]})
    play.tell_of_prep(f"{noted} has one page.", shows=was_known or noted.is_known())


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
