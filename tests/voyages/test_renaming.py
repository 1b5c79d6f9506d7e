"""No rule hangs on what a foe or a vessel is called, in any game."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from campaign.models.named import called, first_called
from campaign.rules.refusal import RefusalError
from characters.models import Hireling
from combat.models import Band, Foe
from material.lists import LISTS
from material.rules.files import Source
from tests.cast import Cast, fresh
from voyages.models import Encounter, Ship, Vessel

NEW_NAMES = {"Rower": "Oarsman", "Marine": "Deck guard", "Pirate": "Reaver"}


@pytest.fixture(params=["aegean", "coast", "tyche"])
def game(db, request):
    return Cast(rules=request.param, map="aegean")


def rename(row, name):
    row.name = name
    row.save()


def bring_in(cast, text):
    foes = LISTS["foes"]
    foes.save(foes.alterations(cast.campaign, Source("foes", text)))


def meet_pirates(cast):
    cast.do("stage-encounter", words="Pirates, in a boat")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    return cast.last(Ship)


def test_renamed_foes_and_vessels_serve_as_before(game):
    met_before, own = meet_pirates(game), game.expedition.ship
    game.do("stage-encounter", words="Pirates, in a boat")
    waiting = game.last(Encounter)
    hireling = game.rows(Hireling).exclude(fights_as__in=["", *NEW_NAMES]).first()
    game.do("hire", hireling=hireling, count=2, name="The Few")
    for old, new in {**NEW_NAMES, hireling.fights_as: "Sellsword"}.items():
        rename(game.last(Foe, name=old), new)
    rename(game.last(Vessel, name="Boat"), "Skiff")

    game.do("fight-encounter", encounter=waiting)
    assert [game.last(Ship).name, meet_pirates(game).name] == ["Reaver skiff 2", "Reaver skiff 3"]
    game.do("add-band", foe=game.last(Foe, name="Wolf"), side="theirs")
    page = game.page(game.referee, "fight")
    assert ("Add the crew" in page, "Bring in The Few" in page) == (True, True)
    assert f'value="{game.last(Foe, name="Reaver").uid}" selected' in page
    game.do("correct-ship", ship=own, number="marines", value=2)
    game.do("board", ship=own, enemy=met_before, way="they")
    bands = game.rows(Band, fight__state="fighting")
    assert [band.name.removesuffix("s") for band in bands] == ["Reaver", "Oarsmen", "Deck guard"]


def test_a_foe_keeps_gear_that_the_price_list_has_renamed(cast):
    rename(cast.price("Javelin"), "Akontion")
    assert [good.name for good in cast.last(Foe, name="Rower").profile().gear] == ["Akontion", "Dagger"]


def test_bringing_a_bestiary_in_again_leaves_the_crew_as_they_were(cast):
    rower = cast.last(Foe, name="Rower")
    rename(rower, "Oarsman")
    bring_in(cast, "name,hd\nOarsman,2\nRower,5\nKraken,9\n")
    cast.rows(Foe, name="Kraken").update(name="Squid")
    foes = cast.rows(Foe)
    assert (first_called(foes, "Rower"), fresh(rower).hd) == (rower, 2)
    assert (called(foes, "rower").hd, called(foes, "Kraken").name) == (5, "Squid")


def test_an_upgrade_knows_a_foe_that_was_renamed_already(cast):
    cast.rows(Foe).update(names=[])
    cast.rows(Foe, name="Rower").update(name="Oarsman")
    import_module("combat.migrations.0003_names_and_plans").remember_names(apps, connection.schema_editor())
    assert [cast.last(Foe, name=name).names for name in ("Oarsman", "Wolf")] == [["Rower", "Oarsman"], ["Wolf"]]


def test_deleting_the_rower_says_what_is_lost_and_how_to_mend_it(cast, hero):
    enemy, own = meet_pirates(cast), cast.expedition.ship
    address = reverse("admin:combat_foe_delete", args=[cast.last(Foe, name="Rower").pk])
    assert "Add a foe called “Rower”" in cast.client(cast.referee).post(address, {"post": "yes"}, follow=True).text
    with pytest.raises(RefusalError, match="until the bestiary has a foe called “Rower”"):
        cast.start("board", dice=[], ship=own, enemy=enemy, way="we", heroes=[hero])
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    assert "until the bestiary has a foe called “Rower”" in cast.page(cast.referee, "fight")
    bring_in(cast, "name,hd\nRower,1\n")
    assert "Add the crew" in cast.page(cast.referee, "fight")


def test_a_deleted_enemy_crew_is_named(cast):
    enemy = meet_pirates(cast)
    cast.rows(Foe, name="Pirate").delete()
    with pytest.raises(RefusalError, match="no “Pirate”. Say who crews Pirate boat"):
        cast.start("board", dice=[], ship=cast.expedition.ship, enemy=enemy, way="we")


@pytest.mark.parametrize(
    ("model", "name", "words"), [(Foe, "Harpy", "2 harpies"), (Vessel, "Boat", "Pirates, by boat")]
)
def test_an_encounter_names_what_was_deleted_since(cast, model, name, words):
    cast.do("stage-encounter", words=words)
    cast.rows(model, name=name).delete()
    with pytest.raises(RefusalError, match=f"“{name}” any more"):
        cast.do("fight-encounter", encounter=cast.last(Encounter))
