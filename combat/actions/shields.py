"""Offering shields to the struck, after the dice are read and before the blows land."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.rules.dice import SECRET
from campaign.rules.words import counted, lowered
from combat.actions.melee import Melee
from combat.models import Combatant
from combat.rules.blow import LIKELY_DAMAGE, grave_up_to, is_harmful
from combat.rules.outcome import Attack, Duel
from combat.rules.rulesets.base import Swing

__all__ = ["LIKELY_DAMAGE", "Strike", "offer_shields"]

MOST_OFFERED = 5


@dataclass(eq=False)
class Strike:
    attacker: Combatant
    target: Combatant
    swing: Swing
    attack: Attack
    terms: tuple[Any, Any, Duel]  # the game's own striker and guard, and who rolls
    shielded: bool = False

    @property
    def harmful(self) -> bool:
        return is_harmful(self.attack, self.swing.weapon)

    @property
    def damage(self) -> int:
        return self.attack.blow.damage if self.attack.blow else 0

    @property
    def grave(self) -> bool:
        return self.target.hp_to_lose <= grave_up_to(self.attack)

    def __str__(self) -> str:
        return str(self.attack.blow or f"the {lowered(self.swing.weapon.name)}")


def offer_shields(fray: Melee, strikes: Sequence[Strike]) -> None:
    """Each hero is asked for themselves, and the referee once for everyone else."""
    open_to = [each for each in strikes if each.harmful and _can_shield(each.target)]
    for hero in dict.fromkeys(each.target for each in open_to if each.target.hero):
        _ask_hero(fray, hero, [each for each in open_to if each.target is hero])
    others = [
        each for each in open_to if not (each.target.hero or each.target.band.keeps_shields or each.target.is_god)
    ]
    if others:
        _ask_referee(fray, others)


def _can_shield(one: Combatant) -> bool:
    """A hero who leaves the fight still meets the blows that were already rolled."""
    left = bool(one.hero) and one.state in ("fled", "surrendered")
    return (one.standing or left) and one.sacrifices > 0


def _ask_hero(fray: Melee, hero: Combatant, strikes: list[Strike]) -> None:
    for uses in range(hero.sacrifices, 0, -1):
        left = {str(place): each for place, each in enumerate(strikes) if not each.shielded}
        if not left:
            return
        options = {"take": "Take the blow" if len(left) == 1 else f"Take all {len(left)} blows"}
        worst = sorted(left, key=lambda place: (not left[place].grave, -left[place].damage))
        distinct = {str(left[place]): place for place in reversed(worst)}
        options |= {
            place: f"Shield against: {left[place]}"
            for place in [p for p in worst if p in distinct.values()][:MOST_OFFERED]
        }
        damage = sum(each.damage for each in left.values())
        struck = "hit" if strikes[0].attack.unrolled else f"struck for {damage}"
        offer = "Give up the shield to stop a blow?"
        if uses > 1:
            offer = f"Stop a blow with the shield? It has {uses} uses left."
        label = f"{hero} has {hero.body.hp} HP, and is {struck}. {offer}"
        choice = fray.play.dice.choose(label, options, fray.who(hero))
        if choice == "take":
            return
        left[choice].shielded = True


def _ask_referee(fray: Melee, strikes: list[Strike]) -> None:
    if len(strikes) == 1:
        label = f"{strikes[0].target} is struck, with {strikes[0].target.body.hp} HP: {strikes[0]}."
        if (uses := strikes[0].target.sacrifices) > 1:
            label += f" The shield has {uses} uses left."
        chosen = strikes
    else:
        chosen = [each for each in strikes if each.grave]
        label = f"{counted(len(chosen), 'blow')} could fell or maim someone with a shield."
    options = {"take": "Take it", "shield": "Give up the shield", "never": "These never give up shields"}
    choice = fray.play.dice.choose(label, options, SECRET) if chosen else "take"
    for each in chosen:
        each.target.band.keeps_shields = choice == "never"
        used = sum(other.shielded for other in chosen if other.target is each.target)
        each.shielded = choice == "shield" and used < each.target.sacrifices
