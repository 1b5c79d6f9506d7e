import pytest

from campaign.models import Line, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Item, Price
from tests.admin_forms import as_shown
from tests.cast import fresh, told

FIRST, SECOND = "0", "1"  # which die is the location


def test_a_player_picks_one_of_two_cards_that_never_say_kills(cast, arena):
    arena.begin("Pirate")
    pause = cast.start("attack", cast.player, [3, 6], fighter=arena["Arete"], target=arena["Pirate"])
    assert [card for _, card in pause.question["options"]] == ["Chest: 6 − 1 = 5, knocked down", "Head: 3"]
    assert arena["Pirate"].body.hp == 6
    runner.answer(cast.player, pause.uid, 1, choice=FIRST)
    assert (arena["Pirate"].body.hp, "prone" in arena["Pirate"]) == (1, True)


def test_a_foe_s_dice_and_bonus_stay_with_the_referee(cast, arena):
    arena.begin("Wild bull")
    entry = arena.attack("Arete", 1, 3, by="Wild bull", choose=[SECOND])
    assert told(entry) == "The wild bull's horns struck Arete: chest for 4, knocked down."
    public = Line.objects.get(entry=entry, audience="everyone")
    assert (public.rolls, public.check_made) == ([], None)


def test_a_crippled_arm_drops_its_weapon_until_a_night_s_rest(cast, arena):  # E16
    arena.begin("Pirate")
    assert "Arete drops the sword" in told(arena.attack("Arete", 4, 4, by="Pirate"))
    assert "right arm crippled" in cast.page(cast.player, "hero", arena.hero)
    assert cast.last(Item, name="Sword").slot == ""
    cast.do("pass-a-day", day=1)
    assert fresh(arena.hero).wounds == {}


def test_a_severed_limb_stays_unless_the_referee_downgrades_it(cast, arena):
    arena.begin("Pirate captain")
    arena.attack("Arete", 5, 6, by="Pirate captain", choose=[FIRST])
    cast.do("pass-a-day", day=1, resting=True)
    assert fresh(arena.hero).wounds == {"left_arm": "severed"}
    cast.do("correct-wound", hero=arena.hero, limb="left_arm", wound="ruined")
    assert fresh(arena.hero).wounds == {"left_arm": "ruined"}


def test_a_mortal_blow_offers_the_shield_and_then_asks_the_referee(cast, arena):  # E19
    cast.give(arena.hero, "Wicker shield", "shield")
    arena.begin("Pirate")
    offer = cast.start("attack", dice=[6, 6], fighter=arena["Pirate"], target=arena["Arete"])
    assert offer.asked == cast.player
    proposal = runner.answer(cast.player, offer.uid, 1, choice="take")
    assert (proposal.asked, fresh(arena.hero).state) == (cast.referee, "alive")
    assert "Arete died" in told(runner.answer(cast.referee, offer.uid, 2, choice="dead"))
    assert fresh(arena.hero).state == "dead"


def test_an_aspis_stops_three_blows_and_no_more(cast, arena):  # E21
    cast.give(arena.hero, "Aspis", "shield")
    arena.begin("Pirate")
    for left in (2, 1, 0):
        arena.attack("Arete", 6, 6, by="Pirate", choose=["0"])
        assert (arena["Arete"].body.hp, arena["Arete"].sacrifices) == (20, left)
        arena.next_round()
    assert arena["Arete"].harness.shield is None


def test_a_foe_is_offered_its_shield_too(cast, arena):
    arena.begin("Spearman")
    assert "the shield takes it, and is ruined" in told(arena.attack("Spearman", 6, 6, choose=["shield"]))
    assert (arena["Spearman"].body.hp, arena["Spearman"].harness.shield) == (7, None)


def test_a_broken_sword_is_gone(cast, arena):  # E20
    arena.begin("Pirate").attack("Pirate", 1, 1)
    assert not cast.rows(Item).exists()


@pytest.mark.parametrize(("rule", "totals"), [("flat", [6, 7, 11]), ("first", [8, 7, 11]), ("added", [9, 10, 14])])
def test_a_hero_has_one_attack_for_each_hd_against_the_mundane(cast, arena, rule, totals):  # E30
    cast.correct(arena.hero, hd=3, to_hit=3)
    if rule != "flat":
        cast.do("set-house-rule", rule="extra-attacks", option=rule)
    arena.begin(("Pirate", 3))
    entries = [arena.attack(f"Pirate {n}", *dice, flurry=True) for n, dice in enumerate([(2, 3), (3, 3), (5, 5)], 1)]
    assert [entry.lines.first().check_made["total"] for entry in entries] == totals
    with pytest.raises(RefusalError, match="already acted"):
        cast.do("attack", cast.player, fighter=arena["Arete"], target=arena["Pirate 1"], flurry=True)


@pytest.mark.parametrize(("foe", "bow"), [("Lion", False), ("Shade", False), ("Pirate", True)])
def test_there_is_one_attack_at_the_full_bonus_against_the_rest_or_with_a_bow(cast, arena, foe, bow):  # E31
    cast.correct(arena.hero, hd=3, to_hit=3)
    if bow:
        cast.give(arena.hero, "Bow", "hand")
        cast.give(arena.hero, "Flint arrows")
    entry = arena.begin(foe).attack(foe, 1, 2, flurry=True)
    assert (entry.lines.first().check_made["total"], arena["Arete"].attacks_left) == (6, 0)


def test_a_parry_declared_ahead_of_a_late_turn_ends_with_it(cast, arena):
    arena.begin("Pirate").next_round([1, 1])
    cast.do("parry", cast.player, fighter=arena["Arete"])
    assert "missed" in told(arena.attack("Arete", 4, 5, by="Pirate"))
    arena.next_round([1, 1])
    assert not arena["Arete"].parrying


@pytest.mark.parametrize(("initiative", "lasts"), [([1, 1], True), ([6, 6], False)])
def test_any_other_parry_lasts_until_the_hero_s_next_turn(cast, arena, initiative, lasts):
    arena.begin("Pirate").next_round([6, 6])
    cast.do("parry", fighter=arena["Arete"])
    arena.next_round(initiative)
    assert arena["Arete"].parrying is lasts


def test_a_khopesh_hooks_away_what_its_wielder_picks(cast, arena):  # E27
    cast.give(arena.hero, "Khopesh", "hand")
    entry = arena.begin("Raider").attack("Raider", 3, 5, 3, 3, choose=[FIRST, "hook", "take", "shield"])
    assert "chest for 0; the raider loses the leather shield" in told(entry)


def test_a_trident_sticks_and_is_wrenched_out_for_the_sheet_s_bonus(cast, arena):  # E28
    cast.correct(arena.hero, strength=15)
    cast.give(arena.hero, "Trident", "hand")
    assert "the trident sticks" in told(arena.begin("Lion").attack("Lion", 5, 3, choose=[FIRST]))
    arena.next_round()
    with pytest.raises(RefusalError, match="stuck in Lion"):
        arena.attack("Lion")
    cast.do("wrench-out", dice=[6, 6], fighter=arena["Arete"])
    assert arena["Lion"].body.hp == 24 - 2 - 2


def test_a_sagaris_rips_a_weapon_away_besides_its_damage(cast, arena):  # E29
    cast.give(arena.hero, "Sagaris", "hand")
    entry = arena.begin("Pirate captain").attack("Pirate captain", 5, 4, 12, choose=[FIRST])
    assert "left arm for 4, crippled; the pirate captain loses the sword" in told(entry)
    assert arena["Pirate captain"].weapon().name == "Fist"


def test_arrows_are_counted_and_obsidian_bleeds_until_bound(cast, arena):
    cast.give(arena.hero, "Bow", "hand")
    cast.give(arena.hero, "Flint arrows", quantity=10)
    obsidian = cast.give(arena.hero, "Obsidian arrows", quantity=2)
    arena.begin("Pirate captain").attack("Pirate captain", 5, 2, 3, choose=[FIRST], arrows=obsidian)
    arena.next_round()
    assert (arena["Pirate captain"].body.hp, fresh(obsidian).quantity) == (18 - 2 - 1, 1)
    cast.do("tend", fighter=arena["Pirate captain"], patient=arena["Pirate captain"])
    arena.next_round()
    assert arena["Pirate captain"].body.hp == 15


def test_a_bow_with_no_arrows_cannot_shoot(cast, arena):
    cast.give(arena.hero, "Bow", "hand")
    with pytest.raises(RefusalError, match="no arrows"):
        arena.begin("Pirate").attack("Pirate")


def test_javelins_are_thrown_one_by_one_and_gathered_afterwards(cast, arena):
    cast.give(arena.hero, "Javelin", "hand", quantity=2)
    arena.begin("Lion")
    for weapon in ("Javelin", "Fist"):
        arena.attack("Lion", 1, 2)
        assert arena["Arete"].weapon().name == weapon
        arena.next_round()
    cast.do("end-fight")
    assert cast.last(Item, name="Javelin").quantity == 2


def test_a_net_tangles_without_wounding_until_it_is_thrown_off(cast, arena):
    cast.give(arena.hero, "Net", "hand")
    arena.begin("Pirate").attack("Pirate", 6, 6)
    assert (arena["Pirate"].body.hp, "tangled" in arena["Pirate"]) == (6, True)
    cast.do("throw-off-net", dice=[3, 3, 3], fighter=arena["Pirate"])
    assert "tangled" not in arena["Pirate"]


def test_a_referee_makes_a_new_weapon_from_traits(cast, arena):
    client, url = cast.client(cast.referee), "/admin/characters/price/add/"
    new = {
        "campaign": cast.campaign.pk,
        "name": "Harpe",
        "kind": "weapon",
        "price": "3",
        "traits": "Damage +2, explodes",
    }
    client.post(url, as_shown(client, url) | new)
    assert cast.rows(Price).get(name="Harpe").traits == "damage 2, explodes"
    cast.give(arena.hero, "Harpe", "hand")
    assert "right leg for 8" in told(arena.begin("Lion").attack("Lion", 1, 6, 1, choose=[FIRST]))


def test_a_god_is_never_reduced_to_a_number(cast, arena):
    arena.begin("A god").attack("A god", 6, 6)
    assert arena["A god"].standing
    with pytest.raises(RefusalError, match="A god has no numbers"):
        arena.attack("Arete", by="A god")


def test_a_mob_takes_the_most_damage_unasked_and_its_shield_offers_come_together(cast, arena):
    cast.give(arena.hero, "Wicker shield", "shield")
    band = arena.add("Pirate", 3)
    arena.begin()
    offer = cast.start("band-attacks", dice=[2, 4, 3, 6, 1, 2], band=band)
    blows = ["Take all 2 blows", "Shield against: chest for 5, knocked down", "Shield against: left leg for 3"]
    assert [words for _, words in offer.question["options"]] == blows
    runner.answer(cast.player, offer.uid, 3, choice="1")
    assert (arena["Arete"].body.hp, "prone" in arena["Arete"], Pause.objects.count()) == (17, False, 0)


def test_a_mundane_mob_passes_over_a_hero_of_four_hd(cast, arena):
    cast.correct(arena.hero, hd=4)
    cast.hero("Halia", cast.friend, hp=20)
    band = arena.add("Pirate", 2)
    arena.begin()
    cast.do("band-attacks", dice=[3, 3, 3, 3], band=band)
    assert (arena["Arete"].body.hp, arena["Halia"].body.hp) == (20, 14)


def test_undoing_a_hit_restores_the_limb_the_weapon_and_the_morale_prompt(cast, arena):  # E96
    cast.correct(arena.hero, to_hit=3)
    entry = arena.begin("Pirate captain").attack("Pirate captain", 4, 6, choose=[FIRST])

    def state():
        one = arena["Pirate captain"]
        return one.body.hp, one.body.wounds, one.weapon().name, one.band.shaken_by

    assert state() == (12, {"right_arm": "severed"}, "Fist", ["a limb lost"])
    cast.do("undo", entry=entry)
    assert state() == (18, {}, "Sword", [])
    assert 'class="undone"' in cast.page(cast.referee, "fight")


def test_the_same_dice_go_to_the_right_target(cast, arena):
    wrong = arena.begin("Pirate", "Lion").attack("Pirate", 3, 3)
    fields = {"key": "k", "fighter": arena["Arete"].uid, "target": arena["Lion"].uid}
    cast.client(cast.referee).post(cast.url("again", wrong), fields)
    assert (arena["Pirate"].body.hp, arena["Lion"].body.hp) == (6, 22)


def test_a_foe_whose_spear_breaks_draws_his_sword(cast, arena):
    arena.begin("Marine").attack("Arete", 1, 1, by="Marine")
    assert arena["Marine"].weapon().name == "Sword"


def test_a_hero_with_no_sound_arm_cannot_attack_unless_the_referee_allows_it(cast, arena):
    for limb in ("right_arm", "left_arm"):
        cast.do("correct-wound", hero=arena.hero, limb=limb, wound="severed")
    arena.begin("Pirate")
    with pytest.raises(RefusalError, match="no sound arm"):
        cast.do("attack", cast.player, fighter=arena["Arete"], target=arena["Pirate"])
