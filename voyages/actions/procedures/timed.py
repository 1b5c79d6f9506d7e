"""Exploration by the clock: hours in the wild, and half-hours in a town."""

from campaign.play.context import EVERYONE, Play
from campaign.rules.calendar import span_of
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from voyages.actions import encounters, mounts, wilds
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.marching import Trek, days_speed, require_a_way
from voyages.registry import Errand, Procedure
from voyages.rules import overland, timed
from voyages.rules.chart import TOWNS
from voyages.rules.encounters import BY_DAY, BY_NIGHT

WHOLE_DAY = 24 * 60


def travel(play: Play, errand: Errand) -> None:
    """For so many hours, or as long as there is light. It stops early on arriving, and for an encounter."""
    now, dusk = play.game.minute, _dusk(play)
    trek, dark = Trek.begin(play), now >= dusk
    until = min(now + (60 * errand.hours or (timed.TORCH_MINUTES if dark else dusk)), WHOLE_DAY if dark else dusk)
    speed, minute, met = days_speed(play), now, False
    if dark and mounts.count_carried(play, "torch") < _torches_for(until - now):
        play.warn("It is dark, and the party has not the torches to travel by.")
    while minute < until and not met:
        ahead = trek.way()
        trek.check_bearings(safe=bool(ahead) and timed.follows_a_path(trek.chart, trek.party.position, ahead[0]))
        step = min(60 - minute % 60, until - minute)
        trek.go(overland.stride(speed * step // (2 if trek.party.portaging else 1), True, fleet_of(play).rules.going))
        minute += step
        met = _wanders(play, minute)
        until = minute if trek.halted and not trek.party.knows_it else until
    trek.end(f" in {span_of(minute - now)}")
    if dark:
        _burn_torches(play, minute - now)
    _pass(play, minute - now)


def wait(play: Play, errand: Errand) -> None:
    minutes = _linger(play, 60 * (errand.hours or 1))
    doing = f": {errand.what.rstrip('.')}" if errand.what else " where it was"
    play.tell(EVERYONE, "land", f"The party spent {span_of(minutes)}{doing}.", topic="timed", routine=not errand.what)
    _pass(play, minutes)


def climb(play: Play, errand: Errand) -> None:
    party_of(play).lookout = True
    minutes = _linger(play, 60, stops=False)
    play.tell(EVERYONE, "land", "The party spent an hour climbing to a look-out.", topic="timed")
    _pass(play, minutes)


def camp(play: Play, errand: Errand) -> None:
    """Until dawn, or until something comes."""
    minutes, town = _linger(play, WHOLE_DAY), party_of(play).town
    until = f"for {span_of(minutes)}" if play.game.minute + minutes < WHOLE_DAY else "until dawn"
    play.tell(EVERYONE, "land", f"The party {f'lodged in {town}' if town else 'camped'} {until}.", topic="timed")
    wilds.clock_on(play, minutes, asleep=True)


def do_in_town(play: Play, errand: Errand) -> None:
    """A village that is on no map will do."""
    party = party_of(play)
    if not party.town:
        sites = () if party.lost else fleet_of(play).expedition.known.sites_at(party.position)
        party.town = next((site.name for site in sites if site.kind in TOWNS), "the village")
    minutes = timed.TOWN_DEED * (1 + errand.complications)
    tangle = f", with {counted(errand.complications, 'complication')}" if errand.complications else ""
    text = f"In {party.town}: {errand.what.rstrip('.')}. It took {span_of(minutes)}{tangle}."
    did = Deed("errand", what=errand.what.rstrip("."), where=party.town)
    play.tell(EVERYONE, "town", text, topic="towns", at=None if party.knows_it else party.believed, did=did)
    _check_the_town(play)
    _pass(play, minutes)


def keep_watch(play: Play) -> None:
    """The checks that are left of the day."""
    if party_of(play).town:
        _check_the_town(play)
        return
    for minute in range(timed.WATCH, WHOLE_DAY + 1, timed.WATCH):
        if minute > play.game.minute:
            _check(play, minute)


def _require_no_lookout(play: Play, errand: Errand) -> None:
    if party_of(play).lookout:
        raise RefusalError("The party has its look-out already.")


def _require_an_errand(play: Play, errand: Errand) -> None:
    if not errand.what:
        raise RefusalError("Say what they do in the town.")


def _linger(play: Play, minutes: int, stops: bool = True) -> int:
    """How long the party stays, which is no later than dawn."""
    now = play.game.minute
    until = min(now + minutes, WHOLE_DAY)
    for minute in () if party_of(play).town else range(now + 1, until + 1):
        if _wanders(play, minute) and stops:
            return minute - now
    return until - now


def _wanders(play: Play, minute: int) -> bool:
    """The check at dawn is left to `keep_watch`."""
    return not minute % timed.WATCH and minute < WHOLE_DAY and _check(play, minute)


def _check(play: Play, minute: int) -> bool:
    expedition, party, night = fleet_of(play).expedition, party_of(play), minute > _dusk(play)
    sight = timed.sight_from(expedition.chart.terrain(party.position), expedition.sky_traits, party.lookout, night)
    return encounters.check_on_land(play, "wandering-check", BY_NIGHT if night else BY_DAY, sight=sight)


def _check_the_town(play: Play) -> None:
    party = party_of(play)
    if not party.town_checked:
        party.town_checked = True
        party.save()
        encounters.check_on_land(play, "town-check", f"in {party.town}"[:40], encounters.town_table(play))


def _pass(play: Play, minutes: int) -> None:
    if play.game.minute < _dusk(play) <= play.game.minute + minutes:
        play.tell(EVERYONE, "land", "Night fell.", topic="timed")
    party_of(play).save()
    wilds.clock_on(play, minutes)


def _burn_torches(play: Play, minutes: int) -> None:
    burnt = sum(count for *_, count in mounts.use_up(play, "torch", _torches_for(minutes), "Burnt"))
    if burnt:
        play.tell(EVERYONE, "land", f"{counted(burnt, 'torch', 'torches')} lit the way.", routine=True)


def _torches_for(minutes: int) -> int:
    return -(-minutes // timed.TORCH_MINUTES)


def _dusk(play: Play) -> int:
    return 60 * timed.DAYLIGHT[play.game.date.season]


PROCEDURE = Procedure(
    name="Timed",
    summary="Hours in the wild, half-hours in a town, and sight by weather and foliage.",
    panel="voyages/procedures/_timed.html",
    deeds={"travel": travel, "wait": wait, "climb": climb, "camp": camp, "town": do_in_town},
    checks={"travel": require_a_way, "climb": _require_no_lookout, "town": _require_an_errand},
    underworld=timed.UNDERWORLD,
    dawn=wilds.roll_sky,
    nightfall=keep_watch,
    sleepless=wilds.eat_on_the_move,
)
