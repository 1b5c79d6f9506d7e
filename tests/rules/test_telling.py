"""Deeds, retold."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.rules.deeds import DEED_KINDS, Deed
from saga.rules.telling import epithets, old_lines, story
from saga.rules.telling.parts import Fact

SHIP = "The Ram"
ARETE = {"who": "Arete", "hero": "a"}


def facts(*deeds):
    """Each day's sail ends a day."""
    made, day = [], 1
    for order, deed in zip(count(1), deeds):
        made.append(Fact(deed, f"line {order}", day, order))
        day += deed.kind in ("sailed", "lost")
    return made


def told(*deeds, **options):
    return story.tell(facts(*deeds), **options)


def sailed(way="north", to="", where="in open sea, in hex 6663"):
    return Deed("sailed", who=SHIP, what=way, whom=to, where=where)


def felled(whom="pirate", round=1, count=1, **doer):
    return Deed("felled", whom=whom, count=count, round=round, what="spear", thread="f", **(doer or ARETE))


def fight(*deeds, how="won"):
    return (
        Deed("fight", whom="a captain and 6 pirates", thread="f"),
        *deeds,
        Deed("fight ended", count=2, how=how, thread="f"),
    )


def test_six_days_sailing_is_one_sentence_that_names_a_landmark_and_no_hex():
    days = [sailed()] * 2 + [sailed("north-west", to="Delos")] + [sailed()] * 2
    (sentence,) = told(*days, sailed(where="in open sea, 4 hexes south of Naxos")).sentences
    assert re.search(r"(?i)six days.*by way of Delos.* south of Naxos\.$", sentence.text)
    assert "north" in sentence.text and "hex" not in sentence.text


def test_four_kills_in_a_round_lead_the_story():
    tale = told(
        sailed(to="Thera"), Deed("hired", whom="a guide"), *fight(*[felled()] * 4), Deed("cast", what="Web", **ARETE)
    )
    assert tale.lead.text == "Four pirates in a single round: that was Arete."


def test_a_fight_has_who_did_what_its_turning_point_and_its_cost():
    halia = {"who": "Halia", "hero": "h"}
    deeds = fight(
        felled(),
        Deed("downed", who="the pirates", whom="Arete", hero="a", thread="f"),
        felled("the captain", round=2, count=0, **halia),
        Deed("fled", whom="the pirates", thread="f"),
    )
    (paragraph,) = told(*deeds).paragraphs
    text = " ".join(each.text for each in paragraph)
    assert "a captain and six pirates" in text
    assert re.search(r"(turned when Halia brought down the captain|fall of the captain, to Halia).* (ran|fled)\.", text)
    assert re.search("struck down Arete|Arete went down", text)


def test_a_boast_is_tied_to_its_outcome_and_quoted_once():
    words = {"what": "I will swim to Rheneia", "thread": "b", **ARETE}
    tale = told(
        Deed("boasted", **words), *fight(), Deed("judged", how="fulfilled", **words), Deed("hired", whom="a guide")
    )
    assert tale.lead.text == "“I will swim to Rheneia.” So said Arete, and so it was."
    assert tale.markdown.count("Rheneia") == 1


def test_a_verdict_on_an_earlier_evening_s_boast_recalls_its_words():
    assert "“I will swim.”" in told(Deed("judged", how="failed", what="I will swim", thread="b", **ARETE)).markdown


def test_a_death_outweighs_a_treasure():
    tale = told(Deed("gained", what="900 gold", count=3600), *fight(), Deed("died", how="in the surf.", **ARETE))
    assert tale.lead.text == "Arete is dead." and "Arete died in the surf." in tale.markdown


def test_a_crowded_evening_is_cut_to_length_and_keeps_people_s_own_words():
    crowd = [each for n in range(40) for each in (Deed("hired", whom=f"guide {n}"), sailed(to=f"Port {n}"))]
    tale = told(
        *crowd, Deed("words", what="The *sea* went quiet", how="note"), Deed("gained", what="30 gold", count=120)
    )
    assert 150 <= tale.length <= 300
    assert "\n\nThe *sea* went quiet" in tale.markdown and "30 gold" in tale.markdown


def test_long_notes_do_not_crowd_out_the_deeds():
    tale = told(Deed("words", what="word " * 400, how="note"), *fight(felled()))
    assert tale.length > 400 and "six pirates" in tale.markdown


def test_a_hero_s_saga_has_only_what_they_had_a_hand_in():
    deeds = Deed("cast", what="Web", **ARETE), Deed("cast", what="Sleep", who="Halia", hero="h"), sailed(to="Delos")
    assert told(*deeds, hero="a").markdown == "Arete cast Web."


def test_epithets_are_earned():
    def names(*deeds):
        return [each.name for each in epithets.earned(facts(*deeds))]

    assert names(felled(), felled(round=2)) == []
    assert names(*[felled("sea wolf", round) for round in range(1, 6)]) == ["the Wolf-bane"]
    assert names(felled(count=3), felled("Lykon", 2, 0)) == ["Bane of Lykon", "the Reaper"]
    assert names(Deed("maimed", what="left arm", how="severed", hero="a")) == ["One-hand"]


@pytest.mark.parametrize(
    ("kind", "text", "deed"),
    [
        (
            "landfall",
            "The Ram sailed 5 hexes north in a light breeze, and reached the shore for Naxos.",
            Deed("sailed", who=SHIP, what="north", whom="Naxos"),
        ),
        (
            "blow",
            "Arete's spear struck Pirate 4: right arm for 6, crippled; Pirate 4 drops the axe; Pirate 4 falls.",
            Deed("felled", whom="pirate", what="spear", count=1, thread=old_lines.FIGHT, **ARETE),
        ),
        ("blow", "Arete's spear struck Pirate 4: head for 1.", None),
        ("boast", "The table agreed. Arete takes +2 HD.", None),
        ("wealth", "The common hoard gained 30 gold.", Deed("gained", what="30 gold", count=30)),
    ],
)
def test_old_lines_give_what_they_can(kind, text, deed):
    assert old_lines.read(kind, text, {"Arete": "a"}) == ([deed] if deed else [])


HOWS = {
    "judged": ["fulfilled", "failed", "shirked", "unfulfilled", "withdrawn"],
    "promise settled": ["kept", "broken", "released"],
    "captivity ended": ["released", "escaped", "died"],
    "fight": ["", "ours", "theirs"],
    "fight ended": ["", "won", "lost"],
    "phalanx": ["ours", "theirs"],
    "storm": ["rode", "battered", "capsized"],
    "ransom paid": ["", "in full"],
    "lost": ["", "afoot"],
}


@st.composite
def any_deed(draw):
    kind = draw(st.sampled_from(sorted(DEED_KINDS)))
    fate = draw(st.sampled_from(["ours", "theirs", "sunk", "gone", "ransomed"]))
    return Deed(
        kind,
        whom=draw(st.sampled_from(["Lykon", "the {boar}"])),
        what=fate if kind == "ship's fate" else "north",
        where=draw(st.sampled_from(["at Naxos", "in open sea, in hex 6663"])) if kind != "errand" else "Naxos",
        how=draw(st.sampled_from(HOWS.get(kind, [""]))),
        count=draw(st.integers(0, 4)),
        round=1,
        thread=draw(st.sampled_from(["", "x", "y"])),
        **ARETE,
    )


@settings(max_examples=150)
@given(st.lists(any_deed(), max_size=25))
def test_deeds_in_any_order_make_whole_sentences_that_rest_on_those_deeds(deeds):
    """An undo, or the end of an evening, can cut any run of them short."""
    given_facts = facts(*deeds)
    for sentence in story.tell(given_facts).sentences:
        assert sentence.facts and set(sentence.facts) <= set(given_facts)
        assert re.fullmatch(r"[^a-z].*[.”]", sentence.text) and not re.search(r"hex|  | [,.:]", sentence.text)


def test_what_was_sighted_before_sailing_is_not_on_the_way():
    before, at_sea = Deed("sighted", whom="2 shades", how="afoot"), Deed("sighted", whom="a whale")
    deeds = [Fact(deed, str(order), 1, order) for order, deed in enumerate([before, sailed(to="Thera"), at_sea])]
    text = story.tell(deeds).markdown
    assert re.fullmatch(r"They sighted two shades\. .*Thera\. (On the way|They had passed).* a whale\.", text)


def test_one_spell_of_being_lost_is_told_once():
    lost = Deed("lost", who=SHIP)
    assert len(told(lost, Deed("hungry", what="food"), lost, Deed("swore", what="x"), lost).sentences) == 3


def test_the_lead_names_all_who_are_dead_and_nobody_who_is_not():
    filling = [Deed("swore", what="x", thread="1"), Deed("swore", what="y", thread="2")]
    deaths = [Deed("died", who=name, hero=name) for name in ("Ion", "Kleo", "Dione")]
    back = Deed("returned", who="Dione", hero="Dione", what="dead")
    assert told(*filling, *deaths, sailed(), back).lead.text == "Ion and Kleo are dead."
    assert "Dione" not in told(*filling, *deaths, back).markdown
    assert not epithets.earned(facts(deaths[2], back))


def test_a_death_on_the_sheet_during_a_fight_is_told_in_the_fight():
    downed, died = Deed("downed", whom="Ion", hero="i", how="a rock"), Deed("died", who="Ion", hero="i", how="a spear")
    text = told(*fight(Deed("came on", whom="a hydra", thread="f"), downed, died)).markdown
    assert re.fullmatch(r"[^.]+ pirates\. [^.]*hydra[^.]*\. Ion died: a spear\. [^.]+two rounds[^.]*\.", text)


def test_a_hero_s_saga_has_the_deed_that_made_the_boast_good():
    boast, verdict = (
        Deed("boasted", what="Watch", thread="b", **ARETE),
        Deed("judged", how="fulfilled", thread="b", **ARETE),
    )
    assert "six pirates" in told(boast, *fight(), verdict, hero="a").markdown


@pytest.mark.parametrize(
    ("gains", "total"),
    [
        (["20 gold", "10 gold"], "30 gold"),
        (["10 gold"] * 5, "50 gold"),
        (["1 gold"] * 2, "2 gold"),
        (["900 gold and a tripod", "1,000 gold"], "1900 gold and a tripod"),
        (["5½ silver", "5½ silver", "¼ silver"], "11¼ silver"),
        (["1 cow", "2 cattle", "3 silver"], "3 cattle and 3 silver"),
        (["1 cow"] * 2, "2 cattle"),
        (["a tripod", "a tripod", "a cup of black and gold"], "2 tripods and a cup of black and gold"),
        (["a torch", "3 torches"], "4 torches"),
        (["lamp oil"] * 2, "lamp oil ×2"),
        (["a bow", "a cup", "a net", "an oar", "a pin", "a rug"], "a bow, a cup, a net, an oar and more besides"),
    ],
)
def test_gains_are_added_up(gains, total):
    assert f" {total}." in told(*(Deed("gained", what=what, count=40) for what in gains)).markdown


def test_a_prize_with_no_price_is_told_beside_money():
    tale = told(Deed("gained", what="a figurine"), Deed("gained", what="20 gold", count=80))
    assert "20 gold and a figurine." in tale.markdown


def test_a_starred_day_s_sail_is_told_once():
    days = facts(sailed(), sailed(to="Thera"))
    star = Fact(Deed("words", what="She sailed 6 hexes.", how="starred"), days[1].line, 2, days[1].order)
    assert story.tell([*days, star]).markdown == story.tell(days).markdown


def test_a_journal_stands_apart_as_it_was_written():
    text = told(Deed("words", what="We ate **all**:\n\n- figs", how="journal"), Deed("left", who="Ion")).markdown
    assert text == "We ate **all**:\n\n- figs\n\nIon left the company."
