"""One fight of the forecast. Under its tactics, the same dice give the same fight as in play, blow for blow."""

from campaign.rules.dice import LOTS
from characters.rules.advancement import HEROIC
from characters.rules.states import CONFUSED, HASTED, LUCID
from combat.rules import blow, conditions, exchanges, rounds
from combat.rules.body import Loses
from combat.rules.parts import Part
from combat.rules.sparring import Customs, Sparring
from combat.rules.traits import WRENCH_DICE

__all__ = ["MOST_ROUNDS", "Customs", "Rehearsal"]

MOST_ROUNDS = 50


class Rehearsal(Sparring):
    def play(self) -> "Rehearsal":
        while self.goes_on and self.round < MOST_ROUNDS:
            if self.round or self.customs.begun:
                self._let_time_pass()
            self.round += 1
            bewildered = self._bewildered()
            order = self._order()
            self._test_morale()
            for part in (*order, *(each for each in order if HASTED in each.form.states)):
                if self._is_free(part) and self.sides[not part.ours] and part not in bewildered:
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

    def _bewildered(self) -> list[Part]:
        confused = [part for part in self.cast if part.standing and CONFUSED in part.form.states]
        return [part for part in confused if self.dice.roll("", "1d6").total > LUCID]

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
        turns = {band: self.turns.get(leads[band]) or unrolled[self.firsts[band].ours] for band in standing}
        for band in standing:
            if all(HASTED in part.form.states for part in self.bands[band]):
                turns[band] = rounds.Phase.HASTED, 0
        standing.sort(key=turns.__getitem__)
        return [part for band in standing for part in self.bands[band]]

    def _whose_turn(self, band: int) -> int:
        for leader in self.firsts[band].contender.follows:
            if self.bands.get(leader):
                return leader
        return band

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
