import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, unfold

PAGES = [
    "",
    "sheet/",
    "heroes/",
    "boasts/",
    "fight/",
    "ransoms/",
    "holdings/",
    "voyage/",
    "voyage/history/",
    "chronicle/",
]
PAGES += ["members/", "house-rules/", "ships/", "sea-fight/", "hex/?place=6072", "voyage/plan/?place=Knossos", "rules/"]
PAGES += [f"saga/{name}/" for name in ("recaps", "boasts", "ransoms", "heroes", "charts", "sharing", "missed")]
PAGES += ["trade/", "followers/", "funerals/", "calendar/", "notebook/", "mysteries/", "rumours/", "search/?q=knossos"]


@pytest.mark.parametrize(("name", "scheme"), [("player", "light"), ("referee", "dark")])
def test_every_page_fits_a_phone_and_passes_axe(seated, name, scheme):
    page = seated(name, color_scheme=scheme)
    home = page.url
    for path in PAGES + ["table/", "material/", "material/maps/", "keeping/", "prepared/"] * (name == "referee"):
        page.goto(home + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        found = Axe().run(page, context={"exclude": ["[id^=chart-]"]})  # hidden from readers, and slow to walk
        assert not found.violations_count, (path, found.generate_report())


def test_the_sheet_loads_cold_in_under_100_kb_from_no_other_host(demo, seated, screen):
    warm = seated("player")
    go(warm, "Sheet")
    cold = screen(storage_state=warm.context.storage_state())
    asked = []
    cold.on("request", lambda request: asked.append(request))
    cold.goto(warm.url)
    cold.evaluate("document.fonts.ready")
    assert all(request.url.startswith(demo.url) for request in asked)
    sizes = [request.sizes()["responseBodySize"] for request in asked if "/events/" not in request.url]
    assert 50_000 < sum(sizes) < 100_000


def test_a_hero_is_made_step_by_step(seated):
    page = seated("player")
    go(page, "Heroes")
    page.get_by_label("Name").fill("Iphis")
    tap(page, "Step by step")
    page.locator("#step-father select").select_option(label="King (5)")
    page.get_by_label("+1 for royal").select_option("strength")
    page.locator("#number-strength input[name=value]").fill("14")
    page.keyboard.press("Enter")
    sees(page, "Strength 15")
    tap(page, "Buy Bow")
    sees(page, "1½ silver left")
    tap(page, "Buy Labrys")
    sees(page, "½ silver over", "#results")
    tap(page, "Roll the rest")
    sees(page, "Constitution", "#numbers p")
    tap(page, "Finish", exact=True)
    tap(page, "Forfeit it")
    sees(page, "+2", "#vitals")


def test_a_refused_form_keeps_what_was_typed(seated):
    page = seated("player")
    go(page, "Sheet")
    unfold(page, "Gain, spend or give wealth")
    page.get_by_label("Gold", exact=True).fill("1/3")
    page.get_by_label("For", exact=True).fill("a long story")
    tap(page, "Gain", exact=True)
    sees(page, "not a whole number of eighths")
    expect(page.get_by_label("For", exact=True)).to_have_value("a long story")


def test_a_double_tap_sails_one_day_and_a_key_undoes_it(seated):
    page = seated("referee", 1280)
    end_the_fight(page)
    go(page, "Home")
    page.keyboard.press("t")
    page.get_by_role("button", name="Sail a day").dblclick()
    sees(page, "Day 26", "#top")
    page.keyboard.press("u")
    sees(page, "Day 25", "#top")
    expect(page.locator("#latest .undone")).to_have_count(1)
    page.keyboard.press("r")
    sees(page, "Reaction:", "#latest")
