from dataclasses import asdict

from campaign.play.context import EVERYONE, REFEREE, Play
from voyages.models import Weather
from voyages.rules.wind import Wind, next_wind


def wind_today(play: Play) -> Wind:
    return Weather.objects.get(campaign=play.campaign, day=play.game.day).wind


def forecast(play: Play) -> None:
    """Roll the wind as far as tomorrow, so that a storm can be seen coming."""
    last = Weather.objects.filter(campaign=play.campaign).order_by("day").last()
    day, wind = (last.day, last.wind) if last else (0, None)
    strengths, shifts = play.table("wind-strength"), play.table("wind-shift")
    while day <= play.game.day:
        before, day = wind, day + 1
        wind = next_wind(play.dice, before, strengths, shifts)
        Weather.objects.create(campaign=play.campaign, day=day, **{**asdict(wind), "toward": wind.toward.value})
        play.tell(REFEREE, "weather", f"Wind for day {day}: {wind}.", topic="wind", routine=True)
        if wind.storm and day > play.game.day and not (before and before.storm):
            play.tell(EVERYONE, "weather", "The signs are bad: a storm will come tomorrow.", topic="wind")
