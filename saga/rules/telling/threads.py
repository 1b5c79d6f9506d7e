"""Boasts, promises and ransoms, each tied to how it came out."""

from collections.abc import Iterator, Sequence

from campaign.rules.words import listed
from saga.rules.telling.parts import Episode, Fact, Sentence, of_kind
from saga.rules.telling.voice import Voice, quotation, within

BOASTS = ("boasted", "raised", "took up", "judged")
PROMISES = ("swore", "promise settled")
RANSOMS = ("captured", "taken", "ransom agreed", "ransom paid", "captivity ended")
VERDICTS = {"fulfilled": 80, "shirked": 78, "unfulfilled": 50, "failed": 60}
UNJUDGED = 55


def episodes(voice: Voice, facts: Sequence[Fact]) -> Iterator[Episode]:
    for thread in _threads(of_kind(facts, *BOASTS), "boasted"):
        if thread[-1].deed.how != "withdrawn" and of_kind(thread, "boasted", "judged"):
            yield _boast(voice, thread, _is_at_once(thread, facts))
    yield from (_promise(voice, thread) for thread in _threads(of_kind(facts, *PROMISES), "swore"))
    ransoms = _threads(of_kind(facts, *RANSOMS), "captured", "taken")
    yield from filter(None, (_ransom(voice, thread) for thread in ransoms))


def _threads(facts: list[Fact], *beginnings: str) -> list[list[Fact]]:
    threads: list[list[Fact]] = []
    latest: dict[str, list[Fact]] = {}
    for fact in facts:
        if fact.deed.kind in beginnings or fact.deed.thread not in latest:
            threads.append([])
            latest[fact.deed.thread] = threads[-1]
        latest[fact.deed.thread].append(fact)
    return threads


def _is_at_once(boast: list[Fact], facts: Sequence[Fact]) -> bool:
    """Whether it was judged on the day that it was made, with no fight between."""
    first, last = boast[0], boast[-1]
    fights = (fact for fact in of_kind(facts, "fight", "sea fight") if first.order < fact.order < last.order)
    return first.deed.kind == "boasted" and first.day == last.day and not any(fights)


def _boast(voice: Voice, facts: list[Fact], at_once: bool) -> Episode:
    made, judged = of_kind(facts, "boasted"), of_kind(facts, "judged")
    words = quotation([*made, *judged][0].deed.what)
    raising = [_raise(voice, fact) for fact in of_kind(facts, "raised", "took up")]
    said, alluded = [], []
    if made:
        boast = made[0].deed
        before = f"before {boast.whom}" if boast.whom else ""
        said = [voice.say("boasted", made, who=boast.who, before=before, words=words)]
        alluded = [voice.say("boasted so before" if before else "boasted so", made, who=boast.who, before=before)]
    lead: Sentence | None
    if not judged:
        lead = voice.say("lead boast", made, who=made[0].deed.who, words=words)
        return Episode(UNJUDGED, [*said, *raising], lead, [*alluded, *raising], kept=True)
    who, verdict = judged[0].deed.who, judged[0].deed.how
    speaker = made[0].deed.who if made else who
    brief = voice.say(f"boast {verdict}", judged, who=who)
    if at_once and verdict in ("fulfilled", "failed"):
        brief = voice.say(f"boast {verdict} at once", [*judged, *made], who=who).at(facts[-2])
    whole = brief if made else voice.say(f"old boast {verdict}", judged, who=who, words=words)
    lead = voice.say(f"lead boast {verdict}", [*made, *judged], who=who, words=words) if speaker == who else None
    return Episode(VERDICTS[verdict], [*said, *raising, whole], lead, [*alluded, *raising, brief], kept=True)


def _raise(voice: Voice, fact: Fact) -> Sentence:
    deed = fact.deed
    return voice.say(deed.kind, [fact], who=deed.who, whom=deed.whom, words=quotation(deed.what))


def _promise(voice: Voice, facts: list[Fact]) -> Episode:
    sworn, settled = of_kind(facts, "swore"), of_kind(facts, "promise settled")
    deed = facts[0].deed
    words = {"to": f"to {deed.whom}" if deed.whom else "", "words": quotation(deed.what)}
    told = [voice.say("swore", sworn, **words)] if sworn else []
    for fact in settled:
        told.append(voice.say(f"{'promise' if sworn else 'old promise'} {fact.deed.how}", [fact], **words))
    return Episode(45 if settled else 35, told, kept=True)


def _ransom(voice: Voice, facts: list[Fact]) -> Episode | None:
    whom, is_a_hero = within(facts[0].deed.whom), bool(facts[0].deed.hero)
    agreed, paid = of_kind(facts, "ransom agreed")[-1:], of_kind(facts, "ransom paid")
    ended, told, lead = of_kind(facts, "captivity ended"), [], None
    for fact in of_kind(facts, "captured", "taken"):
        claim = f", who claimed to be {fact.deed.what.rstrip('.')}" if fact.deed.what else ""
        told.append(voice.say(fact.deed.kind, [fact], whom=whom, claim=claim, captors=fact.deed.what))
    fate = ended[0].deed.how if ended else ""
    is_paid = any(fact.deed.how == "in full" for fact in paid)
    price = agreed[0].deed.what if agreed else listed(fact.deed.what for fact in paid)
    dealings = [*agreed, *paid, *ended]
    if fate == "released" and (is_paid or (paid and not agreed)):
        key = "bought back" if is_a_hero else "ransomed"
        told.append(voice.say(key, dealings, whom=whom, price=price).at(ended[0]))
        lead = voice.say(f"lead {key}", dealings, whom=whom, price=price)
    else:
        if agreed or paid:
            unsettled = "ransom part paid" if paid else "ransom agreed"
            key = "ransom paid" if is_paid or not agreed else unsettled
            told.append(voice.say(key, [*agreed, *paid], whom=whom, price=price))
        told += [voice.say(f"captive {fate}", ended, whom=whom)] if ended else []
    weight = 58 if lead else 42
    return Episode(65 if is_a_hero else weight, told, lead) if told else None
