"""A tap is one request, and its reply is small."""

from playwright.sync_api import expect

from tests.browser.taps import go, tap


def test_a_tap_on_hp_is_one_request_that_carries_only_parts(seated):
    page = seated("player")
    go(page, "Sheet")
    page.wait_for_timeout(500)
    asked = []
    page.on("request", lambda request: asked.append(request) if "/c/" in request.url else None)
    page.get_by_label("How many HP").press_sequentially("10")
    tap(page, "Lose HP")
    expect(page.get_by_label("How many HP")).to_have_value("")
    page.wait_for_timeout(1000)
    [request] = [each for each in asked if "/events/" not in each.url]
    assert 'id="vitals"' in request.response().text() and 'id="nav"' not in request.response().text()


def test_a_reply_that_is_overtaken_still_clears_its_form(seated):
    player, referee, held = seated("player"), seated("referee", 1280), []
    go(player, "Sheet")
    at_first = player.locator("#page").get_attribute("data-counter")
    player.route("**/do/change-hp/", lambda route: held.append((route, route.fetch())))
    player.get_by_label("How many HP").fill("3")
    tap(player, "Regain HP")
    expect(player.locator("#page")).not_to_have_attribute("data-counter", at_first)
    counter = player.locator("#page").get_attribute("data-counter")
    referee.locator("#open-roller").click()
    tap(referee.locator("#roller"), "d20")
    expect(player.locator("#page")).not_to_have_attribute("data-counter", counter)
    route, reply = held[0]
    route.fulfill(response=reply)
    expect(player.get_by_label("How many HP")).to_have_value("")
