"""What is gathered for a fighter reaches each roll, with no code at the roll."""

from dataclasses import replace

import pytest

from campaign.models import Audience
from combat.models import Field, Fight, Foe
from combat.rules.conditions import CONDITIONS
from combat.rules.outcome import Duel
from combat.rules.rulesets.base import Swing
from tests.cast import Cast, told
from tests.dice import scripted


@pytest.fixture
def mounted(cast, monkeypatch):
    """Marks a fighter with a condition that is given these powers."""

    def mark(one, **powers):
        monkeypatch.setitem(CONDITIONS, "mounted", replace(CONDITIONS["mounted"], **powers))
        cast.do("toggle-condition", fighter=one, condition="mounted")

    return mark


def named_in(entry):
    return [list(each) for line in entry.lines.all() if line.check_made for each in line.check_made["modifiers"]]


def test_a_blow_has_both_fighters_modifiers(arena, mounted):
    arena.begin("Lion")
    for name in ("Arete", "Lion"):
        mounted(arena[name], modifiers={"hit": -1, "damage": 3, "armour": 2})
    entry = arena.attack("Lion", 3, 4, choose=["0"])
    assert "chest for 4" in told(entry)  # 4 + 3, less the hide's 1 and 2 more
    assert ["Mounted", -1] in named_in(entry)


def test_so_have_saves_initiative_and_morale(cast, arena, mounted):
    arena.begin("Lion")
    for name in ("Arete", "Lion"):
        mounted(arena[name], modifiers={"saves": 1, "warding": 2, "initiative": -4, "morale": -2})
    assert ["Mounted", 3] in named_in(cast.do("fight-save", fighter=arena["Arete"], save="warding"))
    assert ["Mounted", 1] in named_in(cast.do("fight-save", fighter=arena["Lion"], save="physique"))
    assert ["Mounted", -4] in named_in(arena.next_round())
    entry = cast.do("steady-band", dice=[6, 6], band=arena["Lion"].band)
    assert ["Mounted", -2] in named_in(entry)
    assert "Morale of Lion holds" in told(entry, Audience.REFEREE)


@pytest.mark.parametrize(("hp", "words", "left"), [(-2, "The lion lost 2 HP (Mounted)", 21), (2, "regained 2 HP", 24)])
def test_hp_come_and_go_each_round_until_a_save_ends_it(cast, arena, mounted, hp, words, left):
    mounted(arena.begin("Lion")["Lion"], modifiers={"hp": hp}, save="physique")
    cast.do("change-foe-hp", fighter=arena["Lion"], way="lose", amount=1)
    assert words in told(arena.next_round(dice=[12, 3, 3]))
    assert arena["Lion"].body.hp == left
    assert "The lion is no longer mounted" in told(arena.next_round(dice=[13, 3, 3]))
    assert "mounted" not in arena["Lion"]


@pytest.mark.parametrize("game", ["coast", "tyche"])
def test_the_other_games_take_them_too(db, monkeypatch, game):
    cast = Cast(game, game, "aegean")
    cast.plain_hero("Arete")
    cast.do("add-band", foe=cast.last(Foe, name="Bear"), side="theirs")
    one, ruled = Field.of(cast.last(Fight)).everyone[-1], cast.game.ruled

    def numbers(**modifiers):
        monkeypatch.setitem(CONDITIONS, "unaware", replace(CONDITIONS["unaware"], modifiers=modifiers))
        striker, guard = one.rules.striker(one, Swing(one.rules.fist), ruled), one.rules.guard(one, ruled)
        with scripted(19, *[2, 2] if game == "coast" else [2]) as dice:
            made = one.rules.follow_through(dice, one.rules.aim(dice, striker, guard, Duel()), striker, guard, Duel())
        return one.rules.odds(striker, guard).hit * 20, made.blow.damage, sum(v for _, v in one.rules.quickness(one))

    one.mark("unaware")
    hits, damage, quickness = numbers()
    assert numbers(hit=3, armour=1, damage=4, initiative=5) == (hits + 2, damage + 4, quickness + 5)
