"""Real threads, each with its own connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaign.models import Entry, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from tests.cast import Cast, fresh
from voyages.models import Leg

WRITERS = 8


@pytest.fixture
def cast(transactional_db):
    return Cast()


def at_once(work, writers=WRITERS):
    barrier = Barrier(writers)

    def write(number):
        try:
            barrier.wait()
            return work(number)
        except RefusalError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(writers) as pool:
        return list(pool.map(write, range(writers)))


def test_eight_writers_lose_nothing(cast):
    hero = cast.hero("Arete", hp=100)

    def write(number):
        for _ in range(5):
            cast.do("change-hp", hero=hero, way="lose", amount=2)
            cast.do("move-wealth", cast.player, holder=cast.hoard, way="gain", cattle=1)

    assert at_once(write) == [None] * WRITERS
    assert (fresh(hero).hp, cast.hoard.cattle) == (20, 40)


def test_two_people_pressing_sail_sail_one_day(cast):
    referees = cast.referee, cast.seat("second referee", "referee")
    cast.do("steer-for", place="Ithaca")
    outcomes = at_once(lambda number: cast.do("sail-a-day", referees[number], day=1), writers=2)
    assert {type(outcome) for outcome in outcomes} == {Entry, RefusalError}
    assert (cast.game.day, cast.rows(Leg).count()) == (2, 1)


def test_one_key_sent_eight_times_at_once_applies_once(cast, hero):
    outcomes = at_once(lambda _: cast.start("change-hp", key="same", hero=hero, way="lose"))
    assert (len(set(outcomes)), fresh(hero).hp) == (1, 4)


def test_a_player_and_the_referee_answering_at_once_roll_once(cast, hero):
    cast.do("call-for-roll", heroes=[hero], roll="warding")
    pause, members = cast.last(Pause), (cast.player, cast.referee)
    outcomes = at_once(lambda number: runner.answer(members[number], pause.uid, 0, roll="rest"), writers=2)
    assert set(outcomes) == {cast.rows(Entry).get(action="roll-save")}


def test_eight_hands_cannot_spend_one_cow_twice(cast):
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=3)
    outcomes = at_once(lambda _: cast.do("move-wealth", holder=cast.hoard, way="spend", cattle=1))
    assert (sum(isinstance(outcome, Entry) for outcome in outcomes), cast.hoard.cattle) == (3, 0)
