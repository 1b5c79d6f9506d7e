"""Every part, kind of line and topic that the source or a template names is declared, whether or not a test runs it."""

import ast
import re
from pathlib import Path

import pytest

from campaign.rules.keys import LINE_KINDS, TOPICS, UnknownKeyError
from campaign.rules.rulesets import PARTS, RULESETS
from campaign.seen import chronicle
from saga.models import Webhook
from saga.rules.telling import old_lines
from saga.seen import replay, sifting, whereabouts

TOP = Path(__file__).parents[2]
APPS = ("campaign", "characters", "combat", "voyages", "saga", "material")
NODES = [node for app in APPS for path in (TOP / app).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
CALLS = [node for node in NODES if isinstance(node, ast.Call)]
TEMPLATES = "\n".join(path.read_text(encoding="utf-8") for path in (TOP / "templates").rglob("*.html"))


def words_in(node):
    """The strings that an expression can come to, where they are written out."""
    if isinstance(node, ast.IfExp):
        return words_in(node.body) | words_in(node.orelse)
    if isinstance(node, ast.Tuple | ast.List):
        return set().union(*map(words_in, node.elts))
    return {node.value} - {""} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def name_of(call):
    return getattr(call.func, "attr", getattr(call.func, "id", ""))


def given_as(keyword, calls=CALLS):
    return {word for call in calls for each in call.keywords if each.arg == keyword for word in words_in(each.value)}


def test_every_part_that_is_asked_for_is_declared_and_every_declared_one_is_asked_for():
    declaring = [call for call in CALLS if name_of(call) in ("action", "page", "HouseRule")]
    asked = given_as("needs", declaring)
    asked |= {word for call in CALLS if name_of(call) == "offers" for word in words_in(call.args[0])}
    tests = (node for node in NODES if isinstance(node, ast.Compare))
    of_parts = (test for test in tests if getattr(test.comparators[0], "attr", "") == "has")
    asked |= {word for test in of_parts for word in words_in(test.left)}
    asked |= set(re.findall(r'"([^"]+)" (?:not )?in seat\.has', TEMPLATES))
    assert asked == PARTS == set().union(*(game.has for game in RULESETS.values()))


def test_every_kind_of_line_that_is_told_or_looked_for_is_declared():
    tellings = [call for call in CALLS if name_of(call) == "tell" and len(call.args) == 3]
    told = {word for call in tellings for word in words_in(call.args[1])}
    queries = (call for call in CALLS if name_of(call) in ("filter", "exclude"))
    of_lines = [call for call in queries if re.search(r"chronicle\.|lines|public|story", ast.unparse(call.func))]
    sought = given_as("kind", of_lines) | given_as("kind__in", of_lines)
    sought |= {*chronicle.BLOW_BY_BLOW, *old_lines.LINE_KINDS, *replay.PINNED, *whereabouts.STANDING_STILL}
    sought |= {*Webhook.KINDS, *(kind for kinds in sifting.KINDS.values() for kind in kinds)}
    assert {"wound", "death"} <= told and "journal" in sought
    assert (told | sought) - LINE_KINDS == set()


def test_every_topic_is_declared_and_is_a_section_of_the_rules():
    rules = "".join(path.read_text(encoding="utf-8") for path in (TOP / "templates/games").rglob("*.html"))
    assert "saves" in given_as("topic")
    assert given_as("topic") - TOPICS == set()
    assert {topic for topic in TOPICS if f'id="{topic}"' not in rules} == set()


def test_a_part_that_no_game_has_is_a_fault():
    assert not RULESETS["coast"].offers("nets")
    with pytest.raises(UnknownKeyError, match="“net” is not a declared part"):
        RULESETS["aegean"].offers("net")
