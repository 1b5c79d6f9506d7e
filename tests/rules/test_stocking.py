"""What is invented for a map holds together, whatever the seed."""

import re
from collections import Counter
from functools import cache
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.rules import prose
from campaign.rules.finders import Names, find_chances, find_dice
from campaign.rules.spans import Target, spans_in
from campaign.rules.tables import ON_DEMAND, Row, Table, faults
from characters.rules.finders import finders
from characters.rules.goods import shipped_goods
from characters.rules.markets import read_trade, ware_name
from characters.rules.rulesets import HERO_RULES
from characters.rules.rumours import read_rumour
from characters.rules.spells import shipped_means
from combat.rules.finders import foes_finder
from combat.rules.foes import shipped_foes
from voyages.rules import north
from voyages.rules.chart import shipped_chart
from voyages.rules.floor_plans import explored, plan_of
from voyages.rules.hexes import Hex
from voyages.rules.rooms import rooms_in
from voyages.rules.stocking import towns, wilds
from voyages.rules.stocking.first_evening import first_evening, written_evening
from voyages.rules.stocking.geography import HAMLET, TOWN, WEIRD, is_ground, is_unclaimed
from voyages.rules.stocking.keys import key_for, partners_of
from voyages.rules.stocking.lairs import every_lair, lair_in, lair_of
from voyages.rules.stocking.parts import emptied, in_order, parts_in, with_part, without
from voyages.rules.stocking.rowers import Benches
from voyages.rules.stocking.tables import BELOW, TABLES, shipped_lore, stocking_tables, written_lore, written_rows
from voyages.rules.stocking.world import World

GAMES = ("aegean", "coast", "tyche")
games, seeds = st.sampled_from(GAMES), st.integers(1, 10**6)


@cache
def goods_of(game):
    return {good.name: good.name for good in shipped_goods(game, HERO_RULES[game].coinage)}


@cache
def finders_of(game):
    foes = {foe["name"]: foe["name"] for foe in shipped_foes(game)}
    return [find_dice, find_chances, *finders(HERO_RULES[game], goods_of(game)), foes_finder(foes)]


def world(game="aegean", seed=1, **tables):
    chart = _north(seed % 3) if game == "coast" else shipped_chart("aegean")
    shipped = {key.removeprefix(ON_DEMAND): each.table for key, each in stocking_tables(game).items()}
    means = [(each["name"], each["spell"], each["recipe"]) for each in shipped_means(game)]
    return World(chart, seed, shipped | tables, shipped_lore(game), goods_of(game), means)


_north = cache(north.generate)


def called(name, within):
    return next(each for each in within.geography.named if each.name == name)


def text_of(parts):
    return "\n\n".join(parts[label] for label in in_order(parts))


def whole_key(within, subject, is_wild=False):
    parts = key_for(within, subject, {})
    for other in partners_of(within, subject, is_wild):
        parts |= towns.tie(within, subject, other, 0, towns.tie_label(other))
    return parts


def seed_with_a_tomb_at(name):
    return next(seed for seed in count(1) if lair_of(each := world(seed=seed), called(name, each)).sort == "tomb")


def marked_texts(game):
    yield from (text for _, _, text in written_rows(game))
    yield from (text for facts in written_lore(game).values() for text in facts.values() if isinstance(text, str))
    yield from written_evening(game)["key"].values()


@pytest.mark.parametrize("game", GAMES)
def test_every_foe_good_sum_and_save_that_a_row_names_can_be_tapped(game):
    missed, marks = [], 0
    for written in marked_texts(game):
        named = re.sub(r"\{\w+\}", "Medon", written)
        spans = [span for span in spans_in(re.sub("[<>]", "", named), finders_of(game)) if span.kind != "dice"]
        for nth, mark in enumerate(re.finditer("<[^>]*>", named)):
            start, end = mark.start() - 2 * nth, mark.end() - 2 * nth - 2
            marks += 1
            if not any(span.start < end and start < span.end for span in spans):
                missed.append(mark[0])
        if "<" not in named:
            missed += [span.value for span in spans if span.kind == "foes"]  # a button that nobody meant
    assert missed == []
    assert marks > 300


@pytest.mark.parametrize("game", GAMES)
def test_every_table_can_be_rolled_and_edited(game):
    shipped = stocking_tables(game)
    wanted = set(TABLES) - ({"keepers"} if game == "tyche" else set())
    assert {key.removeprefix(ON_DEMAND) for key in shipped} == wanted
    for each in shipped.values():
        assert faults(each.table.dice, [(row.low, row.high) for row in each.table.rows]) == []
        assert {trait for row in each.table.rows for trait in row.traits} <= each.traits.keys()
    assert {row.result for row in shipped[f"{ON_DEMAND}wares"].table.rows} <= goods_of(game).keys()


def test_lore_is_of_real_places_and_goods_and_twenty_five_are_written_whole():
    lore = shipped_lore("aegean")
    assert lore.keys() <= {site.name for site in shipped_chart("aegean").sites}
    assert {ware for each in lore.values() for ware in (*each.plenty, *each.want)} <= goods_of("aegean").keys()
    assert sum(bool(each.sight and each.trouble and each.cult) for each in lore.values()) >= 25


@settings(max_examples=6)
@given(games, seeds)
def test_every_named_place_has_a_key_whose_links_lead_somewhere(game, seed):
    stocked = world(game, seed)
    named, lairs = stocked.geography.named, every_lair(stocked)
    everywhere = [*named, *lairs.values()]
    assert len({lair.name for lair in lairs.values()} | {each.name for each in named}) == len(lairs) + len(
        {each.name for each in named}
    )
    assert all(is_ground(stocked.chart, lair.hex) and lair.hex.distance(by.hex) <= 1 for by, lair in lairs.items())
    names = Names(Target(each.name, "hex") for each in everywhere)
    for subject in named:
        parts = whole_key(stocked, subject)
        text = text_of(parts)
        assert not re.search(r"[{}<>]|\|\|", text), text
        assert parts_in(text) == parts
        assert "Trouble" in parts or subject.sort in BELOW
        if lair := lairs.get(subject):
            assert lair.name in [span.value for span in names(parts["Lair"])]
        if subject.sort == TOWN:
            assert {"Ruler", "God", "Trade", "Rumours"} <= parts.keys()
            for table in prose.tables_in(parts["Rumours"]):
                rumours = [read_rumour(row.result) for row in table.rows]
                assert all(truth and not re.search(r"\([TFP]\b", words) for words, truth, _ in rumours)
                true = [words for words, truth, _ in rumours if truth == "true"]
                assert all(any(span.value != subject.name for span in names(words)) for words in true), true
                assert not lair or lair.name in [span.value for span in names(true[0])]
            plenty, want = read_trade(text)
            assert plenty and want and not set(plenty) & set(want)
            assert {*plenty, *want} <= set(map(ware_name, goods_of(game)))


@settings(max_examples=6)
@given(games, seeds)
def test_each_side_knows_of_a_tie(game, seed):
    stocked = world(game, seed)
    settled = [each for each in stocked.geography.named if each.sort == TOWN]
    for town in settled:
        partners = partners_of(stocked, town, is_wild=False)
        assert partners or not stocked.neighbours(town)
        for other in partners:
            assert town in partners_of(stocked, other, is_wild=False)
            assert other.name in towns.tie(stocked, town, other, 0, "Tie")["Tie"]


@settings(max_examples=150)
@given(games, seeds, st.sampled_from(list(BELOW)), st.sampled_from([0, 0, 5, 15]))
def test_every_room_can_be_reached_and_the_plan_agrees_with_the_words(game, seed, sort, asked):
    stocked = world(game, seed)
    parts = key_for(stocked, lair_in(stocked, Hex(10, 10), sort, seed), {}, rooms=asked)
    rooms = rooms_in(text_of(parts))
    plan = plan_of(rooms)
    assert len(rooms) == asked or (not asked and 5 <= len(rooms) <= 15)
    assert len({room.name for room in rooms if room.name}) == len(rooms)
    assert len(set(plan.squares.values())) == len(rooms)
    for room in rooms:
        assert set(room.exits) == {way.end for way in plan.ways if way.start == room.number}, room
    reached = ["1"]
    for number in reached:
        reached += {way.end for way in plan.ways if way.start == number and not way.is_secret} - set(reached)
    assert len(reached) == len(rooms)
    assert len(plan.ways) // 2 >= len(rooms)  # a loop
    assert {"foes", "save", "wealth"} <= {
        "save" if span.kind == "test" else span.kind for span in prose.finds(text_of(parts), finders_of(game))
    }


def test_players_have_the_ways_out_of_the_rooms_that_they_have_seen_but_no_secret_one():
    key = "1. Hall. Ways: east to 2; south, by a secret door, to 3.\n"
    key += "2. Den. Ways: west to 1.\n3. Vault. Ways: north to 1."
    known = explored(plan_of(rooms_in(key)), ["1"])
    assert known.squares == {"1": (0, 0)}
    assert [(way.direction, way.end) for way in known.ways] == [("east", "2")]
    assert plan_of(rooms_in("1. Hall. On to 2.\n2. Den.")) is None


@settings(max_examples=5)
@given(games, seeds)
def test_the_same_seed_gives_the_same_world_in_whatever_order_it_is_asked(game, seed):
    forwards, backwards, other = world(game, seed), world(game, seed), world(game, seed + 3)
    some = forwards.geography.named[::7]
    keys = [whole_key(forwards, each) for each in some]
    assert keys == [whole_key(backwards, each) for each in reversed(some)][::-1]
    assert keys != [whole_key(other, each) for each in some]


@settings(max_examples=9)
@given(games, seeds)
def test_no_twenty_neighbouring_landfalls_share_a_trouble(game, seed):
    stocked = world(game, seed)
    ports = [
        each for each in stocked.geography.named if each.sort == TOWN and stocked.geography.is_by_the_sea(each.hex)
    ]
    troubles = {each: stocked.lore_of(each).trouble or stocked.row("troubles", each) for each in ports}
    for port in ports:
        nearest = sorted(ports, key=lambda each: port.hex.distance(each.hex))[:20]
        assert len({troubles[each] for each in nearest}) == len(nearest)


@settings(max_examples=5)
@given(seeds)
def test_geography_and_myth_count(seed):
    stocked = world(seed=seed)
    assert "obsidian" in read_trade(text_of(key_for(stocked, called("Melos", stocked), {})))[0]
    assert key_for(stocked, called("Delos", stocked), {})["God"].startswith("**God.** Apollo.")
    by_the_sea = {row.result for table in stocked.tables.values() for row in table.rows if "coast" in row.traits}
    for each in stocked.geography.named:
        if each.kind == "peak":
            assert not {stocked.row(table, each) for table in ("wild-sights", "wild-troubles")} & by_the_sea
            assert not {"Trade", "Ruler"} & key_for(stocked, each, {}).keys()
        elif each.sort == TOWN and not stocked.geography.is_by_the_sea(each.hex):
            assert not {stocked.row(table, each) for table in ("sights", "troubles", "cults")} & by_the_sea


def test_tyche_has_no_marvels():
    stocked = world("tyche")
    assert not any("A spell's means" in key_for(stocked, each, {}) for each in stocked.geography.named[::3])
    assert {foe["kind"] for foe in shipped_foes("tyche")} == {"man", "beast"}


@pytest.mark.parametrize("game", GAMES)
def test_empty_hexes_are_filled_in_gearing_s_proportions(game):
    stocked = world(game)
    hexes = [hex for hex in stocked.chart.hexes() if is_unclaimed(stocked.chart, hex)][:900]
    found = [wilds.found_in(stocked, hex) for hex in hexes if wilds.is_filled(stocked.seed, hex)]
    shares = Counter("lair" if each.sort in BELOW else each.sort for each in found)
    assert shares.keys() == {HAMLET, "lair", WEIRD}
    assert all(abs(number / len(hexes) - 1 / 6) < 0.05 for number in shares.values())
    for each in found[:120]:
        text = text_of(whole_key(stocked, each, is_wild=True))
        assert text and not re.search(r"[{}<>]|\|\|", text), text


def test_a_referee_s_rows_are_dealt_with_their_blanks_and_brackets_filled():
    troubles = Table("", "1d1", (Row(1, 1, "{place} has [fleas|fleas], says {ruler}. {unknown}", {"palace": 1}),))
    stocked = world(troubles=troubles)
    town = called("Kimolos", stocked)
    assert (
        key_for(stocked, town, {})["Trouble"]
        == f"**Trouble.** Kimolos has fleas, says {stocked.ruler(town)}. {{unknown}}"
    )


def test_one_part_is_changed_and_the_referee_s_words_stay():
    text = "Mine.\n\n**Ruler.** Lykon.\n\n**God.** Hera.\n\nMine too."
    assert with_part(text, "God", "**God.** Pan.") == text.replace("Hera", "Pan")
    assert with_part(text, "Ruler", "") == "Mine.\n\n**God.** Hera.\n\nMine too."
    assert with_part(text, "Trouble", "**Trouble.** Fleas.").split("\n\n")[2] == "**Trouble.** Fleas."
    assert without(text, {"Ruler": "**Ruler.** Lykon.", "God": "**God.** Zeus."}) == with_part(text, "Ruler", "")
    assert emptied("**2. Den.** A wolf. Ways: west to 1.") == "**2. Den.** Empty. Ways: west to 1."


@settings(max_examples=12)
@given(games, seeds)
def test_a_first_evening_has_three_things_in_sight_and_a_shore_to_land_on(game, seed):
    stocked = world(game, seed)
    evening = first_evening(stocked, game, stocked.chart.start)
    assert len({each.subject.hex for each in evening.sightings}) == 3
    assert any(map(stocked.chart.sailable, evening.site.hex.neighbours()))
    text = " ".join([evening.about, *evening.key.values(), *(each.words for each in evening.sightings)])
    assert not re.search("[{}<>]", text)
    assert evening.sightings[1].subject.name in evening.key["The ransom"]


def test_a_galley_s_rowers_all_have_names_of_their_own():
    benches = Benches(1, ["Medon", "Lykon", "Dolios"], ["Maira"], ["sings.", "snores."])
    assert len({benches.oarsman(number).name for number in range(16)}) == 16
