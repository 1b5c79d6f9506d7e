"""All that is told in a sentence or two. Like things that happen in one place are told together."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from campaign.rules.deeds import Deed
from campaign.rules.words import listed, lowered, sentence, stopped, the
from saga.rules.telling import fates, fights, takings
from saga.rules.telling.parts import Episode, Fact, Sentence, of_kind
from saga.rules.telling.voice import COMPANY, Voice, number_of, place, quotation, spelt, spelt_out, within

Teller = Callable[[Voice, list[Fact]], Episode | None]

# Those that need only their phrase, which has the same name.
WEIGHTS = {
    **{"got a ship": 50, "relic": 48, "buried": 40, "won a prize": 38},
    **{"downed": 35, "tomb": 34, "trial": 30, "hungry": 30, "effect": 28, "hired": 22, "hazard": 22},
    **{"sold": 18, "parleyed": 17, "errand": 16, "sacrificed": 13},
}
LEADING = ("got a ship", "relic")
MOST_LISTED = 4
LONG_STAY = 3  # days


def episodes(voice: Voice, facts: Sequence[Fact]) -> Iterator[Episode]:
    groups: dict[tuple[str, object], list[Fact]] = {}
    scene = _Scene()
    for fact in (each for each in facts if not fights.is_of_a_fight(each)):
        scene.follow(fact)
        groups.setdefault(scene.group_of(fact), []).append(fact)
    for (kind, _), group in groups.items():
        teller = TELLERS.get(kind, _plain if kind in WEIGHTS else None)
        if episode := teller and teller(voice, group):
            yield episode


class _Scene:
    """The facts that began the company's present stay, visit below ground and sea fight."""

    def __init__(self) -> None:
        self.stay: Fact | None = None
        self.site: Fact | None = None
        self.battle: Fact | None = None
        self.not_yet_entered = ""

    def follow(self, fact: Fact) -> None:
        match fact.deed.kind:
            case "sailed" | "walked":
                self.stay = fact
            case "sea fight":
                self.battle = fact
            case "discovered":
                self.site, self.not_yet_entered = fact, fact.deed.whom
            case "went below":
                if fact.deed.whom != self.not_yet_entered:
                    self.site = fact
                self.not_yet_entered = ""

    def group_of(self, fact: Fact) -> tuple[str, object]:
        """Who tells it, and what it shares with all that it is told with."""
        deed = fact.deed
        match deed.kind:
            case "discovered" | "went below" | "room":
                return "went below", self.site
            case "sea fight" | "rammed":
                return "sea fight", self.battle
            case "joined" | "learnt" | "rumour" | "stayed":
                return deed.kind, self.stay
            case "gained" | "cast" | "downed" | "rose":
                return deed.kind, (self.stay, deed.hero)
            case "hungry":
                return deed.kind, None
            case "clue":
                return deed.kind, deed.what
            case "ship's fate":
                return deed.kind, deed.whom
        return deed.kind, fact


def _plain(voice: Voice, facts: list[Fact]) -> Episode | None:
    deed = facts[0].deed
    if deed.kind == "parleyed" and not deed.whom:
        return None
    words = {
        "who": deed.who or COMPANY,
        "whom": spelt_out(within(deed.whom)),
        "what": spelt_out(deed.what).rstrip("."),
        "effect": within(lowered(deed.what)),
        "where": place(deed.where),
        "how": _how(deed),
        "called": f", {within(deed.what)}" if deed.what else "",
    }
    lead = voice.say(f"lead {deed.kind}", facts, **words) if deed.kind in LEADING else None
    return Episode(WEIGHTS[deed.kind], [voice.say(deed.kind, facts, **words)], lead)


def _how(deed: Deed) -> str:
    if deed.kind == "downed":
        return fates.manner(deed.how)
    if deed.kind == "buried":
        return "under a cairn" if deed.how else "with due rites"
    return stopped(deed.how) if deed.kind == "relic" and deed.how else deed.how


def _joined(voice: Voice, facts: list[Fact]) -> Episode:
    if len(facts) == 1:
        return Episode(38, [voice.say("joined", facts, who=facts[0].deed.who, past=facts[0].deed.what)])
    names = listed(fact.deed.who for fact in facts)
    return Episode(38, [voice.say("several joined", facts, count=spelt(len(facts)), who=names)])


def _gained(voice: Voice, facts: list[Fact]) -> Episode:
    facts = sorted(facts, key=lambda fact: -fact.deed.count)
    deed, worth = facts[0].deed, sum(fact.deed.count for fact in facts)
    why = f", from {within(deed.how)}" if len(facts) == 1 and re.match("(?i)the ", deed.how) else ""
    things = takings.added_up(fact.deed.what for fact in facts)
    what = listed([*things[:MOST_LISTED], "more besides"] if things[MOST_LISTED + 1 :] else things)
    words = {"who": deed.who or COMPANY, "what": what}
    weight = 12 + 16 * math.log10(worth + 1) if worth else 25  # what has no price is often a prize
    return Episode(weight, [voice.say("gained", facts, why=why, **words)], voice.say("lead gained", facts, **words))


def _went_below(voice: Voice, facts: list[Fact]) -> Episode | None:
    down, rooms = of_kind(facts, "went below"), of_kind(facts, "room")
    named = [fact for fact in rooms if fact.deed.what]
    told = [_discovered(voice, fact) for fact in of_kind(facts, "discovered")]
    if not down:
        return Episode(36, told) if told else None
    where = place(down[0].deed.whom)
    follows = told and told[0].facts[0].day == down[0].day
    told.append(voice.say("went in", down).at(facts[0]) if follows else voice.say("went below", down, place=where))
    if len(rooms) > 1 and named:
        last = named[-1].deed.what
        room = within(last) if re.match("(?i)(?:the|an?) ", last) else the(last)
        told.append(voice.say("rooms", rooms, rooms=number_of(len(rooms), "room"), room=room).at(named[-1]))
    return Episode(44 + min(len(rooms), 10), told, voice.say("lead went below", down, place=where))


def _discovered(voice: Voice, fact: Fact) -> Sentence:
    """With the first sentence of its description, if that is short and plain."""
    first = re.split(r"(?<=[.!?])\s", fact.deed.what.strip())[0]
    about = stopped(first) if first and len(first) < 160 and not re.search(r"[*\[#|]", first) else ""
    return voice.say("discovered", [fact], place=place(fact.deed.whom), about=about)


def _sea_fight(voice: Voice, facts: list[Fact]) -> Episode:
    met, rams = of_kind(facts, "sea fight"), of_kind(facts, "rammed")[:1]
    enemy = spelt_out(met[0].deed.whom) if met else ""
    lead = voice.say("lead sea fight", met, whom=enemy) if met else None
    if met and rams and rams[0].deed.whom.partition(" ")[2] == enemy.partition(" ")[2]:
        told = voice.say("closed and rammed", [*met, *rams], whom=enemy, who=within(rams[0].deed.who))
        return Episode(50, [told.opening()], lead)
    closed = [voice.say("sea fight", met, whom=enemy).opening()] if met else []
    rammed = [voice.say("rammed", rams, who=within(each.deed.who), whom=within(each.deed.whom)) for each in rams]
    return Episode(50, [*closed, *rammed], lead)


def _ships_fate(voice: Voice, facts: list[Fact]) -> Episode | None:
    ransomed = [fact for fact in facts if fact.deed.what == "ransomed"]
    deed = (ransomed or facts)[-1].deed
    ship = within(deed.whom)
    if ransomed:
        return Episode(36, [voice.say("ship ransomed", ransomed, ship=ship, price=deed.how)])
    if deed.what == "gone":
        return None
    told = voice.say(f"ship {deed.what}", facts[-1:], ship=ship)
    if deed.how == "ours":
        return Episode(90, [told], voice.say("lead ship lost", facts[-1:], ship=ship))
    return Episode(46, [told])


def _storm(voice: Voice, facts: list[Fact]) -> Episode | None:
    if facts[0].deed.how != "capsized":
        return None
    ship = within(facts[0].deed.who)
    return Episode(70, [voice.say("capsized", facts, ship=ship)], voice.say("lead capsized", facts, ship=ship))


def _rose(voice: Voice, facts: list[Fact]) -> Episode:
    deed = facts[-1].deed
    key = "rose" if deed.what else "rose a level"
    return Episode(40, [voice.say(key, facts[-1:], who=deed.who, what=deed.what, level=spelt(deed.count))])


def _stayed(voice: Voice, facts: list[Fact]) -> Episode | None:
    days, ways = sum(fact.deed.count for fact in facts), {fact.deed.how for fact in facts}
    how = (ways.pop() if len(ways) == 1 else "") or "stayed"
    if days < LONG_STAY and how != "feasted":
        return None
    return Episode(min(20 + days, 60), [voice.say("stayed", facts, how=how, days=number_of(days, "day"))])


def _several(key: str, weight: int) -> Teller:
    def tell(voice: Voice, facts: list[Fact]) -> Episode:
        facts = list({fact.deed.what: fact for fact in facts}.values())[:MOST_LISTED]
        what = listed(fact.deed.what for fact in facts)
        spells = "spells" if facts[1:] else "spell"
        return Episode(weight, [voice.say(key, facts, who=facts[0].deed.who, what=what, spells=spells)])

    return tell


def _clues(voice: Voice, facts: list[Fact]) -> Episode:
    told = voice.say("clues", facts, clues=number_of(len(facts), "clue"), words=quotation(facts[0].deed.what))
    return Episode(24 + len(facts), [told])


def _rumour(voice: Voice, facts: list[Fact]) -> Episode:
    deed = facts[-1].deed
    key = "rumour from" if deed.who else "rumour"
    return Episode(24, [voice.say(key, facts[-1:], who=within(deed.who), words=quotation(deed.what))])


def _words(voice: Voice, facts: list[Fact]) -> Episode:
    """What was read out from the key may give way. What someone wrote, or starred, never does."""
    fact = facts[0]
    words = fact.deed.what
    is_a_passage = fact.deed.how == "journal" or (fact.deed.how == "note" and bool(re.search(r"[\n*_\[]", words)))
    told = Sentence(
        words.strip() if is_a_passage else sentence(stopped(words)), (fact,), fact.order, as_written=is_a_passage
    )
    return Episode(15, [told], kept=fact.deed.how != "key")


TELLERS: dict[str, Teller] = {
    "joined": _joined,
    "gained": _gained,
    "went below": _went_below,
    "sea fight": _sea_fight,
    "ship's fate": _ships_fate,
    "storm": _storm,
    "rose": _rose,
    "stayed": _stayed,
    "learnt": _several("learnt", 27),
    "cast": _several("cast", 20),
    "clue": _clues,
    "rumour": _rumour,
    "words": _words,
}
