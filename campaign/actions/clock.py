"""Passing time, and what falls due."""

from dataclasses import replace

from campaign import registry
from campaign.forms.fields import Flag, Number, Row, Today, Words
from campaign.models import Reminder
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.calendar import DAY, MINUTE, ROUND
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, sentence

LONGEST = 36_000
LONGEST_WATCH = 90  # days whose dice one entry can show


@action(
    "Let time pass",
    REFEREES,
    day=Today(),
    days=Number("Days", 1, LONGEST, default=1),
    resting=Flag("Full days of rest"),
    fed_ashore=Flag("Fed ashore"),
    feasting=Flag("Feasting"),
    watching=Flag("Roll encounters, and stop at the first"),
)
def pass_a_day(play: Play, days: int, resting: bool, fed_ashore: bool, feasting: bool, watching: bool = False) -> None:
    """A single day rolls its own encounters, whether or not it is asked to."""
    span = registry.Days(days, resting, fed_ashore, feasting, watched=watching and days > 1)
    if span.watched and days > LONGEST_WATCH:
        raise RefusalError(f"Encounters can be rolled for at most {LONGEST_WATCH} days at once.")
    before_time_passes(play, span)
    interruptions = (watch(play, days) for watch in registry.watches if span.watched)
    if interruption := next(filter(None, interruptions), None):
        span = replace(span, count=interruption.after)
    stayed = Deed("stayed", count=span.count, how=_pastime(span))
    play.tell(EVERYONE, "day", _how_they_were_spent(span, days), topic="time", did=stayed)
    pass_days(play, span)
    if interruption:
        interruption.come()


def _pastime(span: registry.Days) -> str:
    if span.resting:
        return "rested"
    return "feasted" if span.feasting else ""


def _how_they_were_spent(span: registry.Days, meant: int) -> str:
    spent = _pastime(span) or "stayed where it was"
    length = "the day" if meant == 1 else counted(span.count, "day")
    if span.count < meant:
        length += f" of the {meant} that it meant to"
    return f"The company {spent} for {length}{', fed ashore' if span.fed_ashore else ''}."


def before_time_passes(play: Play, days: registry.Days | None = None) -> None:
    """Warn of whatever is still open, once in an action however often it moves the clock.

    `pass_days` calls this. Whatever moves the clock by less than a day, or rolls dice first, calls it beforehand.
    """
    if days:
        for check in registry.checks_on_days:
            check(play, days)
    play.once("left open", lambda: _warn_of_what_is_open(play))


def _warn_of_what_is_open(play: Play) -> None:
    if names := [name for find in registry.left_open if (name := find(play))]:
        verb = "is" if len(names) == 1 else "are"
        play.warn(f"{sentence(listed(names))} {verb} not over, and time would pass.")


def move_clock(
    play: Play, *, rounds: int = 0, minutes: int = 0, seconds: int = 0, days: registry.Days | None = None
) -> None:
    """The one way in which time passes. Only `pass_days` reaches a dawn: anything less stops a second short of it."""
    now = play.game.time
    dawn = (now // DAY + (days.count if days else 1)) * DAY
    until = dawn if days else min(now + rounds * ROUND + minutes * MINUTE + seconds, dawn - 1)
    for hear in registry.on_time_passing:
        hear(play, until)
    if days:
        for settle in registry.on_days_passing:
            settle(play, days)
    play.game.time = until
    if days:
        play.game.awaited = False  # play has begun from what Naus had
    play.game.save()
    for tidy in registry.on_time_passed:
        tidy(play)


def pass_days(play: Play, days: registry.Days) -> None:
    """Move the clock to a later dawn. Each hook settles the whole span at once, however long it is."""
    before_time_passes(play, days)
    move_clock(play, days=days)
    for dawn in registry.on_new_day:
        dawn(play)
    for reminder in Reminder.objects.filter(campaign=play.campaign, day__lte=play.game.day):
        _fall_due(play, reminder)


def _fall_due(play: Play, reminder: Reminder) -> None:
    times = (play.game.day - reminder.day) // reminder.every + 1 if reminder.every else 1
    since = f", and {counted(times - 1, 'time')} since" if times > 1 else ""
    _tell(play, reminder, f"Due on day {reminder.day}{since}: {reminder.text}")
    if reminder.every:
        reminder.day += times * reminder.every
        reminder.save()
    else:
        reminder.delete()


@action(
    "Set a reminder",
    REFEREES,
    text=Words("What", 200),
    days=Number("In how many days", 1, LONGEST),
    secret=Flag("Secret"),
    every=Number("Then every", 0, LONGEST, default=0),
)
def remind(play: Play, text: str, days: int, secret: bool, every: int = 0) -> None:
    day = play.game.day + days
    reminder = Reminder.objects.create(campaign=play.campaign, text=text, day=day, secret=secret, every=every)
    again = f", and every {counted(every, 'day').removeprefix('1 ')} after" if every else ""
    _tell(play, reminder, f"A reminder for day {day}{again}: {text}", routine=True)


@action("Drop a reminder", REFEREES, reminder=Row(Reminder, "Reminder"))
def drop_reminder(play: Play, reminder: Reminder) -> None:
    _tell(play, reminder, f"No longer due: {reminder.text}", routine=True)
    reminder.delete()


def _tell(play: Play, reminder: Reminder, text: str, routine: bool = False) -> None:
    play.tell(REFEREE if reminder.secret else EVERYONE, "day", text, routine=routine, retractable=True)
