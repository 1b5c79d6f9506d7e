"""The notebook of people and places."""

from django.core.exceptions import PermissionDenied
from django.forms import HiddenInput

from campaign.actions.pages import disclose, label, label_fields
from campaign.forms.fields import AnyPage, Choice, Flag, Number, Row, Text, Words
from campaign.models.pages import LONGEST_TEXT, Page, adopt, pages_called
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.finders import name_key
from campaign.rules.refusal import EditConflictError, RefusalError
from characters.models import Acquaintance

PLACE_TOLD = {
    Acquaintance.WITH_THE_PLACE: "Once they know that place",
    Acquaintance.WITH_THE_PAGE: "As soon as they know of this",
    Acquaintance.NEVER: "Never",
}


@action(
    "Add to the notebook",
    PLAYERS,
    undoable=False,
    then="acquaintance",
    name=Words("Name"),
    kind=Choice("Kind", Acquaintance.KINDS),
    unmet=Flag("Not met yet: keep it secret"),
    place=Words("Where", required=False),
)
def note_down(play: Play, name: str, kind: str, unmet: bool, place: str = "") -> Acquaintance:
    referee = play.member.is_referee
    noted = (page for page in pages_called(play.campaign.pk, name) if isinstance(page, Acquaintance))
    there = next((page for page in noted if page.is_known() or (referee and not page.entered)), None)
    ways = {"add": "Add another", "open": "Open that one"}
    if there and play.dice.choose(f"{there} has a page already.", ways) == "open":
        play.tell_of_prep(f"{there} has a page already.")
        return there
    met = not (unmet and referee)
    play.tell_of_prep(f"{play.member} added {name} to the notebook.", shows=met)
    return Acquaintance.objects.create(
        campaign=play.campaign, name=name, kind=kind, met=met, place=place, place_told=Acquaintance.WITH_THE_PLACE
    )


@action(
    "Write on a page",
    PLAYERS,
    undoable=False,
    noted=AnyPage(),
    secret=Flag("For the referee alone"),
    text=Text("In plain prose, or Markdown", LONGEST_TEXT, required=False),
    version=Number("Version", 0, 10**9, widget=HiddenInput),
)
def write_up(play: Play, noted: Page, secret: bool, text: str, version: int) -> None:
    if not play.member.is_referee and (secret or not noted.is_open_to_players()):
        raise PermissionDenied("That is the referee's.")
    side = "secret" if secret else "public"
    theirs, latest = getattr(noted, side), getattr(noted, f"{side}_version")
    if version != latest and text != theirs:
        raise EditConflictError(theirs, latest)
    setattr(noted, side, text)
    setattr(noted, f"{side}_version", latest + 1)
    noted.save()
    play.tell_of_prep(f"{play.member} wrote about {noted}.", shows=not secret and noted.is_known())


@action(
    "File a notebook page",
    REFEREES,
    undoable=False,
    noted=Row(Acquaintance, "Page"),
    name=Words("Name"),
    place=Words("Where", required=False),
    met=Flag("The players know of it"),
    kind=Choice("Kind", Acquaintance.KINDS, required=False),
    place_told=Choice("The players see where it is", PLACE_TOLD, required=False),
    **label_fields(),
)
def file_under(
    play: Play,
    noted: Acquaintance,
    name: str,
    place: str,
    met: bool,
    kind: str = "",
    place_told: str = "",
    **labels: str | None,
) -> None:
    was_known, turned = noted.is_known(), met != noted.met
    noted.name = name
    is_first_filed = place and not noted.place
    noted.place_told = place_told or (Acquaintance.WITH_THE_PAGE if is_first_filed else noted.place_told)
    noted.place = place
    noted.met = met
    noted.kind = kind or noted.kind
    label(noted, **labels)
    noted.save()
    if turned and noted.is_known() != met:  # play has overruled the page, and only play can change that
        play.call(play.member, "reveal-page", {"noted": [noted.uid], "hide": [] if met else ["on"]})
    filed = f"The notebook's page on {noted} was filed{f' at {place}' if place else ''}."
    play.tell_of_prep("A page left the notebook." if was_known and not met and turned else filed, was_known or met)


@action("Reveal a page", REFEREES, noted=Row(Acquaintance, "Page"), hide=Flag("Hide it again"))
def reveal_page(play: Play, noted: Acquaintance, hide: bool) -> None:
    """Its name, its other names and its public text. The secret stays the referee's."""
    if noted.is_known() != hide:
        raise RefusalError(f"The players {'do not know' if hide else 'already know'} of {noted}.")
    if noted.entered:  # or hiding it would lose it for the referee too
        adopt(play.campaign.pk, noted.uid)
    disclose(play, noted.uid, not hide)
    if hide:
        play.tell(EVERYONE, "notebook", "A page left the notebook.", routine=True, retractable=True)
    else:
        play.tell(EVERYONE, "note", f"The company learnt of {noted}.", retractable=True)


def enter_in_notebook(play: Play, name: str) -> Page | None:
    """See that the players have a page for someone whom they now have dealings with.

    Only the referee's word reveals a prepared one, or a player could find secret pages by guessing at names.
    """
    pages = pages_called(play.campaign.pk, name)
    known = next((page for page in pages if page.is_known()), None)
    if isinstance(known, Acquaintance) and not known.met:  # so that undoing the first dealing does not take it away
        disclose(play, known.uid, True)
    if known or not name_key(name):
        return known
    noted = (page for page in pages if isinstance(page, Acquaintance))
    waiting = next((page for page in noted if play.member.is_referee or page.entered), None)
    page = waiting or Acquaintance.objects.create(
        campaign=play.campaign, name=name, kind="person", met=False, entered=True
    )
    disclose(play, page.uid, True)
    return page
