from playwright.sync_api import expect

from tests.browser.taps import go, sees, sign_up, tap, type_dice, unfold


def test_a_first_evening_from_the_first_run_link(site, screen):
    site.start()
    referee, player = screen(), screen()

    sign_up(referee, site.first_link, "Referee")
    referee.get_by_label("Naus invents").uncheck()  # the stocked evening has a test of its own
    tap(referee, "Start the campaign")
    referee.get_by_role("link", name="Invite your players").click()
    tap(referee, "Make a link")
    expect(referee.locator(".qr svg")).to_be_visible()
    sign_up(player, referee.locator("[data-select]").input_value(), "Player")

    # A hero, in one tap from the page that a new player lands on.
    player.get_by_label("Name").fill("Arete")
    tap(player, "Roll everything")
    expect(player.get_by_role("heading", level=1)).to_have_text("Arete")
    go(referee, "Home")
    tap(referee, "Start a game session")
    sees(referee, "Session 1 began")

    # A save in one tap, and then one with a real die.
    tap(player, "Warding")
    sees(player, "20% chance", "#results")
    tap(player, "Dice", exact=True)
    tap(player, "I type real dice")
    sees(player, "Real dice", "#top")
    player.keyboard.press("Escape")
    tap(player, "Physique")
    type_dice(player, "19")
    sees(player, "Arete made a Physique save", "#results")

    # A boast, raised by the referee's king, pays when the table agrees.
    go(player, "Boasts")
    player.get_by_label("The exact words").fill("I will take the pirate lord alive.")
    tap(player, "Hear raises first")
    go(referee, "Boasts")
    raising = referee.locator("article")
    raising.get_by_label("Or someone with no sheet").fill("The king")
    raising.get_by_label("Raise the stakes").fill("On his own deck.")
    tap(raising, "Raise")
    tap(player.locator("#prompts"), "Accept")
    tap(player, "+1 HD and +1 to hit")
    type_dice(player, "66")
    sees(player, "Arete rose to 2 HD", "#results")

    # A captive, whose worth the player never sees, is ransomed in two parts.
    go(referee, "Ransoms")
    referee.get_by_label("Name").fill("Lykastos")
    referee.get_by_label("HD").fill("3")
    referee.get_by_label("Of royal descent").check()
    tap(referee, "Take the captive")
    sees(referee, "Worth 23 cattle")
    go(player, "Ransoms")
    player.get_by_label("Ransom, in cattle").fill("20")
    tap(player, "Agreed")
    sees(referee, "20 cattle")
    unfold(referee, "Record a payment")
    referee.get_by_label("Cattle", exact=True).fill("12")
    referee.get_by_label("Gold", exact=True).fill("5")
    tap(referee, "Record it")
    sees(player, "12 cattle and 5 gold, to the common hoard")
    assert "Worth" not in player.content()
    go(player, "Boasts")
    tap(player, "Fulfilled")
    sees(player, "fulfilled the boast", "#results")

    go(referee, "Ships")  # so that this evening is not about being lost
    unfold(referee, "Name and crew")
    referee.get_by_label("A navigator").check()
    tap(referee, "Aboard")
    sees(referee, "navigator", "#results")

    # The player sets the course, and the referee sails each day in one tap.
    go(player, "Voyage")
    tap(player, "NW", exact=True)
    go(referee, "Voyage")
    sees(referee, "Heading north-west")
    unfold(referee, "Set the weather")
    referee.get_by_label("Days", exact=True).fill("3")
    tap(referee, "From today")
    sees(player, "Calm")
    referee.get_by_label("Destination").fill("kydonia")
    referee.get_by_role("link", name="Plan the passage").click()
    tap(referee.locator("section", has_text="By the coast"), "Take this course")
    sees(player, "Bound for Kydonia")
    go(referee, "Voyage")
    for day in (2, 3):
        tap(referee, "Sail a day")
        sees(player, f"Day {day}, spring", "#top")
        referee.wait_for_timeout(400)  # or the next would be a double tap
    sees(player, "Food for 2 days")

    go(player, "Saga")
    sees(player, "I will take the pirate lord alive", "#day-1")
    tap(player, "Show day 2")
    expect(player.locator("#leg-2 .track-chosen")).to_be_visible()

    # An edited price is in the shop at once.
    go(player, "Sheet")
    player.get_by_role("link", name="Shop").click()
    go(referee, "Your material")
    referee.get_by_role("link", name="Prices", exact=True).click()
    referee.get_by_role("link", name="Sword", exact=True).click()
    referee.locator("[name=price]").fill("1 ⅜")
    tap(referee, "Save", exact=True)
    sees(player, "1⅜ silver")
