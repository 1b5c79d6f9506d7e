"""What becomes of an action when others act while its question is open."""

import pytest

from campaign.models import Line, Member, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Item
from tests.cast import fresh, told
from tests.combat.meanwhile import finish, refusal_of

CHEST = "0"  # of a 3 and a 6: the chest for 5


def swing(cast, arena, target, dice=(3, 6), **fields):
    pause = cast.start("attack", cast.player, dice, fighter=arena["Arete"], target=arena[target], **fields)
    assert isinstance(pause, Pause)
    return pause


def slay(cast, arena, name):
    cast.do("settle-fighter", fighter=arena[name], fate="dead")


def types_dice(member):
    Member.objects.filter(pk=member.pk).update(types_dice=True)


@pytest.mark.parametrize("fate", ["dead", "out"])
def test_a_blow_at_one_who_has_since_fallen_goes_to_the_next_of_the_mob(cast, arena, fate):
    pause = swing(cast, arena.begin(("Pirate", 3)), "Pirate 1")
    cast.do("settle-fighter", fighter=arena["Pirate 1"], fate=fate)
    assert "so Arete's sword struck Pirate 2: chest for 5" in told(finish(cast, pause, CHEST))
    assert [arena[f"Pirate {n}"].body.hp for n in (2, 3)] == [1, 6]


def test_a_tap_on_a_stale_page_goes_to_the_next_of_the_mob(cast, arena):
    slay(cast, arena.begin(("Pirate", 2)), "Pirate 1")
    assert "Pirate 1 is dead, so Arete's sword struck Pirate 2" in told(arena.attack("Pirate 1", 3, 3))


def test_one_who_was_already_senseless_can_be_struck_on_purpose(cast, arena):
    arena.begin(("Pirate", 2))
    cast.do("settle-fighter", fighter=arena["Pirate 1"], fate="out")
    assert "struck Pirate 1" in told(arena.attack("Pirate 1", 3, 3))


def test_with_nobody_left_the_blow_is_withdrawn_and_the_turn_kept(cast, arena):
    pause = swing(cast, arena.begin(("Pirate", 2)), "Pirate 1")
    last = cast.do("leave-fight", band=arena["Pirate 1"].band, how="fled")
    assert "who has fled, and nobody else among Pirates is standing" in refusal_of(cast, pause, last)
    assert not arena["Arete"].acted


def test_a_card_picked_after_a_new_round_leaves_that_round_free(cast, arena):
    pause = swing(cast, arena.begin("Lion"), "Lion")
    arena.next_round()
    finish(cast, pause, CHEST)
    assert (arena["Lion"].body.hp, arena["Arete"].acted) == (19, False)


def test_a_late_blow_leaves_alone_what_was_done_in_the_new_round(cast, arena):
    pause = swing(cast, arena.begin("Lion"), "Lion")
    arena.next_round()
    cast.do("parry", cast.player, fighter=arena["Arete"])
    finish(cast, pause, CHEST)
    assert (arena["Lion"].body.hp, arena["Arete"].acted, arena["Arete"].parrying) == (19, True, True)


def test_a_late_blow_of_a_flurry_keeps_its_bonus_and_takes_nothing_from_the_next(cast, arena):
    cast.correct(arena.hero, hd=3, to_hit=3)
    arena.begin(("Pirate", 3)).attack("Pirate 1", 1, 2, flurry=True)
    pause = swing(cast, arena, "Pirate 2")
    arena.next_round()
    arena.attack("Pirate 1", 1, 2, flurry=True)
    assert finish(cast, pause, CHEST).lines.first().check_made["total"] == 10
    assert arena["Arete"].attacks_left == 2


@pytest.mark.parametrize("turns", [False, True])
def test_two_open_attacks_are_not_two_turns(cast, arena, turns):
    first, second = swing(cast, arena.begin("Lion"), "Lion"), swing(cast, arena, "Lion")
    if turns:
        arena.next_round()
    assert "already acted" in refusal_of(cast, second, finish(cast, first, CHEST))
    assert arena["Lion"].body.hp == 19


def test_a_rolled_blow_lands_though_the_attacker_has_fallen(cast, arena):
    pause = swing(cast, arena.begin("Lion"), "Lion")
    cast.do("change-hp", hero=arena.hero, way="lose", amount=20)
    finish(cast, pause, CHEST)
    assert (arena["Lion"].body.hp, fresh(arena.hero).hp) == (19, 0)


def test_one_who_falls_before_any_die_is_rolled_strikes_no_blow(cast, arena):
    arena.begin("Lion")
    types_dice(cast.player)
    pause = swing(cast, arena, "Lion", dice=[])
    assert "Arete is down" in refusal_of(cast, pause, cast.do("change-hp", hero=arena.hero, way="lose", amount=20))


def test_a_rolled_hit_is_not_dodged_by_a_foe_who_has_since_been_knocked_down(cast, arena):
    pause = swing(cast, arena.begin("Lion"), "Lion")
    cast.do("toggle-condition", fighter=arena["Lion"], condition="prone")
    assert "struck the lion: chest for 5" in told(finish(cast, pause, CHEST))


def test_the_javelin_that_was_thrown_is_the_one_that_leaves(cast, arena):
    cast.give(arena.hero, "Javelin", "hand")
    pause = swing(cast, arena.begin("Lion"), "Lion")
    cast.do("equip", item=cast.last(Item, name="Sword"), slot="hand")
    assert "Arete's javelin struck the lion" in told(finish(cast, pause, CHEST))
    assert list(cast.rows(Item).values_list("name", "slot")) == [("Sword", "hand")]


def test_a_hook_is_still_offered_to_one_who_has_since_been_disarmed(cast, arena):
    khopesh = cast.give(arena.hero, "Khopesh", "hand")
    pause = swing(cast, arena.begin("Pirate captain"), "Pirate captain")
    runner.answer(cast.player, pause.uid, 1, choice=CHEST)
    cast.do("unequip", item=khopesh)
    assert "the pirate captain loses the sword" in told(finish(cast, pause, "hook", dice=[4, 4]))


def nine_hits(cast, arena):
    cast.correct(arena.hero, max_hp=40, hp=40)
    cast.give(arena.hero, "Wicker shield", "shield")
    band = arena.add("Pirate", 9)
    arena.begin()
    return cast.start("band-attacks", dice=[3, 3] * 9, band=band)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda cast, arena: slay(cast, arena, "Pirate 1"),
        lambda cast, arena: cast.do("fell-some", band=arena["Pirate 1"].band, count=9),
        lambda cast, arena: cast.do("toggle-condition", fighter=arena["Pirate 2"], condition="disarmed"),
        lambda cast, arena: cast.do("toggle-condition", fighter=arena["Pirate 2"], condition="prone"),
        lambda cast, arena: cast.do("leave-fight", band=arena["Arete"].band, how="fled"),
        lambda cast, arena: cast.do("parry", fighter=arena["Arete"]),
        lambda cast, arena: cast.do("add-hero", hero=cast.hero("Halia", cast.friend)),
        lambda cast, arena: arena.next_round(),
    ],
)
def test_a_mob_s_hits_land_as_they_were_rolled(cast, arena, meanwhile):
    pause = nine_hits(cast, arena)
    meanwhile(cast, arena)
    assert "9 attacks, 9 hit" in told(finish(cast, pause, "take"))
    assert fresh(arena.hero).hp == 40 - 9 * 2
    assert arena["Pirate 9"].acted is (arena.field.fight.round == 1)


def test_a_mob_tapped_twice_attacks_once(cast, arena):
    first = nine_hits(cast, arena)
    second = cast.start("band-attacks", dice=[3, 3] * 9, band=arena["Pirate 1"].band)
    assert "Nobody among Pirates is free" in refusal_of(cast, second, finish(cast, first, "take"))


def test_a_grapple_goes_to_the_next_of_the_mob_and_belongs_to_its_round(cast, arena):
    arena.begin(("Pirate", 2))
    types_dice(cast.player)
    pause = cast.start("grapple", cast.player, fighter=arena["Arete"], target=arena["Pirate 1"])
    slay(cast, arena, "Pirate 1")
    arena.next_round()
    assert "Arete grappled Pirate 2" in told(finish(cast, pause, dice=[1, 1, 6, 6]))
    assert (arena["Pirate 2"].fighter.on_top_since, arena["Arete"].acted) == (1, False)


def test_a_reason_for_morale_that_comes_during_a_test_is_kept_for_the_next(cast, arena):
    band = arena.add("Pirate", 4)
    arena.begin()
    cast.do("fell-some", band=band, count=2)
    pause = cast.start("steady-band", dice=[1, 1], band=band)
    cast.do("fell-some", band=band, count=1)
    finish(cast, pause, "on")
    assert fresh(band).shaken_by == ["down to a quarter"]


def test_ending_a_fight_asks_before_it_wastes_rolled_dice(cast, arena):
    blow = swing(cast, arena.begin("Lion"), "Lion")
    ending = cast.start("end-fight")
    assert "still wait for an answer" in ending.question["label"]
    assert "That fight is over" in refusal_of(cast, blow, finish(cast, ending, "yes"))
    assert [roll["faces"] for roll in cast.last(Line).rolls] == [[3, 6]]


def test_a_tap_after_the_fight_is_told_that_it_is_over(cast, arena):
    arena.begin("Lion")
    cast.do("end-fight")
    with pytest.raises(RefusalError, match="That fight is over"):
        arena.attack("Lion")


def test_what_will_be_refused_is_refused_before_the_referee_is_asked(cast, arena):
    cast.give(arena.hero, "Bow", "hand")
    band = arena.add("Rower", side="ours")
    arena.begin("Pirate")
    with pytest.raises(RefusalError, match="no arrows"):
        cast.start("attack", fighter=arena["Arete"], target=arena["Rower"])
    slay(cast, arena, "Rower")
    with pytest.raises(RefusalError, match="Rower is dead"):
        cast.start("attack", fighter=arena["Rower"], target=arena["Arete"])
    with pytest.raises(RefusalError, match="nobody is standing"):
        cast.start("steady-band", dice=[], band=band)
    with pytest.raises(RefusalError, match="Rower is dead"):
        cast.start("fight-save", dice=[], fighter=arena["Rower"], save="dodging")


def test_a_round_is_not_undone_from_under_a_morale_test_that_was_passed_over(cast, arena):
    band = arena.add("Pirate", 2)
    turned = arena.begin().next_round()
    cast.do("spare-band", band=band)
    assert isinstance(cast.start("undo", entry=turned), Pause)
