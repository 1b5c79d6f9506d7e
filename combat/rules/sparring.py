"""The blows of one fight of the forecast, and who is left standing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.rules.dice import Dice
from characters.rules.rulesets import HERO_RULES
from characters.rules.states import why_idle
from combat.rules import exchanges, rounds
from combat.rules.body import Consequence
from combat.rules.contenders import Contender
from combat.rules.exchanges import Rolled
from combat.rules.modifiers import protection, turns_aside
from combat.rules.parts import Part
from combat.rules.rulesets import FIGHT_RULES
from combat.rules.rulesets.base import Swing


class Customs(NamedTuple):
    """What bears on the whole fight: its house rules, and whether it is under way."""

    at_no_hp: str = "out"
    rolls_each_round: bool = True
    begun: bool = False
    round: int = 0  # that it has come to


class Sparring:
    def __init__(self, dice: Dice, game: str, contenders: Sequence[Contender], customs: Customs) -> None:
        self.dice, self.customs = dice, customs
        self.rules, self.roll_morale = FIGHT_RULES[game], HERO_RULES[game].roll_morale
        self.cast = [Part(contender) for contender in contenders]
        self.bands: dict[int, list[Part]] = {}  # these lists and the sides hold only those who stand
        for part in self.cast:
            self.bands.setdefault(part.contender.band, []).append(part)
        self.firsts = {band: parts[0] for band, parts in self.bands.items()}
        self.strength = {band: parts[0].contender.strength or len(parts) for band, parts in self.bands.items()}
        self.sides = {ours: [part for part in self.cast if part.ours == ours] for ours in (True, False)}
        self.turns = {band: part.contender.turn for band, part in self.firsts.items() if part.contender.turn}
        self.thinned: dict[int, int] = {}  # how many stood in a band before its latest losses
        self.dying: list[Part] = []
        self.round = 0

    def _test_morale(self) -> None:
        for band in sorted(self.thinned):
            parts, morale = self.bands[band], self.firsts[band].contender.morale
            shaken = rounds.losses_to_test(self.thinned[band], len(parts), self.strength[band])
            if shaken and morale is not None and not self.roll_morale(self.dice, morale).passed:
                for part in list(parts):
                    self._leave(part)
        self.thinned.clear()

    def _attack(self, part: Part, target: Part, swing: Swing) -> None:
        if self.rules.stances and not swing.weapon.ranged:
            closing = part.facing is not target and target.facing is not part
            part.facing = target
            if closing and target.form.meets and self._can_answer(target):
                self._strike(target, part, target.form.meets)
        if part.standing and self._strike(part, target, swing).attack.invites_riposte and part.standing:
            self._riposte(target, part)
        if self.thinned:
            self._test_morale()

    def _riposte(self, part: Part, target: Part) -> None:
        made = part.ripostes if part.riposted_in == self.round else 0
        if made < part.form.ripostes and self._can_answer(part):
            part.ripostes, part.riposted_in = made + 1, self.round
            self._strike(part, target, part.form.swings[0])

    def _can_answer(self, part: Part) -> bool:
        return part.form.answers and self._is_free(part)

    def _is_free(self, part: Part) -> bool:
        if part.form.states and why_idle(part.form.states, self.customs.round + self.round):
            return False
        return part.standing and part.stunned_through < self.round

    def _strike(self, part: Part, target: Part, swing: Swing) -> Rolled:
        dice, rules, form = self.dice, self.rules, target.form
        allies = 0
        if rules.flanks and not swing.weapon.ranged:
            allies = sum(each.facing is target and each is not part for each in self.sides[part.ours])
        added = protection(form.burden, part.contender.called) if form.burden else ()
        striker = part.striker(swing, allies, added)
        if turns_aside(form.states, swing.weapon):
            rolled = exchanges.turned_aside(swing.weapon)
        else:
            rolled = exchanges.aim(rules, striker, form.guard, part.contender.first_die)(dice)
        shielded = target.shields > 0 and form.shielded and target.hp <= rolled.worth_a_shield_up_to
        if rolled.attack.unrolled and not shielded:
            rolled = exchanges.follow_through(rules, rolled, striker, form.guard)(dice)
        if came := exchanges.consequences(rolled, form.body, target.hp <= rolled.fells_up_to, shielded)(dice):
            self._befall(came, target, part)
        return rolled

    def _befall(self, came: Iterable[Consequence], target: Part, attacker: Part) -> None:
        target_was, attacker_was = target.plight, attacker.plight
        for each in came:
            (attacker if each.own else target).suffer(each, attacker, self.round)
        if target.hp <= 0 or target.plight is not target_was:
            self._settle(target)
        if attacker.hp <= 0 or attacker.plight is not attacker_was:
            self._settle(attacker)

    def _settle(self, part: Part) -> None:
        if part.hp > 0:
            part.form = part.contender.form(part.plight)
        elif part.standing:
            self._fall(part)

    def _fall(self, part: Part) -> None:
        self.thinned.setdefault(part.contender.band, len(self.bands[part.contender.band]))
        self._leave(part)
        if part.hero and not part.slain:
            part.dies_after = rounds.last_round_alive(self.round, self.customs.at_no_hp)
            self.dying.append(part)

    def _leave(self, part: Part) -> None:
        part.standing = False
        self.bands[part.contender.band].remove(part)
        self.sides[part.ours].remove(part)
