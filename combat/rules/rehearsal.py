"""One fight of the forecast. Under its tactics, the same dice give the same fight as in play, blow for blow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.rules.dice import LOTS, Dice
from characters.rules.advancement import HEROIC
from characters.rules.rulesets import HERO_RULES
from combat.rules import blow, conditions, exchanges, rounds
from combat.rules.body import Consequence, Loses
from combat.rules.contenders import Contender
from combat.rules.exchanges import Rolled
from combat.rules.parts import Part
from combat.rules.rulesets import FIGHT_RULES
from combat.rules.rulesets.base import Swing
from combat.rules.traits import WRENCH_DICE

MOST_ROUNDS = 50


class Customs(NamedTuple):
    """What bears on the whole fight: its house rules, and whether it is under way."""

    at_no_hp: str = "out"
    rolls_each_round: bool = True
    begun: bool = False


class Rehearsal:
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

    def play(self) -> "Rehearsal":
        while self.goes_on and self.round < MOST_ROUNDS:
            if self.round or self.customs.begun:
                self._let_time_pass()
            self.round += 1
            order = self._order()
            self._test_morale()
            for part in order:
                if part.standing and self.sides[not part.ours] and part.stunned_through < self.round:
                    self._take_turn(part)
        return self

    @property
    def goes_on(self) -> bool:
        return all(self.sides.values())

    @property
    def won(self) -> bool:
        return not self.sides[False] and bool(self.sides[True])

    @property
    def a_hero_died(self) -> bool:
        fallen = [part for part in self.cast if part.hero and not part.standing]
        past_help = any(part.dies_after is not None and part.dies_after < self.round for part in fallen)
        return past_help or any(part.slain or not self.won for part in fallen)

    @property
    def a_hero_lost_a_limb(self) -> bool:
        return any(part.hero and part.lost_a_limb for part in self.cast)

    # A round.

    def _let_time_pass(self) -> None:
        """Between one round and the next. None passes as a fight begins."""
        passed = self.round + self.customs.begun
        for part in self.cast:
            if part.standing and (part.plight.conditions or part.form.body.thing.each_round):
                self._suffer_the_round(part)
            if passed in part.contender.lapses:
                part.plight = part.plight._replace(lapsed=passed)
                part.form = part.contender.form(part.plight)
        for part in self.cast:
            if part.standing and part.form.clings and not part.form.clings.roll(self.dice).passed:
                self._fall(part)

    def _suffer_the_round(self, part: Part) -> None:
        for tick in conditions.round_begins(self.dice, part.form.body.thing):
            self._befall(tick.consequences, part, part)
            if not part.standing:
                return

    def _order(self) -> list[Part]:
        if self.customs.rolls_each_round:
            self.turns = {}
        standing = [band for band, parts in self.bands.items() if parts]
        leads = {band: self._whose_turn(band) for band in standing}
        for band in sorted(standing, key=lambda band: self.firsts[band].hero):
            part = self.bands[band][0]
            if part.contender.rolls_initiative and leads[band] == band and band not in self.turns:
                self.turns[band] = exchanges.initiative(self.rules, part.ours, part.form.quickness)(self.dice)
        unrolled = {ours: self.rules.turn(ours, None, False) for ours in (True, False)}
        standing.sort(key=lambda band: self.turns.get(leads[band]) or unrolled[self.firsts[band].ours])
        return [part for band in standing for part in self.bands[band]]

    def _whose_turn(self, band: int) -> int:
        for leader in self.firsts[band].contender.follows:
            if self.bands.get(leader):
                return leader
        return band

    def _test_morale(self) -> None:
        for band in sorted(self.thinned):
            parts, morale = self.bands[band], self.firsts[band].contender.morale
            shaken = rounds.losses_to_test(self.thinned[band], len(parts), self.strength[band])
            if shaken and morale is not None and not self.roll_morale(self.dice, morale).passed:
                for part in list(parts):
                    self._leave(part)
        self.thinned.clear()

    # A turn.

    def _take_turn(self, part: Part) -> None:
        part.acted_in = self.round
        if part.ours and self.dying and self._tend():
            return
        if "prone" in part.plight.conditions:
            self._befall([Loses("prone")], part, part)
            if not self.rules.stands_freely:
                return
        if "tangled" in part.plight.conditions:
            if self._strong_enough(part, conditions.NET_DICE):
                self._befall([Loses("tangled")], part, part)
        elif part.stuck_in and self._is_stuck(part):
            self._wrench(part, part.stuck_in)
        elif part.form.swings:
            self._make_attacks(part)

    def _tend(self) -> bool:
        """Help is left until the last round in which it will do."""
        for patient in self.dying:
            if patient.dies_after == self.round:
                patient.dies_after = None
                return True
        return False

    def _make_attacks(self, part: Part) -> None:
        target = self._target(part)
        flurry = bool(target and part.form.flurry and target.contender.mundane)
        part.attacks_left, made = len(part.form.flurry if flurry else part.form.swings), 0
        while target and part.standing:
            part.attacks_left -= 1
            swings = part.form.flurry if flurry else part.form.swings
            if part.stuck_in and self._is_stuck(part):
                self._wrench(part, part.stuck_in)
            elif swings:
                self._attack(part, target, swings[made % len(swings)])
            made += 1
            if not (part.attacks_left and part.standing):
                return
            target = target if target.standing else self._target(part, mundane_only=flurry)

    def _target(self, part: Part, mundane_only: bool = False) -> Part | None:
        enemies = self.sides[not part.ours]
        if mundane_only:
            enemies = [enemy for enemy in enemies if enemy.contender.mundane]
        elif part.contender.mundane and not part.hero:
            enemies = [enemy for enemy in enemies if enemy.contender.hd < HEROIC] or enemies
        return enemies[self.dice.roll("", f"1d{len(enemies)}", LOTS).faces[0] - 1] if enemies else None

    def _is_stuck(self, part: Part) -> bool:
        return bool(part.stuck_in and part.stuck_in.standing and "sticks" in part.form.body.thing.weapon)

    def _wrench(self, part: Part, target: Part) -> None:
        if self._strong_enough(part, WRENCH_DICE):
            part.stuck_in = None
            self._befall([blow.wrenched(part.contender.to_hit)], target, part)
            self._test_morale()

    def _strong_enough(self, part: Part, count: int) -> bool:
        test = part.contender.test_strength
        return not test or bool(test(self.dice, count).passed)

    # An attack.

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
        return part.standing and part.form.answers and part.stunned_through < self.round

    def _strike(self, part: Part, target: Part, swing: Swing) -> Rolled:
        dice, rules, form = self.dice, self.rules, target.form
        allies = 0
        if rules.flanks and not swing.weapon.ranged:
            allies = sum(each.facing is target and each is not part for each in self.sides[part.ours])
        striker = part.striker(swing, allies)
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
