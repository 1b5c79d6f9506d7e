"""The referee's table, at every width between a phone's and a laptop's."""

import pytest

from tests.browser.taps import go, sees, tap
from tests.cast import PASSWORD

WIDTHS = (360, 640, 740, 820, 900, 992, 1024, 1100, 1180, 1240, 1280, 1600)
MEASURE = """row => ({
  name: row.querySelector('.who a').getBoundingClientRect().width,
  spill: Math.max(...[...row.querySelectorAll('button')].map(each => each.getBoundingClientRect().right))
    - row.getBoundingClientRect().right,
})"""


@pytest.mark.parametrize("game", ["aegean", "coast", "tyche"])
def test_a_hero_s_name_has_room_and_the_saves_stay_in_the_card(demo, screen, game):
    referee = screen(1280)
    referee.goto(demo.url)
    referee.fill("[name=username]", "referee")
    referee.fill("[name=password]", PASSWORD)
    tap(referee, "Sign in")
    referee.locator("select[name=rules]").select_option(game)
    referee.locator("form:has(select[name=rules]) button").first.click()
    go(referee, "Heroes")
    tap(referee, "Roll everything")
    sees(referee, "HP")
    referee.locator("#holdings").wait_for()
    go(referee, "Table")
    for width in WIDTHS:
        referee.set_viewport_size({"width": width, "height": 740})
        row = referee.locator(".party > li").first.evaluate(MEASURE)
        assert row["name"] >= 140, width
        assert row["spill"] <= 1, width
