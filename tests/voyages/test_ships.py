import pytest

from campaign.models import Audience
from campaign.rules.refusal import RefusalError
from characters.models import Follower, Funeral, Hireling
from combat.models import Band, Fight, Fighter, Foe
from tests.cast import fresh, told
from voyages.models import Battle, Encounter, Fleet, Ship, Vessel


@pytest.fixture
def own(cast):
    return cast.expedition.ship


@pytest.fixture
def pirate(cast):
    """A naus of 24 HP, with 21 aboard."""
    cast.do("stage-encounter", dice=[3, 3, 3], words="Pirates, in a naus")
    cast.do("fight-encounter", dice=[6] * 4, encounter=cast.last(Encounter))
    return cast.last(Ship)


def next_turn(cast, *dice):
    return told(cast.do("next-turn", dice=dice, turn=cast.last(Battle).turn))


def test_a_fleet_keeps_to_its_slowest_ship_and_shares_its_stores(cast, own):
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=2)
    cast.do("buy-ship", vessel=cast.last(Vessel, name="Boat"), name="Gull", payer=cast.hoard)
    cast.do("move-rowers", cast.player, ship=own, to=cast.last(Ship), count=2)
    assert str(cast.hoard.wealth) == "2 silver"
    cast.do("steer-by", heading="N")
    assert "The fleet sailed 4 hexes" in told(cast.do("sail-a-day", dice=[6, 6, 3], day=1))
    assert Fleet.of(cast.campaign).days_of("food") == 3


def test_ramming_hurts_both_and_starts_the_target_sinking(cast, own, pirate):  # E81
    cast.do("correct-ship", ship=own, number="hd", value=3)
    entry = cast.do("ram-ship", cast.player, [3, 6, 2, 3, 5, 2, 3, 4], ship=own, target=pirate)
    assert "sinking, with 9 Turns left" in told(entry)
    assert (fresh(own).hp, fresh(pirate).hp) == (9, 13)
    assert "13/24" not in cast.page(cast.player, "sea-fight")


@pytest.mark.parametrize(("face", "left"), [(70, None), (71, 2)])
def test_half_the_crew_may_save_her_if_they_are_left_in_peace(cast, own, face, left):  # E85
    cast.do("correct-ship", ship=own, number="rowers", value=11)
    cast.do("attack-ship", dice=[6, 4, 2, 2, 2], target=own, means="monster")
    with pytest.raises(RefusalError, match="under attack"):
        cast.do("save-ship", ship=own)
    next_turn(cast)
    assert "6 hands set to saving" in told(cast.do("save-ship", cast.player, [3], ship=own))
    for dice in ((), (), (face,)):
        next_turn(cast, *dice)
    assert fresh(own).sinks_in == left


def test_a_hull_at_nought_sinks_with_no_check_and_goes_down_only_when_confirmed(cast, pirate):
    cast.do("attack-ship", dice=[6, 1, 1, 1], target=pirate, means="monster", damage="d6+30")
    for _ in range(3):
        said = next_turn(cast)
    assert ("going under" in said, fresh(pirate).state) == (True, "theirs")
    cast.do("ship-fate", ship=pirate, fate="sunk")
    assert fresh(pirate).state == "sunk"


def test_a_stone_thrower_shoots_at_minus_two(cast, own, pirate):
    cast.do("correct-ship", ship=own, number="engines", value=1)
    shots = [
        cast.do("attack-ship", cast.player, dice, ship=own, target=pirate, means="engine")
        for dice in ([3, 4], [4, 4, 2, 3])
    ]
    assert ["missed" in told(shot) for shot in shots] == [True, False]
    assert fresh(pirate).hp == 19


@pytest.mark.parametrize(("armour", "face", "fate"), [(None, 11, "swimming"), ("Bronze helmet", 16, "drowning")])
def test_a_hero_who_misses_the_leap_must_save_against_drowning(cast, own, pirate, armour, face, fate):  # E87
    hero = cast.hero("Arete", agility=7)
    if armour:
        cast.give(hero, armour, "head")
    for number, value in (("rowers", 0), ("marines", 1)):
        cast.do("correct-ship", ship=own, number=number, value=value)
    cast.do("board", dice=[3, 4, face, *[3] * 21, 3], ship=own, enemy=pirate, way="we", heroes=[hero])
    assert cast.last(Battle).in_the_water == {hero.uid: fate}
    assert [band.name for band in cast.rows(Band)] == ["Pirates", "Marine"]  # he rolled only his HP


def test_hand_weapons_do_nothing_and_ten_rounds_tick_the_clocks_once(cast, hero, own, pirate):  # E88
    cast.do("attack-ship", dice=[], target=pirate, means="hand")
    cast.do("attack-ship", target=pirate, means="fire")
    cast.do("board", ship=own, enemy=pirate, way="they", heroes=[hero])
    for number in range(1, 10):
        cast.do("next-round", round=number)
    assert (fresh(pirate).hp, cast.last(Fight).afloat) == (24, True)
    cast.do("next-round", dice=[3, 3, 4], round=10)
    assert (fresh(pirate).hp, cast.last(Battle).turn) == (20, 2)


def test_a_prize_joins_the_fleet_empty_and_can_be_ransomed(cast, pirate):
    cast.do("ship-fate", ship=pirate, fate="ours")
    assert (fresh(pirate).crew, "10 gold, with her cargo" in cast.page(cast.player, "ships")) == (0, True)
    cast.do("ransom-ship", ship=pirate, holder=cast.hoard, cattle=10)
    assert (len(Fleet.of(cast.campaign).ships), cast.hoard.cattle) == (1, 10)


def test_creatures_are_fought_in_one_tap(cast, hero):
    cast.do("stage-encounter", dice=[4, 3, 3], words="1d6 harpies")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    assert (cast.last(Fight).state, cast.last(Band, ours=False).fighters.count()) == ("fighting", 4)


def correct(cast, ship, **numbers):
    for number, value in numbers.items():
        cast.do("correct-ship", ship=ship, number=number, value=value)


def get_a_boat(cast, **fields):
    return cast.do("buy-ship", vessel=cast.last(Vessel, name="Boat"), name="Gull", **fields)


def win_a_boarding(cast, hero, own, pirate, fate):
    correct(cast, pirate, rowers=2)
    cast.do("board", ship=own, enemy=pirate, way="we", heroes=[hero])
    if fate == "dead":
        for fighter in cast.rows(Fighter, band__ours=False):
            cast.do("settle-fighter", fighter=fighter, fate=fate)
    else:
        cast.do("leave-fight", band=cast.last(Band, ours=False), how=fate)
    cast.do("end-fight")


@pytest.mark.parametrize("fate", ["dead", "surrendered", "fled"])
@pytest.mark.parametrize("answer", ["ours", "gone"])
def test_a_beaten_ship_is_offered_and_never_let_go_unasked(cast, hero, own, pirate, fate, answer):
    win_a_boarding(cast, hero, own, pirate, fate)
    for name in ("fight", "sea-fight"):
        offered = ["Take her as a prize" in cast.page(seat, name) for seat in (cast.referee, cast.player)]
        assert offered == [True, False]
    entry = cast.do("end-battle", choose=[answer])
    assert (fresh(pirate).state, "The pirate naus" in told(entry)) == (answer, True)
    assert "Take her as a prize" not in cast.page(cast.referee, "fight")
    cast.do("undo", entry=entry)
    assert (fresh(pirate).state, cast.last(Battle).over) == ("theirs", False)


def test_a_ship_whose_crew_still_stand_is_no_prize(cast, hero, own, pirate):
    cast.do("board", ship=own, enemy=pirate, way="they", heroes=[hero])
    assert cast.start("end-battle").question["label"] == "The boarding of the Sea Wolf is not over."
    cast.do("end-fight")
    assert "Take her as a prize" not in cast.page(cast.referee, "fight")
    assert "The pirate naus sailed out of the story" in told(cast.start("end-battle"))


def test_ending_a_sea_fight_sinks_nobody_unasked(cast, pirate):
    cast.do("attack-ship", dice=[6, 1, 1, 1], target=pirate, means="monster", damage="d6+30")
    assert cast.start("end-battle").question["label"] == "Pirate naus is sinking."
    assert "The pirate naus sank" in told(cast.do("end-battle", choose=["sunk"]))


@pytest.mark.parametrize(("action", "state"), [("end-battle", "gone"), ("ship-fate", "ours")])
def test_a_ship_of_unnamed_strangers_is_an_enemy_like_any_other(cast, action, state):
    cast.do("stage-encounter", words="A naus")
    cast.do("fight-encounter", encounter=cast.last(Encounter))
    cast.do(action, ship=cast.last(Ship), fate="ours")
    assert cast.last(Ship).state == state
    assert Fleet.of(cast.campaign).mouths == 8


def test_a_ship_with_no_crew_can_do_nothing(cast, own, pirate):
    correct(cast, pirate, rowers=0, engines=1)
    cast.do("attack-ship", dice=[6, 4, 2, 2, 2], target=pirate, means="monster")
    next_turn(cast)
    for action, fields in (
        ("ram-ship", {"ship": pirate, "target": own}),
        ("attack-ship", {"ship": pirate, "target": own, "means": "engine"}),
        ("save-ship", {"ship": pirate}),
        ("board", {"ship": own, "enemy": pirate, "way": "they"}),
    ):
        with pytest.raises(RefusalError, match="Pirate naus has nobody aboard"):
            cast.start(action, dice=[], **fields)
    assert "Ram The Sea Wolf" not in cast.page(cast.referee, "sea-fight")


def test_heroes_alone_are_a_crew_but_an_empty_ship_of_ours_is_not(cast, hero, own, pirate):
    get_a_boat(cast)
    gull = cast.last(Ship)
    correct(cast, own, rowers=0)
    assert "rammed" in told(cast.do("ram-ship", ship=own, target=pirate))
    with pytest.raises(RefusalError, match="Gull has nobody aboard"):
        cast.start("ram-ship", dice=[], ship=gull, target=pirate)
    with pytest.raises(RefusalError, match="Gull has no crew"):
        cast.start("board", dice=[], ship=gull, enemy=pirate, way="we")


def test_an_empty_ship_is_not_mended_on_the_beach(cast, own):
    get_a_boat(cast)
    gull = cast.last(Ship)
    for ship in (own, gull):
        correct(cast, ship, hp=1)
    cast.do("move-ship", place="Knossos")
    cast.do("beach", beached=True)
    assert "Gull has nobody aboard to mend her" in told(cast.do("pass-a-day", day=1))
    assert (fresh(own).hp, fresh(gull).hp) == (2, 1)


def test_a_boarding_that_nobody_leaps_to_leaves_no_fight(cast, own, pirate):
    correct(cast, own, rowers=1)
    assert "Nobody got across" in told(cast.do("board", dice=[6, 6], ship=own, enemy=pirate, way="we"))
    assert not cast.rows(Fight).exists()


def test_a_boarding_too_large_for_a_fight_says_who_is_left_out(cast, own, pirate):
    for ship in (own, pirate):
        correct(cast, ship, rowers=300, marines=75)
    said = told(cast.do("board", ship=own, enemy=pirate, way="they"))
    assert "room for 75 of the 300 rowers of the Sea Wolf" in said
    assert cast.rows(Fighter, band__ours=True).count() == 150


def test_fallen_marines_are_counted_as_marines_on_both_sides(cast, own, pirate):
    for ship in (own, pirate):
        correct(cast, ship, marines=2)
    cast.do("board", ship=own, enemy=pirate, way="they")
    for band in cast.rows(Band, marines=True):
        cast.do("settle-fighter", fighter=band.fighters.first(), fate="dead")
    cast.do("end-fight")
    assert [(fresh(ship).rowers, fresh(ship).marines) for ship in (own, pirate)] == [(8, 1), (21, 1)]


def test_a_question_names_a_ship_as_a_line_does(cast, own):
    cast.do("name-ship", ship=own, name="The Gull")
    assert cast.start("ship-fate", ship=own, fate="sunk").question["label"] == "Does the Gull sink?"


@pytest.mark.parametrize(("answer", "line", "rowers"), [("live", "stay with the company", 8), ("lost", "were lost", 0)])
def test_the_crew_of_the_last_ship_are_accounted_for(cast, own, answer, line, rowers):
    entry = cast.do("ship-fate", ship=own, fate="sunk", choose=["yes", answer])
    assert f"Her crew of 8 {line}" in told(entry)
    entry = get_a_boat(cast)
    assert (cast.expedition.ship.rowers, fresh(own).rowers) == (rowers, 0)
    cast.do("undo", entry=entry)
    assert (cast.expedition.ship, fresh(own).rowers) == (own, rowers)


def test_the_crew_of_a_ship_that_is_taken_stay_with_her(cast, own):
    assert "Her crew of 8 were taken with her" in told(cast.do("ship-fate", ship=own, fate="theirs"))
    get_a_boat(cast)
    assert (cast.expedition.ship.rowers, fresh(own).rowers) == (0, 8)


@pytest.mark.parametrize("place", ["", "Knossos"])
def test_a_new_ship_is_not_lost_as_the_wreck_was(cast, own, place):
    cast.do("steer-by", heading="N")
    cast.do("sail-a-day", dice=[2, 2, 6, 3], day=1)
    cast.do("ship-fate", ship=own, fate="sunk")
    wreck = cast.expedition.position
    with pytest.raises(RefusalError, match="no place called"):
        cast.start("buy-ship", dice=[], vessel=cast.last(Vessel), name="Gull", place="Atlantis")
    get_a_boat(cast, place=place)
    now = cast.expedition
    assert (now.lost, now.knows_it, now.heading, now.believed) == (False, False, "", now.position)
    assert (now.position == wreck) is not bool(place)


def test_a_new_ship_lies_by_the_party(cast, hero, own):
    cast.do("move-ship", place="6270")
    cast.do("go-ashore", heroes=[hero], place="6271")
    cast.do("ship-fate", ship=own, fate="sunk")
    cast.do("move-party", place="Troy")
    get_a_boat(cast)
    assert (Fleet.of(cast.campaign).party_is_near, cast.expedition.beached) == (True, True)


def test_a_blank_ransom_is_refused_and_nought_is_a_gift_without_our_stores(cast, own):
    get_a_boat(cast)
    gull = cast.last(Ship)
    correct(cast, gull, food=30, water=20)
    correct(cast, own, food=5, water=5)
    with pytest.raises(RefusalError, match="Say how much"):
        cast.do("ransom-ship", ship=gull, holder=cast.hoard, gold=" ", silver="")
    cast.do("ransom-ship", ship=gull, holder=cast.hoard, gold="0")
    assert (fresh(gull).state, fresh(own).food, fresh(own).water) == ("gone", 35, 25)


def test_the_only_ship_is_ransomed_only_on_confirmation(cast, own):
    asked = cast.start("ransom-ship", ship=own, holder=cast.hoard, gold="9").question["label"]
    assert asked == "The Sea Wolf is the company's only ship, and would go with 32 rations of food and 32 of water."


def test_no_more_of_a_crew_fight_than_there_are(cast, hero, own):
    cast.do("hire", hireling=cast.last(Hireling, name="Labourer"), count=2)
    correct(cast, own, rowers=7)

    def add(crew, count):
        cast.do("add-band", foe=cast.last(Foe, name="Rower"), count=count, side="ours", crew_of=crew)

    with pytest.raises(RefusalError, match="The Sea Wolf can bring 7 more into this fight, not 20"):
        add(own, 20)
    add(own, 7)
    with pytest.raises(RefusalError, match="can bring no more"):
        add(own, 1)
    with pytest.raises(RefusalError, match="can bring 2 more"):
        add(cast.last(Follower), 3)
    assert cast.rows(Fighter, band__hero=None).count() == 7


def test_a_hull_lowered_with_its_greatest_says_so(cast, own):
    assert "Her hull HP fell from 12" in told(cast.do("correct-ship", ship=own, number="max_hp", value=5))


@pytest.mark.parametrize(
    ("words", "count", "said"), [("0 wolves", 0, "0 wolves"), ("200 wolves", 100, "Only 100 of the 200")]
)
def test_an_encounter_s_number_is_not_changed_in_silence(cast, words, count, said):
    assert said in told(cast.do("stage-encounter", words=words), Audience.REFEREE)
    assert cast.last(Encounter).meeting["count"] == count


def test_with_no_rower_to_promote_no_dice_are_asked_for(cast, hero, own):
    cast.do("settle-fate", hero=hero, fate="dead")
    correct(cast, own, rowers=0)
    with pytest.raises(RefusalError, match="no rower left"):
        cast.start("promote-rower", dice=[], funeral=cast.last(Funeral))


def test_a_fight_by_a_beached_ship_is_not_on_deck(cast, hero):
    cast.do("move-ship", place="Knossos")
    for beached in ("", "on"):
        cast.do("beach", beached=beached)
        cast.do("stage-encounter", words="2 harpies")
        cast.do("fight-encounter", encounter=cast.last(Encounter))
        assert cast.last(Fight).afloat is not bool(beached)
        cast.do("beach", beached=True)
        assert not cast.last(Fight).afloat
        cast.do("end-fight")
