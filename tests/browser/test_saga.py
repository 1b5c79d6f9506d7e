import re

from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, unfold


def test_a_voyage_is_scrubbed_and_a_pin_leads_to_its_entry(seated):
    page = seated("player")
    go(page, "Saga")
    ship, fight = page.locator("#map g:has(> .map-ship)"), page.locator("#map a:has(.is-fight)").first
    at_the_end = ship.get_attribute("transform")
    page.locator("#scrub").fill("0")
    expect(fight).to_be_hidden()
    expect(ship).not_to_have_attribute("transform", at_the_end)
    fog = page.locator("#map .unknown.ahead").count()
    tap(page, "Play the voyage")
    sees(page, "Day 2", "#shown")
    page.locator("#scrub").fill(fight.get_attribute("data-from"))
    assert page.locator("#map .unknown.ahead").count() < fog
    fight.locator("circle").click()
    expect(page.locator(".line:target")).to_contain_text("A sea fight began")
    expect(page.locator(".line:target")).to_be_in_viewport()


def test_a_recap_reaches_a_friend_by_the_link(seated, screen):
    referee, friend = seated("referee", 1280), screen()
    tap(referee, "End it")
    referee.get_by_role("link", name="Read it, and publish").first.click()
    unfold(referee, "Edit it")
    referee.locator("textarea[name=text]").fill("The **wolves** had the worst of it.")
    tap(referee, "Save and publish")
    sees(referee, "is out", "#results")
    referee.get_by_role("link", name="Share and print").click()
    tap(referee, "Make a link")
    friend.goto(referee.locator("#share-link").input_value())
    friend.get_by_role("link", name="Recaps").click()
    sees(friend, "The wolves had the worst of it.")


def test_a_sheet_is_one_leaf_of_a4_or_letter(seated):
    page = seated("player", 1280)
    go(page, "Sheet")
    page.get_by_role("link", name="Print").click()
    sees(page, "Arms and goods")
    assert [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) for size in ("A4", "Letter")] == [1, 1]
