import re

from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, unfold


def test_a_table_is_pasted_and_then_met_at_sea(seated):
    page = seated("referee", 1280)
    go(page, "Your material")
    page.get_by_label("Paste it").fill("Open water (d6)\n1-3. Pirates of Taphos,\nin a naus\n6-4. Fog")
    tap(page, "Preview")
    sees(page, "Line 4: a row cannot run from 6 down to 4")
    page.get_by_label("Paste it").fill(
        "Taphians (d6)\n1-3. Pirates of Taphos,\nin a naus\n4-6. Traders of Taphos"
        "\n\nAlways\nd6\n1-5 Encounter\n6 Encounter"
    )
    tap(page, "Preview")
    sees(page, "Pirates of Taphos, in a naus")
    for number, name in enumerate(["Encounters: coast", "Encounters: daily check"]):
        page.locator(f"[name=into-{number}]").select_option(label=name)
    tap(page, "Bring it in")
    expect(page.get_by_label("1–5: Encounter")).to_have_value("encounter")
    tap(page, "Bring it in")
    sees(page, "Brought in 2 tables")
    end_the_fight(page)
    go(page, "Voyage")
    unfold(page, "Move the ship")
    page.get_by_label("Move her to").fill("Troy")
    tap(page, "Move", exact=True)
    sees(page, "The referee moved the ship")
    page.get_by_label("Destination").fill("Tenedos")
    tap(page, "Set course")
    sees(page, "The course was set")
    tap(page, "Sail a day")
    sees(page, "of Taphos")


def test_a_map_is_drawn_grown_and_sailed_to(seated):
    page = seated("referee", 1280)
    go(page, "Your material")
    page.get_by_role("link", name="Maps").click()
    page.get_by_label("Name").fill("The west")
    tap(page, "Start drawing")
    sheet = page.locator("#sheet")

    def stroke(tool, *points):
        page.get_by_label(tool, exact=True).check()
        sheet.hover(position={"x": points[0], "y": 250})
        page.mouse.down()
        sheet.hover(position={"x": points[-1], "y": 250})
        page.mouse.up()

    stroke("Hills", 200, 400)
    stroke("Road", 220, 380)
    stroke("Region", 450, 500)
    stroke("Site", 200)
    page.get_by_label("Site's name").fill("Scheria")
    tap(page, "West")
    sees(page, "Not saved yet")
    with page.expect_navigation():
        tap(page, "Save")
    given = page.evaluate("JSON.parse(document.getElementById('given').textContent)")
    drawing = given["drawing"]
    assert (drawing["left"], drawing["sites"][0]["name"], len(drawing["roads"]), len(given["regions"])) == (
        -4,
        "Scheria",
        1,
        1,
    )
    assert "".join(drawing["rows"]).count("n") > 5
    page.get_by_role("link", name="Maps").click()
    west = page.locator("section", has_text="The west")
    west.get_by_label("Arriving at").fill("Scheria")
    tap(west, "Take the company there")
    expect(page.locator("#map-window")).to_have_accessible_name(re.compile("Map of The west.*Scheria"))
