"""What is in an undo's way is whatever wrote the same thing later. Tallies alone are undone by a difference."""

import pytest

from campaign.models import Entry, Pause
from campaign.play import history, runner
from campaign.rules.refusal import RefusalError
from characters.models import Funeral, Item
from characters.seen.affairs import ledger
from combat.models import Foe
from tests.cast import fresh, told
from tests.promises.world import play_rows


def cattle(cast, change, **more):
    return cast.do("move-wealth", holder=cast.hoard, way="gain" if change > 0 else "spend", cattle=abs(change), **more)


def arrows(cast, change):
    if change > 0:
        return cast.do("gain-item", holder=cast.hoard, name="Flint arrows", quantity=change)
    return cast.do("drop-item", item=cast.last(Item), quantity=-change)


def quiver(cast):
    return [item.quantity for item in cast.rows(Item, name="Flint arrows")]


def undo_alone(cast, entry):
    assert isinstance(cast.start("undo", entry=entry), Entry)


def test_a_wound_is_not_undone_past_a_night_s_healing_and_a_second_wound(cast):
    hero = cast.hero("Arete", hp=3)
    first = cast.do("change-hp", hero=hero, way="lose")
    cast.do("pass-a-day", day=1)
    cast.do("change-hp", hero=hero, way="lose")
    offer = cast.start("undo", entry=first)
    assert "2 later entries must go too" in offer.question["label"]
    assert (fresh(hero).hp, dict(offer.question["options"])) == (
        2,
        {"yes": "Rewind all 3", "amend": "Only give back this 1 HP"},
    )


def test_only_giving_back_the_hp_leaves_every_entry_standing_and_can_itself_be_undone(cast, hero):
    first = cast.do("change-hp", hero=hero, way="lose", amount=3)
    cast.do("change-hp", hero=hero, way="lose")
    cast.do("undo", entry=first, choose=["amend"])
    assert (fresh(hero).hp, cast.rows(Entry, undone_by__isnull=False).count()) == (4, 0)
    assert told(cast.last(Entry)) == "Arete regained 3 HP: 4 of 5."
    undo_alone(cast, cast.last(Entry))
    assert fresh(hero).hp == 1


def test_hp_is_given_back_once_and_only_what_is_missing(cast, hero):
    def offer():
        pause = cast.start("undo", entry=first)
        cast.do("set-aside", pause=pause)
        return dict(pause.question["options"]).get("amend")

    first = cast.do("change-hp", hero=hero, way="lose", amount=3)
    cast.do("change-hp", hero=hero, way="regain", amount=3)
    assert offer() is None
    cast.do("change-hp", hero=hero, way="lose", amount=4)
    cast.do("undo", entry=first, choose=["amend"])
    given = cast.last(Entry, action="change-hp")
    assert (fresh(hero).hp, offer()) == (4, None)
    cast.do("undo", entry=given)
    assert offer() == "Only give back these 3 HP"


@pytest.mark.parametrize(("choice", "cattle_left"), [("yes", 5), ("everything", 0)])
def test_entries_made_on_days_that_are_taken_back_are_named_and_may_go_too(cast, choice, cattle_left):
    cast.do("move-ship", place="Knossos")
    month = cast.do("pass-a-day", day=1, days=30, fed_ashore=True)
    cattle(cast, 5)
    offer = cast.start("undo", entry=month)
    assert "1 other entry was made on days that this takes back" in offer.question["label"]
    runner.answer(cast.referee, offer.uid, 0, choice=choice)
    assert (cast.game.day, cast.hoard.cattle) == (1, cattle_left)


def test_the_question_names_what_only_a_constraint_puts_in_the_way(cast, hero):
    off = cast.do("unequip", item=cast.give(hero, "Leather helmet", "head"))
    cast.do("drop-item", item=cast.last(Item))
    cast.give(hero, "Bronze helmet", "head")
    offer = cast.start("undo", entry=off)
    assert "put on the bronze helmet" in offer.question["label"]
    assert isinstance(runner.answer(cast.referee, offer.uid, 0, choice="yes"), Entry)


def test_a_row_made_under_a_stage_is_not_undone_alone_once_the_stage_has_changed(cast, hero):
    """Entries of format 1 did not say that they relied on the funeral."""
    cast.do("move-ship", place="Knossos")
    cattle(cast, 20)
    cast.do("mourn", name="Elpenor")
    entered = cast.do("enter-games", funeral=cast.last(Funeral), name="A stranger")
    entered.changes.filter(model="characters.funeral").delete()
    cast.do("hold-games", day=1, funeral=cast.last(Funeral))
    assert "must go too" in cast.start("undo", entry=entered).question["label"]


def test_an_old_gain_is_undone_and_redone_alone_and_the_ledger_follows(cast):
    cattle(cast, 10)
    slip = cattle(cast, 100)
    cattle(cast, -4)
    cattle(cast, 7)
    undo_alone(cast, slip)
    assert [balance.cattle for _, balance in ledger(cast.hoard, 0)[0]] == [13, 6, 10]
    cast.do("redo", entry=slip)
    assert [balance.cattle for _, balance in ledger(cast.hoard, 0)[0]] == [113, 106, 110, 10]


def test_a_gain_that_was_spent_takes_the_spending_with_it_and_nothing_else(cast):
    first = cattle(cast, 5)
    cattle(cast, -5, reason="a feast")
    cattle(cast, 5)
    offer = cast.start("undo", entry=first)
    assert "1 later entry must go too:\n• “The common hoard spent 5 cattle (a feast).”" in offer.question["label"]
    runner.answer(cast.referee, offer.uid, 0, choice="yes")
    assert [balance.cattle for _, balance in ledger(cast.hoard, 0)[0]] == [5]


def test_a_spending_is_not_redone_if_the_purse_would_ever_have_been_overdrawn(cast):
    cattle(cast, 5)
    feast = cattle(cast, -5)
    undo_alone(cast, feast)
    cattle(cast, -5, reason="a ransom")
    cattle(cast, 5)
    with pytest.raises(RefusalError, match="until these are undone:\n.*a ransom"):
        cast.do("redo", entry=feast)


def test_paying_out_and_taking_a_share_needs_the_whole_sum(cast, hero):
    other = cast.hero("Halia")
    cast.do("move-wealth", holder=hero.holder, way="gain", cattle=6)
    more = cast.do("move-wealth", holder=hero.holder, way="gain", cattle=4)
    cast.do("divide-loot", holder=hero.holder, heroes=[hero, other], cattle=10)
    assert isinstance(cast.start("undo", entry=more), Pause)


def test_a_stack_comes_and_goes_with_its_count_in_any_order_of_undoing(cast):
    first, second = arrows(cast, 5), arrows(cast, 7)
    undo_alone(cast, first)
    assert quiver(cast) == [7]
    undo_alone(cast, second)
    assert quiver(cast) == []
    cast.do("redo", entry=second)
    assert (quiver(cast), cast.last(Item).kind) == ([7], "ammunition")
    some, rest = arrows(cast, -2), arrows(cast, -5)
    undo_alone(cast, some)
    assert quiver(cast) == [2]
    undo_alone(cast, rest)
    assert quiver(cast) == [7]


def test_a_thing_put_away_is_not_taken_up_again_with_the_stack_that_it_began(cast, hero):
    away = cast.do("unequip", item=cast.give(hero, "Spear", "hand"))
    cast.do("gain-item", holder=hero.holder, name="Spear")
    assert "gained a spear" in cast.start("undo", entry=away).question["label"]


def test_an_entry_is_not_redone_under_a_later_one_that_left_the_same_value(cast, hero):
    first = cast.do("change-hp", hero=hero, way="lose")
    undo_alone(cast, first)
    cast.do("change-hp", hero=hero, way="lose", amount=2)
    cast.do("change-hp", hero=hero, way="regain", amount=2)
    with pytest.raises(RefusalError, match="until these are undone"):
        cast.do("redo", entry=first)


def test_a_foe_named_by_mistake_leaves_the_players_pages_and_stays_off_them(cast, hero):
    cast.do("add-band", foe=cast.last(Foe, name="Wolf"), side="theirs")
    cast.do("begin-fight")
    slip = cast.do("add-band", foe=cast.last(Foe, name="Harpy"), name="Aello", side="theirs")
    assert "Aello" in cast.page(cast.player, "chronicle")
    for action in ("undo", "redo", "undo"):
        cast.do(action, entry=slip)
    assert not [name for name in ("chronicle", "home", "fight") if "Aello" in cast.page(cast.player, name)]
    assert "referee undid an entry" in cast.page(cast.player, "chronicle")
    assert "referee undid “Aello" in cast.page(cast.referee, "chronicle")


def test_what_can_have_given_nothing_away_stays_struck_through_for_the_players(cast, hero):
    cast.do("undo", entry=cast.do("roll-dice", cast.player, notation="d20 for luck"))
    cast.do("undo", entry=cast.do("change-hp", hero=hero, way="lose"))
    cast.do("undo", entry=cast.do("change-hp", hero=hero, way="lose", amount=2, reason="the Gorgon"))
    page = cast.page(cast.friend, "chronicle")
    assert [words in page for words in ("undid “player rolled", "undid “Arete lost 1", "Gorgon")] == [True, True, False]


def pass_days(cast, count):
    return [cast.do("pass-a-day", day=cast.game.day, fed_ashore=True) for _ in range(count)]


def test_rewinding_sixty_days_takes_few_queries_and_restores_every_row(cast, hero, django_assert_max_num_queries):
    cast.do("move-ship", place="Knossos")
    before = play_rows(cast)
    first = pass_days(cast, 60)[0]
    after = play_rows(cast)
    with django_assert_max_num_queries(260):  # for the question and the answer; some for each model, none for each day
        rewound = cast.do("undo", entry=first)
    assert play_rows(cast) == before
    assert told(rewound) == "referee undid a run of entries"
    cast.do("redo", entry=first)
    assert play_rows(cast) == after


def test_what_is_in_the_way_is_found_before_the_lock_is_taken(cast, monkeypatch):
    cast.do("move-ship", place="Knossos")
    first, order = pass_days(cast, 3)[0], []
    for module, name in ((history, "steps_in"), (runner, "_lock")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, name=name, real=real: order.append(name) or real(*given))
    cast.do("undo", entry=first)
    assert order == ["steps_in", "_lock"] * 2  # the question, and the answer


def test_what_is_written_while_the_referee_thinks_is_asked_about_too(cast, hero):
    first, _ = (cast.do("change-hp", hero=hero, way="lose") for _ in range(2))
    offer = cast.start("undo", entry=first)
    cast.do("change-hp", cast.player, hero=hero, way="lose")
    again = runner.answer(cast.referee, offer.uid, 0, choice="yes")
    assert ("2 later entries" in again.question["label"], fresh(hero).hp) == (True, 2)


def test_an_entry_too_far_back_is_refused_at_once(cast, monkeypatch):
    monkeypatch.setattr(history, "FURTHEST", 3)
    notes = [cast.do("write-note", text=str(number)) for number in range(4)]
    with pytest.raises(RefusalError, match="only the last 3 entries.*backup"):
        cast.do("undo", entry=notes[0])
    undo_alone(cast, notes[1])


def test_stores_are_undone_alone_until_the_referee_has_counted_them(cast):
    ship = cast.expedition.ship
    cast.do("take-on-stores", ship=ship, food=1)
    before = fresh(ship).food
    slip, _ = (cast.do("take-on-stores", ship=ship, food=days) for days in (50, 2))
    undo_alone(cast, slip)
    assert fresh(ship).food == before + 2 * 8
    more = cast.do("take-on-stores", ship=ship, food=1)
    cast.do("correct-ship", ship=ship, number="food", value=500)
    assert "corrected" in cast.start("undo", entry=more).question["label"]
