"""What spells do, with scripted dice."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Audience, Member, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Effect, Follower, Item
from combat.models import Band
from tests.cast import fresh, told
from tests.voyages.test_land import land
from voyages.models import Fleet, Weather


def states(arena, state):
    return [str(one) for one in arena.field.everyone if state in one.burden.states]


def test_sleep_spends_its_means_and_the_caster_s_action(cast, arena, magic):
    sleep = magic.learnt(arena.hero, "Siren's feather")
    arena.begin(("Pirate", 6))
    entry = cast.do("cast-spell", cast.player, dice=[1, 1], targets=[arena["Pirate 1"].band], **sleep)
    assert told(entry).startswith("Arete cast Sleep on 6 of the pirates, spending Siren's feather: 4 creatures.")
    assert states(arena, "asleep") == [f"Pirate {number}" for number in range(1, 5)]
    assert (arena["Arete"].acted, cast.rows(Item, name="Siren's feather").count()) == (True, 0)
    assert told(cast.do("band-attacks", band=arena["Pirate 1"].band)).startswith("The pirates: 2 attacks")
    with pytest.raises(RefusalError, match="no such means"):
        cast.do("cast-spell", cast.player, targets=[arena["Pirate 1"].band], **sleep)


def test_a_fireball_is_halved_by_a_save_rounding_up_and_armour_is_no_help(cast, arena, magic):
    arena.begin("Champion", "Bear")
    champion, bear = arena["Champion"].body.hp, arena["Bear"].body.hp
    magic.work("Fireball", arena.hero, arena["Champion"], arena["Bear"], dice=[1, 2, 2, 2, 2, 1, 20])
    assert (champion - arena["Champion"].body.hp, bear - arena["Bear"].body.hp) == (9, 5)
    assert arena["Champion"].wounds == {}


def test_a_budget_of_hd_passes_over_one_who_would_overspend_it(cast, arena, magic):
    arena.begin("Cyclops", ("Wolf", 3), "Bear")
    bands = list(cast.rows(Band, ours=False))
    entry = magic.work("Charm Monster", arena.hero, *bands, dice=[2, 2, 2], choose=["Cyclops", "Bear"])
    assert [str(one) for one in arena.field.side(True)] == ["Arete", "Bear", "Wolf 1", "Wolf 2"]
    assert "It had no hold on the cyclops and Wolf 3." in told(entry)
    cast.do("turn-band", band=arena["Bear"].band)
    assert not arena["Bear"].band.ours


def test_only_those_of_six_hd_have_a_save_against_slaying(cast, arena, magic):
    arena.begin("Minotaur", "Lion")
    magic.work("Slaying Spell", arena.hero, arena["Minotaur"], arena["Lion"], dice=[1] * 10 + [17])
    assert (arena["Minotaur"].state, arena["Lion"].state) == ("standing", "dead")


def test_a_spell_for_one_kind_does_not_say_why_it_failed(cast, arena, magic):
    arena.begin("Empusa")
    assert told(magic.work("Charm Person", arena.hero, arena["Empusa"], dice=[])).endswith(
        "It had no hold on the empusa."
    )


def test_a_player_is_asked_for_their_own_save_and_a_death_is_proposed(cast, arena, magic):
    arena.begin("Sorceress")
    Member.objects.filter(pk=cast.player.pk).update(types_dice=True)
    pause = cast.start("cast-spell", spell=magic["Disintegrate"], caster=arena["Sorceress"], targets=[arena.hero])
    assert (pause.asked, pause.question["label"]) == (cast.player, "Arete: Dodging save (Strange magic), needing 15+")
    pause = runner.answer(cast.player, pause.uid, len(pause.tape), ["14"])
    assert (pause.asked, fresh(arena.hero).state) == (cast.referee, "alive")
    entry = runner.answer(cast.referee, pause.uid, len(pause.tape), choice="dead")
    assert fresh(arena.hero).state == "dead"
    assert "Disintegrate" not in told(entry) + cast.page(cast.player, "chronicle")
    assert "It was Disintegrate" in told(entry, Audience.REFEREE)


def test_two_untaught_spells_both_lie_on_a_hero_and_neither_is_named(cast, hero, magic):
    for name in ("Curse", "Haste"):
        cast.do("cast-spell", spell=magic[name], stranger="Circe", targets=[hero])
    assert (fresh(hero).effects.net("to hit"), fresh(hero).effects.states) == (-1, {"hasted"})
    page = cast.page(cast.player, "hero", hero) + cast.page(cast.player, "chronicle")
    assert "Curse" not in page and "Haste" not in page


def test_the_same_spell_twice_does_not_stack(cast, hero, magic):
    for _ in range(2):
        magic.work("Bless", hero)
    assert fresh(hero).effects.net("to hit") == 1


def test_bless_and_curse_take_a_side_each(cast, arena, magic):
    arena.add("Rower", 3, "ours")
    arena.begin(("Pirate", 3))
    magic.work("Bless", arena.hero)
    magic.work("Curse", arena["Rower 1"])
    assert [arena[name].burden.net("to hit") for name in ("Arete", "Rower 3", "Pirate 2")] == [1, 1, -1]


def test_fear_routs_those_who_fail(cast, arena, magic):
    arena.begin(("Pirate", 2))
    magic.work("Fear", arena.hero, dice=[16, 17])
    assert [arena[name].state for name in ("Pirate 1", "Pirate 2")] == ["fled", "standing"]


def test_healing_raises_the_dying_and_elecampane_adds_one(cast, arena, magic):
    halia = cast.hero("Halia", cast.friend, hp=6)
    cast.do("grant-effect", bearers=[halia], name="Elecampane", modifiers="+1 magical healing")
    arena.begin("Bear")
    magic.work("Fireball", arena["Bear"], halia, dice=[6] * 5 + [1])
    assert arena["Halia"].dying
    magic.work("Cure Light Wounds", arena.hero, halia, dice=[2])
    assert (fresh(halia).hp, arena["Halia"].dying) == (4, False)


def test_blood_is_shared_among_those_who_can_use_it(cast, hero, magic):
    halia = cast.hero("Halia")
    cast.do("change-hp", hero=hero, way="lose", amount=1)
    cast.do("change-hp", hero=halia, way="lose", amount=4)
    magic.work("Cure Serious Wounds", hero, hero, halia, blood=4)
    assert (fresh(hero).hp, fresh(halia).hp) == (5, 4)


def test_lightning_rebounds_where_the_referee_says(cast, arena, magic):
    arena.begin("Bear")
    magic.work("Lightning Bolt", arena.hero, arena["Bear"], dice=[2] * 4 + [1, 4, 1], choose=["caster"])
    assert (arena["Bear"].body.hp, fresh(arena.hero).hp) == (16, 12)


def test_the_raised_dead_fight_as_a_band_and_follow_without_eating(cast, arena, magic):
    arena.begin("Bear")
    mouths = Fleet.of(cast.campaign).mouths
    magic.work("Animate Dead", arena.hero, dice=[1] * 5 + [6] * 5)
    assert len(arena.field.side(True)) == 6
    cast.do("fell-some", band=arena["Skeleton 1"].band, count=2)
    cast.do("end-fight")
    assert (cast.last(Follower).count, Fleet.of(cast.campaign).mouths) == (3, mouths)


@pytest.mark.parametrize(("faith", "dice", "fled"), [("saves", [1, 20, 1], 2), ("hd", [1, 1], 2), ("boasts", [1], 1)])
def test_the_dead_are_turned_by_their_own_faith(cast, arena, magic, faith, dice, fled):
    cast.do("make-boast", hero=arena.hero, words="I will.", reward="to-hit")
    cast.do("judge-boast", boast=cast.last(Boast), verdict="fulfilled")
    arena.begin("Pirate", ("Skeleton", 3))
    cast.do("teach-spell", spell=magic["Turn Undead"], part="all")
    aimed = {"caster": arena.hero, "targets": list(cast.rows(Band, ours=False))}
    cast.do("cast-spell", cast.player, dice=dice, choose=[faith], spell=magic["Turn Undead"], **aimed)
    assert len(arena.field.side(False)) == 4 - fled


@pytest.mark.parametrize(("dice", "words"), [([17, 17], "share one body"), ([17, 1], "has taken"), ([1, 1], "it died")])
def test_a_magic_jar_goes_by_both_saves(cast, arena, magic, dice, words):
    arena.begin("Pirate")
    assert words in told(magic.work("Magic Jar", arena.hero, arena["Pirate"], dice=dice))


def test_a_wall_of_fire_burns_again_for_no_more_means(cast, arena, magic):
    wall = magic.learnt(arena.hero, "Snort of the bronze bulls")
    arena.begin("Bear")
    cast.do("cast-spell", cast.player, dice=[], **wall)
    arena.next_round()
    cast.do(
        "cast-spell", cast.player, dice=[1, 1, 1, 2], targets=[arena["Bear"]], **wall | {"means": cast.last(Effect)}
    )
    arena.next_round()
    assert arena["Bear"].body.hp == 24 - 3 - 1


def test_protection_is_against_the_kind_that_is_named(cast, hero, magic):
    with pytest.raises(RefusalError, match="Name the kind"):
        magic.work("Protection", hero, hero)
    assert "−2 to be hit against harpies" in told(magic.work("Protection", hero, hero, named="Harpies"))


def test_dispelling_ends_spells_and_nothing_else(cast, hero, magic):
    cast.do("grant-effect", bearers=[hero], name="Poison", modifiers="-1 saves")
    magic.work("Haste", hero, hero)
    magic.work("Dispel Magic", hero, hero)
    assert [effect.name for effect in cast.rows(Effect)] == ["Poison"]
    magic.work("Neutralize Poison", hero, hero)
    assert not cast.rows(Effect)


def test_a_gorgon_s_gaze_takes_no_action_and_is_undone_by_stone_to_flesh(cast, arena, magic):
    arena.begin("Gorgon")
    assert "Use Gorgon&#x27;s gaze" in cast.page(cast.referee, "fight")
    magic.work("Gorgon's gaze", arena["Gorgon"], arena.hero, dice=[1])
    assert (states(arena, "held"), arena["Gorgon"].acted) == (["Arete"], False)
    magic.work("Stone to Flesh", "", arena.hero)
    assert states(arena, "held") == []


def test_inside_an_anti_magic_shield_nobody_casts_or_is_touched(cast, hero, magic):
    light = magic.learnt(hero, "Ariadne's bead")
    magic.work("Anti-Magic Shield", hero, hero)
    assert "It had no hold on Arete." in told(magic.work("Fireball", "", hero, dice=[]))
    with pytest.raises(RefusalError, match="unable to cast"):
        cast.do("cast-spell", cast.player, **light)


def test_a_spell_that_kills_its_caster_does_so_once_the_referee_confirms(cast, hero, magic):
    halia = cast.hero("Halia")
    magic.work("Insect Plague", hero, choose=["yes", "dead"])
    magic.work("Speak with Plants", halia)
    assert (fresh(hero).state, fresh(halia).state) == ("dead", "alive")
    cast.do("pass-a-day", day=1, choose=["dead"])
    assert fresh(halia).state == "dead"


def test_someone_with_no_sheet_saves_and_the_spell_is_timed_on_the_caster(cast, hero, magic):
    entry = magic.work("Slow", hero, named="the king", dice=[3])
    assert told(entry) == "Arete cast Slow on the king. It lies on the king for 3 Turns."
    assert (cast.last(Effect).name, fresh(hero).effects.states) == ("Slow (on the king)", set())


def test_light_serves_for_a_torch_and_darkness_puts_it_out(cast, hero, magic):
    land(cast, [hero])
    cast.do("enter-cave")
    magic.work("Light", hero)
    assert "no light" not in told(cast.turn())
    assert "Light, on Arete for 71 Turns" in cast.page(cast.player, "voyage")
    magic.work("Darkness", hero, hero)
    assert "No light works in Darkness." in told(cast.turn())


def test_the_weather_holds_until_the_spell_is_lifted(cast, hero, magic):
    calm = cast.last(Weather).strength
    entry = magic.work("Control Weather", hero, choose=[calm, "SW"])
    for day in range(1, 5):
        cast.do("pass-a-day", day=day)
    assert "The wind changed." in told(entry)
    assert {(each.strength, each.toward) for each in cast.rows(Weather)} == {(calm, "SW")}


def test_teleport_moves_the_party_out_of_a_cave_and_only_to_a_place_that_the_players_know(cast, hero, magic):
    teleport = magic.learnt(hero, "Phaeacian oar-pin")
    land(cast, [hero])
    cast.do("enter-cave")
    with pytest.raises(RefusalError, match="no place called “Thebes”"):
        cast.do("cast-spell", cast.player, named="Thebes", **teleport)
    cast.do("chart-waters", place="Thebes", radius=1, show="features")
    pause = cast.start("cast-spell", cast.player, named="Thebes", **teleport)
    assert (pause.asked, pause.question["label"]) == (None, "Arete would go to Thebes. Is it a familiar place?")
    entry = runner.answer(cast.referee, pause.uid, 0, choice="yes")
    assert "The party is at Thebes" in told(entry)
    assert cast.expedition.party.delve is None


def test_one_who_breathes_water_needs_no_save(cast, hero, magic):
    magic.work("Water Breathing", hero, hero)
    assert "breathes it" in told(cast.do("overboard", dice=[], hero=hero, how="in"))


def test_invisibility_ends_with_a_hostile_spell_and_not_with_a_kind_one(cast, hero, magic):
    magic.work("Invisibility", hero, hero)
    assert "has left" not in told(magic.work("Bless", hero))
    assert "Invisibility has left Arete" in told(magic.work("Sleep", hero, named="the guards"))


def test_a_spell_whose_fight_has_ended_is_withdrawn_with_its_means_unspent(cast, arena, magic):
    sleep = magic.learnt(arena.hero, "Siren's feather")
    arena.begin(("Pirate", 2))
    Member.objects.filter(pk=cast.player.pk).update(types_dice=True)
    cast.start("cast-spell", cast.player, targets=[arena["Pirate 1"].band], **sleep)
    cast.do("end-fight")
    assert (cast.rows(Pause).count(), cast.last(Item).name) == (0, "Siren's feather")


@pytest.mark.parametrize("who", ["", "Halia", "Bear"])
def test_a_player_casts_only_as_their_own_hero(cast, arena, magic, who):
    cast.hero("Halia", cast.friend)
    arena.begin("Bear")
    with pytest.raises(PermissionDenied):
        cast.do("cast-spell", cast.player, spell=magic["Bless"], caster=who and arena[who].body)


def test_a_spell_with_no_target_is_refused_before_anything_is_spent(cast, hero, magic):
    with pytest.raises(RefusalError, match="Choose whom it falls on"):
        cast.start("cast-spell", cast.player, dice=[], **magic.learnt(hero, "Siren's feather"))


def test_who_is_offered_as_nearest_tells_nothing_of_their_hd(cast, arena, magic):
    charm = magic.learnt(arena.hero, "Sibyl's honey cake")
    arena.begin("Wolf", "Gorgon", "Pirate")
    pause = cast.start("cast-spell", cast.player, dice=[1, 1, 1], targets=list(cast.rows(Band, ours=False)), **charm)
    assert [name for name, _ in pause.question["options"]] == ["Wolf", "Gorgon", "Pirate"]


def test_a_sleeper_casts_nothing_even_with_no_fight_on(cast, hero, magic):
    light = magic.learnt(hero, "Ariadne's bead")
    magic.work("Sleep", "", hero)
    with pytest.raises(RefusalError, match="Arete is asleep"):
        cast.do("cast-spell", cast.player, **light)


def test_dispelling_frees_only_the_one_that_it_is_cast_on(cast, arena, magic):
    arena.begin(("Pirate", 3))
    magic.work("Web", "", arena["Pirate 1"].band, dice=[1, 1, 1])
    magic.work("Charm Person", arena.hero, arena["Pirate 1"], dice=[1])
    assert arena["Pirate 1"].band.name == "Charmed pirates"
    magic.work("Dispel Magic", "", arena["Pirate 1"])
    assert states(arena, "held") == ["Pirate 2", "Pirate 3"]
    assert (arena["Pirate 1"].band.name, arena["Pirate 1"].band.ours) == ("Freed pirates", False)
