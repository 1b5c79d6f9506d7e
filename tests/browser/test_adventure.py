"""An island, its king and his tomb are written as plain prose, and played with nothing retyped."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.taps import end_the_fight, go, sees, tap, unfold
from tests.pictures import drawn

ISLE = """King Lykon rules forty goatherds, and wants his father's tomb cleared.

Rumours (d2)
1. The old king was buried with his gold (T)
2. Nothing lives in the tomb (F)"""
TOMB = """Cut into the cliff, and cold.

1. The door. A slab lies askew. Steps go down to 2.

2. The gallery. The third flagstone tips: save vs Dodging or take 1d4. Arches lead to 3 and 4.

3. The den. A wolf guards 12 gold and a spear.

4. The well. Black water. A crawl leads to 5.

5. The old king's bed. He wears a mask worth 3 gold."""


def press(where, name, **options):
    """After a pause, or it would be taken for a double tap."""
    getattr(where, "page", where).wait_for_timeout(400)
    tap(where, name, **options)


def key_a_site(referee, name, kind, about, secret):
    form = referee.locator("#key-site")
    unfold(form, "Key a site here")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Kind").select_option(kind)
    form.get_by_label("What anyone sees").fill(about)
    form.get_by_label("For you alone").fill(secret)
    press(form, "Add it")
    expect(referee.locator("section.site h2", has_text=name)).to_be_visible()


def tap_hex(page, col, row):
    where = """([x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(document.getElementById("map-world").getScreenCTM());
        return [at.x, at.y];
    }"""
    page.mouse.click(*page.evaluate(where, [col * 52, (row - col % 2 / 2) * 60]))


def open_card(referee, words):
    referee.locator("#room a.tap", has_text=words).click()
    card = referee.locator("#tap-card")
    expect(card).to_contain_text(words, ignore_case=True)
    return card


def passes_axe(page):
    found = Axe().run(page, context={"exclude": ["[id^=chart-]"]})
    assert not found.violations_count, found.generate_report()


def write_the_island(referee):
    go(referee, "Notebook")
    referee.get_by_role("link", name="Prepared").click()
    referee.get_by_label("A hex or a site").fill("62.58")
    tap(referee, "Open it")
    key_a_site(referee, "Ram Isle", "settlement", "Bare rock, loud with goats.", ISLE)
    key_a_site(referee, "The Wolf's Tomb", "tomb", "A black door in the cliff.", TOMB)

    tomb = referee.locator("section.site", has_text="A black door")
    unfold(tomb, "Add a picture")
    plan = {"name": "plan.png", "mimeType": "image/png", "buffer": drawn(size=(600, 300), colour="tan")}
    tomb.get_by_label("Picture", exact=True).set_input_files(plan)
    tap(tomb, "Keep the picture")
    unfold(tomb, "Pin rooms")
    for number in (1, 2):
        tomb.locator("img").click(position={"x": 120 * number, "y": 90})
        expect(tomb.locator(".pins circle")).to_have_count(number)
        expect(tomb.get_by_label("Choose a room")).to_have_value(str(number + 1))
    passes_axe(referee)
    # The island is written.

    people = referee.locator("#people")
    unfold(people, "Add someone here")
    people.get_by_label("Name").fill("King Lykon")
    with referee.expect_navigation():
        tap(people, "Add the page")
    sees(referee, "Ram Isle", "#mentions")
    secret = referee.locator(".written textarea")
    secret.press_sequentially("He dares not enter The Wo")
    expect(referee.locator(".completions")).to_contain_text("The Wolf's Tomb")
    referee.keyboard.press("Tab")
    expect(secret).to_have_value("He dares not enter The Wolf's Tomb")
    tap(referee, "Save the secret")
    unfold(referee, "Numbers, language")
    referee.get_by_label("Fights as").select_option(label="Pirate captain (3 HD)")
    referee.get_by_label("Language").select_option("Ithacan")
    referee.get_by_label("Wants").fill("The wolf dead")
    tap(referee, "Save the numbers")
    expect(referee.get_by_role("button", name="Fight King Lykon")).to_be_visible()
    # The king has a page.


def sail_there(referee, player):
    go(referee, "Voyage")
    unfold(referee, "Move the ship")
    referee.get_by_label("Move her to").fill("6256")
    tap(referee, "Move", exact=True)
    unfold(referee, "Set the weather")
    referee.get_by_label("Toward").select_option("S")
    referee.locator("select[name=strength]").select_option(index=2)
    tap(referee, "From today")
    sees(referee, "The wind changed", "#latest")
    go(referee, "Voyage")
    go(player, "Voyage")
    tap(referee, "Hex numbers")
    expect(referee.locator("#map-numbers text", has_text="6258")).to_be_visible()
    tap_hex(referee, 62, 58)
    sees(referee, "forty goatherds", "#key-6258")
    # A hex is tapped.
    tap(referee, "Sail here")
    sees(referee, "Bound for Ram Isle")
    tap(referee, "Sail a day")
    sees(player, "loud with goats", "#key-6258")
    expect(referee.locator("[data-close-key]")).to_have_count(0)
    expect(referee.get_by_text("forty goatherds").first).to_be_visible()
    # They have arrived.


def test_an_island_is_written_in_prose_and_played_from_it(seated):
    referee, player = seated("referee", 1280), seated("player")
    end_the_fight(referee)
    write_the_island(referee)
    sail_there(referee, player)

    tap(referee, "Parley with King Lykon")
    sees(referee, "King Lykon wants: The wolf dead.", "#results")
    sees(player, "King Lykon", "#key-6258")
    tap(referee, "Roll openly")
    sees(player, "A rumour", "#latest")

    unfold(referee, "Go ashore")
    tap(referee, "Go ashore")
    tap(referee, "Go down into The Wolf's Tomb")
    sees(referee, "A slab lies askew", "#room")
    tap(player, "Light a torch")
    sees(referee, "Turns left")
    tap(referee, "Show the players")
    expect(player.locator(".showing img")).to_be_visible()
    # A picture is shown.
    tap(player, "Put it away")
    tap(referee.locator("#room"), "2. The gallery")
    sees(player, "The gallery", "#rooms-seen")
    expect(player.locator(".showing")).to_be_hidden()

    card = open_card(referee, "save vs Dodging")
    tap(card, "Melantho")
    tap(player.locator("section.prompt"), "Roll")
    sees(player, "Dodging save", "#results")
    card = open_card(referee, "1d4")
    card.get_by_label("Melantho").check()
    tap(card, "They lose 1d4")
    sees(referee, "Melantho lost", "#results")

    tap(referee.locator("#room"), "3. The den")
    sees(referee, "A wolf guards", "#room")
    passes_axe(referee)
    # They are in the den.
    with referee.expect_navigation():
        tap(open_card(referee, "A wolf"), "Muster first")
    tap(referee, "Begin the fight")
    sees(player, "the fight with a wolf", "#open-fight")
    with referee.expect_navigation():
        referee.get_by_role("link", name="Wolf", exact=True).click()
    unfold(referee.locator("#turn"), "or correct")
    tap(referee, "Slay")
    sees(referee, "dead", "#columns")
    tap(referee, "End the fight")
    expect(referee.locator("#round")).to_have_count(0)

    go(referee, "Voyage")
    tap(open_card(referee, "12 gold and a spear"), "Melantho")
    sees(referee, "Melantho gained 12 gold and a spear.", "#results")
    expect(referee.locator("#room .became")).to_have_text(["dead", re.compile("taken on day")])
    # The den is emptied.
    assert not re.search("goatherds|flagstone|The well|old king's bed|[(][TF][)]|dares not", player.content())
