"""The party's people, food and day: nothing is lost, leapt or given back unsaid."""

import pytest

from campaign.models import Audience, Line, Member, Pause
from campaign.models.journal import recording
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Follower
from combat.models import Foe
from tests.cast import Cast, fresh, told
from tests.voyages.test_land import NOTHING, WIND, land, land_in_a_forest, party
from voyages.rules.gazetteer import read_hex


def asked(outcome):
    assert isinstance(outcome, Pause)
    return outcome.question["label"]


def test_orders_that_lead_to_the_same_next_hex_keep_the_hours_walked(cast, hero):
    land(cast, [hero], "timed")
    cast.do("march-for", place="Zakros")
    cast.spend("travel", [], hours=2)
    walked = party(cast).toil
    assert "loses the way" not in told(cast.do("march-for", place="Zakros"))
    assert party(cast).toil == party(cast).believed_toil == walked > 0
    assert "loses the way made" in told(cast.do("march-by", heading="SW"))
    assert party(cast).toil == 0
    cast.spend("travel", [], hours=1)
    cast.do("march-by", heading="SW")
    assert party(cast).toil == walked // 2


def test_grim_tales_keeps_half_a_portage_when_the_orders_are_repeated(cast, hero):
    land(cast, [hero], "grim")
    cast.do("portage", portaging=True)
    shore = party(cast).position
    for _ in range(2):
        cast.do("march-by", heading="S")
        cast.spend("move", [1])
    assert party(cast).position.distance(shore) == 1


def test_going_aboard_and_ashore_gives_back_no_action_until_the_next_day(cast, hero):
    land(cast, [hero], "grim")
    for _ in range(2):
        cast.spend("explore", [1])
        cast.do("go-aboard")
        cast.do("go-ashore", heroes=[hero])
    assert "the night exploring" in told(cast.spend("explore", [1, *WIND]))
    cast.spend("explore", [1])
    cast.do("go-aboard")
    cast.do("pass-a-day", day=2)
    cast.do("go-ashore", heroes=[hero])
    assert party(cast).deeds == 0


def test_landing_again_by_the_clock_rolls_neither_the_weather_nor_the_town(cast, hero):
    land(cast, [hero], "timed")
    cast.spend("town", [6], what="buy figs")
    cast.do("go-aboard")
    cast.do("go-ashore", dice=[], heroes=[hero], place="Knossos")
    assert "buy oil" in told(cast.spend("town", [], what="buy oil"))


def test_far_from_the_ship_nobody_leaves_or_joins_the_party_unasked(cast, hero):
    halia, maira = cast.hero("Halia", cast.friend), cast.hero("Maira")
    land(cast, [hero, halia], rowers=2)
    cast.do("move-party", place="Gortyn")
    assert asked(cast.start("go-ashore", heroes=[hero, maira], rowers=1)) == (
        "The party is away from the ship: Halia and 1 rower would be aboard at once, and Maira would join it at once."
    )
    assert fresh(halia).ashore
    assert "allowed" not in told(cast.do("go-ashore", heroes=[hero, halia], rowers=2))


def test_a_hero_sent_up_from_a_cave_is_not_weary_for_ever(cast, hero):
    halia = cast.hero("Halia", cast.friend)
    land(cast, [hero, halia])
    cast.do("enter-cave")
    for _ in range(7):
        cast.turn()
    assert "Halia would be aboard" in told(cast.do("go-ashore", heroes=[hero]))
    assert (fresh(hero).weary, fresh(halia).weary) == (True, False)


def test_more_food_than_the_ship_has_is_asked_about_and_told(cast, hero):
    cast.do("move-ship", place="6070")
    assert asked(cast.start("go-ashore", heroes=[hero], days=60)) == (
        "The party would need 60 rations, and the stores hold 36. The 8 aboard would be left with none."
    )
    assert "36 rations from the ship, and has 36. The ship has none left" in told(
        cast.do("go-ashore", heroes=[hero], days=60)
    )
    assert "The ship had no food" in told(cast.do("go-ashore", heroes=[hero], days=60))


@pytest.mark.parametrize(("days", "rations"), [("", 3), (0, 0), (5, 5)])
def test_no_days_of_food_is_not_the_usual_three(cast, hero, days, rations):
    land(cast, [hero], days=days)
    assert party(cast).food == rations


def test_food_for_a_party_ashore_is_neither_cut_short_nor_ignored(cast, hero):
    land(cast, [hero])
    assert "the stores hold 33" in asked(cast.start("provision-party", days=60))
    cast.do("move-party", place="Gortyn")
    with pytest.raises(RefusalError, match="no ship's food at hand"):
        cast.start("go-ashore", heroes=[hero], days=5)
    with pytest.raises(RefusalError, match="ashore already"):
        cast.start("go-ashore", heroes=[hero], place="Knossos")


@pytest.mark.parametrize("rules", ["aegean", "coast", "tyche"])
def test_everyone_forages_and_nobody_finds_less_than_nothing(db, rules):
    cast = Cast("Foragers", rules, "aegean")
    hero = cast.hero("Arete") if rules == "aegean" else cast.plain_hero("Arete")
    with recording():
        Follower.objects.create(campaign=cast.campaign, name="Porters", count=2, hired_day=1, pay_day=90)
    cast.do("set-exploration", procedure="grim")
    cast.do("move-ship", place="6070")
    cast.do("go-ashore", dice=[4, 4], heroes=[hero], followers=[cast.last(Follower)], rowers=2, days=0, place="Knossos")
    assert "for 8 rations" in told(cast.spend("forage", [5, 1, 2, 3, 6, 1]))
    assert party(cast).food == 8


def test_a_crowd_s_typed_dice_come_by_the_handful(cast, hero):
    cast.do("correct-ship", ship=cast.expedition.ship, number="rowers", value=130)
    land(cast, [hero], "grim", rowers=130, days=0)
    Member.objects.filter(pk=cast.referee.pk).update(types_dice=True)
    pause, counts = cast.start("spend-time", dice=[2], minute=0, deed="forage"), []
    for face in "341":
        counts.append(pause.question["count"])
        pause = runner.answer(cast.referee, pause.uid, len(pause.tape), [face] * counts[-1])
    assert (counts, party(cast).food) == ([100, 30, 1], 160)


def test_every_horse_of_a_great_party_is_rolled_for(cast, hero):
    cast.do("correct-ship", ship=cast.expedition.ship, number="rowers", value=130)
    land(cast, [hero], rowers=130, days=0)
    cast.do("set-pace", pace="spur")
    cast.do("march-for", place="Gortyn")
    lines = Line.objects.filter(entry=cast.spend("march"))
    assert [len(roll["faces"]) for line in lines for roll in line.rolls if "horses" in roll["label"]] == [100, 31]


def test_a_landing_is_not_undone_from_under_a_hero_who_joined_later(cast, hero):
    halia = cast.hero("Halia", cast.friend)
    landing = land(cast, [hero], days=0)
    cast.do("go-ashore", heroes=[hero, halia], days=0)
    assert "1 later entry must go too" in asked(cast.start("undo", entry=landing))
    cast.do("undo", entry=landing)
    assert (party(cast), fresh(hero).ashore, fresh(halia).ashore) == (None, False, False)


def test_what_cannot_be_done_is_refused_before_anything_is_asked(cast, hero):
    land(cast, [hero], rowers=2)
    with pytest.raises(RefusalError, match="Set a course first"):
        cast.start("sail-a-day", day=1)
    cast.do("move-party", place="Gortyn")
    with pytest.raises(RefusalError, match="only 8 rowers"):
        cast.start("go-ashore", heroes=[hero], rowers=9)


@pytest.mark.parametrize(("procedure", "deed"), [("own", "march"), ("timed", "travel"), ("grim", "move")])
def test_a_way_that_is_barred_is_refused_before_any_die(cast, procedure, deed):
    deep = land_in_a_forest(cast, procedure)
    cast.do("move-party", place=str(deep.neighbours()[0]))
    cast.do("march-for", place=str(deep))
    cast.do("move-party", place=str(deep))
    Member.objects.filter(pk=cast.referee.pk).update(types_dice=True)
    with pytest.raises(RefusalError, match="there already"):
        cast.start("spend-time", minute=0, deed=deed)


def test_a_ship_that_cannot_sail_does_not_cost_the_party_its_day(cast, hero):
    land(cast, [hero])
    cast.do("steer-by", heading="S")
    cast.do("beach")
    assert "made no way. To the south lies land" in told(cast.spend("camp", [*NOTHING, *WIND]), Audience.REFEREE)
    assert cast.game.day == 2


@pytest.mark.parametrize(
    ("procedure", "action", "fields"),
    [
        ("own", "spend-time", {"minute": 0, "deed": "march"}),
        ("timed", "spend-time", {"minute": 0, "deed": "wait"}),
        ("grim", "spend-time", {"minute": 0, "deed": "forage"}),
        ("own", "sail-a-day", {"day": 1}),
        ("own", "move-party", {"place": "Gortyn"}),
        ("own", "move-ship", {"place": "Athens"}),
        ("own", "go-aboard", {}),
        ("own", "portage", {"portaging": "on"}),
        ("own", "enter-cave", {}),
    ],
)
def test_a_fight_is_not_walked_away_from_unasked(cast, hero, procedure, action, fields):
    land(cast, [hero], procedure)
    cast.do("march-for", place="Gortyn")
    cast.do("steer-by", heading="N")
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    cast.do("begin-fight")
    assert "is not over" in asked(cast.start(action, dice=[], **fields))


@pytest.mark.parametrize(("action", "fields"), [("spend-turn", {"minute": 0, "deed": "rest"}), ("leave-cave", {})])
def test_nor_is_one_below_ground(cast, hero, action, fields):
    land(cast, [hero])
    cast.do("enter-cave")
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    cast.do("begin-fight")
    assert "is not over" in asked(cast.start(action, dice=[], **fields))


@pytest.mark.parametrize("below", [False, True])
def test_a_party_whose_last_member_dies_inland_is_ended_from_afar(cast, hero, below):
    cast.do("move-ship", place="Amnisos")
    cast.do("go-ashore", heroes=[hero])
    cast.do("move-party", place="Phaistos")
    with pytest.raises(RefusalError, match="not with a ship"):
        cast.do("go-aboard")
    if below:
        cast.do("enter-cave", name="The pit")
    food = cast.expedition.ship.food
    cast.do("settle-fate", hero=hero, fate="dead")
    assert all("Turn to those on the ship" in cast.page(cast.referee, name) for name in ("table", "voyage"))
    assert told(cast.do("go-aboard")) == "Nobody came back from the shore."
    assert (cast.expedition.party, cast.expedition.ship.food) == (None, food)


@pytest.mark.parametrize(("start", "goal", "first"), [("Naxos", "Paros", "Koukounaries"), ("Dia", "5771", "")])
def test_the_shore_that_was_made_for_is_offered_first(cast, hero, start, goal, first):
    cast.do("staff-ship", ship=cast.expedition.ship, navigator=True)
    cast.do("move-ship", place=start)
    cast.do("steer-for", place=goal)
    made_for = cast.expedition.orders.goal
    cast.do("sail-a-day", day=1)
    offered = cast.client(cast.referee).get(cast.url("table")).context["landings"]
    distances = [read_hex(number).distance(made_for) for number, _ in offered]
    assert len(set(distances)) > 1 and distances == sorted(distances) and offered[0][1].startswith(first)
    cast.do("move-ship", place="Oliaros")
    assert cast.expedition.reached is None and "lies at Oliaros" in cast.page(cast.referee, "voyage")
