"""A campaign that was being played before it came to Naus."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Entry, Line, Pause
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Character
from material.rules.parties import read_party
from tests.cast import Cast, fresh, told
from tests.material.files import source, workbook
from tests.promises.routes import CAMPAIGN_ROUTES, nothing
from voyages.models import Fleet, Vessel
from voyages.rules.hexes import Hex

ARETE = {"name": "Arete", "strength": 16, "agility": 11, "constitution": 9, "hd": 3, "hp": "9/14"}
PARTY = """Hero,Player,STR,AGI,CON,HD,HP,Max HP,Weapons,Armour,Silver,Notes
Arete,Player,16,11,9,3,9,14,Spear,Bronze helmet,12,tall
Dion,Sam,8,9,10,1,4,4,,,0,"""


@pytest.fixture
def running(db):
    return Cast(running=True)


def take_up(cast, **changes):
    said = {
        "on_day": 12,
        "season": "summer",
        "sessions": 7,
        "name": "The Gull",
        "hull": "9/15",
        "rowers": 12,
        "food": 6,
    }
    return cast.do("take-up", **{"vessel": cast.rows(Vessel).first(), "place": "Amnisos", **said, **changes})


def veteran(cast, by=None, **changes):
    entry = cast.do("bring-veteran", by, dice=[], **ARETE | changes)
    return cast.last(Character), entry


def test_it_begins_with_no_scene_no_dice_and_no_waters_known(running):
    assert list(running.rows(Line).values_list("text", "rolls")) == [("Here begins the record of Homeward.", [])]
    assert not running.expedition.known.area


def test_it_is_taken_up_where_things_stand(running):
    hero, _ = veteran(running)
    entry = take_up(running, known="Naxos to Thera, Kydonia", hold="3 ingots of bronze", hoard="2 gold", water=0)
    fleet, known = Fleet.of(running.campaign), running.expedition.known
    assert (running.game.date.season, running.game.day, fresh(hero).hp) == ("summer", 102, 9)
    assert (fleet.flagship.hp, fleet.flagship.max_hp, fleet.days_of("food"), fleet.days_of("water")) == (9, 15, 6, 0)
    assert {"Naxos", "Kydonia", "Knossos"} <= {site.name for site in known.sites} and Hex(60, 66) not in known
    assert fleet.flagship.holder.items.get().quantity == 3 and str(running.hoard.wealth) == "2 gold"
    assert "taken up here, after 7 sessions. The Gull lies off" in told(entry)
    assert "Session 8 began" in told(running.do("start-session"))
    with pytest.raises(RefusalError, match="under way"):
        take_up(running)


@pytest.mark.parametrize("rules", ["aegean", "coast", "tyche"])
def test_every_page_opens_before_and_after_and_a_day_can_pass(db, rules):
    cast = Cast(rules=rules, running=True)

    def open_them_all():
        for name, (roles, methods, rest) in CAMPAIGN_ROUTES.items():
            for who in (cast.referee, cast.player):
                if rest is nothing and "GET" in methods and who.role in roles:
                    assert cast.client(who).get(cast.url(name)).status_code in (200, 302, 404), name

    open_them_all()
    take_up(cast, place=str(cast.expedition.position), year=3)
    more = {"calling": "Fighter", "age": 58, "dexterity": 9, "intelligence": 9, "wisdom": 9, "charisma": 9}
    hero, _ = veteran(cast, cast.player, gear="Spear", **more)
    assert (hero.scores["strength"], hero.hp, hero.max_hp, hero.hd) == (16, 9, 14, 3)
    open_them_all()
    assert all(cast.page(cast.player, name, hero) for name in ("hero", "hero-details", "paper-sheet", "hero-saga"))
    cast.do("pass-a-day", day=cast.game.day)
    assert Fleet.of(cast.campaign).days_of("food") == 5


def test_a_veteran_is_as_the_sheet_says_and_has_one_line(running):
    gear = "Spear, bronze helmet, 3 bronze greaves\n- aspis\n12 silver and a comb at 5 silver"
    more = {"wounds": "Right leg ruined", "languages": "Egyptian (literate), half Luwian, 1 in reserve"}
    hero, entry = veteran(running, running.player, to_hit="+4", gear=gear, traits=["divine"], calling="weaver", **more)
    assert (hero.scores["strength"], hero.to_hit, hero.wounds, hero.reserve) == (16, 4, {"right_leg": "ruined"}, 2)
    assert set(hero.harness().slots) == {"hand", "head", "left_leg", "right_leg", "shield"}
    assert sorted(hero.holder.items.filter(slot="").values_list("name", flat=True)) == ["Bronze greave", "comb"]
    assert {"name": "Egyptian", "level": "literate", "paid": 4} in hero.languages and hero.player == running.player
    assert [line.text for line in entry.lines.all()] == [
        "Arete, once a weaver, has long been with the company: 3 HD, mundane, with 9 of 14 HP."
    ]


@pytest.mark.parametrize(
    ("paid", "left"), [("+1 HD (3 HP)", (2, 11, 4)), ("hd", (2, 10, 4)), ("2 HD and +1 to hit", (1, 5, 3))]
)
def test_a_boast_that_has_paid_pays_no_more_and_failing_it_takes_that_back(running, paid, left):
    hero, _ = veteran(running, to_hit=4, boast="I will kill the bull", paid=paid)
    assert (hero.hd, hero.max_hp, hero.to_hit) == (3, 14, 4)
    running.do("judge-boast", boast=running.last(Boast), verdict="failed")
    assert (fresh(hero).hd, fresh(hero).max_hp, fresh(hero).to_hit) == left


def test_the_days_of_food_stay_as_given_while_the_heroes_come_in(running):
    take_up(running)
    for name in ("Arete", "Dion", "Maira"):
        veteran(running, name=name)
    assert Fleet.of(running.campaign).flagship.food == 6 * 15


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hp": "15/14"}, "what is left from"),
        ({"hp": "-2/14"}, "do not go below 0"),
        ({"hp": "0"}, "at least 1"),
        ({"agility": ""}, "Give Arete's Agility"),
        ({"wounds": "a limp"}, "Can't read the wound “a limp”"),
        ({"boast": "To row"}, "Say what the boast has paid"),
        ({"boast": "To row", "paid": "3 HD"}, "cannot have paid that much"),
        ({"paid": "1 HD"}, "Give the words"),
    ],
)
def test_a_sheet_that_cannot_be_right_is_refused_whole(running, changes, cause):
    with pytest.raises(RefusalError, match=cause):
        veteran(running, **changes)
    assert not running.rows(Character)


def test_a_thing_that_is_not_listed_is_asked_about_and_a_hero_comes_in_once(running):
    pause = running.start("bring-veteran", **ARETE, gear="bronze helmt")
    assert isinstance(pause, Pause) and "“bronze helmt”" in str(pause.question)
    veteran(running)
    with pytest.raises(RefusalError, match="with the company already"):
        veteran(running, name="arete")


def test_a_player_brings_in_a_veteran_only_on_the_first_day(running):
    take_up(running)
    running.do("pass-a-day", day=running.game.day)
    with pytest.raises(RefusalError, match="only the referee"):
        veteran(running, running.player)


def test_a_party_comes_from_a_spreadsheet_and_again_changes_nobody(running):
    file = SimpleUploadedFile("party.csv", PARTY.encode())
    page = running.client(running.referee).post(running.url("material"), {"kind": "party", "file": file}, follow=True)
    assert "These were left out: “Notes”" in page.text
    entry = running.do("bring-party", dice=[], sheet=page.context["sheet"])
    arete, dion = running.rows(Character).order_by("name")
    assert (arete.player, arete.hp, str(arete.holder.wealth), len(arete.harness().slots)) == (
        running.player,
        9,
        "12 silver",
        2,
    )
    assert (dion.player, entry.lines.count()) == (running.referee, 2)
    running.do("change-hp", hero=arete, way="lose", amount=2)
    running.do("bring-party", sheet=f"{PARTY}\nMaira,,9,9,9,1,2,2")
    assert (fresh(arete).hp, running.rows(Character).count()) == (7, 3)


def test_one_bad_hero_is_named_and_nobody_comes_in(running):
    with pytest.raises(RefusalError, match="Dion: Strength"):
        running.do("bring-party", sheet=PARTY.replace(",8,", ",eight,"))
    assert not running.rows(Character) and running.rows(Entry).count() == 1


def test_a_workbook_may_have_a_column_for_each_hero_and_dates_for_hp():
    rows = [["Name", "Arete", "Dion"], ["HD", 3, 1], ["HP", "2026-09-14", 4], ["Gear", "Spear\nAspis", None]]
    assert read_party(source(workbook(Party=rows))) == [
        {"name": "Arete", "hd": "3", "hp": "9/14", "gear": "Spear; Aspis"},
        {"name": "Dion", "hd": "1", "hp": "4"},
    ]


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        ("Egyptian (fluent, literate)", "literate"),
        ("Egyptian, literate", "literate"),
        ("Egyptian (read and write)", "literate"),
        ("Egyptian - half", "half"),
        ("Egyptian 1/2", "half"),
        ("Ithacan (half)/egyptian", "full"),
    ],
)
def test_a_language_is_read_however_a_sheet_has_it(running, typed, level):
    hero, _ = veteran(running, languages=typed)
    assert [(each["name"], each["level"]) for each in hero.languages if each["paid"]] == [("Egyptian", level)]


def test_gear_wounds_and_rewards_are_read_as_sheets_have_them(running):
    gear = "1. Spear (d6) & torches (3)\nbronze greaves, 50' rope, bronze helmet (cracked, worn), 12 sp, 1 gold piece"
    said = {"gear": gear, "wounds": "both legs crippled", "boast": "To row", "paid": "HD +1 (HP 4)"}
    assert not isinstance(running.start("bring-veteran", **ARETE, **said), Pause)
    hero = running.last(Character)
    held = sorted(hero.holder.items.values_list("name", "quantity"))
    assert held == [*[("Bronze greave", 1)] * 2, ("Bronze helmet", 1), ("Rope", 1), ("Spear", 1), ("Torches", 3)]
    assert (hero.holder.wealth.value, len(hero.wounds), hero.advances.get().hp) == (128, 2, 4)


def test_a_sheets_columns_are_read_as_people_head_them():
    sheet = ",Level,HD,STR,HP,Current HP,Drachmae,Armour,Item 1,Gender\nTotalia,3,3,16 (+1),14,9,40,2,Rope,she/her"
    assert read_party(source(sheet)) == [
        {"name": "Totalia", "gender": "woman", "strength": "16", "hd": "3", "hp": "9/14", "gear": "40 drachmae; Rope"}
    ]


def test_the_saga_and_an_open_session_begin_where_it_was_taken_up(running):
    running.do("start-session")
    veteran(running, boast="To row", paid="1 HD")
    take_up(running, year=2, known="from Troy To Naxos")
    assert (running.game.session.number, running.last(Boast).day) == (8, 462)
    assert "Days 1 to" not in running.page(running.player, "history")
    assert "Arete has long been" in running.page(running.player, "book")
    assert running.client(running.player).get(running.url("charts")).context["charts"].first == 462


def test_gear_that_is_not_listed_is_given_a_guess(running):
    asked = running.start("bring-veteran", **ARETE, gear="Bronze sword, shield, 20 arrows, a comb").question["label"]
    assert "“Bronze sword” (is it Sword" in asked and "arrows" not in asked and "Aspis" in asked
    assert asked.endswith("“comb”.")
    hero, _ = veteran(running, gear="bow, 20 arrows")
    assert hero.holder.items.get(kind="ammunition").name == "Flint arrows"


def test_a_hero_whom_the_referee_entered_is_offered_to_the_players(running):
    hero, _ = veteran(running)
    assert "The referee has entered Arete." in running.page(running.player, "home")
    assert "Hand Arete over to" in running.page(running.referee, "take-up")
    running.do("hand-over", hero=hero, to=running.player)
    assert "has entered" not in running.page(running.friend, "home")
