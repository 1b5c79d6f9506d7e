"""A misspelt trait or condition would do nothing, and say nothing."""

import ast
import re
from pathlib import Path

import pytest

from campaign.rules.tables import read_traits
from characters.rules.goods import shipped_goods
from characters.rules.rulesets import HERO_RULES
from combat.rules.body import To
from combat.rules.conditions import CONDITIONS
from combat.rules.foes import shipped_foes
from combat.rules.rulesets import FIGHT_RULES
from combat.rules.traits import TRAITS

ROOT = Path(__file__).parents[2]
WEAPON_TRAITS = {*TRAITS, *(key for rules in HERO_RULES.values() for key in rules.good_traits)}
FOE_TRAITS = {key for rules in FIGHT_RULES.values() for key in rules.foe_traits}
# What a word must be, by how the thing that it is looked for in is written.
HOLDERS = {
    r"(^|\.)weapon(\([^()]*\))?$|^weapon_of\(|^_traits\(": WEAPON_TRAITS,
    r"profile\.traits$|^self\.traits$": FOE_TRAITS,
    r"conditions$|^(one|was|foe|target|hurt|attacker|defender|enemy|each)$": CONDITIONS,
}
CALLS = {r"\.mark$|\b(Gains|Loses)$": CONDITIONS, r"weapon(\(\))?\.value$": WEAPON_TRAITS}


def words_in_code(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare(ast.Constant(str(word)), [ast.In() | ast.NotIn()], [holder]):
                yield from known_for(word, ast.unparse(holder), HOLDERS)
            case ast.Call(function, [ast.Constant(str(word)), *_]):
                yield from known_for(word, ast.unparse(function), CALLS)


def words_in_template(source):
    for word, holder in re.findall(r"""["'](\w+)["'] (?:not )?in ([\w.]+)""", source):
        yield from known_for(word, holder, HOLDERS)


def known_for(word, written, patterns):
    return [(word, known) for pattern, known in patterns.items() if re.search(pattern, written)]


def unknown(words):
    return [word for word, known in words if word not in known]


def test_the_code_names_only_what_is_declared():
    words = [each for path in (ROOT / "combat").rglob("*.py") for each in words_in_code(path.read_text())]
    assert len(words) > 80
    assert unknown(words) == []


def test_and_so_do_the_templates():
    words = [each for path in (ROOT / "templates/combat").iterdir() for each in words_in_template(path.read_text())]
    assert words
    assert unknown(words) == []


def test_a_slip_is_found():
    code = '"bleds" in weapon; "prome" not in one; one.mark("tangeld"); Gains("burnt"); "fsat" in one.profile.traits'
    assert sorted(unknown(words_in_code(code))) == ["bleds", "burnt", "fsat", "prome", "tangeld"]
    assert unknown(words_in_template('{% if "prome" in turn.conditions %}')) == ["prome"]


def test_a_fighter_refuses_a_condition_that_is_not_declared(arena):
    one = arena.begin("Lion")["Lion"]
    with pytest.raises(KeyError):
        one.mark("bleading")
    with pytest.raises(KeyError):
        assert "bleading" not in one


@pytest.mark.parametrize("game", FIGHT_RULES)
def test_shipped_goods_and_foes_have_only_their_own_game_s_traits(game):
    goods = [good.traits for good in shipped_goods(game, HERO_RULES[game].coinage)]
    goods += [foe.get("natural_traits", "") for foe in shipped_foes(game)]
    foes = [foe.get("traits", "") for foe in shipped_foes(game)]
    assert set(read_traits(", ".join(goods))) <= set(HERO_RULES[game].good_traits)
    assert set(read_traits(", ".join(foes))) <= set(FIGHT_RULES[game].foe_traits)


@pytest.mark.parametrize("condition", CONDITIONS.values(), ids=CONDITIONS)
def test_a_condition_names_only_real_games_rolls_and_saves(condition):
    for game in condition.games:
        saves = HERO_RULES[game].saves
        assert set(condition.modifiers) <= {*To, *saves}
        assert condition.save in ("", *saves)
