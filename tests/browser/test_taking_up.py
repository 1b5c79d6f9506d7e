"""A group that is already playing, from a book: their campaign, their heroes and their key, in one sitting."""

from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, unfold

FILLER = "The herders keep to the high ground in summer, and come down only to trade their cheese for salt and news. "
FOLDS = "".join(
    f"<h2>0{n}.05 Fold of the {name}</h2><p>{FILLER * 9}" for n, name in enumerate(["Ram", "Ewe", "Kid"], 2)
)
BOOK = f"""
<style>
  main {{ font: 10pt serif; columns: 2; column-gap: 2em; text-align: justify }}
  h1 {{ font-size: 20pt; column-span: all }} h2 {{ font-size: 13pt }} .row {{ margin: 0 }}
</style>
<main><h1>The Bull's Island</h1><p>{FILLER * 3}</p>
<h2>05.03 Knossos</h2><p>The king sleeps badly, and will pay to be rid of the wreckers of 06.03. {FILLER * 2}</p>
<h2>06.03 Wreckers' Cave</h2><p>{FILLER * 2}</p>
<p><b>1. The landing.</b> A boat lies keel up. A ladder climbs to 2.</p>
<p><b>2. The store.</b> 2 rock crabs sleep on 6 silver and a spear.</p>
<p><b>Rock Crab</b><br>2 HD, armour as leather, pincers (d6)</p>
{FOLDS}
<h2>01.06 Phaistos</h2><p>A rival court. {FILLER * 6}</p>
<h2>Washed ashore (d4)</h2><p class=row>1-2. Oars</p><p class=row>3. A jar of oil</p><p class=row>4. A stranger</p>
"""
MARGIN = '<div style="font-size: 8px; margin: auto">{}</div>'
VETERANS = [
    ("Arete", 16, 11, 9, 3, "9/14", "+4", "Spear, aspis, bronze helmet, 2 torches, 12 silver"),
    ("Dion", 9, 15, 12, 2, "8", "+1", "Sword, 3 torches"),
    ("Maira", 12, 12, 14, 4, "11/17", "+2", "Labrys, bronze breastplate, 1 gold"),
    ("Kleon", 10, 8, 13, 1, "5", "+3", "Spear, 2 bronze greaves"),
]
BOXES = ("Name", "Strength", "Agility", "Constitution", "HD", "HP", "To hit", "Gear and wealth")


def printed(page):
    page.set_content(BOOK)
    head, foot = MARGIN.format("Book 1: the island"), MARGIN.format('<span class="pageNumber"></span>')
    margins = dict.fromkeys(("top", "bottom", "left", "right"), "2cm")
    return page.pdf(format="A5", margin=margins, display_header_footer=True, header_template=head, footer_template=foot)


def enter_the_veterans(page):
    """Gives how many boxes were filled and buttons pressed."""
    inputs, form = 0, page.locator("#veteran")
    more = {"Arete": {"A boast that is pending": "I will kill the bull", "What it has paid": "+1 HD"}}
    more["Maira"] = {"Wounds": "Left leg ruined", "Languages": "Egyptian"}
    for sheet in VETERANS:
        expect(form.get_by_label("Name", exact=True)).to_have_value("")
        for label, typed in (dict(zip(BOXES, sheet, strict=True)) | more.get(sheet[0], {})).items():
            form.get_by_label(label, exact=True).fill(str(typed))
            inputs += 1
        tap(form, "Bring the hero in")
        inputs += 1
        sees(page, sheet[0], "#so-far")
    return inputs


def test_a_running_campaign_takes_its_book_onto_crete_and_plays_from_it(seated, screen):
    page = seated("referee", 1280)
    go(page, "Campaigns")
    page.get_by_label("We are already playing").check()
    tap(page, "Start the campaign")
    standing = {"Day": "130", "Sessions played": "7", "The ship's name": "The Gull", "Hull HP": "9/15", "Rowers": "12"}
    standing |= {"Days of food": "6", "She lies at": "Amnisos", "The waters known": "Thera to Knossos"}
    for label, typed in standing.items():
        page.locator("#standing").get_by_label(label, exact=True).fill(typed)
    tap(page, "Take it up from here")
    sees(page, "Day 130, summer")
    assert enter_the_veterans(page) < 60

    page.get_by_role("link", name="Bring in your book").click()
    file = {"name": "Book 1.pdf", "mimeType": "application/pdf", "buffer": printed(screen())}
    page.get_by_label("Or choose a file").set_input_files(file)
    tap(page, "Preview")
    sees(page, "4 sites, 1 notebook page, 1 roll table and 1 foe", "#outcome")
    expect(page.get_by_label("is on the map at")).to_have_value("Knossos")
    page.get_by_label("Leave out Fold of the Kid").check()
    tap(page, "Bring it in")
    sees(page, "New: 3 sites")

    page.goto(page.url.replace("material/", "hex/?place=Phaistos"))
    expect(page.locator(".secret .prose p").first).to_have_text(f"A rival court. {FILLER * 6}")
    page.goto(page.url.replace("Phaistos", "Knossos"))
    page.get_by_role("link", name="06.03").click()
    sees(page, "Wreckers' Cave 6172")
    go(page, "Voyage")
    unfold(page, "Go ashore")
    tap(page, "Go ashore", exact=True)
    sees(page, "The party")
    unfold(page, "Move the party, or carry the ship")
    page.get_by_label("Move it to").fill("06.03")
    tap(page, "Move", exact=True)
    tap(page.locator("#here-6172"), "They find it")
    tap(page, "Go down")
    sees(page, "A boat lies keel up")
    tap(page, "Light a torch")
    sees(page, "Turns left")
    tap(page.locator("#room"), "2. The store")
    page.locator("#room").get_by_role("link", name="2 rock crabs").click()
    with page.expect_navigation():
        tap(page.locator("#tap-card"), "Fight")
    sees(page, "Rock Crab")
