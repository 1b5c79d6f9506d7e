"""Fingers on the map and in its editor, and a phone that closes a tab without asking."""

from playwright.sync_api import expect

from tests.browser.taps import sees, tap


def touch(page, selector, *strokes):
    """Each stroke is one finger's, from and to so many pixels east of the element's middle."""
    page.locator(selector).scroll_into_view_if_needed()
    box, tools = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(7):
        points = [{"x": x + a + (b - a) * step / 6, "y": y, "id": finger} for finger, (a, b) in enumerate(strokes)]
        tools.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    page.wait_for_timeout(200)  # lifted in motion it would be a fling, which swallows the next tap
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_map_is_pinched_dragged_and_tapped(seated):
    page = seated("player", has_touch=True, is_mobile=True)
    page.goto(f"{page.url}voyage/")
    unit = "Number(document.getElementById('map-svg').style.getPropertyValue('--unit'))"
    page.wait_for_function(f"() => {unit}")
    before = page.evaluate(unit)
    touch(page, "#map-window", (-20, -100), (20, 100))
    page.wait_for_function(f"() => {unit} < {before * 0.8}")
    assert page.evaluate("visualViewport.scale") == 1

    placed = page.evaluate("document.getElementById('map-world').style.transform")
    touch(page, "#map-window", (50, -50))
    page.wait_for_function("placed => document.getElementById('map-world').style.transform !== placed", arg=placed)
    expect(page.locator("#map-picked")).to_have_attribute("visibility", "hidden")
    page.locator("#map-window").tap(position={"x": 40, "y": 60})
    expect(page.locator("#map-picked")).not_to_have_attribute("visibility", "hidden")


def test_in_the_editor_a_pinch_draws_nothing_and_a_drawing_outlives_its_tab(seated):
    page = seated("referee", 820, has_touch=True, is_mobile=True)
    page.goto(f"{page.url}material/maps/")
    page.get_by_role("link", name="Edit").first.click()
    page.locator("[name=tool][value=terrain]").check(force=True)
    page.locator("[name=terrain][value=d]").check(force=True)
    touch(page, "#sheet", (-20, -100), (20, 100))
    sees(page, "Saved.", "#saved")
    touch(page, "#sheet", (-30, 30))
    sees(page, "Not saved yet.", "#saved")

    again = page.context.new_page()
    page.close(run_before_unload=False)
    again.goto(page.url)
    sees(again, "Your unsaved drawing is back", "#saved")
    with again.expect_navigation():
        tap(again.locator("#editor"), "Save", exact=True)
    sees(again, "Saved.", "#saved")
