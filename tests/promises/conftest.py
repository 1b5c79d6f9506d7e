import pytest

from tests.cast import rolled_back
from tests.promises.world import World


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    """Built once for a module. Each test's own transaction nests inside this one."""
    with django_db_blocker.unblock(), rolled_back():
        yield World()


@pytest.fixture(scope="module")
def _elsewhere(_world):
    return World("Elsewhere")


@pytest.fixture
def world(_world, db):
    _world.luck.seed(2)
    return _world


@pytest.fixture
def elsewhere(_elsewhere, db):
    """Another campaign, where the same accounts have the same roles."""
    return _elsewhere
