"""No tap and no typed die is lost, on a slow link or when someone else acts first."""

from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, type_dice
from tests.browser.test_quickness import use_dice


def hold_requests(page, pattern):
    """Gives a function that lets them go, and all that follow."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def let_go():
        page.route(pattern, lambda route: route.continue_())
        held[0].continue_()

    return let_go


def test_quick_taps_in_the_shop_on_a_slow_link_are_each_a_purchase(seated):
    player = seated("player")
    go(player, "Sheet")
    player.get_by_role("link", name="Shop").click()
    let_go = hold_requests(player, "**/do/buy/")
    for ware in ("Buy Club", "Buy Rock", "Buy Rock"):
        tap(player, ware)
    let_go()
    player.wait_for_function("() => document.querySelector('#results').textContent.includes('rock')")
    other = seated("player")
    go(other, "Sheet")
    sees(other, "Club", "#holdings")
    sees(other, "Rock ×2", "#holdings")


def test_another_tap_that_cannot_be_sent_is_not_dropped_unsaid(seated):
    player = seated("player")
    go(player, "Sheet")
    let_go = hold_requests(player, "**/do/roll-save/")
    tap(player, "Warding")
    tap(player, "Physique")
    let_go()
    sees(player, "Warding save", "#results")
    sees(player, "The tap after that one was not sent.", "#results")


def test_a_nought_on_a_d10_moves_to_the_next_box(seated):
    player = seated("player")
    use_dice(player, "I type real dice")
    player.locator("#open-roller").click()
    player.locator("#roller input[name=notation]").fill("3d10")
    player.keyboard.press("Enter")
    type_dice(player, "074")
    sees(player, "rolled 3d10: 21.", "#results")
    use_dice(player, "Naus rolls")


def test_a_question_withdrawn_by_someone_else_s_entry_leaves_the_screen_and_says_why(seated):
    one, other = seated("referee", 1280), seated("referee", 1280)
    go(one, "Voyage")
    go(other, "Voyage")
    for page, button, waiting in (
        (one, "Until something happens", 1),
        (one, "Sail a day", 2),
        (other, "Sail a day", 2),
    ):
        with page.expect_response("**/do/**"):
            tap(page, button)
        expect(page.locator("section.prompt")).to_have_count(waiting)
    one.reload()
    other.locator("section.prompt").last.get_by_role("button", name="Allow it").click()
    sees(one, "“Sail until something happens” was withdrawn. That was for day 25, and it is now day 26.", "#results")
    expect(one.locator("section.prompt")).to_have_count(0)
