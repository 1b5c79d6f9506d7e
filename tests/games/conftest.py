from copy import deepcopy

import pytest

from tests.cast import Cast, checked, for_a_module
from tests.combat.conftest import Arena


class Ring(Arena):
    """Arete, with every score 10, in whichever game the module names."""

    def __init__(self, cast, weapon, **numbers):
        self.cast, self.hero = cast, cast.plain_hero("Arete", **numbers)
        cast.correct(self.hero, max_hp=24, hp=24)
        cast.give(self.hero, weapon, "hand")


@pytest.fixture(scope="module")
def _game(request, django_db_setup, django_db_blocker):
    with for_a_module(django_db_blocker):
        yield checked(Cast(rules=request.module.GAME, map="aegean"))


@pytest.fixture
def cast(_game, db):
    return deepcopy(_game)


@pytest.fixture
def ring(cast):
    return lambda weapon, **numbers: Ring(cast, weapon, **numbers)
