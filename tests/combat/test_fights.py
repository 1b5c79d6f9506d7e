import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Member, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Captive, Item
from combat.models import Foe
from tests.cast import fresh, posted, told


def test_a_planned_fight_is_the_referee_s_secret(cast, arena):
    counter = fresh(cast.player).counter
    arena.add("Cyclops")
    assert "Cyclops" not in cast.page(cast.player, "fight") + cast.page(cast.player, "home")
    assert fresh(cast.player).counter == counter
    assert "A hero dies" in cast.page(cast.referee, "deadly")


def test_a_band_is_given_its_kind_only_when_it_goes_by_another_name(cast, arena):
    arena.add("Pirate", 2)
    cast.do("add-band", foe=cast.last(Foe, name="Pirate"), count=1, side="theirs", name="Dymas")
    page = cast.page(cast.referee, "chronicle")
    assert "Pirates: 1 HD" in page
    assert "Dymas (Pirate): 1 HD" in page


def test_players_learn_what_wounds_a_foe_by_engaging_it_and_never_its_hd(cast, arena):
    arena.begin("Cyclops")
    assert "Not mundane" not in cast.page(cast.player, "fight")
    arena.attack("Cyclops", 1, 2)
    page = cast.page(cast.player, "fight")
    assert "Not mundane. Crippled at 8 damage" in page
    assert not re.search(r"\b(9 HD|54|tough|to maim)\b", page)
    assert "to maim" in cast.page(cast.referee, "fight")


def test_every_foe_in_the_bestiary_can_take_the_field(cast):
    assert all(foe.profile().weapon(missile=False) and foe.origin == "stand-in" for foe in cast.rows(Foe))


def test_followers_act_with_their_leader_and_the_leaderless_last(cast, arena):
    for name, leader in (("Archer", ""), ("Rower", arena.hero)):
        arena.add(name, 2, "ours", leader=leader)
    arena.begin("Pirate").next_round([6, 6])
    assert [str(band) for band in sorted(arena.field.bands, key=arena.field.turn)] == [
        "Arete",
        "Rowers",
        "Pirate",
        "Archers",
    ]


def test_a_player_with_real_dice_is_asked_for_initiative_while_the_round_goes_on(cast, arena):
    Member.objects.filter(pk=cast.player.pk).update(types_dice=True)
    arena.begin("Pirate").next_round()
    pause = cast.rows(Pause).get()
    runner.answer(cast.player, pause.uid, 0, ["2", "3"])
    assert (arena.field.fight.round, arena["Arete"].band.initiative) == (2, 9)


def test_two_people_starting_a_round_start_one(cast, arena):
    arena.begin("Pirate").next_round()
    with pytest.raises(RefusalError, match="That was for round 1, and it is now round 2"):
        cast.do("next-round", round=1)


def test_an_absent_hero_rolls_no_initiative_but_eats_heals_and_keeps_a_boast(cast, arena):  # E103
    away = cast.hero("Halia", cast.friend)
    cast.do("make-boast", hero=away, words="I will return.", reward="to-hit")
    cast.do("change-hp", hero=away, way="lose", amount=2)
    cast.do("mark-absent", hero=away, absent=True)
    arena.begin("Pirate").next_round(dice=[3, 3])
    cast.do("roll-reaction", who="the hidden watcher")
    cast.do("pass-a-day", day=1)
    assert (fresh(away).hp, cast.expedition.ship.food, away.boasts.get().state) == (4, 30, "pending")
    assert "watcher" not in cast.page(cast.friend, "chronicle")


def test_surprise_is_one_free_round_and_a_test_of_morale(cast, arena):
    arena.begin(("Pirate", 2), surprised="theirs")
    assert (arena.field.fight.round, arena["Pirate 1"].band.shaken_by) == (0, ["ambushed"])
    assert "has the upper hand" in told(cast.do("grapple", dice=[], fighter=arena["Arete"], target=arena["Pirate 1"]))
    arena.next_round()
    assert "unaware" not in arena["Pirate 2"]


@pytest.mark.parametrize("helped", [False, True])
def test_a_fallen_hero_has_two_more_rounds_to_be_helped(cast, arena, helped):  # E39
    cast.hero("Halia", cast.friend)
    cast.correct(arena.hero, hp=2)
    arena.begin("Pirate").next_round()
    arena.attack("Arete", 3, 3, by="Pirate")
    for _ in (3, 4):
        arena.next_round()
        assert "No help reached" not in cast.page(cast.referee, "fight")
    if helped:
        cast.do("tend", cast.friend, fighter=arena["Halia"], patient=arena["Arete"])
    arena.next_round()
    assert ("No help reached" in cast.page(cast.referee, "fight")) is not helped
    assert (fresh(arena.hero).state, fresh(arena.hero).hp) == ("alive", 0)


def grapple(cast, arena):
    cast.correct(arena.hero, to_hit=3)
    arena.begin("Pirate captain")
    cast.do("grapple", dice=[4, 4, 5, 2], fighter=arena["Arete"], target=arena["Pirate captain"])


def struggle(cast, arena, face):
    # He wears a linothorax, and has +2 to hit.
    return told(cast.do("struggle", dice=[face], fighter=arena["Pirate captain"]))


def test_three_rounds_with_the_upper_hand_make_a_choke(cast, arena):  # E40
    grapple(cast, arena)
    for face in (6, 10):
        with pytest.raises(RefusalError, match="3 rounds"):
            cast.do("wrestle", fighter=arena["Arete"], move="choke")
        assert "could not break" in struggle(cast, arena, face)
        arena.next_round()
    cast.do("wrestle", cast.player, fighter=arena["Arete"], move="choke")
    assert arena["Pirate captain"].state == "out"


def test_a_reversal_resets_the_count_and_is_used_at_once(cast, arena):  # E41
    grapple(cast, arena)
    arena.next_round()
    assert "has the upper hand" in struggle(cast, arena, 11)
    assert not isinstance(cast.start("wrestle", dice=[4], fighter=arena["Pirate captain"], move="pummel"), Pause)
    assert (fresh(arena.hero).hp, arena["Pirate captain"].fighter.on_top_since) == (16, 2)


def test_a_dagger_helps_in_a_grapple_and_a_foe_can_be_subdued(cast, arena):
    cast.give(arena.hero, "Dagger", "hand")
    arena.begin("Pirate")
    cast.do("grapple", dice=[6, 6, 1, 1], fighter=arena["Arete"], target=arena["Pirate"])
    cast.do("wrestle", dice=[5], fighter=arena["Arete"], move="subdue")
    assert arena["Pirate"].state == "out"


def test_losses_prompt_morale_at_a_half_and_a_quarter_only(cast, arena):  # E48
    band, prompts = arena.add("Pirate", 12), []
    arena.begin()
    for count in (5, 1, 1, 2):
        cast.do("fell-some", band=band, count=count)
        prompts.append(fresh(band).shaken_by)
        cast.do("spare-band", band=band)
    assert prompts == [[], ["down to half"], [], ["down to a quarter"]]


def test_each_trigger_that_a_fight_can_see_prompts_the_right_band(cast, arena):
    cast.correct(arena.hero, hd=8)
    rowers, pirates = arena.add("Rower", 2, "ours", leader=arena.hero), arena.add("Pirate", 2)
    arena.add("Champion", leads=True)
    arena.begin("Harpy", "Shade")
    cast.do("band-attacks", dice=[1, 2, 1, 2], band=rowers, target=pirates)
    cast.do("charge", fighter=arena["Arete"])
    cast.do("leave-fight", band=arena["Champion"].band, how="fled")
    assert fresh(rowers).shaken_by == ["facing Harpy", "skirmishers entering close combat"]
    assert fresh(pirates).shaken_by == ["Arete charges", "saw Champion flee", "their leader is gone"]
    assert arena["Shade"].band.shaken_by == []
    assert arena.field.circumstances(rowers) == ["commander"]


def test_a_band_that_breaks_does_what_the_referee_says(cast, arena):
    band = arena.add("Pirate", 2)
    arena.begin()
    assert told(cast.do("steady-band", dice=[3, 3], choose=["surrendered"], band=band)) == "The pirates surrendered."


def test_an_annihilated_phalanx_dies_and_its_heroes_save(cast, arena):  # E44
    ours, theirs = arena.add("Spearman", 11, "ours"), arena.add("Pirate", 20)
    arena.begin()
    cast.do("form-phalanxes", bands=[ours, theirs, arena["Arete"].band])
    assert "was annihilated" in told(cast.do("push-phalanxes", dice=[2, 3, 4, 4, 6]))
    assert not arena.field.standing(ours)
    proposal = runner.answer(cast.player, cast.last(Pause).uid, 0, ["12"])
    assert fresh(arena.hero).state == "alive"
    runner.answer(cast.referee, proposal.uid, 1, choice="dead")
    assert fresh(arena.hero).state == "dead"


def test_the_aftermath_gives_captives_and_spoils_and_counts_the_crew(cast, arena):
    crew, raiders = arena.add("Rower", 8, "ours", crew_of=cast.expedition.ship), arena.add("Raider", 3)
    cast.do("make-boast", hero=arena.hero, words="I will win.", reward="to-hit")
    arena.begin()
    cast.do("fell-some", band=crew, count=2)
    cast.do("fell-some", band=raiders, count=2)
    cast.do("end-fight")
    assert "I will win" in cast.page(cast.player, "fight")
    cast.do("capture-foe", fighter=arena["Raider 3"], name="Thoon")
    cast.do("strip-band", cast.player, band=raiders, holder=cast.hoard)
    assert (cast.last(Captive).hd, cast.expedition.ship.rowers) == (2, 6)
    assert cast.last(Item, holder=cast.hoard, name="Sword").quantity == 2


def test_a_round_of_thirty_a_side_reads_no_more_than_one_of_three(cast, arena):
    def reads(size):
        bands = arena.add("Pirate", size, "ours"), arena.add("Spearman", size)
        arena.begin()
        client = cast.client(cast.referee)
        with CaptureQueriesContext(connection) as queries:
            for band, other in (bands, bands[::-1]):
                runner.run(cast.referee, "band-attacks", posted({"band": band, "target": other}), "k", lambda sides: 3)
            cast.do("next-round", round=1)
            assert client.get(cast.url("fight")).status_code == 200
        assert arena["Spearman 1"].body.hp < 7
        cast.do("end-fight")
        return sum(query["sql"].startswith("SELECT") for query in queries)

    reads(2)  # warms the map's cache
    assert reads(30) <= reads(3)


def test_ending_a_fight_asks_about_the_dying_and_clears_its_prompts(cast, arena):
    cast.correct(arena.hero, hp=1)
    cast.hero("Halia", cast.friend)
    arena.begin("Pirate").attack("Arete", 3, 3, by="Pirate")
    cast.start("attack", dice=[3, 6], fighter=arena["Halia"], target=arena["Pirate"])
    cast.do("end-fight", choose=["dead"])
    assert (fresh(arena.hero).state, Pause.objects.count()) == ("dead", 0)
