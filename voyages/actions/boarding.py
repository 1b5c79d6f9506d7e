"""Boarding, which is a real fight."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from campaign.forms.fields import Choice, Row, Rows
from campaign.models.named import called, first_called
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import SECRET, Check
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.actions import rolls
from characters.actions.seats import voice_of
from characters.forms import ALIVE
from characters.models import Character
from characters.rules import saves
from combat.actions import muster, rounds
from combat.models import Field, Fighter, Foe
from combat.models.bestiary import MARINE, ROWER
from combat.rules.stature import STAND_IN_STAT
from voyages.actions import rowers
from voyages.actions.afloat import battle_of, engage, fleet_of
from voyages.actions.swimming import swim
from voyages.forms import OURS, a_ship
from voyages.models import Ship
from voyages.models.land import Party
from voyages.models.ships import STRANGERS
from voyages.rules import naval

CROSSING = {"we": "The company boards", "they": "They board the company"}
BEATEN = Fighter.State.DEAD, Fighter.State.OUT, Fighter.State.SURRENDERED


class Crew(NamedTuple):
    """One ship's rowers, or her marines."""

    ship: Ship
    foe: Foe
    number: int
    marines: bool


@action(
    "Board",
    REFEREES,
    ship=a_ship(OURS, "Our ship"),
    enemy=a_ship(Q(state=Ship.State.THEIRS), "Their ship"),
    way=Choice("Who leaps", CROSSING),
    heroes=Rows(Character, "Heroes", ALIVE, required=False),
    crew=Row(Foe, "Their crew are", required=False),
)
def board(play: Play, ship: Ship, enemy: Ship, way: str, heroes: Iterable[Character], crew: Foe | None) -> None:
    """Whoever leaps tests Agility or saves with Reflex, but for marines. Those who miss are left out of the fight."""
    battle, fleet = battle_of(play), fleet_of(play)
    ship, enemy = engage(play, ship), engage(play, enemy)
    if muster.running_fight(play):
        raise RefusalError("Another fight is on. End it first.")
    if not enemy.crew:
        raise RefusalError(f"{enemy} has nobody aboard to fight. Take her as a prize, or give her some rowers.")
    away = [hero for hero in heroes if hero.ashore or hero.uid in battle.in_the_water]
    present = [hero for hero in heroes if hero not in away]
    if not ship.crew and all(hero.down for hero in present):
        raise RefusalError(f"{ship} has no crew, and no hero who can fight.")
    crews = _crews(play, ship, enemy, crew)

    leaper, struck = (ship, enemy) if way == "we" else (enemy, ship)
    _tell(play, "fight", f"{leaper} closed to board {struck}.", ship, enemy)
    if away:
        _tell(play, "blow", f"Not being aboard, {listed(away)} took no part.")
    fighting = [hero for hero in present if way == "they" or _leaps(play, hero)]
    crews = _into_the_fight(play, crews, leaper, muster.MOST_IN_A_FIGHT - len(fighting))
    for vessel in (ship, enemy):
        vessel.under_attack, vessel.mended_in = True, None
        vessel.save()
    we_stand = any(each.ship == ship for each in crews) or any(not hero.down for hero in fighting)
    if not (we_stand and any(each.ship == enemy for each in crews)):
        _tell(play, "blow", "Nobody got across, and there was no fight.")
        return

    fight = muster.new_fight(play, fighting)
    fight.afloat = fleet.on_the_water
    fight.save()
    leader = next(iter(fighting), None)
    for each in crews:
        muster.bring_on(
            play,
            fight,
            each.foe,
            each.number,
            each.ship.state,
            leader=leader,
            crew_of=each.ship.uid,
            marines=each.marines,
        )
    rounds.begin_fight(play, f"the boarding of {struck.in_prose}", "")


def count_the_crews(play: Play, field: Field) -> None:
    """As any fight ends, ships and the landing party lose those of their crews who died, or as enemies were beaten."""
    fleet = fleet_of(play)
    crews: dict[str, Ship | Party] = {each.uid: each for each in (*fleet.afloat, fleet.party) if each}
    for band, ones in field.bands.items():
        crew = crews.get(band.crew_of)
        if not crew or (crew in fleet.enemies) == band.ours:  # she has changed hands since, and her crew with her
            continue
        spent = (Fighter.State.DEAD,) if band.ours else BEATEN
        if lost := sum(one.state in spent for one in ones):
            post = "marines" if band.marines else "rowers"
            left = max(getattr(crew, post) - lost, 0)
            is_of_our_rowers = band.ours and not band.marines
            dead = rowers.part_with(play, crew.rowers - left, "fell in a fight") if is_of_our_rowers else []
            setattr(crew, post, left)
            crew.save()
            toll = f"{crew} lost {counted(lost, post[:-1])}, and has {left} left."
            named = listed(each.name for each in dead) if len(dead) <= rowers.MOST_NAMED else ""
            did = Deed("mourned", whom=named, thread=field.fight.uid) if named else None
            play.tell(EVERYONE, "ship", " ".join([toll, *rowers.mourned(dead)]), about=[crew], did=did)


def _crews(play: Play, ship: Ship, enemy: Ship, their_rowers: Foe | None) -> list[Crew]:
    """Both ships' rowers and marines, each as the bestiary has them. Refuses before anyone has leapt."""
    bestiary = list(Foe.objects.filter(campaign=play.campaign))
    their_rowers = their_rowers or called(bestiary, enemy.manned_by)
    if enemy.rowers and not their_rowers:
        unknown = f"The bestiary has no “{enemy.manned_by}”. " if enemy.manned_by not in ("", STRANGERS) else ""
        raise RefusalError(f"{unknown}Say who crews {enemy}.")
    marine = first_called(bestiary, MARINE)
    crews = []
    for vessel, foe, number, marines in (
        (enemy, their_rowers, enemy.rowers, False),
        (enemy, marine, enemy.marines, True),
        (ship, first_called(bestiary, ROWER), ship.rowers, False),
        (ship, marine, ship.marines, True),
    ):
        if not number:
            continue
        if not foe:
            name = MARINE if marines else ROWER
            raise RefusalError(f"The crew of {vessel} cannot fight until the bestiary has a foe called “{name}”.")
        foe.profile()  # refuses gear that has left the price list
        crews.append(Crew(vessel, foe, number, marines))
    return crews


def _into_the_fight(play: Play, crews: list[Crew], leaper: Ship, room: int) -> list[Crew]:
    """As many of each crew as the fight has room for, less those who miss the leap."""
    most = naval.most_from_each([each.number for each in crews], muster.MOST_IN_A_BAND, room)
    joining = []
    for crew in crews:
        number = min(crew.number, most)
        if number < crew.number:
            post = "marines" if crew.marines else "rowers"
            _tell(play, "blow", f"The fight has room for {number} of the {crew.number} {post} of {crew.ship}.")
        if crew.ship == leaper and not crew.marines:
            number = _cross(play, crew.ship, number)
        if number:
            joining.append(crew._replace(number=number))
    return joining


def _tell(play: Play, kind: str, text: str, *ships: Ship) -> None:
    play.tell(EVERYONE, kind, text, about=[battle_of(play), *ships], topic="boarding")


def _leaps(play: Play, hero: Character) -> bool:
    check = rolls.trial(play, hero, ("agility", "reflex"), voice_of(play, hero).uid, 2) or Check(0, passed=True)
    text = f"{hero} {'leapt across' if check.passed else 'missed the leap'}."
    play.tell(EVERYONE, "blow", text, about=[battle_of(play), hero], check=check, topic="boarding")
    if not check.passed:
        swim(play, hero)
    return bool(check.passed)


def _cross(play: Play, ship: Ship, count: int) -> int:
    """Rowers have no Agility, so they test against a stand-in. Those who fall swim back to their ship."""
    equal = play.game.ruled(saves.EQUAL_TO_STAT)
    across = sum(bool(saves.roll_test(play.dice, STAND_IN_STAT, 2, equal, "Leap", SECRET).passed) for _ in range(count))
    play.tell(
        EVERYONE, "blow", f"{across} of the {count} from {ship} got across.", about=[battle_of(play)], topic="boarding"
    )
    play.tell(REFEREE, "blow", "The leaps.", routine=True)
    return across
