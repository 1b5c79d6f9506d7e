"""However many days lie between two things that are told, as a sentence or two."""

from collections.abc import Sequence

from campaign.rules.words import listed
from saga.rules.telling.parts import Fact, Sentence, of_kind
from saga.rules.telling.voice import Voice, by_landmark, number_of, place, spelt_out, within

KINDS = ("sailed", "lost", "found", "storm", "walked", "landed", "sighted")
MOST_SIGHTINGS = 3
LOST = "lost"
MOST_CALLS = 2  # named on the way


def tell(voice: Voice, facts: Sequence[Fact], last_told: str) -> tuple[list[Sentence], str]:
    """Given the place that the story last named, or LOST. Gives that again, as these sentences leave it."""
    moves = [fact for fact in facts if fact.deed.kind != "sighted"]
    afloat = [fact for fact in moves if fact.deed.kind not in ("walked", "landed") and fact.deed.how != "afoot"]
    ashore = [fact for fact in moves if not afloat or fact.order > afloat[-1].order]
    before, at_sea, after = _sort_sightings(of_kind(facts, "sighted"), afloat, ashore)
    told = _sightings(voice, "sighted", before)
    if afloat:
        told += _by_sea(voice, afloat, last_told)
    told += _sightings(voice, "sighted on the way", at_sea)
    last_told = _left_at(afloat, last_told)
    told += _by_land(voice, ashore, last_told)
    told += _sightings(voice, "sighted", after)
    return told, _left_at(ashore, last_told)


def _left_at(facts: list[Fact], last_told: str) -> str:
    is_found = last_told == LOST and bool(of_kind(facts, "sailed", "found", "walked"))
    return _end_of(facts) or ("" if is_found else last_told)


def _sort_sightings(sighted: list[Fact], afloat: list[Fact], ashore: list[Fact]) -> list[list[Fact]]:
    """Those from before the journey, those from its days at sea, and those from after."""
    before: list[Fact] = []
    at_sea: list[Fact] = []
    after: list[Fact] = []
    days_at_sea = {fact.day for fact in of_kind(afloat, "sailed", "lost")}
    start = next(iter([*afloat, *ashore]), None)
    for fact in sighted:
        if start and fact.order < start.order:
            before.append(fact)
        elif fact.day in days_at_sea and fact.deed.how != "afoot":
            at_sea.append(fact)
        elif not start or fact.day >= start.day:  # or it was revealed late, and belongs to days that have been told
            after.append(fact)
    return [before, at_sea, after]


def _sightings(voice: Voice, key: str, facts: list[Fact]) -> list[Sentence]:
    facts = facts[-MOST_SIGHTINGS:]
    whom = listed(dict.fromkeys(spelt_out(within(fact.deed.whom.partition(",")[0])) for fact in facts))
    return [voice.say(key, facts, whom=whom)] if facts else []


def _by_sea(voice: Voice, facts: list[Fact], last_told: str) -> list[Sentence]:
    ship, told = within(facts[0].deed.who), []
    lost, sailed, storms = (of_kind(facts, kind) for kind in ("lost", "sailed", "storm"))
    ends_lost, was_lost = _end_of(facts) == LOST, last_told == LOST
    if lost and not ends_lost:
        told.append(voice.say("lost longer" if was_lost else "lost", lost, ship=ship, days=_days(lost)))
    if sailed:
        told.append(_passage(voice, sailed, ship, again=bool(told)))
    moved = of_kind(facts, "sailed", "found")[-1:]
    if moved and moved[0].deed.kind == "found" and not ends_lost and _end_of(moved) not in ("", last_told):
        told.append(voice.say("lay", moved, ship=ship, where=by_landmark(moved[0].deed.where)))
    troubles = []
    if storms:
        worst = "battered" if any(fact.deed.how != "rode" for fact in storms) else "rode"
        troubles.append(voice.say(f"storm {worst}", storms, ship=within(storms[0].deed.who)))
    if ends_lost and (moved or not was_lost):
        troubles.append(voice.say("still lost", lost, ship=ship))
    return [*told, *sorted(troubles, key=lambda each: each.order)]


def _passage(voice: Voice, facts: list[Fact], ship: str, again: bool) -> Sentence:
    last, days = facts[-1].deed, _days(facts)
    calls = list(dict.fromkeys(place(fact.deed.whom) for fact in facts if fact.deed.whom not in ("", last.whom)))
    words = {
        "ship": "she" if again else ship,
        "her": "her" if again else ship,
        "days": days,
        "whose": f"{days}'" if days.endswith("s") else f"{days}'s",
        "going": "rowing" if all(fact.deed.how == "rowed" for fact in facts) else "sail",
        "way": _way(facts),
        "course": _way(facts) or "her course",
        "via": f", by way of {listed(calls[-MOST_CALLS:])}," if calls else "",
    }
    if last.whom:
        return voice.say("reached", facts, place=place(last.whom), **words)
    if where := by_landmark(last.where):
        return voice.say("passage", facts, where=where, **words)
    return voice.say("open sea", facts, **words | {"via": words["via"].rstrip(",")})


def _by_land(voice: Voice, facts: list[Fact], last_told: str) -> list[Sentence]:
    walked, landed = of_kind(facts, "walked"), of_kind(facts, "landed")[-1:]
    if facts and facts[-1].deed.kind == "lost":
        return [] if last_told == LOST else [voice.say("lost afoot", facts[-1:])]
    if walked and facts[-1] == walked[-1]:
        goal = walked[-1].deed
        if goal.whom == "the ship":
            return []
        if goal.whom or goal.where.startswith("at "):
            return [voice.say("walked to", walked, way=_way(walked), place=place(goal.whom or goal.where[3:]))]
        return [voice.say("walked", walked, way=_way(walked) or "on")]
    if landed and _end_of(landed) and not last_told.startswith("at "):
        return [voice.say("landed", landed, where=by_landmark(landed[0].deed.where))]
    return []


def _end_of(facts: Sequence[Fact]) -> str:
    deeds = (fact.deed for fact in reversed(facts))
    last = next((deed for deed in deeds if deed.where or deed.whom or deed.kind in ("lost", "sailed", "found")), None)
    if not last:
        return ""
    if last.kind == "lost":
        return LOST
    return f"at {place(last.whom)}" if last.whom else by_landmark(last.where)


def _days(facts: Sequence[Fact]) -> str:
    return number_of(len({fact.day for fact in facts}), "day")


def _way(facts: Sequence[Fact]) -> str:
    """What all their headings have in common: north, of north and north-west."""
    headings = [fact.deed.what.split("-") for fact in facts]
    return "-".join(point for point in headings[0] if all(point in heading for heading in headings))
