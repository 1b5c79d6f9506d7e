"""A fight as a paragraph: who came on, who did what, where it turned, what it cost and how it ended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from campaign.rules.words import listed, the
from saga.rules.telling import fates
from saga.rules.telling.parts import Episode, Fact, Sentence, of_kind
from saga.rules.telling.voice import Voice, number_of, spelt, spelt_out, within

KINDS = (
    *("fight", "came on", "felled", "fell", "downed", "maimed"),
    *("fled", "surrendered", "phalanx", "fight ended", "mourned"),
)
AT_SEA = ("sea fight", "rammed")
FEAT = 3  # felled in one round
MOST_DOERS = 4


def is_of_a_fight(fact: Fact) -> bool:
    return fact.deed.kind in (*KINDS, "cast", "died") and bool(fact.deed.thread)


def with_their_harm(facts: Sequence[Fact]) -> list[Fact]:
    """A hero who falls during a fight falls in it, though the referee says so on their sheet."""
    fight, placed = "", []
    for fact in facts:
        deed = fact.deed
        if is_of_a_fight(fact):
            fight = "" if deed.kind in ("fight ended", "mourned") else deed.thread
        is_harm = deed.kind in ("downed", "died") and not deed.thread
        placed.append(replace(fact, deed=replace(deed, thread=fight)) if is_harm else fact)
    return placed


def episodes(voice: Voice, facts: Sequence[Fact], hero: str = "") -> Iterator[Episode]:
    """`hero` is named first, whoever did most."""
    fights: list[list[Fact]] = []
    for fact in filter(is_of_a_fight, facts):
        if not fights or fact.deed.kind == "fight" or fact.deed.thread != fights[-1][0].deed.thread:
            fights.append([])
        fights[-1].append(fact)
    before = {later.order: earlier.deed.kind for earlier, later in pairwise(facts)}
    for fight in fights:
        episode = _episode(voice, fight, hero, before.get(fight[0].order) in AT_SEA)
        for death in of_kind(fight, "died"):
            episode.weight, episode.lead = fates.WEIGHTS["died"], fates.lead(voice, death, facts) or episode.lead
        yield episode


def feats(facts: Sequence[Fact]) -> list[list[Fact]]:
    """Each round in which one hero felled many, the greatest first."""
    rounds: dict[tuple[str, str, int], list[Fact]] = {}
    for fact in of_kind(facts, "felled"):
        if fact.deed.hero and fact.deed.round:
            rounds.setdefault((fact.deed.hero, fact.deed.thread, fact.deed.round), []).append(fact)
    return sorted((each for each in rounds.values() if bodies(each) >= FEAT), key=bodies, reverse=True)


def bodies(facts: Sequence[Fact]) -> int:
    return sum(fact.deed.count or 1 for fact in facts)


def fallen(facts: Sequence[Fact]) -> str:
    """ "The captain and three pirates"."""
    tally = Counter[str]()
    for fact in facts:
        tally[fact.deed.whom] += fact.deed.count
    named = [within(whom) for whom, count in tally.items() if not count]
    return listed([*named, *(number_of(count, whom) for whom, count in tally.items() if count)])


def _episode(voice: Voice, facts: list[Fact], hero: str, after_a_chase: bool) -> Episode:
    began, ended = of_kind(facts, "fight"), of_kind(facts, "fight ended")
    felled, feat = of_kind(facts, "felled"), next(iter(feats(facts)), [])
    turn = _turning_point(facts)
    foes = spelt_out(began[0].deed.whom) if began else ""
    opening = f"fight {began[0].deed.how}".strip() if began else "fight goes on"
    if opening == "fight" and after_a_chase:
        opening = "fight after a chase"
    told = [voice.say(opening, facts[:1], foes=foes).opening(not after_a_chase)]
    if more := of_kind(facts, "came on"):
        told.append(voice.say("came on", more, foes=listed(spelt_out(fact.deed.whom) for fact in more)))
    told += _spells(voice, of_kind(facts, "cast"))
    if feat:
        told.append(voice.say("feat", feat, who=feat[0].deed.who, whom=fallen(feat), arms=_arms(feat)))
    told += _who_did_what(voice, [fact for fact in felled if fact not in feat and fact not in turn], hero)
    told += _the_cost(voice, facts)
    told += _the_turn(voice, facts, turn)
    if ended:
        rounds = number_of(ended[0].deed.count, "round").replace("a round", "a single round")
        told.append(voice.say(f"fight ended {ended[0].deed.how}".strip(), ended, rounds=rounds))
    else:
        told.append(voice.say("fight unfinished", facts[-1:]))
    if mourned := of_kind(facts, "mourned"):
        told.append(voice.say("mourned", mourned, whom=listed(fact.deed.whom for fact in mourned)))
    harm = of_kind(facts, "downed", "maimed")
    weight = 45 + min(2 * bodies(felled), 16) + 12 * bool(harm) + 22 * bool(feat)
    lead: Sentence | None
    if feat:
        lead = voice.say("lead feat", feat, who=feat[0].deed.who, whom=fallen(feat))
    else:
        outcome = ended[0].deed.how if ended else ""
        lead = voice.say(f"lead fight {outcome}".strip(), [*began, *ended], foes=foes) if began else None
    # It is told in one piece, whatever else happened while it went on.
    return Episode(weight, [each.at(facts[0]) for each in told], lead)


def _arms(facts: Sequence[Fact]) -> str:
    weapons = {fact.deed.what for fact in facts}
    weapon = weapons.pop() if len(weapons) == 1 else ""
    if weapon in ("", "fists"):
        return "with bare fists" if weapon else ""
    return f"with {the(weapon) if weapon[0].islower() else weapon}"


def _spells(voice: Voice, facts: list[Fact]) -> list[Sentence]:
    told = []
    for caster in dict.fromkeys(fact.deed.who for fact in facts):
        theirs = [fact for fact in facts if fact.deed.who == caster]
        spells = listed(dict.fromkeys(fact.deed.what for fact in theirs))
        told.append(voice.say("cast", theirs, who=within(caster), what=spells))
    return told


def _who_did_what(voice: Voice, felled: list[Fact], hero: str) -> list[Sentence]:
    by_doer: dict[str, list[Fact]] = {}
    for fact in felled:
        by_doer.setdefault(fact.deed.who, []).append(fact)
    nobodys = by_doer.pop("", [])

    def standing(deeds: list[Fact]) -> tuple[bool, bool, int]:
        doer = deeds[0].deed.hero
        return bool(hero) and doer == hero, bool(doer), bodies(deeds)

    doers = sorted(by_doer.values(), key=standing, reverse=True)
    if not doers:
        return [voice.say("foes fell", nobodys, whom=fallen(nobodys))] if nobodys else []
    best, others = doers[0], doers[1:MOST_DOERS]
    told = [voice.say("felled", best, who=within(best[0].deed.who), whom=fallen(best), arms=_arms(best))]
    by_score: dict[int, list[str]] = {}
    for each in others:
        by_score.setdefault(bodies(each), []).append(within(each[0].deed.who))
    scores = [(listed(who), spelt(count) + (" each" if who[1:] else "")) for count, who in by_score.items()]
    if scores:
        (who, count), *rest = scores
        more = "".join(f", and {name} for {number}" for name, number in rest)
        told.append(
            voice.say("felled too", [fact for each in others for fact in each], who=who, count=count, more=more)
        )
    return told


def _turning_point(facts: list[Fact]) -> list[Fact]:
    """The fall of someone who stood out from the rest, in a fight that was won."""
    felled = of_kind(facts, "felled")
    is_won = any(fact.deed.how == "won" for fact in of_kind(facts, "fight ended"))
    had_company = bodies(felled) > 1 or bool(_routs(facts))
    feat = next(iter(feats(facts)), [])
    great = [fact for fact in felled if fact.deed.who and not fact.deed.count and fact not in feat]
    return great[-1:] if is_won and had_company else []


def _routs(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in of_kind(facts, "fled", "surrendered") if fact.deed.how != "ours"]


def _the_turn(voice: Voice, facts: list[Fact], turn: list[Fact]) -> list[Sentence]:
    told = [voice.say(f"phalanx {fact.deed.how}", [fact]) for fact in of_kind(facts, "phalanx")[-1:]]
    for fact in turn:
        told.append(voice.say("turned", turn, who=within(fact.deed.who), whom=fallen(turn), arms=_arms(turn)))
    for kind in ("fled", "surrendered"):
        for is_ours in (False, True):
            if gone := [fact for fact in of_kind(facts, kind) if (fact.deed.how == "ours") == is_ours]:
                told.append(voice.say(kind, gone, whom=listed(dict.fromkeys(within(fact.deed.whom) for fact in gone))))
    return told


def _the_cost(voice: Voice, facts: list[Fact]) -> list[Sentence]:
    told = []
    for fact in of_kind(facts, "maimed"):
        told.append(voice.say("maimed", [fact], whom=fact.deed.whom, limb=fact.deed.what, how=fact.deed.how))
    deaths = of_kind(facts, "died")
    if downed := [fact for fact in of_kind(facts, "downed") if fact.deed.who or not _dies(fact, deaths)]:
        whom = listed(dict.fromkeys(fact.deed.whom for fact in downed))
        foes = {fact.deed.who for fact in downed}
        foe = foes.pop() if len(foes) == 1 else ""
        told.append(voice.say("downed by" if foe else "downed in a fight", downed, whom=whom, who=within(foe)))
    told += [fates.tell(voice, fact) for fact in deaths]
    are_named = bool(of_kind(facts, "mourned"))
    if fell := [fact for fact in of_kind(facts, "fell") if not (are_named and fact.deed.whom.endswith("rower"))]:
        told.append(voice.say("ours fell", fell, whom=fallen(fell)))
    return told


def _dies(downed: Fact, deaths: list[Fact]) -> bool:
    return any(each.deed.hero == downed.deed.hero for each in deaths)
