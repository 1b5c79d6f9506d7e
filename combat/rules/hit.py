"""An attack as it arrives, which is what a weapon's traits are given."""

from dataclasses import dataclass, field

from campaign.rules.dice import Dice
from characters.rules.armour import HAND
from combat.rules.body import Body, Drops
from combat.rules.outcome import Attack, Duel
from combat.rules.weapons import Weapon


@dataclass(frozen=True)
class Hit:
    attack: Attack  # which may have missed
    weapon: Weapon
    target: Body
    fells: bool = False  # the target has not the HP to stay up
    shielded: bool = False  # the target gives up a shield to stop it
    duel: Duel = field(default_factory=Duel)
    asks: bool = False  # a person makes the attacker's choices

    def target_saves(self, dice: Dice, save: str) -> bool:
        return bool(self.target.save(save).roll(dice, self.duel.names[1], self.duel.who[1]).passed)

    def tear_away(self, dice: Dice) -> Drops:
        """The weapon, unless the attacker would rather have the shield."""
        held, (attacker, target) = dict(self.target.holds), self.duel.names
        if self.asks and len(held) > 1:
            return Drops(dice.choose(f"What does {attacker} tear from {target}?", held, self.duel.who[0]), "loses")
        return Drops(next(iter(held), HAND), "loses")
