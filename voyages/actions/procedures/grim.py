"""Grim Tales: three actions a day, each with its event."""

from collections.abc import Callable

from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.words import counted, listed
from characters.actions import health
from characters.actions.seats import voice_of
from characters.actions.wearing_off import days_of_wasting
from voyages.actions import encounters, hazards, sites, wilds
from voyages.actions.afloat import fleet_of, heroes_ashore, party_of
from voyages.actions.marching import Trek, require_a_way
from voyages.registry import Errand, Procedure
from voyages.rules import grim, overland, underworld
from voyages.rules.encounters import BY_DAY, BY_NIGHT

Deed = Callable[[Play, Errand], None]


def move(play: Play, errand: Errand) -> None:
    trek = Trek.begin(play)
    trek.go(grim.stride(trek.party.pace in overland.RIDING, trek.party.portaging))
    trek.end(f" in {_watch(play)}", neighbours=True)


def search(play: Play, errand: Errand) -> None:
    play.tell(EVERYONE, "land", f"The party spent {_watch(play)} searching the country round.", topic="grim")


def forage(play: Play, errand: Errand) -> None:
    expedition, party, found = fleet_of(play).expedition, party_of(play), 0
    terrain, harsh = expedition.chart.terrain(party.position), "harsh" in expedition.sky_traits
    heroes = heroes_ashore(play)
    for hero in (each for each in heroes if not each.down):
        sides = grim.forage_die("forager" in hero.traits, terrain, harsh)
        found += grim.forage(play.dice, sides, hero.name, voice_of(play, hero).uid)
    others = fleet_of(play).party_heads - len(heroes)
    found += grim.forage_together(play.dice, grim.forage_die(False, terrain, harsh), others)
    party.food += found
    text = f"The party hunted and foraged through {_watch(play)}, for {counted(found, 'ration')}."
    play.tell(EVERYONE, "land", text, topic="grim")


def camp(play: Play, errand: Errand) -> None:
    """Without a ration there is no recovery. The heroes eat first."""
    play.tell(EVERYONE, "land", f"The party camped for {_watch(play)}.", topic="grim")
    for hero in heroes_ashore(play)[: wilds.feed(play)]:
        before, tired = hero.hp, hero.fatigue
        if hero.hp < hero.max_hp and not days_of_wasting(play, hero, 1):
            roll = play.dice.roll(f"{hero}: a Hit Die", hero.rules.hit_die(hero), voice_of(play, hero).uid)
            hero.change_hp(roll.total)
        hero.fatigue, hero.weary = max(tired - 1, 0), False
        regained = health.mend(hero, before)
        gains = [f"regained {regained}"] * (regained != health.NOTHING) + [f"has {hero.fatigue} Fatigue"] * bool(tired)
        if gains:
            play.tell(EVERYONE, "wound", f"{hero} {listed(gains)}.", about=[hero], topic="grim")


def explore(play: Play, errand: Errand) -> None:
    party = party_of(play)
    known = () if party.lost else fleet_of(play).expedition.known.sites_at(party.position)
    what = errand.what.rstrip(".") or next((site.name for site in known), "what was there")
    play.tell(EVERYONE, "land", f"The party spent {_watch(play)} exploring: {what}.", topic="grim")


def go_without_sleep(play: Play) -> None:
    heroes = heroes_ashore(play)
    for hero in heroes:
        hero.fatigue += grim.SLEEPLESS
        hero.save()
    tired = listed(f"{hero} {hero.fatigue}" for hero in heroes)
    play.tell(EVERYONE, "land", f"The night passed with no camp. Fatigue: {tired}.", about=heroes, topic="grim")


def first_weather(play: Play) -> None:
    """It holds until an event changes it."""
    if not fleet_of(play).expedition.sky:
        wilds.roll_sky(play)


def _action(name: str, deed: Deed) -> Deed:
    def take(play: Play, errand: Errand) -> None:
        party, sought = party_of(play), party_of(play).goal_name
        night = party.deeds == len(grim.WATCHES) - 1
        deed(play, errand)
        _event(play, name, night, "" if party.goal else sought)
        party.deeds += 1
        party.save()
        if not night:
            # The clock always moves, so that a second tap is known for one.
            wilds.clock_on(play, max(party.deeds * grim.WATCH - play.game.minute, 1))
            return
        if name != "camp":
            go_without_sleep(play)
        wilds.end_day(play, night_told=True)

    return take


def _event(play: Play, action: str, night: bool, reached: str) -> None:
    check, event = grim.roll_event(play.dice, play.table("grim-events"), action)
    play.tell(REFEREE, "land", f"Event: {event}.", check=check, topic="grim", routine=event != "uneventful")
    if event == "weather":
        wilds.roll_sky(play)
    elif event == "encounter":
        table = "general-night" if night else "general-hunt" if action == "forage" else "general-day"
        encounters.meet_on_land(play, table, BY_NIGHT if night else BY_DAY)
    elif event == "hazard":
        hazards.befall(play)
    elif event == "location" and (hidden := sites.unfound(play, party_of(play).position)):
        sites.find(play, hidden[0])
    elif event == "location" and reached:
        play.tell(EVERYONE, "land", f"They came straight upon {reached}.", topic="grim")
    elif event == "location":
        play.tell(REFEREE, "land", "Nothing is hidden in this hex.", topic="grim")


def _watch(play: Play) -> str:
    return grim.WATCHES[party_of(play).deeds]


PROCEDURE = Procedure(
    name="Grim Tales",
    summary="Two actions by day and one by night, each with an event roll. Fatigue and foraging.",
    panel="voyages/procedures/_grim.html",
    deeds={deed.__name__: _action(deed.__name__, deed) for deed in (move, search, forage, camp, explore)},
    checks={"move": require_a_way},
    underworld=underworld.CAVES,
    dawn=first_weather,
    sleepless=go_without_sleep,
)
