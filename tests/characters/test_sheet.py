import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Line, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Item, Notes
from characters.rules.money import Wealth
from tests.cast import fresh, told


def test_a_save_shows_its_face_its_modifiers_and_its_odds(cast, hero):
    cast.give(hero, "Bronze helmet", "head")
    cast.do("roll-save", cast.player, [18], hero=hero, save="dodging", prone=True)
    line = cast.last(Line)
    assert line.text == "Arete failed a Dodging save."
    assert line.rolls[0]["faces"] == [18]
    assert line.check_made == {
        "total": 14,
        "modifiers": [["Bronze", -2], ["Prone", -2]],
        "needs": "15+",
        "passed": False,
        "odds": "10%",
        "chance": 0.1,
    }


def test_the_sheet_makes_few_queries_however_much_the_hero_owns(cast, hero, django_assert_max_num_queries):
    for number in range(30):
        cast.do("gain-item", holder=hero.holder, name=f"Cup {number}")
    cast.give(hero, "Aspis", "shield")
    cast.hero("Halia", cast.friend)
    cast.do("make-boast", cast.player, hero=hero, words="I will.")
    cast.do("save-notes", cast.player, hero=hero, text="Mine", version=0)
    cast.do("lend-hero", cast.player, hero=hero, to=cast.friend)
    cast.do("start-session")
    cast.do("call-for-roll", heroes=[hero], roll="warding")
    for member in (cast.player, cast.friend, cast.referee):
        client = cast.client(member)
        with django_assert_max_num_queries(19 if member.is_referee else 18):  # the referee's lists effects to grant
            assert "Cup 29" in client.get(cast.url("hero", hero)).text


def test_a_second_helmet_takes_the_place_of_the_first(cast, hero):
    cast.give(hero, "Leather helmet", "head")
    cast.give(hero, "Bronze helmet", "head")
    assert dict(hero.holder.items.values_list("name", "slot")) == {"Leather helmet": "", "Bronze helmet": "head"}


def test_one_of_a_stack_is_wielded_and_goes_back_to_it(cast, hero):
    held = cast.give(hero, "Javelin", "hand", quantity=3)
    assert sorted(hero.holder.items.values_list("slot", "quantity")) == [("", 2), ("hand", 1)]
    cast.do("unequip", cast.player, item=held)
    assert list(hero.holder.items.values_list("slot", "quantity")) == [("", 3)]


def test_a_greave_does_not_go_on_the_head(cast, hero):
    with pytest.raises(RefusalError, match="cannot go there"):
        cast.give(hero, "Bronze greave", "head")


def test_a_shield_beside_two_hands_earns_a_warning_only(cast, hero):
    cast.give(hero, "Labrys", "hand")
    pause = cast.start("equip", cast.player, item=cast.give(hero, "Aspis"), slot="shield")
    assert "takes both hands" in pause.question["label"]
    runner.answer(cast.player, pause.uid, 0, choice="yes")
    assert hero.holder.items.get(name="Aspis").slot == "shield"


def test_giving_moves_exactly_what_is_given(cast, hero):
    other = cast.hero("Halia", cast.friend)
    cast.do("give-item", cast.player, item=cast.give(hero, "Flint arrows", quantity=10), to=other.holder, quantity=4)
    cast.do("move-wealth", cast.player, holder=hero.holder, way="gain", cattle=2, gold="1½")
    cast.do("move-wealth", cast.player, holder=hero.holder, way="give", to=other.holder, gold="1/4")
    assert list(cast.rows(Item).values_list("holder__name", "quantity")) == [("Arete", 6), ("Halia", 4)]
    assert (fresh(hero.holder).wealth, fresh(other.holder).wealth) == (Wealth(2, 40, 0), Wealth(0, 8, 0))


def test_nobody_spends_what_they_do_not_have(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", cattle=5)
    with pytest.raises(RefusalError, match="That takes 1 gold, and Arete has 5 cattle"):
        cast.do("move-wealth", holder=hero.holder, way="spend", gold="1")
    with pytest.raises(RefusalError, match="for gold, not silver"):
        cast.do("move-wealth", holder=hero.holder, way="gain", gold="4 silver")


def test_the_shop_takes_silver_and_then_gold(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", gold="1", silver="½")
    cast.do("buy", cast.player, hero=hero, price=cast.price("Sword"))
    assert fresh(hero.holder).wealth == Wealth(0, 28, 0)


def test_hp_stops_at_nought_and_nobody_dies_unasked(cast, hero):
    entry = cast.do("change-hp", cast.player, hero=hero, way="lose", amount=9)
    assert (fresh(hero).hp, fresh(hero).state) == (0, "alive")
    assert told(entry) == "Arete lost 5 HP: 0 of 5, and down. The other 4 made no difference."
    assert isinstance(cast.start("settle-fate", hero=hero, fate="dead"), Pause)


def test_a_healer_doubles_the_company_s_night(cast, hero):
    healer = cast.hero("Halia", cast.friend)
    cast.do("overrule-traits", hero=healer, traits=["healer"])
    cast.do("change-hp", hero=hero, way="lose", amount=4)
    assert "In Halia's care, Arete regained 2 HP" in told(cast.do("pass-a-day", day=1))
    assert fresh(hero).hp == 3


@pytest.mark.parametrize("number", ["strength", "to_hit", "hd", "max_hp"])
def test_the_referee_corrects_the_number_that_the_sheet_shows(cast, hero, number):
    entry = cast.do("correct-number", hero=hero, number=number, value=16, reason="a blessing")
    assert {**fresh(hero).scores, **vars(fresh(hero)), "to_hit": fresh(hero).to_hit}[number] == 16
    assert "to 16 (a blessing)" in told(entry)


def test_notes_are_for_their_player_and_the_referee(cast, hero):
    cast.do("save-notes", cast.player, hero=hero, text="I struck the blow", version=0)
    cast.do("lend-hero", cast.player, hero=hero, to=cast.friend)
    readers = cast.player, cast.referee, cast.friend, cast.spectator
    assert ["I struck" in cast.page(each, "hero", hero) for each in readers] == [True, True, False, False]
    with pytest.raises(PermissionDenied):
        cast.do("save-notes", cast.friend, hero=hero, text="", version=1)


def test_a_conflict_over_notes_shows_the_other_text_and_loses_neither(cast, hero):
    cast.do("save-notes", hero=hero, text="The referee's", version=0)
    reply = cast.post(cast.player, "save-notes", hero=hero, text="The player's", version=0)
    assert reply.status_code == 422
    assert "The referee&#x27;s" in reply.text
    assert cast.rows(Notes).get().text == "The referee's"
    cast.post(cast.player, "save-notes", hero=hero, text="Both", version=[0, 1])
    assert cast.rows(Notes).get().text == "Both"


def test_a_called_save_waits_for_each_player_and_the_referee_can_answer(cast, hero):
    other = cast.hero("Halia", cast.friend)
    cast.do("call-for-roll", heroes=[hero, other], roll="physique", modifier="−2", against="bad water")
    mine, theirs = cast.rows(Pause)
    assert "Arete: Physique save" in cast.page(cast.player, "home")
    assert "Halia: Physique save" not in cast.page(cast.player, "home")
    with pytest.raises(PermissionDenied):
        runner.answer(cast.player, theirs.uid, 0, ["20"])
    assert told(runner.answer(cast.player, mine.uid, 0, ["15"])) == "Arete made a Physique save (bad water)."
    assert told(runner.answer(cast.referee, theirs.uid, 0, ["14"])) == "Halia failed a Physique save (bad water)."


def test_undoing_a_call_takes_it_off_the_phone(cast, hero):
    cast.do("undo", entry=cast.do("call-for-roll", heroes=[hero], roll="agility"))
    assert "Arete: Agility test" not in cast.page(cast.player, "home")


def test_a_lent_hero_answers_to_the_friend_until_the_session_ends(cast, hero):
    cast.do("start-session")
    cast.do("mark-absent", hero=hero, absent=True)
    cast.do("lend-hero", cast.player, hero=hero, to=cast.friend)
    cast.do("call-for-roll", heroes=[hero], roll="warding")
    assert cast.last(Pause).asked == cast.friend
    cast.do("change-hp", cast.friend, hero=hero, way="lose")
    cast.do("end-session")
    with pytest.raises(PermissionDenied):
        cast.do("change-hp", cast.friend, hero=hero, way="lose")
