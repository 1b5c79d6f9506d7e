"""Choosing what to tell of some days, and laying it out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from saga.rules.discord import as_text
from saga.rules.telling import fates, fights, incidents, journeys, threads
from saga.rules.telling.parts import Episode, Fact, Sentence, of_kind
from saga.rules.telling.voice import Voice

EVENING = 300  # words
ENOUGH = 170  # after which small things are left out
LEAST_FOR_DEEDS = 170  # however much people wrote themselves
SMALL = 20  # weight
GREAT = 40  # enough to lead with
MOST_WEIGHED = 150
PARAGRAPH = 30  # words, after which a journey begins another
LONG_PARAGRAPH = 80


@dataclass(frozen=True)
class Story:
    lead: Sentence | None
    paragraphs: list[list[Sentence]]

    def __bool__(self) -> bool:
        return bool(self.paragraphs)

    @property
    def sentences(self) -> list[Sentence]:
        return [*filter(None, [self.lead]), *(each for paragraph in self.paragraphs for each in paragraph)]

    @property
    def length(self) -> int:
        return sum(each.length for each in self.sentences)

    @property
    def markdown(self) -> str:
        lead = [f"**{as_text(self.lead.text)}**"] if self.lead else []
        return "\n\n".join([*lead, *map(_as_markdown, self.paragraphs)])


def _as_markdown(paragraph: list[Sentence]) -> str:
    text = " ".join(each.text for each in paragraph)
    return text if paragraph[0].as_written else as_text(text)


def tell(facts: Sequence[Fact], longest: int = EVENING, hero: str = "", closing: Sequence[Sentence] = ()) -> Story:
    """In at most so many words, unless people's own take more. With a `hero`, only what they had a hand in."""
    seed = f"{facts[0].day} {facts[0].deed.who} {facts[0].deed.what}" if facts else ""
    voice = Voice(seed)
    facts = fights.with_their_harm(fates.without_slips(facts))
    found = [*fights.episodes(voice, facts, hero), *threads.episodes(voice, facts)]
    found = _told_once(
        [*found, *fates.episodes(voice, facts), *incidents.episodes(voice, facts)], of_kind(facts, "sailed")
    )
    found = sorted(_of_one_hero(found, hero) if hero else found, key=lambda each: -each.weight)
    if hero and not found:
        return Story(None, [])
    travel = of_kind(facts, *journeys.KINDS)
    if hero:  # their story ends with the last that they did
        last = max(each.order for each in found)
        travel = [fact for fact in travel if fact.order < last]
    leading = next((each for each in found if each.lead and each.weight >= GREAT), None)
    if len(found) < 3 or hero or (leading and leading.weight < found[0].weight - 10):
        leading = None

    def laid_out(episodes: list[Episode]) -> Story:
        return _lay_out(Voice(seed), episodes, leading, travel, closing)

    chosen = [each for each in found if each.kept or each is leading]
    own = sum(sentence.length for each in chosen if each.kept for sentence in each.sentences)
    longest, story = max(longest, own + LEAST_FOR_DEEDS), laid_out(chosen)
    for episode in [each for each in found if not (each.kept or each is leading)][:MOST_WEIGHED]:
        if episode.weight < SMALL and story.length >= ENOUGH * longest // EVENING:
            break
        if (longer := laid_out([*chosen, episode])).length <= longest:
            chosen, story = [*chosen, episode], longer
    return story


def _told_once(found: list[Episode], sailed: list[Fact]) -> list[Episode]:
    """A starred line keeps the episode that tells of it. It is quoted only if there is none."""
    quoted = {each.facts[0].line: each for each in found if each.facts[0].deed.how == "starred"}
    told = [each for each in found if each.facts[0].deed.how != "starred"]
    for fact in sailed:  # every day's sail is told, between the episodes
        quoted.pop(fact.line, None)
    for episode in told:
        for fact in episode.facts:
            episode.kept |= quoted.pop(fact.line, None) is not None
    return [*told, *quoted.values()]


def _of_one_hero(found: list[Episode], hero: str) -> list[Episode]:
    """With the last great deed before each verdict on a boast of theirs, whoever was seen to do it."""
    theirs = [each for each in found if hero in each.heroes]
    great = [each for each in found if each.weight >= GREAT and not of_kind(each.facts, *threads.BOASTS)]
    for verdict in of_kind((fact for each in theirs for fact in each.facts), "judged"):
        before = [each for each in great if each.order < verdict.order]
        deed = max(before, key=lambda each: each.order, default=None)
        if deed and deed not in theirs:
            theirs.append(deed)
    return theirs


def _lay_out(
    voice: Voice, episodes: list[Episode], leading: Episode | None, travel: list[Fact], closing: Sequence[Sentence]
) -> Story:
    told = [
        sentence
        for each in episodes
        for sentence in (each.if_it_leads if each is leading and each.if_it_leads else each.sentences)
    ]
    paragraphs: list[list[Sentence]] = [[]]
    passed = arrivals = 0
    where = ""
    for sentence in [*sorted(told, key=lambda each: each.order), None]:
        since = passed
        while passed < len(travel) and (not sentence or travel[passed].order < sentence.order):
            passed += 1
        journey, where = journeys.tell(voice, travel[since:passed], where)
        if sentence and _breaks(paragraphs[-1], sentence, bool(journey)):
            paragraphs.append([])
        if sentence and journey and journey[-1].text.endswith(f" {where.removeprefix('at ')}."):
            arrivals += 1
            sentence = _there(sentence) if arrivals % 2 else sentence
        paragraphs[-1] += journey
        if sentence and sentence.as_written:
            paragraphs += [[sentence], []]
        elif sentence:
            paragraphs[-1].append(sentence)
    paragraphs.append(list(closing))
    return Story(leading.lead if leading else None, [each for each in paragraphs if each])


def _breaks(paragraph: list[Sentence], sentence: Sentence, after_a_journey: bool) -> bool:
    """Never in the middle of a fight, or before the verdict that crowns one."""
    length = sum(each.length for each in paragraph)
    if after_a_journey or sentence.opens:
        return length >= PARAGRAPH
    first = sentence.facts[0]
    return length >= LONG_PARAGRAPH and not fights.is_of_a_fight(first) and first.deed.kind != "judged"


def _there(sentence: Sentence) -> Sentence:
    """Joined to the arrival before it, if it begins with whoever did it. Nobody's own words are touched."""
    deed = sentence.facts[0].deed
    first, _, rest = sentence.text.partition(" ")
    if deed.kind == "words" or first not in ("They", deed.who.partition(" ")[0]) or first == "The":
        return sentence
    return replace(sentence, text=f"There {'they' if first == 'They' else first} {rest}")
