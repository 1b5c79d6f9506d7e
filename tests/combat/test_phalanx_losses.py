import pytest

from campaign.models import Pause
from combat.rules.phalanx import Rank, who_fell
from tests.cast import told

THEY_GIVE_GROUND = [6, 6, 4, 4, 3]  # and lose 3 HD
THEY_BREAK = [6, 6, 1, 1, 4]  # and lose 8


@pytest.fixture
def bands(cast, arena):
    bands = arena.add("Spearman", 10, "ours"), arena.add("Pirate", 10), arena.add("Raider", 3)
    arena.begin()
    cast.do("form-phalanxes", bands=[*bands, arena["Arete"].band])
    return bands


def standing(arena, bands):
    return [len(arena.field.standing(band)) for band in bands]


@pytest.mark.parametrize(
    ("lost", "ranks", "fallen"),
    [
        (4, [Rank(2, 5), Rank(1, 2)], [1, 2]),
        (3, [Rank(2, 5)], [1]),
        (6, [Rank(1, 8), Rank(1, 4)], [4, 2]),
        (3, [Rank(1, 1, leads=True), Rank(3, 1)], [0, 1]),
        (0, [Rank(1, 1)], [0]),
    ],
)
def test_the_weakest_are_proposed_first_and_leaders_last(lost, ranks, fallen):
    assert who_fell(lost, ranks) == fallen


def test_a_broken_phalanx_s_losses_are_proposed_to_the_referee_and_can_be_undone(cast, arena, bands):
    pause = cast.start("push-phalanxes", dice=THEY_BREAK)
    assert (pause.asked, pause.question["label"]) == (cast.referee, "The enemy phalanx lost 8 HD. Who fell?")
    assert pause.question["options"][0][1] == "8 pirates"
    pause.delete()
    entry = cast.do("push-phalanxes", dice=THEY_BREAK)
    assert told(entry) == "The enemy phalanx broke. Fallen in the press: 8 pirates."
    assert standing(arena, bands) == [10, 2, 3]
    cast.do("undo", entry=entry)
    assert (standing(arena, bands), arena.field.fight.phalanx) == ([10, 10, 3], [11, 16])


def test_the_referee_changes_who_fell_and_what_is_left_over_is_told(cast, arena, bands):
    entry = cast.do("push-phalanxes", dice=THEY_BREAK, choose=["change", "0", "3"])
    assert standing(arena, bands) == [10, 10, 0]
    assert "lost 2 HD for which nobody fell" in told(entry, "referee")


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("part-phalanxes", {"how": "part"}),
        ("part-phalanxes", {"how": "theirs"}),
        ("part-phalanxes", {"how": "ours"}),
        ("push-phalanxes", {"dice": [1, 2, 1, 1]}),
        ("end-fight", {}),
    ],
)
def test_the_lost_fall_however_the_phalanxes_part(cast, arena, bands, action, fields):
    cast.do("push-phalanxes", dice=THEY_GIVE_GROUND)
    cast.do(action, **fields)
    assert [one.state for one in arena.field.everyone].count("dead") == 3
    assert arena.field.fight.phalanx is None


def test_locking_again_does_not_bring_back_the_lost(cast, arena, bands):
    cast.do("push-phalanxes", dice=THEY_GIVE_GROUND)
    cast.do("form-phalanxes", bands=list(bands))
    assert arena.field.fight.phalanx == [10, 13]


def test_bands_that_flee_take_their_hd_and_the_last_leaves_its_dead(cast, arena, bands):
    cast.do("push-phalanxes", dice=THEY_GIVE_GROUND)
    cast.do("leave-fight", band=bands[2], how="fled")
    assert arena.field.fight.phalanx == [11, 7]
    cast.do("leave-fight", band=bands[1], how="fled")
    assert [one.state for one in arena.field.bands[bands[1]]] == ["fled"] * 7 + ["dead"] * 3


def test_men_already_felled_by_hand_are_not_felled_twice(cast, arena, bands):
    cast.do("push-phalanxes", dice=THEY_GIVE_GROUND)
    cast.do("fell-some", band=bands[1], count=3)
    assert not isinstance(cast.start("part-phalanxes", how="part"), Pause)
    assert standing(arena, bands) == [10, 7, 3]
