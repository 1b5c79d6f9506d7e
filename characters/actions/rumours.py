"""Rumours and promises."""

import re

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from campaign.forms.fields import Choice, Number, Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.calendar import day_of
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import Table
from campaign.rules.words import quoted
from characters.actions.notebook import enter_in_notebook
from characters.models import Promise, Rumour
from characters.rules.rumours import TRUTHS, is_of_rumours, read_rumour

FURTHEST = 36_000  # days


@action(
    "File a rumour",
    PLAYERS,
    text=Words("What is said", 500),
    teller=Words("Heard from", required=False),
    truth=Choice("The truth, for you alone", {"": "Not settled", **TRUTHS}, required=False),
)
def file_rumour(play: Play, text: str, teller: str, truth: str) -> None:
    """The referee may paste one with its "(T)"."""
    if truth and not play.member.is_referee:
        raise PermissionDenied("Only the referee knows whether a rumour is true.")
    words, marked, mark = read_rumour(text) if play.member.is_referee else (text, "", "")
    if not words:
        raise RefusalError("Say what the rumour is, as well as whether it is true.")
    _file(play, Rumour(text=words, teller=teller, truth=truth or marked), mark)


def file_a_rolled_one(play: Play, table: Table, result: str, secret: bool, teller: str) -> bool:
    """Says whether the table is one of rumours, and so has been told of."""
    words, truth, mark = read_rumour(result)
    if not (words and is_of_rumours(table.name, [row.result for row in table.rows])):
        return False
    if rolls := play.dice.take_rolls():  # true rows are often listed first
        play.tell(REFEREE, "roll", "The roll for a rumour.", rolls=rolls, routine=True)
    _file(play, Rumour(text=words, teller=teller, truth=truth, heard=not secret), mark)
    return True


def _file(play: Play, rumour: Rumour, mark: str) -> None:
    """The truth has a line of its own, so that revealing the rumour's line does not tell it."""
    alike = Rumour.objects.filter(campaign=play.campaign, text=rumour.text, teller=rumour.teller)
    if alike.filter(heard=True).exists():
        play.tell(EVERYONE if rumour.heard else REFEREE, "rumour", f"Heard again{_said(rumour)}", retractable=True)
        return
    rumour.campaign, rumour.day = play.campaign, play.game.day
    rumour.save()
    _tell(play, rumour)
    if rumour.truth or mark:
        verdict = f"{TRUTHS[rumour.truth]}." if rumour.truth else ""
        says_more = len(re.findall(r"\w+", mark)) > 1
        gloss = f"You wrote: {mark}" if says_more else ""
        play.tell(REFEREE, "rumour", f"{verdict} {gloss}".strip() or mark, about=[rumour])


def _tell(play: Play, rumour: Rumour) -> None:
    hearers = EVERYONE if rumour.heard else REFEREE
    did = Deed("rumour", who=rumour.teller, what=rumour.text)
    play.tell(hearers, "rumour", f"A rumour{_said(rumour)}", about=[rumour], retractable=True, did=did)


def _said(rumour: Rumour) -> str:
    return f", from {rumour.teller}: {quoted(rumour.text)}" if rumour.teller else f": {quoted(rumour.text)}"


@action("Let the company hear a rumour", REFEREES, rumour=Row(Rumour, "Rumour", Q(heard=False)))
def tell_rumour(play: Play, rumour: Rumour) -> None:
    rumour.heard, rumour.day = True, play.game.day
    rumour.save()
    _tell(play, rumour)


@action("Mark a rumour true or false", REFEREES, rumour=Row(Rumour, "Rumour"), truth=Choice("The truth", TRUTHS))
def judge_rumour(play: Play, rumour: Rumour, truth: str) -> None:
    rumour.truth = truth
    rumour.save()
    play.tell(REFEREE, "rumour", f"{TRUTHS[truth]}: {quoted(rumour.text)}", about=[rumour], routine=True)


@action("Strike out a rumour", REFEREES, rumour=Row(Rumour, "Rumour"))
def drop_rumour(play: Play, rumour: Rumour) -> None:
    """Its words are not said again, since they may be what should not have been heard."""
    play.tell(EVERYONE if rumour.heard else REFEREE, "rumour", "A rumour was struck out.", routine=True)
    rumour.delete()


@action(
    "Make a promise",
    PLAYERS,
    text=Words("What is sworn", 300),
    to=Words("For whom", required=False),
    days=Number("Within how many days", 0, FURTHEST, required=False),
)
def make_promise(play: Play, text: str, to: str, days: int | None) -> None:
    """With 0 days it is for today, and with none it has no term."""
    due = None if days is None else play.game.day + days
    promise = Promise.objects.create(campaign=play.campaign, text=text, to=to, day=play.game.day, due=due)
    if to:
        enter_in_notebook(play, to)
    term = f", by day {due}" if due else ""
    did = Deed("swore", whom=to, what=text, thread=promise.uid)
    play.tell(EVERYONE, "promise", f"The company swore {promise}{term}.", about=[promise], did=did)


@action(
    "Settle a promise",
    REFEREES,
    promise=Row(Promise, "Promise", Q(state=Promise.State.SWORN)),
    fate=Choice("It was", ["kept", "broken", "released"]),
)
def settle_promise(play: Play, promise: Promise, fate: str) -> None:
    promise.state = fate
    promise.save()
    deed = "was released from" if fate == Promise.State.RELEASED else {"kept": "kept", "broken": "broke"}[fate]
    did = Deed("promise settled", whom=promise.to, what=promise.text, how=fate, thread=promise.uid)
    play.tell(EVERYONE, "promise", f"The company {deed} its promise: {promise}.", about=[promise], did=did)


def remind_of_promises(play: Play, until: int) -> None:
    """Whether one is broken is for the referee to say."""
    if day_of(until) == play.game.day:
        return
    sworn = Promise.objects.filter(campaign=play.campaign, state=Promise.State.SWORN)
    for promise in sworn.filter(due__gt=play.game.day, due__lte=day_of(until)):
        play.tell(EVERYONE, "promise", f"Day {promise.due} is the last for the promise {promise}.")
