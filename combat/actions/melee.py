"""What every action in a fight works through: whose dice, whose turn, who is shaken, and saving it all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, SECRET, Check, Modifier
from campaign.rules.refusal import RefusalError
from campaign.rules.words import with_articles
from characters.actions import wearing_off
from characters.actions.health import meet_fate
from characters.actions.seats import voice_of
from characters.models import Character
from characters.rules.states import HASTED
from combat.actions.memory import Memory
from combat.actions.witness import Witness, called
from combat.models import Band, Combatant, Field, Fight, Fighter
from combat.rules import conditions, rounds
from combat.rules.house_rules import fate_at_no_hp

FIELDS = "fields"  # where an action keeps those that it has worked on


@dataclass
class Melee:
    play: Play
    field: Field
    deaths: list[tuple[Character, str]]  # confirmed, and told once the blows have been
    spared: list[Combatant]
    asides: list[str]  # for the referee, once the blow has been told
    felt: tuple[Modifier, ...] = ()  # by dice whose working no line shows; an effect for one roll is spent by these too
    hurt: tuple[str, ...] = ()  # the ids of those who have lost HP, and of those who have attacked
    hostile: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.witness = Witness(self.field)

    @property
    def round(self) -> int:
        return self.field.fight.round

    @cached_property
    def begun_in(self) -> int:
        """The round that the action belongs to, though a question may have kept it waiting into a later one."""
        return min(self.play.as_begun("round", self.round), self.round)

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.play)

    def who(self, one: Combatant, acting: bool = False) -> str:
        """Whose dice it rolls. Whoever taps for a hero rolls for them; a foe's dice would give away its HD."""
        if not one.hero:
            return SECRET
        return ACTOR if acting else voice_of(self.play, one.hero).uid

    def tell(
        self,
        text: str,
        *about: Combatant,
        check: Check | None = None,
        odds: Fraction | None = None,
        topic: str = "",
        routine: bool = False,
        weapon: str = "",
        did: Deed | None = None,
    ) -> None:
        """The first of `about` is the doer. If `check` is a foe's, its working is for the referee alone."""
        subjects, tell = dict.fromkeys([self.field.fight, *(each.hero for each in about)]), self.play.tell
        secret = check if about and not about[0].hero else None
        tell(
            EVERYONE,
            "blow",
            self.in_prose(text),
            about=subjects,
            check=None if secret else check,
            odds=odds,
            topic=topic,
            routine=routine,
            did=[*filter(None, [did]), *self._news(about[0] if about else None, weapon)],
        )
        if secret:
            tell(REFEREE, "blow", f"The roll for {about[0]}.", check=secret, odds=odds, routine=True, topic=topic)

        while self.asides:
            tell(REFEREE, "blow", self.asides.pop(0), topic=topic)

    def in_prose(self, text: str) -> str:
        bands = self.field.bands
        kinds = [band.common_noun for band in bands if band.common_noun]
        return with_articles(text, kinds, [band.name for band in bands if not band.common_noun])

    def _news(self, doer: Combatant | None, weapon: str) -> list[Deed]:
        if not doer:
            return self.witness.news()
        if doer.hero:
            return self.witness.news(str(doer), doer.hero.uid, weapon)
        return self.witness.news(called(doer.band), by_ours=doer.band.ours)

    def take_turn(self, one: Combatant, upright: bool = True) -> None:
        """Spend its action for the round. The order of play is shown, and never enforced."""
        was = self.able(one)
        if was.stunned:
            self.play.warn(f"{one} is stunned.")
        elif was.idle:
            self.play.warn(f"{one} is {was.idle}, and cannot act this round.")
        elif not self.has_a_turn(one):
            self.play.warn(f"{one} has already acted this round.")
        elif upright and (hindrances := [each.hinders for each in conditions.among(was.conditions) if each.hinders]):
            self.play.warn(f"{one} {hindrances[0]}.")
        self.spend_turn(one)

    def spend_turn(self, one: Combatant) -> None:
        turn = self.turn_of(one)
        if self.has_acted(one):
            turn.again_in = self.begun_in
        turn.acted_in, turn.attacks_left = self.begun_in, 0
        turn.parries_through, turn.stance = None, ""
        self.memory.changed(one)

    def able(self, one: Combatant) -> Combatant:
        """The fighter as the action found them, which must be standing."""
        was = self.memory.then(one, changes=0)
        if not was.standing:
            raise RefusalError(f"{one} is {'out cold' if was.state == 'out' else was.state}.")
        self.turn_of(one)  # fixes the round, and refuses a turn that is past, before anything is asked
        if one.hero:
            one.hero.rely_on()
        return was

    def moved_on(self, one: Combatant) -> bool:
        """Whether it has acted in a later round than this action's, whose turn the action must leave alone."""
        return (one.fighter.acted_in or 0) > self.begun_in

    def turn_of(self, one: Combatant) -> Fighter:
        """The row that holds its turn in the action's round: its own, or once it has moved on a copy."""
        was = self.memory.then(one, changes=0)
        if not self.moved_on(one):
            return one.fighter
        if was is one:
            raise RefusalError(f"That was for round {self.begun_in}, and {one} has acted since.")
        return was.fighter

    def has_acted(self, one: Combatant) -> bool:
        return self.turn_of(one).acted_in == self.begun_in

    def has_a_turn(self, one: Combatant) -> bool:
        return not self.has_acted(one) or (HASTED in one.burden.states and self.turn_of(one).again_in != self.begun_in)

    def attacks_left(self, one: Combatant) -> int:
        return self.turn_of(one).attacks_left if self.has_acted(one) else 0

    def engage(self, *ones: Combatant, close: bool) -> None:
        for one in ones:
            one.band.engaged = True
            if close and not one.band.in_melee:
                one.band.in_melee = True
                if "skirmisher" in one.profile.traits:
                    self.shake([one.band], "skirmishers entering close combat")

    def shake(self, bands: Iterable[Band], why: str) -> None:
        """Prompt the referee for a Morale test. Reasons that come together make one test."""
        for band in bands:
            if self.field.standing(band) and self.field.morale(band) is not None and why not in band.shaken_by:
                band.shaken_by = [*band.shaken_by, why]

    def friends(self, band: Band) -> list[Band]:
        return [other for other in self.field.bands if other.ours == band.ours and other != band]

    def start_dying(self, one: Combatant) -> None:
        fate = fate_at_no_hp(self.play.campaign.ruleset, self.play.game.ruled)
        one.fighter.dies_after, one.fighter.stable = rounds.last_round_alive(self.round, fate), False
        one.mark("prone")

    def settle(self, before: dict[Band, int]) -> None:
        """See what the action's losses do to Morale, and store everything."""
        field = self.field
        for band, ones in field.bands.items():
            left = len(field.standing(band))
            if why := rounds.losses_to_test(before.get(band, left), left, len(ones)):
                self.shake([band], why)
            if before.get(band) and not left:
                band.shaken_by = []
                led = (
                    each for each in self.friends(band) if band.leads or (band.hero and each.leader_id == band.hero_id)
                )
                self.shake(led, "their leader is gone")
        for row in (field.fight, *field.bands, *(each.fighter for each in field.everyone)):
            row.save()
        for each in field.heroes:
            each.body.save()


@contextmanager
def melee(play: Play, *states: str) -> Iterator[Melee]:
    """The fight that is on; or the latest in one of `states`."""
    fight = Fight.objects.filter(campaign=play.campaign, state__in=states or [Fight.State.FIGHTING]).last()
    if not fight:
        raise RefusalError("No fight is on.")
    fight.rely_on()
    fight.campaign = play.campaign  # which has the time
    fray = Melee(play, Field.of(fight), [], [], [])
    play.once(FIELDS, list[Field]).append(fray.field)
    before = {band: len(fray.field.standing(band)) for band in fray.field.bands}
    with fray.memory.keeping():
        yield fray
        fray.settle(before)
        if rolls := play.dice.take_rolls():
            play.tell(REFEREE, "blow", "The referee's dice.", rolls=rolls, routine=True)
        wearing_off.spend(play, Check(0, fray.felt))
        wearing_off.wake(play, fray.hurt)
        wearing_off.turn_hostile(play, fray.hostile)
        for hero, how in fray.deaths:
            meet_fate(play, hero, Character.State.DEAD, how)
