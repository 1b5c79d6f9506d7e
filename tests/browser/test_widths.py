"""Every page that a link leads to can be read on a phone, a tablet either way up, and a laptop."""

from urllib.parse import urlsplit

from django.urls import resolve

WIDTHS = (360, 820, 1024, 1280)
NOT_PAGES = {"export", "picture", "tapped"}
SLOW = {"odds", "deadly"}  # each plays a fight thousands of times

# The page's `overflow-wrap: anywhere` lets a box shrink to one letter, so nothing overflows when text is squeezed.
# What gives it away is an ordinary word that is split between lines.
FAULTS = r"""() => {
  const faults = [], root = document.documentElement, range = new Range();
  if (root.scrollWidth > root.clientWidth) faults.push("scrolls sideways");
  const lines = () => new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size;

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || text.parentElement.closest("svg, .unseen")) continue;
    range.selectNodeContents(text);
    if (range.getBoundingClientRect().width > 200 || lines() < 2 || !text.parentElement.checkVisibility()) continue;
    for (const word of text.data.matchAll(/(?<!\p{L})\p{L}{2,14}(?!\p{L})/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (lines() > 1) faults.push(`splits “${word[0]}”`);
    }
  }

  // A menu may cut a long choice short, but not its first twenty letters, by which it is known.
  const pen = document.createElement("canvas").getContext("2d"), PADDING_AND_ARROW = 35;
  for (const menu of document.querySelectorAll("select")) {
    if (!menu.checkVisibility() || !menu.selectedOptions.length) continue;
    const style = getComputedStyle(menu), chosen = menu.selectedOptions[0].text.slice(0, 20);
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    if (pen.measureText(chosen).width > menu.clientWidth - PADDING_AND_ARROW + 2) faults.push(`cuts “${chosen}”`);
  }
  return faults;
}"""


def faults_of(page):
    """With every fold open, since most forms are in one, and with the maps left blank, since they are slow to paint."""
    page.evaluate("document.querySelectorAll('.map svg > *').forEach((part) => { part.style.display = 'none'; })")
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => { fold.open = true; })")
    page.evaluate("document.fonts.ready")
    faults = []
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        faults += [f"at {width} px it {fault}" for fault in page.evaluate(FAULTS)]
    return faults


def walk(page):
    """Opens one page of each route that can be reached by links, and yields the route's name."""
    home = page.url
    waiting, met = [("home", home)], {"home", *NOT_PAGES, *SLOW}
    for name, url in waiting:
        page.goto(url)
        for link in page.evaluate("[...document.links].map((link) => link.href)"):
            path = urlsplit(link).path
            if link.startswith(home) and path.endswith("/") and (route := resolve(path).url_name) not in met:
                met.add(route)
                waiting.append((route, link))
        yield name


def test_no_page_of_the_referee_s_squeezes_cuts_or_spills_its_words(seated):
    page = seated("referee")
    faults = {name: faults_of(page) for name in walk(page)}
    assert {"table", "hero", "fight", "trade", "chronicle"} <= set(faults)
    assert {name: found for name, found in faults.items() if found} == {}


def test_nor_do_the_pages_that_a_player_plays_from(seated):
    page = seated("player")
    home = page.url
    for path in ("", "sheet/", "fight/", "voyage/"):
        page.goto(home + path)
        assert faults_of(page) == [], path


def test_a_name_that_is_squeezed_to_a_letter_a_line_is_noticed(seated):
    page = seated("referee")
    page.goto(page.url + "table/")
    name = page.locator(".party .who a").first
    name.evaluate("(name) => { name.style.cssText = 'max-width: 1ch; white-space: normal'; }")
    assert f"at 820 px it splits “{name.text_content().split()[0]}”" in faults_of(page)


def test_many_wounds_do_not_squeeze_a_fighter_s_name(seated):
    page = seated("player")
    page.goto(page.url + "fight/")
    wounds = '<span class="tag bad">left arm severed</span>' * 2 + '<span class="tag bad">kneeling</span>'
    page.locator("#turn h2 .grow").evaluate("(name, tags) => name.insertAdjacentHTML('afterend', tags)", wounds)
    assert faults_of(page) == []


def test_a_map_that_nobody_has_moved_is_fitted_again_when_a_tablet_is_turned(seated):
    def scale():
        page.wait_for_timeout(500)
        return page.locator("#map-world").evaluate("(world) => new DOMMatrix(world.style.transform).a")

    page = seated("player", 1400)
    page.goto(page.url + "voyage/history/")
    wide = scale()
    page.set_viewport_size({"width": 360, "height": 740})
    assert scale() < wide
    page.locator("[data-map=in]").click()
    chosen = scale()
    page.set_viewport_size({"width": 400, "height": 740})
    assert scale() == chosen
