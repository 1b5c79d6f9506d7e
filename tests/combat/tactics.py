"""Playing a fight through the real actions, under the tactics that "How deadly is this?" states."""

import random
import re

from campaign.models import Pause
from campaign.play import runner
from campaign.rules.dice import LOTS, Roll, count_and_sides
from combat.models import Field, Fight
from combat.rules.rehearsal import MOST_ROUNDS, Rehearsal
from combat.seen.deadliness import contenders, customs
from tests.cast import posted

WOUNDS = ("knocked down", "crippled", "severed", "a mortal blow", "a felling blow")


class Stream:
    """Seeded dice that keep a list of what they showed. Targets are drawn apart from them."""

    def __init__(self, seed):
        self.luck, self.lots, self.fallen = random.Random(seed), random.Random(-seed - 1), []

    def face(self, sides):
        self.fallen.append((sides, self.luck.randint(1, sides)))
        return self.fallen[-1][1]

    def roll(self, label, dice, who=""):
        count, sides = count_and_sides(dice)
        faces = [self.lots.randint(1, sides) if who == LOTS else self.face(sides) for _ in range(count)]
        return Roll(label, sides, tuple(faces))


def rehearse(cast, seeds):
    """The forecast's own fight, for each seed."""
    field, ruled = Field.of(cast.last(Fight)), cast.game.ruled
    terms = cast.campaign.rules, contenders(field, ruled), customs(field, ruled)
    return (Rehearsal(Stream(seed), *terms).play() for seed in seeds)


def assert_play_agrees(cast, seed):
    """Plays the fight out. Every die, and how everyone ends, must be as in the forecast's fight."""
    [foretold] = rehearse(cast, [seed])
    table = Table(cast, seed)
    standing = [one for one in table.field.everyone if one.standing]
    table.play()
    assert table.dice.fallen == foretold.dice.fallen
    for one, part in zip(map(table.now, standing), foretold.cast, strict=True):
        assert one.standing == part.standing
        if one.standing:
            assert (one.hp_to_lose, one.wounds) == (part.hp, dict(part.plight.wounds))
            assert set(one.conditions) - {"disarmed"} == part.plight.conditions
    assert (table.field.fight.round - table.fight.round, table.a_hero_died) == (foretold.round, foretold.a_hero_died)
    return table


class Table:
    def __init__(self, cast, seed):
        self.cast, self.dice, self.fight = cast, Stream(seed), cast.last(Fight)
        self.field, self.taps = Field.of(self.fight), 0
        self.circumstances = {band: self.field.circumstances(band) for band in self.field.bands}

    def play(self):
        if self.fight.round:
            self.do("next-round", round=self.fight.round)
        else:
            self.do("begin-fight")
        while True:
            field = self.field
            order = [one for band in sorted(field.bands, key=field.turn) for one in field.bands[band]]
            for one in (*order, *(each for each in order if "hasted" in each.burden.states)):
                if self.now(one).standing and self.field.side(not one.band.ours):
                    self.take_turn(self.now(one))
            if not (self.field.side(True) and self.field.side(False)) or field.fight.round == MOST_ROUNDS:
                return
            self.do("next-round", round=field.fight.round)

    @property
    def a_hero_died(self):
        lost, round = not self.field.side(True) or self.field.side(False), self.field.fight.round
        fallen = [one for one in self.field.heroes if not one.standing]
        return any(lost or one.state == "dead" or (one.dying and one.fighter.dies_after < round) for one in fallen)

    def now(self, one):
        return self.field.find(one.fighter)

    def take_turn(self, one):
        due = [each for each in self.field.heroes if each.dying and each.fighter.dies_after == self.field.fight.round]
        if one.stunned or one.idle or (one.acted and not one.may_act_again):
            return
        if one.band.ours and due:
            self.do("tend", fighter=one, patient=due[0])
            return
        if "prone" in one:
            self.do("stand-up", fighter=one)
            if not one.rules.stands_freely:
                return
        if "tangled" in one:
            self.do("throw-off-net", fighter=one)
        elif self.field.stuck_in(one):
            self.do("wrench-out", fighter=one)
        elif one.can_hold(one.weapon()):
            self.make_attacks(one)

    def make_attacks(self, one):
        target = self.draw(one)
        flurry = bool(one.hero) and target.mundane
        while target:
            if self.field.stuck_in(self.now(one)):
                self.do("wrench-out", fighter=one)
            else:
                self.do("attack", fighter=one, target=target, **{"flurry": "on"} if flurry else {})
            if not (self.now(one).standing and self.now(one).attacks_left):
                return
            target = target if self.now(target).standing else self.draw(one, flurry)

    def draw(self, one, mundane_only=False):
        enemies = [each for each in self.field.side(not one.band.ours) if each.mundane or not mundane_only]
        if one.mundane and not one.hero:
            enemies = [each for each in enemies if each.hd < 4] or enemies
        return enemies[self.dice.roll("", f"1d{len(enemies)}", LOTS).total - 1] if enemies else None

    def do(self, action, **fields):
        self.taps += 1
        referee, face = self.cast.referee, self.dice.face
        outcome = runner.run(referee, action, posted(fields), f"tap-{self.taps}", face)
        while isinstance(outcome, Pause):
            choice = answer(outcome.question["label"], dict(outcome.question["options"]), self.cast.campaign.rules)
            outcome = runner.answer(referee, outcome.uid, len(outcome.tape), (), choice, "rest", face)
        before, self.field = self.field, Field.of(Fight.objects.get(pk=self.fight.pk))
        for band in self.field.bands:
            thinned = len(self.field.standing(band)) < len(before.standing(band))
            new = set(band.shaken_by) - set(before.bands[band][0].band.shaken_by)
            if thinned and any(why.startswith("down to") for why in new):
                self.do("steady-band", band=band, circumstances=self.circumstances[band])


def answer(label, options, game):
    """From the words of the question alone, as a person would."""
    if label.endswith("Where?"):
        return max(sorted(options), key=lambda key: worth(options[key]))
    if "take" in options:
        shield = "shield" if "shield" in options else "0"
        return shield if is_grave(f"{label} {options[shield]}", game == "coast") else "take"
    return next(key for key in ("cut", "hand", "dead", "fled", "yes", *options) if key in options)


def worth(card):
    place, sums = card.split(": ")
    damage, *rest = sums.split(", ")
    gravity = max((WOUNDS.index(words) + 1 for words in rest if words in WOUNDS), default=0)
    return int(damage.split()[-1]), gravity, place.lower()


def is_grave(offer, unrolled):
    """A blow that names no damage is a net's, or else its damage is still to be rolled."""
    named = re.search(r"for (\d+)", offer)
    damage = int(named[1]) if named else 6 * unrolled
    return damage >= int(re.search(r"(\d+) HP", offer)[1]) or any(wound in offer for wound in WOUNDS[1:])
