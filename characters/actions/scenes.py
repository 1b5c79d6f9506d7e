"""Where a spell is cast. This is the scene with no fight in it, and a fight has its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from campaign.forms.fields import GONE
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, SECRET, Check
from campaign.rules.refusal import RefusalError
from campaign.rules.words import plural, sentence
from characters import registry
from characters.actions import wearing_off
from characters.actions.health import meet_fate
from characters.actions.seats import voice_of
from characters.models import Character, Follower
from characters.models.bearers import Bearer
from characters.models.company import at_large
from characters.rules.effects import UNBURDENED, Burden
from characters.rules.kinds import ANIMALS, HUMANS, MONSTERS, UNDEAD
from characters.rules.saves import SAVES, Save
from characters.rules.states import why_idle


@dataclass(frozen=True, eq=False)
class Being:
    """Whoever casts a spell, or is touched by one."""

    name: str
    uid: str = ""  # by which it bears effects. Blank for a stranger, of whom Naus knows only the name
    hd: int | None = 1  # None for a god
    kinds: frozenset[str] = frozenset({HUMANS, ANIMALS, MONSTERS, UNDEAD})
    called: str = ""  # every word for it, which a ward may be against
    burden: Burden = UNBURDENED
    hero: Character | None = None
    band: str = ""  # the name of its mob, if it is one of several

    def __str__(self) -> str:
        return self.name


class Scene:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.afterwards: list[Callable[[], None]] = []  # what must wait until the scene's own rows are saved
        self._heroes: dict[str, Being] = {}

    # Who is there.

    def find(self, uid: str) -> list[Being]:
        """One, or all of a mob."""
        if uid not in self._heroes:
            hero = Character.objects.filter(campaign=self.play.campaign, state=Character.State.ALIVE, uid=uid).first()
            if not hero:
                raise RefusalError(GONE)
            self._heroes[uid] = Being(hero.name, uid, hero.hd, frozenset({HUMANS}), HUMANS, hero.effects, hero)
        return [self._heroes[uid]]

    def side(self, caster: Being, friendly: bool) -> list[Being]:
        """A stranger is the company's enemy. A hero's allies are those on the same side of the shore."""
        if bool(caster.hero) != friendly:
            return []
        present = at_large(self.play.campaign.pk).filter(absent=False)
        if caster.hero:
            present = present.filter(ashore=caster.hero.ashore)
        return [being for hero in present for being in self.find(hero.uid)]

    def bearers(self, beings: Sequence[Being], singly: bool) -> list[Bearer]:
        return [Bearer(each.uid, each.name, row=each.hero) for each in beings if each.uid]

    def borne_under(self, beings: Sequence[Being]) -> list[str]:
        """The ids under which their own effects lie."""
        return [each.uid for each in beings]

    def who(self, being: Being, acting: bool = False) -> str:
        """Whose dice it rolls."""
        if not being.hero:
            return SECRET
        return ACTOR if acting else voice_of(self.play, being.hero).uid

    def throw(self, being: Being, save: str, against: str) -> Save:
        return being.hero.saving_throw(save, against=against) if being.hero else Save(save, SAVES[save])

    def stands(self, being: Being) -> bool:
        return not (being.hero and being.hero.down)

    def hurt_by(self, being: Being) -> int:
        return being.hero.max_hp - being.hero.hp if being.hero else 0

    # What befalls them.

    def begin(self, caster: Being, takes_action: bool) -> None:
        if caster.hero and caster.hero.down:
            raise RefusalError(f"{caster} is down.")
        if idle := why_idle(caster.burden.states, round=0):
            self.play.warn(f"{caster} is {idle}.")

    def hurt(self, being: Being, damage: int) -> bool:
        """Says whether that has felled them."""
        if not being.hero:
            return False
        stood = self.stands(being)
        being.hero.change_hp(-damage)
        being.hero.save()
        self.afterwards.append(lambda: wearing_off.wake(self.play, [being.uid]))
        return stood and being.hero.down

    def heal(self, being: Being, hp: int) -> None:
        if being.hero:
            being.hero.change_hp(hp)
            being.hero.save()

    def slay(self, being: Being, how: str) -> bool:
        """A hero's death is never automatic. Says whether they are dead."""
        if not (hero := being.hero):
            return True
        options = {"dead": "Dead", "felled": "Only felled, to 0 HP"}
        dead = self.play.dice.choose(f"{being} is slain by {how}.", options, SECRET) == "dead"
        self.hurt(being, max(hero.hp, 0))
        if dead:
            self.afterwards.append(lambda: meet_fate(self.play, hero, Character.State.DEAD, f"slain by {how}."))
        return dead

    def rout(self, beings: Sequence[Being]) -> None:
        """With no fight there is no field to leave."""

    def win_over(self, beings: Sequence[Being], caster: Being) -> None:
        """With no fight there are no sides."""

    def set_free(self, beings: Sequence[Being]) -> None:
        """Nor any to go back to."""

    def summon(self, kind: str, count: int, caster: Being) -> Follower | None:
        """Those who serve a hero join the company."""
        if not caster.hero:
            return None
        day = self.play.game.day
        return Follower.objects.create(
            campaign=self.play.campaign,
            name=f"{caster.name[:25]}'s {plural(kind.lower())}"[:50],
            kind=kind,
            count=count,
            fights_as=kind,
            eats=False,
            ashore=caster.hero.ashore,
            hired_day=day,
            pay_day=day + 1,
        )

    def effects_changed(self, beings: Sequence[Being]) -> None:
        """Only a fight has anything to work out again."""

    def turn_hostile(self, caster: Being) -> None:
        wearing_off.turn_hostile(self.play, [caster.uid])

    # Telling it.

    def subjects(self, beings: Iterable[Being]) -> list[object]:
        return [being.hero for being in beings]

    def tell(
        self,
        text: str,
        *about: Being,
        check: Check | None = None,
        odds: Fraction | None = None,
        did: Deed | None = None,
    ) -> None:
        subjects: Any = dict.fromkeys(self.subjects(about))
        text, deeds = self.retell(sentence(text), did)
        self.play.tell(EVERYONE, "magic", text, about=subjects, check=check, odds=odds, topic="magic", did=deeds)

    def retell(self, text: str, did: Deed | None) -> tuple[str, list[Deed]]:
        """A line's words and deeds, to which a fight adds what it has seen."""
        return text, [did] if did else []


@contextmanager
def scene_of(play: Play, caster: str) -> Iterator[Scene]:
    fight = next(filter(None, (find(play, caster) for find in registry.scenes)), None)
    if play.as_begun("in a fight", bool(fight)) and not fight:
        raise RefusalError("That fight is over.")
    with fight or nullcontext(Scene(play)) as scene:
        yield scene
        if rolls := play.dice.take_rolls():
            play.tell(REFEREE, "magic", "The referee's dice.", rolls=rolls, routine=True)
    for finish in scene.afterwards:
        finish()
