"""Boarding, which is a real fight."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.forms.fields import Choice, Row, Rows
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.dice import SECRET, Check
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from characters.actions import rolls
from characters.actions.seats import voice_of
from characters.forms import ALIVE
from characters.models import Character
from characters.rules import saves
from combat.actions import muster, rounds
from combat.models import Field, Fight, Fighter, Foe
from combat.rules.stature import STAND_IN_STAT
from voyages.actions.afloat import battle_of, fleet_of
from voyages.actions.swimming import swim
from voyages.forms import OURS, a_ship
from voyages.models import Ship
from voyages.models.land import Party

CROSSING = {"we": "The company boards", "they": "They board the company"}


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
    battle, bestiary = battle_of(play), {foe.name: foe for foe in Foe.objects.filter(campaign=play.campaign)}
    if Fight.objects.filter(campaign=play.campaign).exclude(state=Fight.State.OVER).exists():
        raise RefusalError("Another fight is on, or planned. End it first.")
    if not (crew := crew or bestiary.get(enemy.manned_by)) or not enemy.crew:
        raise RefusalError(f"Say who crews {enemy}, and give her some rowers.")
    leaper, struck = (ship, enemy) if way == "we" else (enemy, ship)
    play.tell(EVERYONE, "fight", f"{leaper} closed to board {struck}.", about=[battle, ship, enemy], topic="boarding")
    fighting = [
        hero
        for hero in heroes
        if not hero.ashore and hero.uid not in battle.in_the_water and (way == "they" or _leaps(play, hero))
    ]
    fight = muster.open_fight(play, fighting)
    fight.afloat = True
    fight.save()
    leader = next(iter(fighting), None)
    for vessel, side, foe, count, tests in (
        (enemy, "theirs", crew, enemy.rowers, way == "they"),
        (enemy, "theirs", bestiary.get("Marine"), enemy.marines, False),
        (ship, "ours", bestiary.get("Rower"), ship.rowers, way == "we"),
        (ship, "ours", bestiary.get("Marine"), ship.marines, False),
    ):
        count = min(count, muster.MOST_IN_A_BAND)
        count = _cross(play, vessel, count) if tests and count else count
        if foe and count:
            muster.add_band(play, foe, count, "", side, leader, False, vessel.uid)
    for each in (fleet_of(play).own(ship), fleet_of(play).own(enemy)):
        each.under_attack, each.mended_in = True, None
        each.save()
    field = Field.of(fight)
    if field.side(True) and field.side(False):
        rounds.begin_fight(play, f"the boarding of {struck}", "")
    else:
        play.tell(REFEREE, "blow", "Nobody got across. The fight is planned, and has not begun.")


def count_the_crews(play: Play, field: Field) -> None:
    """As any fight ends, ships and the landing party lose those of their crews who died, or as enemies were beaten."""
    fleet = fleet_of(play)
    ships: dict[str, Ship | Party] = {each.uid: each for each in (*fleet.afloat, fleet.party) if each}
    for band, ones in field.bands.items():
        spent = (
            (Fighter.State.DEAD,) if band.ours else (Fighter.State.DEAD, Fighter.State.OUT, Fighter.State.SURRENDERED)
        )
        if (ship := ships.get(band.crew_of)) and (lost := sum(one.state in spent for one in ones)):
            post = "marines" if band.name.startswith("Marine") and isinstance(ship, Ship) and ship.marines else "rowers"
            setattr(ship, post, max(getattr(ship, post) - lost, 0))
            ship.save()
            play.tell(
                EVERYONE,
                "ship",
                f"{ship} lost {counted(lost, post[:-1])}, and has {getattr(ship, post)} left.",
                about=[ship],
            )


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
