"""What live text marks in prose, what it leaves alone, and how it is drawn."""

import re

import pytest

from campaign.rules import prose
from campaign.rules.finders import Names, find_chances, find_dice
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Target
from campaign.rules.written_tables import read_rows, write_rows
from characters.rules.finders import finders
from characters.rules.goods import shipped_goods
from characters.rules.rulesets import HERO_RULES
from characters.rules.trade import read_lot
from combat.rules.finders import foes_finder
from combat.rules.foes import shipped_foes
from voyages.rules.finders import hexes_finder

PAGES = ("Hope", "King Lykon", "Lykon", "The reef", "Mýkonos", "Odysseus' Well")


def finders_of(game):
    rules = HERO_RULES[game]
    goods = {good.name: good.name for good in shipped_goods(game, rules.coinage)}
    foes = {foe["name"]: foe["name"] for foe in shipped_foes(game)}
    names = Names(Target(name, "page") for name in PAGES)
    return [
        find_dice,
        find_chances,
        *finders(rules, goods),
        foes_finder(foes),
        names,
        hexes_finder(lambda h: h.col < 80),
    ]


def found(text, game="aegean"):
    return "; ".join(f"{span.kind} {span.value}" for span in prose.finds(text, finders_of(game)))


def drawn(text):
    link = lambda spans, words: f"<a {spans[0].kind}>"  # noqa: E731
    return prose.render(text, prose.Pen(finders_of("aegean"), link, lambda table: f"[{table.name} {table.dice}]"))


def test_one_plain_sentence_holds_a_whole_scene():
    text = "2d6 pirates guard 12 gold and a spear; save vs Dodging or take 1d6; they fear the ogre of 03.07"
    assert found(text) == "foes 2d6 Pirate; wealth 48; goods 1 Spear; save dodging; dice 1d6; hex 0307"


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Three hungry wolves", "foes 3 Wolf"),
        ("twenty-five raiders and a dozen slingers", "foes 25 Raider; foes 12 Slinger"),
        ("a pair of harpies", "foes 2 Harpy"),
        ("An Egyptian guardsman waits", "foes 1 Egyptian guardsman"),
        ("d4+1 armoured spearmen led by a pirate captain", "foes 1d4+1 Armoured spearman; foes 1 Pirate captain"),
        ("2d6 **pirates**", "foes 2d6 Pirate"),
        ("there are 2d6\npirates here", "foes 2d6 Pirate"),
        ("12\xa0Skirmisher.", "foes 12 Skirmisher"),
        ("2 pirates and a wolf guard 30 gold", "foes 2 Pirate; foes 1 Wolf; wealth 120"),
        ("A lion and a bear share the cave", "foes 1 Lion; foes 1 Bear"),
        ("6 merfolk sing", "foes 6 Merfolk"),
        ("the lair of a bear; a lion sleeps; a cyclops, snoring", "foes 1 Bear; foes 1 Lion; foes 1 Cyclops"),
        ("4 pirates (HD 1, hp 4, 1d6 spear)", "foes 4 Pirate; dice 1d6"),
        ("2d6*10 gold or 1d4*2, 1d4/1d8", "wealth 2d6x10 gold; dice 1d4x2; dice 1d4; dice 1d8"),
        ("two hundred and fifty silver; one hundred twenty silver", "wealth 250; wealth 120"),
        ("4 gold glitters; 6 silver this year; 2 silver buried here", "wealth 16; wealth 6; wealth 2"),
        ("2d20 bandits", "dice 2d20"),
        ("pincers (D6), 3d6 × 10 feet, 1d6 - and more", "dice 1d6; dice 3d6x10; dice 1d6"),
        ("a 2-in-6 chance, 1 in 8, 20% in lair", "chance 2-in-6; chance 1-in-8; chance 20%"),
        ("Save versus Warding; a physique save; saves vs. Dodge", "save warding; save physique; save dodging"),
        ("a Strength test on 4d6; test Agility; 3d6 under CON", "test strength; test agility; test constitution"),
        ("3 cattle, ½ gold, 1 1/4 silver", "wealth 12; wealth 2; wealth 5/4"),
        ("a talent of gold, two silver talents and 10 head of cattle", "wealth 4; wealth 2; wealth 40"),
        ("12 gold lies here, and 1 silver for each", "wealth 48; wealth 1"),
        ("2d6 x 10 silver", "wealth 2d6x10 silver"),
        ("an ivory comb worth 5 silver", "wealth 5"),
        ("two bronze swords, 4 amphorae of wine, a torch", "goods 2 Sword; goods 4 Amphora of wine; goods 1 Torches"),
        ("hex 6359, 0405, see 6066 and (6270)", "hex 6359; hex 0405; hex 6066; hex 6270"),
        ("King Lykon hates Lykon's son, and the reef", "link King Lykon; link Lykon; link The reef"),
        ("MYKONOS, and Odysseus’ Well", "link Mýkonos; link Odysseus' Well"),
        ("[[hope]], [[Lykon|the old man]], [[6359]], [[Nobody]]", "link Hope; link Lykon; hex 6359; unwritten Nobody"),
    ],
)
def test_it_marks(text, marked):
    assert found(text) == marked


@pytest.mark.parametrize(
    "text",
    [
        "The pirates fear the Minotaur.",
        "a wolf pelt, 3 wolf pelts, a wolf's den, a pirate ship, a lion-headed god",
        "bones and a wolf pelt the size of a sail; a cloak and a bear of a man",
        "a stone lion and 2 dead pirates",
        "a statue of a lion, a fresco of three lions, a skeleton key, a shade of blue, a siren song, a bear of a man",
        "Once a year raiders come. One morning spearmen came. On a 6 pirates appear. A 7 headed hydra",
        "It stands on a rock. A goat herder, a sickle moon, 2 gold teeth, 2 gold and silver cups, a gold earring",
        "Founded in 1200, a drop to 1000', a 10% tithe, 3 in 4 rounds",
        "It roars like a lion.",
        "2-12 wolves, or 0 wolves",
        "Room 3 Wolves",
        "a priest, wolves and sheep",
        "After 3 days pirates come. 2 HD wolves.",
        "a gold ring, 1 gold ring, 3 silver cups, 12 gold pieces, half a talent of gold",
        "a spear trap by a rope bridge on a goat track",
        "They save the king, and test his patience.",
        "50% of them, 10% more, 100%, 3 in 2, 5 in 1,000",
        "In 1200 BC, 3000 ships; 1250 years at 12:30; 1.2345; 03.07.2026; hex 9901",
        "0d6, 1d1, 999d6, 3d printing, bad6",
        "They hope. King. The\nReef",
        "`2d6 pirates` and [12 gold](https://example.org/1d6)",
    ],
)
def test_it_leaves_alone(text):
    assert found(text) == ""


def test_each_game_has_its_own_money_saves_and_foes():
    text = "17000sp, 2 minae, 3 dr 2 ob, 12 gold; save vs Will, save vs Warding, Strength test; a troll, 2 hoplites"
    assert found(text, "aegean") == "wealth 48; save warding; test strength"
    assert found(text, "coast") == "wealth 17000; save warding; test strength; foes 1 Troll"
    assert found(text, "tyche") == "wealth 200; wealth 3; wealth 1/3; save will; foes 2 Hoplite"
    assert found("300 silver pieces; a giant spider; roll two dice", "coast") == "wealth 300"
    assert found("He will save 20 gold darics and 3 talents of gold; Will save", "tyche") == "wealth 800; save will"


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("save vs Dodging at −2", {"modifier": "-2"}),
        ("save vs Dodging - 3 of them fall", {"modifier": ""}),
        ("Save vs. Dodging (-2)", {"modifier": "-2"}),
        ("save vs Physique with a -2 penalty", {"modifier": "-2"}),
        ("Save versus Warding, at +4", {"modifier": "4"}),
        ("4d6 Strength test", {"count": "4"}),
        ("A chest holds an ivory comb (worth 5 silver)", {"lot": "1 ivory comb at 5 silver"}),
        ("three gold cups worth 2 gold each", {"lot": "3 gold cups at 2 gold"}),
        ("three gold cups worth 2 gold", {"lot": "2 gold"}),
    ],
)
def test_a_span_carries_what_its_card_fills_in(text, facts):
    assert [span.facts for span in prose.finds(text, finders_of("aegean"))] == [facts]


@pytest.mark.parametrize("game", HERO_RULES)
def test_every_listed_thing_and_foe_is_found_and_every_coin_can_be_awarded(game):
    coinage = HERO_RULES[game].coinage
    for foe in shipped_foes(game):
        assert foe["name"] == "A god" or found(f"2 {foe['name']}.", game) == f"foes 2 {foe['name']}"
    for good in shipped_goods(game, coinage):
        is_money = good.name.lower() in coinage.units
        assert is_money or found(f"2 {good.name}.", game) == f"goods 2 {good.name}"
    for unit, (size, _) in coinage.units.items():
        (span,) = prose.finds(f"2 {unit}", finders_of(game))
        assert read_lot(span.facts["lot"], coinage).wealth.value == 2 * size


def test_a_list_of_treasure_is_one_tap():
    assert drawn("12 gold, 3 silver and a spear, but a sword") == (
        "<p><a wealth>12 gold, 3 silver and a spear</a>, but <a goods>a sword</a></p>\n"
    )


def test_a_span_across_bold_is_cut_at_it():
    assert drawn("2d6 **pirates** wait") == "<p><a foes>2d6 </a><strong><a foes>pirates</a></strong> wait</p>\n"


def test_rooms_keep_their_numbers():
    assert re.findall(r'<li value="(\d+)"', drawn("1. Mouth\n2. Pool\n4. Shrine")) == ["1", "2", "4"]


def test_markup_stays_text():
    html = drawn('<b x=1>1d6</b> [[<i>"|<u>]] ![a](http://example.org/a.png) [b](javascript:alert(1))')
    assert not any(tag in html for tag in ("<b", "<i", "<u", "<img", 'href="javascript'))
    assert prose.render_plain("<b> **1d6**\nnext", prose.Pen()) == "&lt;b&gt; **1d6**<br>next"


@pytest.mark.parametrize(
    "text",
    [
        "| d4 | Omens |\n|---|---|\n| 1-3 | Wolves |\n| 4 | 2 lions |",
        "| Roll | Omens |\n|---|---|\n| 1–3 | Wolves |\n| **4** | 2 lions |",
        "Omens (d4)\n1-3 Wolves\n4 2 lions",
        "The air is still.\n**d4 Omens:**\n\n1-3. Wolves\n4. 2 lions\nThen it rains.",
        "Omens (d4)\n\n1-3. Wolves, which\nhowl\n\n4. 2 lions\n\n1. The first room",
        "Omens: roll 1d4\r\n- 1-3: Wolves\r\n- 4: 2 lions",
    ],
)
def test_a_table_in_the_text_rolls_and_its_numbers_count_nothing(text):
    assert "[Omens 1d4]" in drawn(text)
    assert found(text) == "foes 2 Lion"


@pytest.mark.parametrize(
    "text",
    [
        "1d2 wolves live here.\n1. Porch\n2. Hall",
        "The lair of 1d2 wolves\n1. Porch\n2. Hall",
        "3. Crypt (d2)\n1. Fog\n2. Rain",
        "Omens (2d66)\n1. Fog\n2. Rain",
        "Omens (d4)\n1. Fog\n2. Rain",
        "| Room | Holds |\n|---|---|\n| 1 | Dust |\n| 2 | Bones |",
    ],
)
def test_other_numbered_things_do_not_roll(text):
    assert "[" not in drawn(text)


def test_a_table_s_rows_come_back_from_a_form():
    table = read_rows("Omens", "d%", "51-00: Rain | hail\n1-50: Fog")
    assert [(row.low, row.high, row.result) for row in table.rows] == [(1, 50, "Fog"), (51, 100, "Rain | hail")]
    assert read_rows("Omens", "d%", write_rows(table)) == table
    with pytest.raises(RefusalError, match="no row for 4"):
        read_rows("Omens", "d4", "1-3: Fog")
    with pytest.raises(RefusalError, match="Row 2 must be"):
        read_rows("Omens", "d4", "1-3: Fog\nRain")


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("The Bull of Paros sleeps.", ["The Bull of Paros"]),
        ("Fear the Bull of Paros, and Bull of Paros again", ["The Bull of Paros"] * 2),
        ("the Old Man, an Old Man and the old man", ["The Old Man"]),
        ("the Bull of Paros's horns", []),
        ("a statue of the Bull of Paros, and the dead Bull of Paros", []),
        ("the lair of the Bull of Paros", ["The Bull of Paros"]),
    ],
)
def test_a_foe_that_is_the_only_one_is_found_by_its_name(text, foes):
    finder = foes_finder({name: name for name in ("The Bull of Paros", "The Old Man")})
    spans = list(finder(text))
    assert [span.value for span in spans] == [f"1 {name}" for name in foes]
    assert [span.facts["words"] for span in spans] == [f"t{name[1:]}" for name in foes]


def test_what_is_offered_can_be_awarded():
    assert found("She makes an offer of 3 gold.") == found("She gives 3 gold.") != ""


@pytest.mark.parametrize("line", ["Secret: x", "GM note: x", "Secret door: x", "**Secret.** x", "Secret: x\nand y"])
def test_a_line_marked_secret_is_a_paragraph_of_its_own(line):
    bare = line.replace("*", "").replace("\n", " ")
    assert prose.paragraphs(f"1. Hall\n{line}\n2. Pit\n3. Den") == ["Hall", bare, "Pit", "Den"]
    assert prose.paragraphs(f"{line}\nA goat grazes.") == [bare, "A goat grazes."]


@pytest.mark.parametrize(
    ("paragraph", "mark"),
    [("A well. Secret: poison", "Secret:"), ("Pit. GM only: a trap", "GM only:"), ("Referee only: a trap", "")],
)
def test_a_secret_mark_is_noticed_after_any_words(paragraph, mark):
    assert prose.secret_mark_within(paragraph) == mark
