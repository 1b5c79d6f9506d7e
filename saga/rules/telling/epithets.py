"""What a hero has come to be called, and for what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.rules.words import sentence
from saga.rules.telling import fates, fights
from saga.rules.telling.parts import Fact, of_kind
from saga.rules.telling.voice import number_of, spelt

KINDS = ("felled", "downed", "maimed", "judged", "cast", "won a prize", "tomb", "taken", "died", "returned", "trial")
BANE = 5  # of one kind


@dataclass(frozen=True)
class Epithet:
    name: str
    why: str  # follows "for"
    facts: tuple[Fact, ...]

    def after(self, hero: str) -> str:
        return f"{hero}, {self.name}" if self.name.startswith("Bane") else f"{hero} {self.name}"


def earned(facts: Sequence[Fact]) -> list[Epithet]:
    """From one hero's deeds. The first is the one that they go by."""
    return [Epithet(name, why, tuple(grounds)) for name, why, grounds in _candidates(facts) if grounds]


def _candidates(facts: Sequence[Fact]) -> Iterator[tuple[str, str, list[Fact]]]:
    def verdicts(how: str) -> list[Fact]:
        return [fact for fact in of_kind(facts, "judged") if fact.deed.how == how]

    def at_least(least: int, found: list[Fact]) -> list[Fact]:
        return found if len(found) >= least else []

    kept, failed, felled = verdicts("fulfilled"), verdicts("failed"), of_kind(facts, "felled")
    yield "the Twice-born", "coming back from the dead", _back_from_death(facts)
    yield "the Oath-keeper", f"making good {spelt(len(kept))} boasts", at_least(3, kept)
    for fact in felled:
        if not fact.deed.count and _is_a_name(fact.deed.whom):
            yield f"Bane of {fact.deed.whom}", f"felling {fact.deed.whom}", [fact]
    for feat in fights.feats(facts)[:1]:
        yield "the Reaper", f"felling {fights.fallen(feat)} in a single round", feat
    for kind in dict.fromkeys(fact.deed.whom for fact in felled if fact.deed.count):
        slain = [fact for fact in felled if fact.deed.whom == kind]
        if fights.bodies(slain) >= BANE:
            yield f"the {sentence(kind.split()[-1])}-bane", f"felling {fights.fallen(slain)}", slain
    yield "the Shirker", "shirking a boast", verdicts("shirked")[:1]
    for fact in of_kind(facts, "maimed"):
        if fact.deed.how == "severed":
            yield "One-hand" if "arm" in fact.deed.what else "the Halt", f"losing the {fact.deed.what}", [fact]
    downed, spells = of_kind(facts, "downed"), of_kind(facts, "cast")
    yield "the Hard to Kill", f"being struck down {spelt(len(downed))} times", at_least(3, downed)
    yield "the Spell-singer", f"casting {number_of(len(spells), 'spell')}", at_least(3, spells)
    yield "the Loud", f"failing {spelt(len(failed))} boasts", at_least(2, failed)
    yield "the Prize-winner", "winning at funeral games", of_kind(facts, "won a prize")
    yield "the Lucky", "beating long odds again and again", at_least(3, of_kind(facts, "trial"))
    yield "the True-spoken", f"making good {number_of(len(kept), 'boast')}", kept
    yield "the Tomb-builder", "building a tomb", of_kind(facts, "tomb")
    yield "the Dear-bought", "being held to ransom", of_kind(facts, "taken")


def _back_from_death(facts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in of_kind(fates.without_slips(facts), "returned") if fact.deed.what == "dead"]


def _is_a_name(whom: str) -> bool:
    """As "Lykon the Red" is, and "Shape in the reeds" is not."""
    return whom[:1].isupper() and whom.split()[-1][:1].isupper()
