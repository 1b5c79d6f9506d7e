import pytest

from campaign.rules.refusal import RefusalError
from characters.models import Boast
from tests.cast import fresh, told


def boast(cast, hero, dice=(), **fields):
    cast.do("make-boast", hero.player, dice, hero=hero, words="I will take the gate.", **fields)
    return cast.last(Boast)


def vigour(hero):
    hero = fresh(hero)
    return hero.hd, hero.hp, hero.max_hp


@pytest.fixture
def rival(cast):
    return cast.hero("Halia", cast.friend)


@pytest.mark.parametrize(("dice", "max_hp"), [((4, 5), 9), ((1, 2), 7), ((2, 3), 7), ((3, 3), 6)])
def test_a_boast_pays_its_hit_die_at_once(cast, hero, dice, max_hp):  # E52
    boast(cast, hero, dice)
    assert vigour(hero) == (2, max_hp, max_hp)


def test_a_failed_boast_takes_back_its_hit_die_and_may_be_tried_again(cast, hero):  # E53
    cast.correct(hero, hp=3)
    first = boast(cast, hero, (4, 5))
    assert vigour(hero) == (2, 7, 9)
    cast.do("judge-boast", cast.player, boast=first, verdict="failed")
    assert vigour(hero) == (1, 3, 5)
    assert boast(cast, hero, (1, 1), retry_of=first).retry_of == first


def test_failing_takes_back_only_its_own_hp_whatever_came_after(cast, hero):  # E54
    first = boast(cast, hero, (4, 5))
    cast.do("grant-advance", dice=[1, 2, 3], hero=hero, kind="hd", source="the games")
    assert vigour(hero) == (3, 11, 11)
    cast.do("judge-boast", boast=first, verdict="failed")
    assert vigour(hero) == (2, 7, 7)


def test_a_shirker_may_not_boast_but_may_still_advance(cast, hero):  # E55
    cast.correct(hero, to_hit=2)
    made = boast(cast, hero, reward="to-hit")
    assert fresh(hero).to_hit == 3
    cast.do("judge-boast", cast.player, boast=made, verdict="shirked")
    assert fresh(hero).to_hit == 2
    with pytest.raises(RefusalError, match="may never boast again"):
        boast(cast, hero)
    cast.do("grant-advance", hero=hero, kind="to-hit", source="the games")
    assert fresh(hero).to_hit == 3
    cast.do("pardon", hero=hero)
    assert boast(cast, hero, reward="to-hit").state == "pending"


def test_an_accepted_raise_rolls_for_each_hit_die_and_loses_them_together(cast, hero, rival):  # E56
    made = boast(cast, hero, raises=True)
    cast.do("raise-stakes", cast.friend, boast=made, hero=rival, complication="By night.")
    cast.do("answer-raise", cast.player, boast=made, answer="accepted")
    assert vigour(hero) == (1, 5, 5)
    entry = cast.do("seal-boast", cast.player, [2, 2, 3, 4, 5], boast=made, hit_dice=2)
    assert "from 5 to 7" in told(entry)
    assert vigour(hero) == (3, 12, 12)
    cast.do("judge-boast", cast.player, boast=made, verdict="failed")
    assert vigour(hero) == (1, 5, 5)


def test_a_refused_raise_hands_the_boast_to_the_challenger(cast, hero, rival):  # E57
    made = boast(cast, hero, raises=True)
    cast.do("raise-stakes", cast.friend, boast=made, hero=rival, complication="By night.")
    cast.do("answer-raise", cast.player, boast=made, answer="refused")
    cast.do("seal-boast", cast.friend, [6, 6], boast=made, hit_dice=1)
    assert (vigour(rival), fresh(rival).to_hit) == ((2, 12, 12), 2)
    assert (vigour(hero), fresh(hero).shirker) == ((1, 5, 5), False)
    assert boast(cast, hero, reward="to-hit").hero == hero


def test_a_second_boast_is_refused_unless_the_referee_allows_it(cast, hero):  # E58
    boast(cast, hero, reward="to-hit")
    with pytest.raises(RefusalError, match="already has a boast open: “I will take the gate.”"):
        boast(cast, hero)
    entry = cast.do("make-boast", hero=hero, words="And the wall.", reward="to-hit")
    assert "The referee allowed it" in told(entry)
    assert fresh(hero).to_hit == 3


def test_a_hero_falls_back_to_mundane_with_a_failed_boast(cast, hero):  # E59
    cast.correct(hero, hd=3)
    made = boast(cast, hero, (1, 1, 1, 1))
    assert "heroic" in cast.page(cast.player, "hero", hero)
    assert "+1 Heroic commander" in cast.post(cast.referee, "roll-morale", leader=hero).text
    cast.do("judge-boast", boast=made, verdict="failed")
    assert (fresh(hero).hd, fresh(hero).tier) == (3, "mundane")
    assert "Heroic commander" not in cast.post(cast.referee, "roll-morale", leader=hero).text


def test_someone_who_could_not_take_it_up_cannot_raise(cast, hero, rival):
    boast(cast, rival, reward="to-hit")
    with pytest.raises(RefusalError, match="Halia already has a boast open"):
        cast.do("raise-stakes", cast.friend, boast=boast(cast, hero, raises=True), hero=rival, complication="Alone.")


def test_someone_with_no_sheet_can_raise_and_hold_a_boast(cast, hero):
    made = boast(cast, hero, raises=True)
    cast.do("raise-stakes", boast=made, challenger="The king", complication="Alone.")
    cast.do("answer-raise", cast.player, boast=made, answer="refused")
    cast.do("seal-boast", boast=made, hit_dice=2)
    assert (fresh(made).speaker, fresh(made).hero, vigour(hero)) == ("The king", None, (1, 5, 5))


def test_under_the_house_rule_a_lost_hit_die_leaves_its_hp(cast, hero):
    cast.do("set-house-rule", rule="lost-hit-die", option="kept")
    cast.do("judge-boast", boast=boast(cast, hero, (4, 5)), verdict="failed")
    assert vigour(hero) == (1, 9, 9)


@pytest.mark.parametrize(("verdict", "hd"), [("unfulfilled", 1), ("fulfilled", 2)])
def test_the_dead_keep_a_boast_s_hit_die_only_if_the_deed_was_done(cast, hero, verdict, hd):
    made = boast(cast, hero, (4, 5))
    cast.do("settle-fate", choose=["yes", verdict], hero=hero, fate="dead")
    assert (fresh(made).state, fresh(hero).hd, fresh(hero).state) == (verdict, hd, "dead")
