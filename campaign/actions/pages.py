"""What can be done to a page of any kind."""

from typing import Any

from campaign.forms.fields import AnyPage, Words, WordsIfSent
from campaign.models import Disclosure, Excerpt
from campaign.models.pages import LONGEST_NAMES, Page, Written
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules import prose
from campaign.rules.links import split_names
from campaign.rules.refusal import RefusalError
from campaign.rules.words import digest


def label_fields() -> dict[str, Any]:
    return {
        "other_names": WordsIfSent("Other names", LONGEST_NAMES),
        "secret_names": WordsIfSent("Names that only you know", LONGEST_NAMES),
        "tags": WordsIfSent("Tags, for you alone", 200),
    }


def label(page: Page, **labels: str | None) -> None:
    """Set whichever of `label_fields` were sent."""
    for name, written in labels.items():
        if written is not None:
            tidied = ", ".join(split_names(written))
            setattr(page, name, tidied if len(tidied) <= len(written) else written)


def disclose(play: Play, subject: str, shown: bool) -> None:
    Disclosure.objects.create(campaign=play.campaign, subject=subject, shown=shown, day=play.game.day)


@action("Reveal a paragraph", REFEREES, page=AnyPage(base=Written), paragraph=Words("Paragraph", 8))
def reveal_paragraph(play: Play, page: Written, paragraph: str) -> None:
    """It is named by its digest, so that an edit since the tap cannot tell the players something else."""
    written = (words for passage in page.secret_passages() for words in prose.paragraphs(passage))
    words = next((each for each in written if digest(each) == paragraph), "")
    if not words:
        raise RefusalError("That paragraph has been changed since. Look at the page again.")
    if Excerpt.objects.filter(page=page.pk, words=words).exists():
        raise RefusalError("The players have been told that already.")
    if mark := prose.secret_mark_within(words):
        play.confirm(f"Part of that paragraph is marked “{mark}”, and the players would read it too.", "Tell it all")
    Excerpt.objects.create(campaign=play.campaign, page=page.pk, words=words, day=play.game.day)
    subject = f"Of {page}: " if isinstance(page, Page) and page.is_known() else ""
    play.tell(EVERYONE, "note", f"{subject}{words}", retractable=True)


@action("Delete a page", REFEREES, undoable=False, then="notebook", page=AnyPage())
def delete_page(play: Play, page: Page) -> None:
    play.confirm(f"Delete “{page}”, with all that is kept on it? This cannot be undone.", "Delete it")
    play.tell_of_prep(f"“{page}” was deleted.", page.is_known())
    page.delete()
