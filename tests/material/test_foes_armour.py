"""The armour in a key's stat lines."""

import pytest

from combat.models import Foe
from tests.material.keying import bring_key

CRAB = "## 01.06 Phaistos\nA crab lives here.\n\n**Cave Crab**\n2 HD, {}, pincers (d6)"


def crab_s_hide(cast):
    crab = cast.last(Foe, name="Cave Crab")
    return crab.hide, crab.traits


@pytest.mark.parametrize(
    ("armour", "hide"), [("armour as leather", (1, "")), ("AC as Bronze", (3, "plated")), ("armour as glass", (0, ""))]
)
def test_a_foe_s_armour_becomes_its_hide_if_the_game_has_such_armour(cast, armour, hide):
    bring_key(cast, CRAB.format(armour))
    assert crab_s_hide(cast) == hide


def test_a_newer_file_takes_a_foe_s_armour_off(cast):
    bring_key(cast, CRAB.format("armour as bronze"))
    bring_key(cast, CRAB.format("unarmoured"))
    assert crab_s_hide(cast) == (0, "")


def test_a_stat_line_that_is_corrected_in_the_preview_gives_the_hide(cast):
    bring_key(cast, CRAB.format("armour as lether"), {"Cave Crab": {"note": "2 HD, armour as leather"}})
    assert crab_s_hide(cast) == (1, "")


def test_a_name_in_bold_needs_no_colon_before_its_stat_line(cast):
    bring_key(cast, "## 01.06 Phaistos\nA crab lives here.\n\n**Cave Crab** 2 HD, armour as bronze, pincers (d6)")
    assert crab_s_hide(cast) == (3, "plated")
