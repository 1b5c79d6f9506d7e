import pytest

from campaign.rules.refusal import RefusalError
from characters.models import Advance, Character, Funeral, Victory
from characters.rules import funerals
from characters.rules.money import GOLD, SILVER
from tests.cast import fresh, told


@pytest.fixture
def funeral(cast):
    """Of a 4 HD hero, on a shore, with a rich hoard."""
    dead = cast.hero("Kleio")
    cast.correct(dead, hd=4)
    cast.do("move-ship", place="Knossos")
    cast.do("move-wealth", holder=cast.hoard, way="gain", cattle=30, gold="70")
    cast.do("settle-fate", hero=dead, fate="dead")
    return cast.last(Funeral)


def hold_games(cast, funeral, stat, scores):
    for place, score in enumerate(scores):
        cast.do("enter-games", funeral=funeral, name=f"Athlete {place}", **{stat: score})
    cast.do("hold-games", day=1, funeral=funeral)


def faces(*totals):
    return [total // 4 + (die < total % 4) for total in totals for die in range(4)]


@pytest.mark.parametrize(
    ("hd", "rites"), [(3, (SILVER, 5 * SILVER, 1)), (4, (10 * GOLD, 50 * GOLD, 5)), (8, (30 * GOLD, 150 * GOLD, 15))]
)
def test_rites_go_by_tier(hd, rites):  # E64
    assert funerals.rites(hd) == rites


def test_five_athletes_offer_twenty_cattle_for_twelve_days(cast, funeral):  # E65
    for name in ("Arete", "Halia", "Doris", "Maira", "Iphis"):
        cast.do("enter-games", funeral=funeral, hero=cast.hero(name), holder=cast.hoard)
    cast.do("hold-games", day=1, funeral=funeral)
    assert (cast.hoard.cattle, cast.game.day, fresh(funeral).held) == (10, 13, "")


@pytest.mark.parametrize(
    ("scores", "totals", "choose", "winner"),
    [
        ((15, 10, 12), (13, 10, 13), [], 1),  # E66
        ((10, 15, 7), (14, 16, 9, 9, 14, 12, 12, 11), ["again"], 1),  # E67
        ((3, 3), (), ["1"], 1),  # E68
    ],
)
def test_the_least_gap_wins_an_event(cast, funeral, scores, totals, choose, winner):
    hold_games(cast, funeral, "agility", scores)
    cast.do("contest-event", dice=faces(*totals), choose=choose, funeral=funeral, event="agility")
    assert cast.last(Victory).entrant.name == f"Athlete {winner}"


def test_two_who_tie_may_wrestle(cast, funeral):
    hold_games(cast, funeral, "strength", (10, 10))
    dice = iter(faces(9, 9))
    cast.face = lambda sides: next(dice, None) or cast.luck.randint(1, sides)
    entry = cast.do("contest-event", choose=["wrestle"], funeral=funeral, event="strength")
    assert "wrestle" in [answer["choice"] for answer in entry.tape]
    assert cast.rows(Victory).count() == 1


def test_a_winner_takes_a_wreath_and_a_prize_that_names_its_source(cast, hero, funeral):
    cast.do("enter-games", funeral=funeral, hero=hero, holder=cast.hoard)
    cast.do("hold-games", day=1, funeral=funeral)
    cast.do("contest-event", dice=faces(8), funeral=funeral, event="strength")
    cast.do("claim-prize", cast.player, victory=cast.last(Victory), kind="to-hit")
    assert fresh(hero).to_hit == hero.to_hit + 1
    assert [item.name for item in hero.holder.items.all()] == ["Olive wreath"]
    assert "the games for Kleio" in cast.page(cast.player, "hero-details", hero)


def test_a_tomb_gives_its_hit_die_only_when_it_is_finished(cast, hero, funeral):
    with pytest.raises(RefusalError, match="at least"):
        cast.do("hold-funeral", funeral=funeral, holder=cast.hoard, spend="1")
    cast.do("hold-funeral", funeral=funeral, holder=cast.hoard)
    cast.do("build-tomb", funeral=funeral, hero=hero, holder=cast.hoard)
    assert cast.hoard.gold == 10 * GOLD
    cast.do("pass-a-day", day=1, days=449, fed_ashore=True)
    assert fresh(hero).hd == 1
    entry = cast.do("pass-a-day", day=450, fed_ashore=True)
    assert (fresh(hero).hd, cast.last(Advance).source) == (2, "the tomb of Kleio")
    cast.do("undo", entry=entry)
    assert (fresh(hero).hd, fresh(funeral).tomb_built) == (1, False)


def test_goods_are_buried_and_a_rower_takes_the_dead_s_place(cast, funeral):
    cast.give(funeral.hero, "Spear")
    assert "a spear" in told(cast.do("bury-goods", funeral=funeral))
    assert not funeral.hero.holder.items.exists()
    rowers = cast.expedition.ship.rowers
    cast.do("promote-rower", funeral=funeral, name="Maira")
    assert (cast.expedition.ship.rowers, cast.last(Character, name="Maira").player) == (rowers - 1, cast.player)
