"""Plurals, articles, and telling a name from a kind."""

import pytest

from campaign.rules import tables, words
from tests.dice import scripted


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Witch", "Witches"),
        ("Human", "Humans"),
        ("Oarsman", "Oarsmen"),
        ("Something in the dark", "Somethings in the dark"),
        ("Thief", "Thieves"),
        ("Ox", "Oxen"),
        ("Rowers", "Rowers"),
        ("Sea folk", "Sea folk"),
        ("", ""),
    ],
)
def test_plurals(one, many):
    assert words.plural(one) == many


@pytest.mark.parametrize(
    ("name", "quantity", "said"),
    [
        ("Sword", 1, "a sword"),
        ("Aspis", 1, "an aspis"),
        ("Ingot of bronze", 2, "2 ingots of bronze"),
        ("Torches", 3, "3 torches"),
        ("Torches", 1, "torches"),
        ("Egyptian bow", 2, "2 Egyptian bows"),
        ("Guardian stone", 1, "a guardian stone"),
        ("Lamp oil", 1, "lamp oil"),
        ("Amphora of olive oil", 1, "an amphora of olive oil"),
        ("Arachne's spindle", 1, "Arachne's spindle"),
        ("Spear of the Telchines", 1, "Spear of the Telchines"),
    ],
)
def test_things_in_a_sentence(name, quantity, said):
    assert words.some(name, quantity) == said


def test_an_article_goes_by_the_sound():
    assert [words.an(each) for each in ("heir", "unicorn", "oil presser")] == ["an heir", "a unicorn", "an oil presser"]


def test_a_kind_takes_the_and_a_name_or_a_numbered_one_does_not():
    text = "Wolf's bite struck Wolf Tooth; 2 of Rowers fell, and Wolf 2 fled. Rowers cheered the Wolf."
    said = "The wolf's bite struck Wolf Tooth; 2 of the rowers fell, and Wolf 2 fled. The rowers cheered the Wolf."
    assert words.with_articles(text, ["Wolf", "Rowers"], ["Wolf Tooth"]) == said


def test_a_title_is_cut_between_words():
    assert words.cut("the fight with 30 Trojan spearmen", 22) == "the fight with 30…"


@pytest.mark.parametrize(
    ("row", "face", "result"),
    [("1d3 fishing boats", 1, "1 fishing boat"), ("1d3 boats", 2, "2 boats"), ("1d3 of the oars", 1, "1 of the oars")],
)
def test_a_rolled_one_is_singular(row, face, result):
    with scripted(face) as dice:
        assert tables.expand(dice, row, lambda name: None) == result


def test_a_name_s_article_is_small_within_a_sentence_but_not_within_a_quotation():
    text = "The Gull rammed The Ram. The Ram's master cried “Save The Ram”."
    assert words.with_small_articles(text) == text.replace("rammed The", "rammed the")


@pytest.mark.parametrize(
    ("text", "ended"), [("He left", "He left."), ("He left.", "He left."), ("He said “No!”", "He said “No!”")]
)
def test_a_sentence_has_one_full_stop(text, ended):
    assert words.stopped(text) == ended
