from playwright.sync_api import expect

from tests.browser.taps import go, sees, tap, type_dice, unfold


def test_a_fight_from_initiative_to_a_ransomed_captive(seated):
    referee, player = seated("referee", 1280), seated("player")
    tap(player, "Dice", exact=True)
    tap(player, "I type real dice")
    sees(player, "Real dice", "#top")
    go(player, "Fight")
    go(referee, "Fight")
    tap(referee, "End the fight")

    referee.locator("select[name=foe]").select_option(label="Merchant (1 HD)")
    tap(referee, "Add as foes")
    referee.get_by_role("link", name="How deadly is this?").click()
    sees(referee, "The company wins")
    referee.go_back()
    assert "Merchant" not in player.content()
    tap(referee, "Begin the fight")

    player.locator(".face").first.focus()
    type_dice(player, "66")
    sees(referee, "Melantho", "#phase-before-the-foes")

    # Target, dice, card.
    tap(player, "Attack Merchant")
    type_dice(player, "26")
    expect(player.locator(".choices button")).to_have_text(["Left leg: 6, crippled", "Head: 2"])
    player.reload()
    tap(player, "Left leg")
    sees(referee, "the merchant falls", "#latest")

    tap(referee, "End the fight")
    referee.get_by_label("Captive's name").fill("Mentes")
    tap(referee, "Take captive")
    sees(player, "captive", "#aftermath")
    go(player, "Ransoms")
    ransom = player.locator("article", has_text="Mentes")
    ransom.get_by_label("Ransom, in cattle").fill("1")
    tap(ransom, "Agreed")
    unfold(ransom, "Record a payment")
    ransom.get_by_label("Gold", exact=True).fill("1")
    tap(ransom, "Record it")
    sees(player, "The ransom is paid", "#results")
    tap(ransom, "Release")
    expect(player.locator("#gone")).to_contain_text("Mentes")


def test_the_odds_on_a_button_follow_the_form_and_outlast_a_refresh(seated):
    referee = seated("referee", 1280)
    go(referee, "Fight")
    if referee.get_by_role("button", name="End the fight").count():
        tap(referee, "End the fight")
    referee.locator("select[name=foe]").select_option(label="Lion (4 HD)")
    tap(referee, "Add as foes")
    tap(referee, "Begin the fight")
    sees(referee, "Round 1", "#round")
    odds = referee.locator("#turn .targets small").first
    expect(odds).to_contain_text("%")
    unfold(referee, "or another target")
    referee.get_by_label("To hit", exact=True).fill("-20")
    expect(odds).to_have_text("0%")
    tap(referee, "New round")
    sees(referee, "Round 2", "#round")
    expect(odds).to_have_text("0%")
