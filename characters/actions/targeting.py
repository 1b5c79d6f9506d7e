"""Which of those at whom a spell is aimed it touches, and which of them resist."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from campaign.play.context import REFEREE
from campaign.rules.dice import SECRET
from campaign.rules.words import listed
from characters.actions import wards
from characters.actions.scenes import Being, Scene
from characters.rules.saves import Save
from characters.rules.spells import Reach, within

MOST_NAMED = 3  # of one mob


class Saves(NamedTuple):
    made: list[Being]
    reflected: bool = False  # a ward has turned it on its sender


def names(beings: Iterable[Being]) -> str:
    """As in "Arete and 5 of the pirates"."""
    beings = list(beings)
    mobs = Counter(being.band for being in beings if being.band)
    many = {band: f"{count} of the {band.lower()}" for band, count in mobs.items() if count > MOST_NAMED}
    return listed(dict.fromkeys(many.get(being.band, being.name) for being in beings))


def reached(scene: Scene, aimed: Sequence[Being], reach: Reach, budget: int | None, who: str) -> list[Being]:
    """The caster says who is nearest, a mob at a time. What a player is asked depends on no foe's HD or kind."""

    def is_able(being: Being) -> bool:
        return being.hd is not None and (not reach.kind or reach.kind in being.kinds)

    if budget is None or not any(each.uid for each in aimed):
        return list(filter(is_able, aimed))
    groups: dict[str, list[Being]] = {}
    for each in aimed:
        groups.setdefault(each.band or each.name, []).append(each)
    may_count = scene.play.member.is_referee or not reach.counts_hd
    touched: list[Being] = []
    while groups and budget:
        nearest = next(iter(groups))
        if len(groups) > 1 and not (may_count and sum(_costs(chain(*groups.values()), reach)) <= budget):
            nearest = scene.play.dice.choose("Who is nearest?", {name: name for name in groups}, who)
        group = list(filter(is_able, groups.pop(nearest)))
        taken = [group[place] for place in within(budget, _costs(group, reach))]
        budget -= sum(_costs(taken, reach))
        touched += taken
    return touched


def _costs(beings: Iterable[Being], reach: Reach) -> list[int]:
    return [reach.cost(each.hd or 0) for each in beings]


def take_saves(scene: Scene, beings: Sequence[Being], save: str, modifier: int, against: str, detail: str) -> Saves:
    """Each hero's player rolls their own. Everyone else's are one roll of the referee's."""
    play, made, reflected = scene.play, [], False
    throws = {each: scene.throw(each, save, against).plus(("The spell", modifier)) for each in beings}
    for being, throw in throws.items():
        if being.hero:
            who = scene.who(being)
            check = throw.roll(play.dice, being.name, who, f"{detail}, needing {throw.known_face}+")
            text = f"{being} {'made' if check.passed else 'failed'} a {save.capitalize()} save{detail}."
            scene.tell(text, being, check=check, odds=throw.odds)
            warded = wards.after_a_save(play, being.hero, throw, check, against, who)
            made += [being] if warded.passed else []
            reflected |= warded.reflected
    others = {being: throw for being, throw in throws.items() if not being.hero}
    return Saves(made + _saves_in_secret(scene, others, save), reflected)


def _saves_in_secret(scene: Scene, throws: dict[Being, Save], save: str) -> list[Being]:
    if not throws:
        return []
    label = f"{names(throws)}: {save.capitalize()}"
    faces = scene.play.dice.roll(label, f"{len(throws)}d20", SECRET).faces
    needed = listed(dict.fromkeys(f"{throw.face}+ for {being.band or being}" for being, throw in throws.items()))
    scene.play.tell(REFEREE, "magic", f"The saves needed {needed}.", routine=True, topic="saves")
    return [being for (being, throw), face in zip(throws.items(), faces, strict=True) if face >= throw.face]
