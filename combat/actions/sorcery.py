"""A fight, as the scene of a spell."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from campaign.models.named import first_called
from campaign.play.context import Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from characters.actions.scenes import Being, Scene
from characters.models import Character, Follower
from characters.models.bearers import Bearer
from characters.rules.saves import Save
from characters.rules.states import CONFUSED
from combat.actions import harm, ranks, sides
from combat.actions.confusion import bewilder
from combat.actions.melee import Melee, melee
from combat.actions.muster import bring_on, running_fight
from combat.models import Combatant, Fighter, Foe, natures


def scene_in_a_fight(play: Play, caster: str) -> AbstractContextManager[Scene] | None:
    """A hero who is not in the fight casts outside it."""
    fight = running_fight(play)
    if not fight:
        return None
    elsewhere = Character.objects.filter(uid=caster).exclude(pk__in=fight.bands.exclude(hero=None).values("hero"))
    return None if elsewhere.exists() else _scene(play)


@contextmanager
def _scene(play: Play) -> Iterator[Scene]:
    with melee(play) as fray:
        yield FightScene(fray)


class FightScene(Scene):
    def __init__(self, fray: Melee) -> None:
        super().__init__(fray.play)
        self.fray = fray
        self.casting: Deed | None = None
        self._beings = {one: self._being(one) for one in fray.field.everyone}
        self._ones = {being: one for one, being in self._beings.items()}

    def _being(self, one: Combatant) -> Being:
        band = one.band.name if len(self.fray.field.bands[one.band]) > 1 else ""
        hd = None if one.is_god else one.hd
        return Being(str(one), one.body.uid, hd, natures.kinds(one), natures.called(one), one.burden, one.hero, band)

    def _of(self, beings: Iterable[Being]) -> list[Combatant]:
        return [self._ones[each] for each in beings if each in self._ones]

    # Who is there.

    def find(self, uid: str) -> list[Being]:
        """A hero who is down can still be touched. Of a mob, those who are awake come first."""
        meant = [one for one in self.fray.field.everyone if uid in (one.body.uid, one.band.uid)]
        if not meant:
            return super().find(uid)
        there = [one for one in meant if one.standing or one.state == "down"]
        if not there:
            raise RefusalError(f"{meant[0] if len(meant) == 1 else meant[0].band}: nobody is standing.")
        return [self._beings[one] for one in sorted(there, key=lambda one: one.helpless)]

    def side(self, caster: Being, friendly: bool) -> list[Being]:
        ours = any(one.band.ours for one in self._of([caster]))
        return [self._beings[one] for one in self.fray.field.side(ours == friendly)]

    def bearers(self, beings: Sequence[Being], singly: bool) -> list[Bearer]:
        """A mob that is touched whole bears it as one."""
        ones, field = self._of(beings), self.fray.field
        mobs = {one.band for one in ones if not singly and len(field.bands[one.band]) > 1}
        whole = [band for band in field.bands if band in mobs and all(one in ones for one in field.standing(band))]
        apart = [each for each in beings if each not in self._ones or self._ones[each].band not in whole]
        return [*super().bearers(apart, singly), *(Bearer(band.uid, band.name) for band in whole)]

    def borne_under(self, beings: Sequence[Being]) -> list[str]:
        return [
            *super().borne_under(beings),
            *(each.uid for each in self.bearers(beings, singly=False)),
            *self._alone(beings),
        ]

    def _alone(self, beings: Sequence[Being]) -> list[str]:
        """The ids of the bands that are one of these and nobody else."""
        return [one.band.uid for one in self._of(beings) if len(self.fray.field.bands[one.band]) == 1]

    def throw(self, being: Being, save: str, against: str) -> Save:
        if one := self._ones.get(being):
            return one.saving_throw(save, against=against)
        return super().throw(being, save, against)

    def stands(self, being: Being) -> bool:
        return self._ones[being].standing if being in self._ones else super().stands(being)

    def hurt_by(self, being: Being) -> int:
        if one := self._ones.get(being):
            return one.body.max_hp - one.body.hp
        return super().hurt_by(being)

    # What befalls them.

    def begin(self, caster: Being, takes_action: bool) -> None:
        for one in self._of([caster]):
            if takes_action:
                self.fray.take_turn(one, upright=False)
            else:
                self.fray.able(one)

    def hurt(self, being: Being, damage: int) -> bool:
        if not (one := self._ones.get(being)):
            return super().hurt(being, damage)
        stood = one.standing
        harm.hurt(self.fray, one, damage)
        return stood and not one.standing

    def heal(self, being: Being, hp: int) -> None:
        if not (one := self._ones.get(being)):
            super().heal(being, hp)
            return
        harm.heal(one, hp)
        if one.standing:
            one.fighter.dies_after, one.fighter.stable = None, False

    def slay(self, being: Being, how: str) -> bool:
        one = self._ones.get(being)
        if one and not one.hero:
            self.hurt(being, one.body.hp)
        return super().slay(being, how)

    def rout(self, beings: Sequence[Being]) -> None:
        ones = [one for one in self._of(beings) if one.standing]
        for band in dict.fromkeys(one.band for one in ones):
            if all(one in ones for one in self.fray.field.standing(band)):
                ranks.fall_out(self.fray, band)
                self.fray.shake(self.fray.friends(band), f"saw {band} flee")
        for one in ones:
            if one.standing:
                one.fighter.state = Fighter.State.FLED

    def win_over(self, beings: Sequence[Being], caster: Being) -> None:
        """A hero's player is left to play it."""
        ours = any(one.band.ours for one in self._of([caster]))
        turned = [one for one in self._of(beings) if not one.hero and one.band.ours != ours]
        self.afterwards.append(lambda: sides.bring_over(self.play, [one.fighter.pk for one in turned], caster.hero))

    def set_free(self, beings: Sequence[Being]) -> None:
        freed = [one.fighter.pk for one in self._of(beings) if not one.hero]
        self.afterwards.append(lambda: sides.bring_over(self.play, freed, None))

    def summon(self, kind: str, count: int, caster: Being) -> Follower | None:
        foe = first_called(Foe.objects.filter(campaign=self.play.campaign), kind)
        if not foe:
            raise RefusalError(f"The bestiary has no foe called “{kind}”.")
        raised = super().summon(foe.name, count, caster)
        side = "ours" if any(one.band.ours for one in self._of([caster])) else "theirs"
        fight, crew_of = self.fray.field.fight, raised.uid if raised else ""
        self.afterwards.append(
            lambda: bring_on(self.play, fight, foe, count, side, leader=caster.hero, crew_of=crew_of)
        )
        return raised

    def effects_changed(self, beings: Sequence[Being]) -> None:
        was_confused = [one for one in self.fray.field.everyone if CONFUSED in one.burden.states]
        self.fray.field.weigh_effects()
        bewilder(self.fray, [one for one in self._of(beings) if one not in was_confused and not one.acted])

    def retell(self, text: str, did: Deed | None) -> tuple[str, list[Deed]]:
        self.casting = did or self.casting
        spell = self.casting or Deed("cast")
        befallen = self.fray.witness.news(spell.who, spell.hero, spell.what)
        cast = [replace(did, thread=self.fray.field.fight.uid)] if did else []
        return self.fray.in_prose(text), [*cast, *befallen]

    def subjects(self, beings: Iterable[Being]) -> list[object]:
        return [self.fray.field.fight, *super().subjects(beings)]
