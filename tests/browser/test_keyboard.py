"""Playing with no pointer at all."""

from playwright.sync_api import expect

from tests.browser.taps import sees


def press(page, words):
    """Tab to the control with these words, and work it."""
    for _ in range(150):
        if words in page.evaluate(
            "document.activeElement.matches('a, button, summary') ? document.activeElement.textContent : ''"
        ):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {words}")


def test_a_fight_and_a_day_s_sail_need_only_a_keyboard(seated):
    page = seated("referee", 1280)
    with page.expect_navigation():
        page.keyboard.press("f")
    page.wait_for_load_state()
    page.keyboard.press("n")
    sees(page, "Round 2", "h1")
    page.keyboard.press("d")
    press(page, "I type real dice")
    sees(page, "Real dice", "#top")
    page.keyboard.press("Escape")
    press(page, "Attack ")
    expect(page.locator("section.prompt .face").first).to_be_focused()
    page.keyboard.type("12")
    sees(page, "missed", "#results")
    expect(page.locator("section.prompt")).to_have_count(0)
    page.keyboard.press("d")
    press(page, "Naus rolls")
    expect(page.locator("#open-roller")).not_to_contain_text("Real")
    page.keyboard.press("Escape")
    press(page, "End the fight")
    sees(page, "Aftermath")
    with page.expect_navigation():
        page.keyboard.press("v")
    page.wait_for_load_state()
    day = page.locator("#top .title span").inner_text()
    page.keyboard.press("s")
    expect(page.locator("#top .title span")).not_to_have_text(day)
