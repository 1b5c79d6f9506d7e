from dataclasses import asdict, replace

from campaign.forms.fields import Choice, Number
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from characters.models.effects import effects_in
from characters.rules.states import STEADY_WIND
from voyages.models import Weather
from voyages.rules.hexes import Direction
from voyages.rules.wind import Wind, next_wind, wind_of

WARNING = "The signs are bad: a storm will come tomorrow."


def wind_on(play: Play, day: int) -> Wind:
    return Weather.objects.get(campaign=play.campaign, day=day).wind


def forecast(play: Play) -> None:
    """Roll the wind as far as tomorrow, so that a storm can be seen coming."""
    last = Weather.objects.filter(campaign=play.campaign).order_by("day").last()
    # After a long stay the wind is rolled afresh: nobody needs the days between.
    day, wind = (last.day, last.wind) if last and last.day >= play.game.day - 1 else (play.game.day - 1, None)
    strengths, shifts = play.table("wind-strength"), play.table("wind-shift")
    steady = any(effect.has(STEADY_WIND) for effect in effects_in(play.campaign.pk))
    while day <= play.game.day:
        before, day = wind, day + 1
        wind = replace(last.wind, days_left=1) if steady and last else next_wind(play.dice, before, strengths, shifts)
        Weather.objects.create(campaign=play.campaign, day=day, **_stored(wind))
        play.tell(REFEREE, "weather", f"Wind for day {day}: {wind}.", topic="wind", routine=True)
        if wind.storm and day > play.game.day and not (before and before.storm):
            play.tell(EVERYONE, "weather", WARNING, topic="wind")


def stand_in(play: Play) -> None:
    """A wind for today and tomorrow that is not rolled, for a campaign whose date is not yet known."""
    winds = (wind_of(row, Direction.N, 1) for row in play.table("wind-strength").rows)
    wind = min(winds, key=lambda each: each.storm)
    for day in (play.game.day, play.game.day + 1):
        Weather.objects.create(campaign=play.campaign, day=day, **_stored(wind))


@action(
    "Set the weather",
    REFEREES,
    start=Choice("From", ["today", "tomorrow"]),
    strength=Number("Row of the wind table", -(10**6), 10**6),
    toward=Choice("Toward", {each.value: each.words for each in Direction}),
    days=Number("Days", 1, 30, default=1),
)
def set_weather(play: Play, start: str, strength: int, toward: str, days: int) -> None:
    today, rows = play.game.day, Weather.objects.filter(campaign=play.campaign)
    warned = _storm_coming(play)
    wind = wind_of(play.table("wind-strength").row_for(strength), Direction(toward), days)
    if start == "today":
        rows.filter(day=today).update(**_stored(wind))
        play.tell(EVERYONE, "weather", f"The wind changed. {wind}.", topic="wind")
    if start == "tomorrow" or days > 1:
        rows.filter(day=today + 1).update(**_stored(replace(wind, days_left=days - (start == "today"))))
        play.tell(REFEREE, "weather", f"Wind for day {today + 1}, as set: {wind}.", topic="wind")
    if _storm_coming(play) != warned:
        play.tell(EVERYONE, "weather", "The storm warning no longer stands." if warned else WARNING, topic="wind")


def _storm_coming(play: Play) -> bool:
    return wind_on(play, play.game.day + 1).storm and not wind_on(play, play.game.day).storm


def _stored(wind: Wind) -> dict[str, object]:
    return {**asdict(wind), "toward": wind.toward.value}
