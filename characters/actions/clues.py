"""Mysteries. They are solved by thinking, so nothing here is rolled."""

from django.core.exceptions import PermissionDenied

from campaign.forms.fields import Choice, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.words import folded, quoted
from characters.models import Clue

TRUTHS = {"true": "True", "lie": "A lie", "mistaken": "Mistaken"}


@action(
    "File a clue",
    PLAYERS,
    mystery=Words("The mystery"),
    kind=Choice("Filed under", Clue.KINDS),
    text=Words("The clue", 500),
    teller=Words("Told by", required=False),
    truth=Choice("The truth", TRUTHS, required=False),
)
def file_clue(play: Play, mystery: str, truth: str, **facts: str) -> None:
    if truth and not play.member.is_referee:
        raise PermissionDenied("Only the referee knows whether a clue is true.")
    begun = Clue.objects.filter(campaign=play.campaign).values_list("mystery", flat=True)
    mystery = next((name for name in begun if folded(name) == folded(mystery)), mystery)
    clue = Clue.objects.create(campaign=play.campaign, mystery=mystery, day=play.game.day, **facts)
    told = f", from {clue.teller}" if clue.teller else ""
    text = f"A clue to {clue.kind} in {quoted(mystery)}{told}: {quoted(clue.text)}"
    play.tell(EVERYONE, "clue", text, about=[clue], topic="towns", retractable=True, did=Deed("clue", what=mystery))
    if truth:
        judge_clue(play, clue, truth)


@action("Mark a clue true or false", REFEREES, clue=Row(Clue, "Clue"), truth=Choice("The truth", TRUTHS))
def judge_clue(play: Play, clue: Clue, truth: str) -> None:
    clue.truth = truth
    clue.save()
    play.tell(REFEREE, "clue", f"{TRUTHS[truth]}: {quoted(clue.text)}", about=[clue], routine=True)


@action("Strike out a clue", REFEREES, clue=Row(Clue, "Clue"))
def drop_clue(play: Play, clue: Clue) -> None:
    play.tell(EVERYONE, "clue", f"A clue was struck out: {quoted(clue.text)}", routine=True)
    clue.delete()
