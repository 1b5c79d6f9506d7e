import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Entry, Line, Pause
from campaign.play import runner
from campaign.rules.refusal import RefusalError
from characters.models import Boast, Character, Item
from tests.cast import fresh, posted, told


def test_an_old_entry_is_undone_and_what_came_after_it_stays(cast, hero):  # E98
    prize = cast.do("grant-advance", dice=[4, 5], hero=hero, kind="hd", source="the games")
    for name in ("Club", "Rock", "Sling", "Club", "Rock", "Sling"):
        cast.do("buy", hero=hero, price=cast.price(name))
    assert isinstance(cast.start("undo", entry=prize), Entry)
    assert (fresh(hero).hd, fresh(hero).max_hp) == (1, 5)
    assert sum(item.quantity for item in cast.rows(Item)) == 6
    assert 'class="undone"' in cast.page(cast.referee, "chronicle")


def test_entries_in_the_way_are_named_and_rewound_and_redone_together(cast, hero):
    made = cast.do("make-boast", dice=[4, 5], hero=hero, words="I will.")
    cast.do("write-note", text="Not in the way")
    cast.do("change-hp", hero=hero, way="lose", amount=2)
    cast.do("judge-boast", boast=cast.last(Boast), verdict="fulfilled")
    offer = cast.start("undo", entry=made)
    assert "2 later entries must go too:\n• “Arete lost 2 HP: 7 of 9.”\n• “Arete fulfilled" in offer.question["label"]
    assert fresh(hero).hp == 7
    runner.answer(cast.referee, offer.uid, 0, choice="yes")
    assert (fresh(hero).hp, cast.rows(Boast).count(), cast.rows(Entry, undone_by__isnull=False).count()) == (5, 0, 3)
    cast.do("redo", dice=[], entry=made)
    assert (fresh(hero).hp, cast.last(Boast).state) == (7, "fulfilled")


def test_undo_never_cascades_into_rows_that_the_entry_did_not_make(cast):
    made = cast.do("new-hero", cast.player, everything=True)
    cast.do("gain-item", holder=cast.last(Character).holder, name="Ivory comb")
    assert "an ivory comb" in cast.start("undo", entry=made).question["label"]


def test_undo_does_not_put_two_helmets_on_one_head(cast, hero):
    off = cast.do("unequip", item=cast.give(hero, "Leather helmet", "head"))
    cast.give(hero, "Bronze helmet", "head")
    assert "put on the bronze helmet" in cast.start("undo", entry=off).question["label"]


def test_undoing_a_change_of_helmets_swaps_them_back(cast, hero):
    cast.give(hero, "Leather helmet", "head")
    cast.do("undo", entry=cast.do("equip", item=cast.give(hero, "Bronze helmet"), slot="head"))
    assert cast.rows(Item).get(slot="head").name == "Leather helmet"


def test_undo_does_not_leave_hp_above_the_maximum(cast, hero):
    raised = cast.do("correct-number", hero=hero, number="max_hp", value=9)
    cast.do("change-hp", hero=hero, way="regain", amount=4)
    assert "regained 4 HP" in cast.start("undo", entry=raised).question["label"]


def test_redo_names_what_has_been_done_since(cast, hero):
    first = cast.do("change-hp", hero=hero, way="lose", amount=1)
    cast.do("undo", entry=first)
    cast.do("change-hp", hero=hero, way="lose", amount=2)
    with pytest.raises(RefusalError, match="until these are undone:\n• “Arete lost 2 HP"):
        cast.do("redo", entry=first)
    assert fresh(hero).hp == 3


def test_redo_names_what_must_come_back_first(cast):
    made = cast.do("new-hero", cast.player, everything=True)
    comb = cast.do("gain-item", holder=cast.last(Character).holder, name="Ivory comb")
    for entry in (comb, made):
        cast.do("undo", entry=entry)
    with pytest.raises(RefusalError, match="until these are redone:\n.*took an oar"):
        cast.do("redo", entry=comb)


def test_a_player_undoes_only_their_own_last_entry_and_never_a_roll(cast, hero):
    older = cast.do("write-note", cast.player, text="Older")
    roll = cast.do("roll-save", cast.player, hero=hero, save="warding")
    theirs = cast.do("write-note", cast.friend, text="Theirs")
    for entry in (older, roll, theirs):
        with pytest.raises(PermissionDenied):
            cast.do("undo", cast.player, entry=entry)
    wound = cast.do("change-hp", cast.player, hero=hero, way="lose")
    cast.do("undo", cast.player, entry=wound)
    assert fresh(hero).hp == 5
    cast.do("redo", cast.player, entry=wound)
    assert fresh(hero).hp == 4


def test_undoing_a_secret_is_secret(cast):
    assert told(cast.do("undo", entry=cast.do("roll-reaction", who="the sphinx"))) == ""


def test_a_note_told_by_mistake_is_taken_off_the_players_pages(cast):
    cast.do("undo", entry=cast.do("write-note", text="The steward is the traitor"))
    assert "traitor" not in cast.page(cast.player, "chronicle")
    assert "traitor" in cast.page(cast.referee, "chronicle")


def test_again_with_the_same_dice_moves_a_roll_to_the_right_hero(cast, hero):
    other = cast.hero("Halia", cast.friend)
    wrong = cast.do("grant-advance", dice=[4, 5], hero=hero, kind="hd", source="the games")
    assert f'value="{hero.uid}" selected' in cast.page(cast.referee, "again", wrong)
    fields = {"key": "k", "hero": other.uid, "kind": "hd", "source": "the games"}
    assert cast.client(cast.referee).post(cast.url("again", wrong), fields).status_code == 302
    assert (fresh(hero).max_hp, fresh(other).max_hp) == (5, 9)
    assert cast.last(Line).rolls[0]["faces"] == [4, 5]


def test_again_that_is_refused_undoes_nothing(cast, hero):
    wrong = cast.do("grant-advance", dice=[4, 5], hero=hero, kind="hd", source="the games")
    with pytest.raises(RefusalError):
        runner.run_again(cast.referee, wrong.uid, posted({"hero": "nobody", "kind": "hd"}), "k")
    assert (fresh(hero).max_hp, fresh(wrong).undone_by, cast.rows(Pause).count()) == (9, None, 0)


def test_a_new_price_or_house_rule_changes_nothing_past(cast, hero):  # E100
    cast.do("move-wealth", holder=hero.holder, way="gain", silver="1")
    cast.do("buy", hero=hero, price=cast.price("Sword"))
    cast.do("roll-test", dice=[3, 3, 4], hero=hero, stat="strength", count=3)
    past = list(cast.rows(Line).values())
    cast.rows(type(cast.price("Sword")), name="Sword").update(price=16)
    cast.do("set-house-rule", rule="equal-to-stat", option="passes")
    assert list(cast.rows(Line).values())[: len(past)] == past
    assert "failed a test" in past[-1]["text"]
    assert cast.last(Item).price == 8
    assert "passed a test" in told(cast.do("roll-test", dice=[3, 3, 4], hero=hero, stat="strength", count=3))


def test_a_raise_cannot_be_unanswered_under_a_sealed_boast(cast, hero):
    rival = cast.hero("Halia", cast.friend)
    cast.do("make-boast", hero=hero, words="I will.", raises=True)
    boast = cast.last(Boast)
    cast.do("raise-stakes", boast=boast, hero=rival, complication="Alone.")
    refusal = cast.do("answer-raise", boast=boast, answer="refused")
    cast.do("seal-boast", boast=boast, hit_dice=2)
    assert "The table agreed" in cast.start("undo", entry=refusal).question["label"]


def test_undoing_a_secret_that_was_revealed_takes_the_reveal_too(cast):
    secret = cast.do("write-note", text="The steward lies", secret=True)
    cast.do("reveal-line", line=cast.last(Line))
    cast.do("undo", entry=secret)
    assert "steward" not in cast.page(cast.player, "chronicle")


def test_nobody_redoes_a_wound_on_a_hero_who_is_no_longer_theirs(cast, hero):
    cast.do("lend-hero", hero=hero, to=cast.friend)
    wound = cast.do("change-hp", cast.friend, hero=hero, way="lose")
    cast.do("undo", cast.friend, entry=wound)
    cast.do("lend-hero", hero=hero)
    with pytest.raises(PermissionDenied):
        cast.do("redo", cast.friend, entry=wound)
