"""The planner against passages sailed through the real actions, under the assumptions that it states."""

import random
from collections import defaultdict
from math import sqrt
from typing import NamedTuple

import pytest

from campaign.models import RollTable
from campaign.play.hand import Hand
from campaign.rules.dice import ACTOR, Roll, count_and_sides
from campaign.rules.tape import Answer
from tests.cast import Cast, rolled_back
from tests.saga.test_reading import seat
from voyages.models import Battle, Fleet, Ship, Vessel, Weather
from voyages.rules import planner
from voyages.seen import planner as seen

pytestmark = pytest.mark.django_db

START, OPEN_SEA, GOAL = "6054", "6062", "6070"  # due south: a coast, open sea, and a coast again
STORM = {"aegean": 12, "coast": 12, "tyche": 20}  # its row of the wind table
FAIR = 6
# The faces that some dice keep to, so that a few passages have ships that founder, and galleys that limp on.
LOADED = {"capsizes?": (1, 45), "sinks?": (1, 55), "stays afloat, on 16+?": (13, 20)}


class Fate:
    """Dice that fall by what they are rolled for, so play and the planner get the same ones in whatever order."""

    def __init__(self, seed):
        self.seed, self.rolled = seed, defaultdict(int)

    def faces(self, label, count, sides):
        self.rolled[label] += 1
        luck = random.Random(f"{self.seed} {label} {self.rolled[label]}")
        least, most = LOADED.get(label.split(": ")[-1], (1, sides))
        return tuple(luck.randint(least, most) for _ in range(count))

    def roll(self, label, dice, who=ACTOR):
        count, sides = count_and_sides(dice)
        return Roll(label, sides, self.faces(label, count, sides))

    def answer(self, question):
        return (
            None if question.options else Answer(question, self.faces(question.label, question.count, question.sides))
        )


class Sailed(NamedTuple):
    days: int
    storms: int
    lost: int
    wrecks: int
    damage: int


def rewrite(cast, key, dice, *rows):
    table = cast.rows(RollTable).get(key=key)
    table.dice = dice
    table.save()
    table.rows.all().delete()
    for face, (result, traits) in enumerate(rows, 1):
        table.rows.create(low=face, high=face, result=result, traits=traits)


def fit_out(rules, start=START, consort=False, **numbers):
    """A company on a sea where nothing is met."""
    cast = Cast(rules=rules, map="aegean")
    rewrite(cast, "encounter-check", "1d2", ("Nothing", ""), ("Nothing", ""))
    cast.do("move-ship", place=start)
    flagship = cast.expedition.ship
    if consort:
        cast.do("buy-ship", vessel=cast.rows(Vessel).get(name=flagship.vessel), name="The Gull")
        cast.do("move-rowers", ship=flagship, to=cast.last(Ship), count=2)
    for number, value in numbers.items():
        cast.do("correct-ship", ship=flagship, number=number, value=value)
    return cast


def make_stormy(cast):
    rewrite(
        cast,
        "wind-strength",
        "1d4",
        ("Calm", "daily"),
        ("Breeze", "astern 2, quarter 1"),
        ("Blow", "astern 4, quarter 2, daily"),
        ("Storm", "astern 3, quarter 2, storm, daily"),
    )


def sail(cast):
    """To the goal, or until the last ship is gone."""
    cast.do("steer-for", place=GOAL)
    fleet = Fleet.of(cast.campaign)
    ships, days, stormy, lost, damage = len(fleet.ships), 0, False, False, 0
    while fleet.ships and str(fleet.expedition.position) != GOAL:
        days += 1
        storm = cast.rows(Weather).get(day=days).storm
        stormy |= storm
        if storm and fleet.by_a_shore:
            cast.do("beach", beached=True)
            cast.do("pass-a-day", day=days)
        else:
            cast.do("sail-a-day", day=days)
            damage += sum(ship.hp - cast.rows(Ship).get(pk=ship.pk).hp for ship in fleet.ships)
            work_on_the_sinking(cast)
        if cast.expedition.lost:
            lost = True
            cast.do("move-ship", place=str(fleet.expedition.position))
        fleet = Fleet.of(cast.campaign)
    return Sailed(days, stormy, lost, len(fleet.ships) < ships, damage)


def work_on_the_sinking(cast):
    sinking = cast.rows(Ship, sinks_in__isnull=False)
    if not sinking.exists():
        return
    for ship in sinking.all():
        cast.do("save-ship", ship=ship)
    while sinking.filter(mended_in__isnull=False, sinks_in__gt=0).exists():
        cast.do("next-turn", turn=cast.last(Battle).turn)
    for ship in sinking.all():
        cast.do("ship-fate", ship=ship, fate="sunk")
    cast.do("end-battle")


def plan(cast, who=None):
    return seen.ways(seat(who or cast.referee), GOAL)[1][0].outlook


@pytest.mark.parametrize("rules", ["aegean", "coast", "tyche"])
def test_a_weak_ship_in_a_storm_is_wrecked_and_lost_as_often_as_the_planner_says(rules):
    cast, passages = fit_out(rules, OPEN_SEA, hp=4, speed=8), 25
    make_stormy(cast)
    cast.do("set-weather", start="today", strength=4, toward="S")
    likely, sailed = plan(cast), []
    for _ in range(passages):
        with rolled_back():
            sailed.append(sail(cast))
    for figure in ("storms", "lost", "wrecks"):
        planned = getattr(likely, figure) / planner.RUNS
        played = sum(getattr(each, figure) for each in sailed) / passages
        error = sqrt(planned * (1 - planned) * (1 / passages + 1 / planner.RUNS))
        assert abs(played - planned) <= 3 * error, figure


def aegean_fleet_under_the_house_rule():
    cast = fit_out("aegean", consort=True, speed=3)
    cast.do("set-house-rule", rule="capsized", option="sinking")
    return cast


def aegean_under_oars_with_a_navigator():
    cast = fit_out("aegean", speed=2)
    cast.do("ship-oars", oars=True)
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    return cast


def coast_fleet():
    return fit_out("coast", consort=True, speed=3)


def tyche_fleet_with_a_slow_flagship():
    return fit_out("tyche", consort=True, sail_miles=25, oar_miles=20)


def tyche_with_a_worn_hull():
    cast = fit_out("tyche", max_hp=60, hp=40, sail_miles=40, oar_miles=29)
    cast.do("set-weather", start="today", strength=STORM["tyche"], toward="S", days=2)
    return cast


@pytest.mark.parametrize(
    "company",
    [
        aegean_fleet_under_the_house_rule,
        aegean_under_oars_with_a_navigator,
        coast_fleet,
        tyche_fleet_with_a_slow_flagship,
        tyche_with_a_worn_hull,
    ],
)
def test_with_the_same_dice_the_planner_s_passage_is_the_one_that_is_sailed(company, monkeypatch):
    cast, sailed = company(), []
    make_stormy(cast)
    monkeypatch.setattr(planner, "RUNS", 1)
    monkeypatch.setattr(planner, "ENOUGH_WRECKS", 0)
    for seed in range(8):
        monkeypatch.setattr(seen, "ScratchDice", lambda seed=seed: Fate(seed))
        likely = plan(cast)
        monkeypatch.setattr(Hand, "__call__", staticmethod(Fate(seed).answer))
        with rolled_back():
            sailed.append(sail(cast))
        assert Sailed(likely.days, likely.storms, likely.lost, likely.wrecks, likely.damage) == sailed[-1], seed
    assert all(any(getattr(each, figure) for each in sailed) for figure in ("storms", "lost", "wrecks"))


@pytest.mark.parametrize("rules", ["aegean", "coast", "tyche"])
def test_rare_wrecks_are_worked_out_to_what_counting_them_would_give(rules, monkeypatch):
    cast, runs = fit_out(rules, OPEN_SEA, consort=True, max_hp=20, hp=20, speed=8), 4000
    cast.do("set-weather", start="today", strength=STORM[rules], toward="S")
    monkeypatch.setattr(planner, "RUNS", runs)
    monkeypatch.setattr(planner, "ENOUGH_WRECKS", 0)
    counted = plan(cast).wrecks / runs
    monkeypatch.setattr(planner, "ENOUGH_WRECKS", runs + 1)
    assert plan(cast).wrecks / runs == pytest.approx(counted, abs=3 * sqrt(counted * (1 - counted) / runs))


@pytest.mark.parametrize("rules", ["aegean", "tyche"])
@pytest.mark.parametrize("storm", [False, True])
def test_a_player_s_figures_depend_on_tomorrow_only_through_the_warning(rules, storm):
    cast = fit_out(rules, OPEN_SEA, speed=3, sail_miles=20, oar_miles=12)
    player, referee = set(), set()
    for toward, days in (("N", 1), ("S", 6)):
        cast.do("set-weather", start="today", strength=FAIR, toward="S", days=days)
        cast.do("set-weather", start="tomorrow", strength=STORM[rules] if storm else FAIR, toward=toward, days=days)
        player.add(plan(cast, cast.player))
        referee.add(plan(cast))
    assert (len(player), len(referee)) == (1, 2)


def test_a_player_with_no_warning_expects_no_storm_tomorrow():
    cast = fit_out("tyche", OPEN_SEA, sail_miles=6, oar_miles=48)
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    make_stormy(cast)
    likely = plan(cast, cast.player)
    # She arrives on the first day that she is not lost: 3% meet a storm from the third day, and 10% from the second.
    assert 0 < likely.storms / planner.RUNS < 0.06


@pytest.mark.parametrize(("rules", "shown"), [("aegean", False), ("tyche", True)])
def test_the_page_gives_storm_damage_where_a_game_has_it(rules, shown):
    cast = fit_out(rules, OPEN_SEA)
    cast.do("set-weather", start="today", strength=STORM[rules], toward="S")
    page = cast.client(cast.player).get(cast.url("plan"), {"place": GOAL}).text
    assert (f"about {plan(cast, cast.player).damage} HP" in page) == shown


def test_the_page_gives_no_days_for_a_passage_that_nobody_survives():
    cast = fit_out("tyche", OPEN_SEA, hp=4)
    cast.do("set-weather", start="today", strength=STORM["tyche"], toward="S")
    page = cast.client(cast.referee).get(cast.url("plan"), {"place": GOAL}).text
    assert ("no passage arrived" in page, "times in ten" in page) == (True, False)
