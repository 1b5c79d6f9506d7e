"""Below ground: Turns, light and rest."""

from django.db.models import Q

from campaign.actions.clock import before_time_passes
from campaign.forms.fields import Choice, Flag, Now, Row, Words
from campaign.models import RollTable
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Days
from campaign.rules.calendar import span_of
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from characters.actions import stock
from characters.forms import ALIVE, OwnHero, require_control, require_keys
from characters.models import Character
from characters.models.effects import effects_in
from combat.models import Field
from voyages.actions import encounters, rooms, wilds
from voyages.actions.afloat import fleet_of, heroes_ashore, party_of
from voyages.actions.leaving import before_moving
from voyages.models.baggage import baggage
from voyages.models.glow import glow_on
from voyages.models.land import Delve, Light
from voyages.registry import procedure_of
from voyages.rules import underworld
from voyages.rules.underworld import TURN, Breath, Underworld


@action(
    "Go below ground",
    REFEREES,
    name=Words("Called", required=False),
    table=Row(RollTable, "Its encounters", required=False),
)
def enter_cave(play: Play, name: str, table: RollTable | None) -> None:
    """A keyed site of that name in the hex brings its own table, and its first room."""
    party = party_of(play)
    if party.delve:
        raise RefusalError(f"The party is in {party.delve} already.")
    before_moving(play)
    name = name or rooms.only_way_down(play)
    keyed = rooms.site_called(play, name)
    own = table or (keyed and keyed.table)
    party.delve = Delve.objects.create(campaign=play.campaign, name=name or "a cave", table=own.uid if own else "cave")
    party.town = ""
    party.save()
    at = None if party.knows_it else party.believed
    text, did = f"The party went down into {party.delve}.", Deed("went below", whom=party.delve.name)
    play.tell(EVERYONE, "cave", text, about=[party.delve], topic="caves", at=at, did=did)
    if keyed:
        rooms.go_in(play, party.delve, keyed)


@action(
    "Spend a Turn",
    REFEREES,
    minute=Now(),
    deed=Choice("Deed", underworld.DEEDS.keys()),
    what=Words("Doing what", 200, required=False),
)
def spend_turn(play: Play, deed: str, what: str) -> None:
    delve, rules = _delve_of(play), _rules(play)
    if deed not in rules.deeds:
        raise RefusalError("These exploration rules have no such deed. Look at the page again.")
    before_time_passes(play)
    lights = list(delve.lights.select_related("bearer"))
    carried = [light for light in lights if not (light.dropped and deed in rules.feet)]
    glow = glow_on(play.campaign.pk, effects_in(play.campaign.pk))
    lit = bool(carried or glow.light) and not glow.darkness
    if deed != "rest" and not lit and not delve.in_the_dark:
        play.warn(f"No light works in {glow.darkness}." if glow.darkness else "The party has no light.")
    delve.turn, delve.in_the_dark = delve.turn + 1, not lit and (deed != "rest" or delve.in_the_dark)
    told = underworld.DEEDS[deed] + _move(play, delve, deed) + f": {what.rstrip('.')}" * bool(what)
    _tell(play, delve, f"Turn {delve.turn}. The party {told}.")
    if deed == "search" and rules.search_table:
        found = "finds" in play.table(rules.search_table).roll(play.dice, SECRET).traits
        text = "The search finds whatever is hidden here." if found else "The search finds nothing."
        play.tell(REFEREE, "turn", text, about=[delve], topic="caves")
    if rules.tires:
        _breathe(play, delve, underworld.after_a_turn(delve.breath, deed == "rest"))
    delve.save()
    encounters.check_on_land(play, "cave-check", f"in Turn {delve.turn}", table_of(play, delve), lit=lit)
    for light in lights:
        if light in carried and light.turns > 1:
            light.turns -= 1
            light.save()
        else:
            _tell(play, delve, f"{light} {'burnt out' if light in carried else 'was left behind'}.")
            light.delete()
    wilds.clock_on(play, TURN)


@action("Go to a room", REFEREES, minute=Now(), room=Words("Room", 4), hurry=Flag("Hurry"))
def enter_room(play: Play, room: str, hurry: bool) -> None:
    """Moving spends the Turn."""
    delve = _delve_of(play)
    next_room = rooms.room_of(play, delve, room.lower())
    if next_room.number == delve.room:
        raise RefusalError("The party is in that room already.")
    spend_turn(play, "hurry" if hurry else "move", "")
    rooms.come_to(play, delve, next_room)


@action("Strike a light", PLAYERS, hero=OwnHero(ALIVE & Q(ashore=True)), kind=Choice("Light", ["torch", "lantern"]))
def strike_light(play: Play, hero: Character, kind: str) -> None:
    """The bearer's own goes first, then the hoard's. How long it burns is settled now."""
    delve, burns = _delve_of(play), "torch" if kind == "torch" else "oil"
    lamps = sum(each.quantity for each in baggage(play.campaign.pk, "lantern"))
    if kind == "lantern" and lamps <= delve.lights.filter(kind=kind).count():
        raise RefusalError("The party has no lantern that is not lit.")
    things = baggage(play.campaign.pk, burns)
    fuel = min(things, key=lambda each: (each.holder != hero.holder, each.holder.kind == "hero"), default=None)
    if not fuel:
        raise RefusalError(f"The party has no {burns} left.")
    require_keys(play.member, fuel.holder)
    hero.rely_on()
    stock.part_with(play, fuel, 1, "Burnt")
    turns = _rules(play).burns[kind]
    Light.objects.create(campaign=play.campaign, delve=delve, bearer=hero, kind=kind, turns=turns)
    _tell(play, delve, f"{hero} lit a {kind}, which will burn for {turns} Turns.")


@action(
    "Drop a light, or take it up",
    PLAYERS,
    light=Row(Light, "Light", Q(delve__over=False)),
    how=Choice("How", {"drop": "Drop it", "take": "Take it up", "douse": "Put it out"}),
)
def handle_light(play: Play, light: Light, how: str) -> None:
    require_control(play.member, light.bearer)
    delve, table = _delve_of(play), _rules(play).dropped_table
    if how != "douse" and light.dropped == (how == "drop"):
        raise RefusalError(f"{light} is {'on the ground' if light.dropped else 'in hand'} already.")
    out = how == "douse" or (how == "drop" and bool(table) and "out" in play.table(table).roll(play.dice).traits)
    deed = {"drop": "was dropped", "take": "was taken up", "douse": "was put out"}[how]
    fate = "" if how != "drop" else ", and went out" if out else ", and burns on"
    _tell(play, delve, f"{light} {deed}{fate}.")
    light.dropped = how == "drop"
    light.delete() if out else light.save()


@action("Come up from below", REFEREES)
def leave_cave(play: Play) -> None:
    """A weary party takes its two Turns of rest at the mouth."""
    delve = _delve_of(play)
    rest = (underworld.TURNS_TO_RECOVER - delve.rested) * delve.weary
    if rest:
        before_time_passes(play)
    else:
        before_moving(play)
    spent = f" after {span_of(delve.turn * TURN)}" if delve.turn else ""
    _tell(play, delve, f"The party came up from {delve}{spent}{', and rested at its mouth' * bool(rest)}.", "cave")
    come_up(play, rest)


def come_up(play: Play, rest: int = 0) -> None:
    """End the delve, after so many Turns of rest."""
    party, delve = party_of(play), _delve_of(play)
    _breathe(play, delve, Breath())
    delve.over = True
    delve.save()
    wilds.clock_on(play, rest * TURN)
    party.delve = None
    party.save()


def tire_after_a_fight(play: Play, field: Field) -> None:
    party = fleet_of(play).party
    if party and party.delve and _rules(play).tires and any(one.hero and one.hero.ashore for one in field.heroes):
        _breathe(play, party.delve, party.delve.breath._replace(due=True, rested=0))
        party.delve.save()


def sleep_below(play: Play, days: Days) -> None:
    party = fleet_of(play).party
    if party and party.delve and not days.night_told:
        party.delve.lights.all().delete()
        party.delve.breath = Breath()
        party.delve.save()


def _delve_of(play: Play) -> Delve:
    if not (delve := party_of(play).delve):
        raise RefusalError("The party is not below ground.")
    delve.rely_on()
    return delve


def _rules(play: Play) -> Underworld:
    return procedure_of(fleet_of(play).expedition).underworld


def table_of(play: Play, delve: Delve) -> str:
    """The usual one, if its own has been deleted."""
    return delve.table if RollTable.objects.filter(campaign=play.campaign, uid=delve.table).exists() else "cave"


def _move(play: Play, delve: Delve, deed: str) -> str:
    if (feet := _rules(play).feet.get(deed)) is None:
        return ""
    loads = [hero.load() for hero in heroes_ashore(play)]
    feet = feet // (1 + any(load.halved for load in loads)) or min((load.feet for load in loads), default=0)
    delve.feet += feet
    return f" for {feet} feet"


def _breathe(play: Play, delve: Delve, breath: Breath) -> None:
    breath = breath._replace(weary=breath.weary and play.game.ruled(underworld.UNRESTED) == "yes")
    if breath.weary != delve.weary:
        Character.objects.filter(campaign=play.campaign, ashore=True).update(weary=breath.weary)
        text = "It has pushed on unrested: −2 to saves and attacks." if breath.weary else "The party is rested."
        _tell(play, delve, text)
    elif breath.due and not delve.due:
        _tell(play, delve, "A Turn of rest is due.")
    delve.breath = breath


def _tell(play: Play, delve: Delve, text: str, kind: str = "turn") -> None:
    play.tell(EVERYONE, kind, text, about=[delve], topic="caves")
