import pytest

from campaign.play.catalogue import ACTIONS
from campaign.rules.rulesets import RULESETS
from tests.cast import checked, for_a_module
from tests.promises.world import TycheWorld, World


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    """Built once for a module. Each test's own transaction nests inside this one."""
    with for_a_module(django_db_blocker):
        yield checked(World())


@pytest.fixture(scope="module")
def _elsewhere(_world):
    return checked(World("Elsewhere"))


@pytest.fixture(scope="module")
def _tyche(_world):
    return checked((TycheWorld(), TycheWorld("Elsewhere")))


def is_for_tyche(request):
    action = ACTIONS.get(getattr(request.node, "callspec", None) and request.node.callspec.params.get("name"))
    return bool(action and not RULESETS["aegean"].offers(action.needs))


@pytest.fixture
def world(request, _world, _tyche, db):
    world = _tyche[0] if is_for_tyche(request) else _world
    world.luck.seed(2)
    return world


@pytest.fixture
def elsewhere(request, _elsewhere, _tyche, db):
    """Another campaign, where the same accounts have the same roles."""
    return _tyche[1] if is_for_tyche(request) else _elsewhere
