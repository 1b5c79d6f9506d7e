import pytest
from hypothesis import settings

from tests.cast import Cast

settings.register_profile("naus", derandomize=True, deadline=None, database=None)
settings.load_profile("naus")


def pytest_addoption(parser):
    parser.addoption("--examples", metavar="DIR", help="run this folder's rule cases in place of the project's own")


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def hero(cast):
    """The player's: 1 HD, 5 HP, every stat 10, and nothing to her name."""
    return cast.hero("Arete")
