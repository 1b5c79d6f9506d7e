"""The deeds of lines that were written before deeds were kept, as far as their words allow.

Those sentences are stored and will never change, so neither need these patterns.
"""

import re
from collections.abc import Mapping

from campaign.rules.deeds import Deed
from campaign.rules.words import lowered

FIGHT = "a fight"  # one is on at a time, so they need not be told apart
_SHIP = r"(?P<who>.+?)"
_SAILED = rf"{_SHIP} (?:sailed|(?P<how>rowed)) \d+ hex(?:es)? (?P<what>\S+) .*"
_WALKED = r"The party \w+ \d+ hex(?:es)? (?P<what>[a-z-]+).*, and "
_STRUCK = r"(?:A riposte: )?(?P<who>[^:;]+?)'s (?P<what>[^:;(]+?)(?: \(\w+\))? struck (?P<whom>[^:;]+):"
_PAID = r".+? (?:received|paid) (?P<what>.+) for (?P<whom>.+?)\."
# For each kind of line: a deed, and the words that mean it. The groups are its facts.
_PATTERNS: dict[str, list[tuple[str, str]]] = {
    "voyage": [("sailed", rf"{_SAILED}\blies (?P<where>.+)\."), ("lost", rf"{_SHIP} is lost[. ].*")],
    "landfall": [
        ("sailed", rf"{_SAILED}\blies (?P<where>.+)\."),
        ("sailed", rf"{_SAILED}reached (?:the shore for )?(?P<whom>.+)\."),
        ("landed", r".+ went ashore (?P<where>[^.]+)\..*"),
    ],
    "land": [("walked", rf"{_WALKED}(?:reached (?P<whom>.+)|is (?P<where>.+))\.")],
    "storm": [("storm", rf"{_SHIP} (?P<how>rode|capsized) (?:out|in) the storm.*")],
    "cave": [("went below", r"The party went down into (?P<whom>.+)\.")],
    "discovery": [("discovered", r"The company found (?P<whom>[^.]+)\. ?(?P<what>.*)")],
    "encounter": [("sighted", r"Sighted, [^:]+: (?P<whom>.+)\.")],
    "fight": [
        ("fight", r"The company came to blows with (?P<whom>.+?)\.(?: The \w+ \w+ taken by surprise\.)?"),
        ("fight ended", r".+ ended after (?P<count>\d+) rounds?\. Of the foes: (?P<what>.+)\."),
        ("sea fight", r"A sea fight began, with (?P<whom>.+)\."),
    ],
    "blow": [("felled", rf"{_STRUCK}.*; (?P=whom) falls\b.*")],
    "boast": [
        ("boasted", r"(?P<who>.+?) boasted(?: again)?(?: before (?P<whom>.+?))?: “(?P<what>.+)”(?: The wager: .*)?"),
        ("raised", r"(?P<who>.+?) raised the stakes on (?P<thread>.+?): “(?P<what>.+)”"),
        ("took up", r"(?P<whom>(?P<thread>.+?)) refused the raise, so (?P<who>.+) takes up the boast\."),
        ("judged", r"(?P<who>.+?) (?P<how>fulfilled|failed|shirked) the boast “(?P<what>.+)”(?: The wager .*)?"),
    ],
    "ransom": [
        ("captured", r"The company took a captive: (?P<whom>.+?)(?:, who claims to be (?P<what>.+))?\."),
        ("taken", r"(?P<whom>.+?) was taken captive by (?P<what>.+)\."),
        ("ransom agreed", r"The ransom agreed for (?P<whom>.+): (?P<what>.+)\."),
        ("ransom paid", rf"{_PAID}(?P<how> The ransom is paid\.)?(?: Still owed.*)?"),
        ("captivity ended", r"(?P<whom>.+?) (?:was )?(?P<how>released|escaped|died)(?: in captivity)?\."),
    ],
    "promise": [("swore", r"The company swore “(?P<what>.+)”(?:, to (?P<whom>.+?))?(?:, by day \d+)?\.")],
    "rumour": [("rumour", r"A rumour(?:, from (?P<who>.+?))?: “(?P<what>.+)”")],
    "hero": [("joined", r"(?P<who>.+?), (?P<what>.+), took an oar with the company\..*")],
    "death": [("died", r"(?P<who>.+?) died(?:\.|: (?P<how>.+))")],
    "advance": [("rose", r"(?P<who>.+?) rose to \d+ HD, and is now (?P<what>\w+)\..*")],
    "funeral": [("buried", r"(?P<whom>.+?) was laid to rest with (?:only a (?P<how>cairn))?.*")],
    "wealth": [("gained", r"(?P<who>.+?) gained (?P<what>[^(]+?)(?: \((?P<how>.+)\))?\.")],
    "magic": [("cast", r"(?P<who>.+?) cast (?P<what>[^,.:]+?)(?: on .+|[,:].+)?\.")],
}
LINE_KINDS = tuple(_PATTERNS)


def read(kind: str, text: str, heroes: Mapping[str, str]) -> list[Deed]:
    """`heroes` gives each one's id, by name."""
    for deed, pattern in _PATTERNS.get(kind, ()):
        if found := re.fullmatch(pattern, text, re.S):
            facts = {name: words for name, words in found.groupdict().items() if words}
            return [made] if (made := _deed(deed, facts, heroes)) else []
    return []


def _deed(kind: str, facts: dict[str, str], heroes: Mapping[str, str]) -> Deed | None:
    who, whom = facts.get("who", ""), facts.get("whom", "")
    count, hero = int(facts.pop("count", 0)), heroes.get(who, "")
    if kind in ("fight", "fight ended", "felled"):
        facts["thread"] = FIGHT
    if kind == "fight ended":
        facts["how"] = "" if "still standing" in facts.pop("what") else "won"
    elif kind == "felled":
        return _blow(who, whom, facts["what"], heroes)
    elif kind == "sea fight" and " and " not in whom:
        facts["whom"] = f"the {lowered(whom)}"
    elif kind in ("boasted", "judged"):
        facts["thread"] = who
    elif kind in ("captured", "taken", "ransom agreed", "ransom paid", "captivity ended"):
        facts["thread"], hero = whom, heroes.get(whom, "")
        if kind == "ransom paid" and "how" in facts:
            facts["how"] = "in full"
    elif kind == "cast" and not hero:
        return None
    elif kind == "gained":
        if not (amounts := re.findall(r"([0-9][0-9,]*)\S* [a-z]", facts["what"])):
            return None  # a thing is named as on a list, and its worth is not known
        facts["who"], count = who if hero else "", sum(int(each.replace(",", "")) for each in amounts)
    return Deed(kind, count=count, round=0, hero=hero, **facts)


def _blow(who: str, whom: str, weapon: str, heroes: Mapping[str, str]) -> Deed | None:
    """Only a hero's side is known."""
    if whom in heroes:
        return Deed("downed", whom=whom, hero=heroes[whom], thread=FIGHT)
    if who not in heroes:
        return None
    kind, is_of_a_mob = re.subn(r" [0-9]+$", "", whom)
    fallen = whom
    if is_of_a_mob:
        fallen = lowered(kind)
    elif " " in whom and whom[1:].islower():  # a kind, such as "Pirate captain"
        fallen = f"the {lowered(whom)}"
    return Deed("felled", who=who, whom=fallen, what=weapon, count=is_of_a_mob, hero=heroes[who], thread=FIGHT)
