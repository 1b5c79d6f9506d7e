from copy import deepcopy

import pytest
from hypothesis import settings

from tests.cast import Cast, checked, for_a_module

settings.register_profile("naus", derandomize=True, deadline=None, database=None)
settings.load_profile("naus")


def pytest_addoption(parser):
    parser.addoption("--examples", metavar="DIR", help="run this folder's rule cases in place of the project's own")


@pytest.fixture(scope="module")
def _cast(django_db_setup, django_db_blocker):
    """Founded once for a module. Each test's own transaction nests inside this one."""
    with for_a_module(django_db_blocker):
        yield checked(Cast())


@pytest.fixture
def cast(_cast, db):
    return deepcopy(_cast)


@pytest.fixture
def hero(cast):
    """The player's: 1 HD, 5 HP, every stat 10, and nothing to her name."""
    return cast.hero("Arete")
