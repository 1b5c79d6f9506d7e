"""What the upgrade from format 1 mends is undone and redone with the entry that caused it."""

from types import SimpleNamespace
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection, models

from campaign.models import Change
from campaign.models.journal import recording
from characters.models import Character, Entrant, Funeral
from tests.cast import fresh
from tests.characters.test_names import UPGRADE


@pytest.fixture
def companion(cast, hero):
    companion = cast.hero("Kleio")
    cast.do("follow-hero", companion=companion, hero=hero)
    return companion


def old_fate(cast, hero, fate):
    """As format 1 settled it: companions stay bound, entrants stay entered, and no funeral is marked."""
    with mock.patch("characters.actions.health._unbind"), mock.patch("characters.actions.games.strike_off"):
        entry = cast.do("settle-fate", hero=hero, fate=fate)
    models.QuerySet(Funeral).update(called_off=False)
    for change in Change.objects.filter(model="characters.funeral"):
        for values in filter(None, (change.before, change.after)):
            values.pop("called_off", None)
        change.save()
    return entry


def upgrade():
    for step in (UPGRADE.call_off_funerals, UPGRADE.free_companions):
        with recording():
            step(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("fate", ["dead", "retired"])
def test_undoing_a_patron_s_fate_gives_back_the_companion(cast, hero, companion, fate):
    entry = old_fate(cast, hero, fate)
    cast.do("change-hp", hero=companion, way="lose", amount=1)
    upgrade()
    assert fresh(companion).patron is None
    cast.do("undo", entry=entry)
    assert (fresh(hero).state, fresh(companion).patron) == (Character.State.ALIVE, hero)
    cast.do("redo", entry=entry)
    assert fresh(companion).patron is None


def test_a_death_that_was_undone_frees_the_companion_when_it_is_redone(cast, hero, companion):
    entry = old_fate(cast, hero, "dead")
    cast.do("undo", entry=entry)
    upgrade()
    assert fresh(companion).patron == hero
    cast.do("redo", entry=entry)
    assert fresh(companion).patron is None


def test_a_companion_who_outlived_the_patron_does_not_return_bound(cast, hero, companion):
    old_fate(cast, hero, "dead")
    entry = old_fate(cast, companion, "dead")
    upgrade()
    cast.do("undo", entry=entry)
    assert (fresh(companion).state, fresh(companion).patron) == (Character.State.ALIVE, None)


def test_a_companion_who_came_back_to_no_patron_is_freed_by_that_entry(cast, hero, companion):
    old_fate(cast, companion, "retired")
    old_fate(cast, hero, "dead")
    entry = old_fate(cast, companion, "alive")
    upgrade()
    assert fresh(companion).patron is None
    cast.do("undo", entry=entry)
    assert fresh(companion).patron == hero


def test_undoing_a_return_puts_the_funeral_on_again(cast, hero):
    old_fate(cast, hero, "dead")
    entry = old_fate(cast, hero, "alive")
    upgrade()
    cast.do("undo", entry=entry)
    assert (cast.last(Funeral).called_off, cast.last(Funeral).hero) == (False, hero)
    cast.do("redo", entry=entry)
    assert (cast.last(Funeral).called_off, cast.last(Funeral).hero) == (True, None)


def test_cattle_offered_for_one_who_returned_can_be_taken_back(cast, hero):
    kleio = cast.hero("Kleio")
    cast.do("move-wealth", holder=hero.holder, way="gain", cattle=1)
    old_fate(cast, kleio, "dead")
    cast.do("enter-games", funeral=cast.last(Funeral), hero=hero)
    old_fate(cast, kleio, "alive")
    upgrade()
    page = cast.page(cast.player, "funerals")
    assert ("withdraw-from-games" in page, "enter-games" in page) == (True, False)
    assert "hold-games" not in cast.page(cast.referee, "funerals")
    cast.do("withdraw-from-games", cast.player, entrant=cast.last(Entrant))
    assert fresh(hero).holder.cattle == 1
