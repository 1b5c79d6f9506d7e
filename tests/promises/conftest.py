import pytest

from tests.promises.world import World, rolled_back


@pytest.fixture(scope="module")
def _worlds(django_db_setup, django_db_blocker):
    """Built once for a module. Each test's own transaction nests inside this one."""
    with django_db_blocker.unblock(), rolled_back():
        yield World(), World("Elsewhere")


@pytest.fixture
def world(_worlds, db):
    _worlds[0].luck.seed(2)
    return _worlds[0]


@pytest.fixture
def elsewhere(_worlds, db):
    """Another campaign, where the same accounts have the same roles."""
    return _worlds[1]
