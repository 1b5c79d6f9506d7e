"""What a group settles between game nights: when to meet, and where to sail. None of it is play."""

import datetime
from zoneinfo import available_timezones

from django import forms

from campaign.forms.fields import Choice, Row, Words
from campaign.play import notices
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from saga.models import GameNight, Proposal, Reply
from saga.rules.nights import Night
from voyages.actions.map_notes import on_the_players_chart
from voyages.models import Expedition
from voyages.rules.discovery import hopeful
from voyages.rules.routes import plot

FARTHEST = datetime.timedelta(days=3 * 366)


@action(
    "Set the next game night",
    REFEREES,
    undoable=False,
    date=forms.DateField(
        label="Date",
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": "Write it as 2027-03-31."},
    ),
    time=forms.TimeField(
        label="Time",
        required=False,
        widget=forms.TimeInput({"type": "time"}),
        error_messages={"invalid": "Write it as 19:30."},
    ),
    zone=Words("Time zone", 60, required=False, widget=forms.HiddenInput),
    note=Words("Where, or anything else", 200, required=False),
)
def set_game_night(play: Play, date: datetime.date, time: datetime.time | None, zone: str, note: str) -> None:
    """Replies are to a date, and go if that changes."""
    when = Night(date, time, zone if zone and zone in available_timezones() else "")
    if when.is_over(play.entry.made):
        raise RefusalError(f"{when.day} has gone by.")
    if date - play.entry.made.date() > FARTHEST:
        raise RefusalError(f"{date.year} is more than three years off.")
    night = GameNight.objects.filter(campaign=play.campaign).first()
    if night and night.when.is_over(play.entry.made):
        night.delete()  # a calendar knows a night by its id, and would move the last one to the new date
    if not (night and night.pk):
        night = GameNight(campaign=play.campaign)
    is_new, is_moved = night.date != date.isoformat(), night.time != when.hour
    if is_new:
        Reply.objects.filter(campaign=play.campaign).delete()
    if night.zone and not (is_new or is_moved):  # a note changed on a journey must not move the hour
        when = Night(date, time, night.zone)
    night.date, night.time, night.zone, night.note = date.isoformat(), when.hour, when.zone, note
    night.version += 1
    night.save()
    play.tell_of_prep(f"The next game night is {when}.", shows=True)
    if is_new or is_moved:
        _news(play).append(f"{when}. Are you coming?")


@action("Call off the next game night", REFEREES, undoable=False, night=Row(GameNight, "Game night"))
def drop_game_night(play: Play, night: GameNight) -> None:
    when = night.when
    night.delete()
    play.tell_of_prep("It is called off.", shows=True)
    _news(play).append(f"{when.day} is called off.")


def tell_of_the_date(play: Play) -> None:
    """Once the entry is written."""
    for words in _news(play):
        notices.withdraw(play, "date")
        notices.send(play, notices.players(play), "date", words, "home")


def _news(play: Play) -> list[str]:
    return play.once("news of the date", list[str])


@action(
    "Say whether you are coming",
    PLAYERS,
    undoable=False,
    night=Row(GameNight, "Game night"),
    on=Words("Date", 10, widget=forms.HiddenInput),
    answer=Choice("Answer", Reply.ANSWERS),
)
def answer_game_night(play: Play, night: GameNight, on: str, answer: str) -> None:
    if on != night.date:
        raise RefusalError(f"The game night has been moved to {night.when}. Answer for that.")
    Reply.objects.update_or_create(campaign=play.campaign, night=night, member=play.member, defaults={"answer": answer})
    play.tell_of_prep(f"{Reply.ANSWERS[answer]} on {night.when.day}.", shows=True)


@action(
    "Propose where to sail",
    PLAYERS,
    undoable=False,
    place=Words("Sail for", required=False),
    why=Words("Why", 200, required=False),
)
def propose_course(play: Play, place: str, why: str) -> None:
    """Each member has one. With no place, theirs is taken back."""
    mine = Proposal.objects.filter(member=play.member)
    if not place:
        if why or not mine.delete()[0]:
            raise RefusalError("Say where you would sail.")
        play.tell_of_prep("Your proposal is withdrawn.", shows=True)
        return
    expedition = Expedition.of(play.campaign)
    goal, name = on_the_players_chart(expedition, place)
    route = plot(hopeful(expedition.known), expedition.believed, goal)
    if not route:
        raise RefusalError(f"No sea route leads to {name}." if route is None else f"The ship is at {name} already.")
    mine.delete()
    Proposal.objects.create(campaign=play.campaign, member=play.member, place=name, why=why, day=play.game.day)
    play.tell_of_prep(f"You have proposed {name}.", shows=True)
