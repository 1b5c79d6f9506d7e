from copy import deepcopy

import pytest
from hypothesis import settings

from campaign.keeping import schema
from tests.cast import Cast, checked, for_a_module

settings.register_profile("naus", derandomize=True, deadline=None, database=None)
settings.load_profile("naus")


def pytest_addoption(parser):
    parser.addoption("--examples", metavar="DIR", help="run this folder's rule cases in place of the project's own")
    parser.addoption("--evenings", metavar="N", type=int, default=2, help="random evenings to play of each game")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Only the tests that reach a database, through Django or a real site, need be run on both."""
    for item in items:
        serves = any(hasattr(item.module, name) for name in ("Site", "fresh_site"))
        if serves or {"db", "transactional_db", "django_db_setup"} & set(item.fixturenames):
            item.add_marker(pytest.mark.database)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        schema.record(schema.latest())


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
