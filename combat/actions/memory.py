"""What an action in a fight holds on to while a question keeps it waiting, and others act."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from campaign.play.context import BEGUN, Play
from campaign.rules.tape import PausedError
from combat.models import Combatant
from combat.models.likeness import as_it_was, likeness_of

T = TypeVar("T")


class Memory:
    """Until a die is rolled an action follows the fight. From then on, what its dice were rolled against stands."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self._noted: dict[str, object] = {}
        self._changes = Counter[str]()
        self._restored: dict[str, Combatant] = {}

    def fact(self, name: str, find: Callable[[], T]) -> T:
        """What `find` gave when the dice were rolled, which JSON must be able to hold."""
        if self._kept(name):
            return self.play.as_begun(name, None)  # type: ignore[return-value]
        if name not in self._noted:
            self._noted[name] = find()
        return self._noted[name]  # type: ignore[return-value]

    def then(self, one: Combatant, changes: int | None = None) -> Combatant:
        """The fighter as the action found them at this point, or after so many `changes`. Read it, and write `one`."""
        name = self.moment(one, changes)
        likeness = self.fact(name, lambda: likeness_of(one))
        if not self._kept(name):
            return one
        if name not in self._restored:
            self._restored[name] = as_it_was(one, likeness)
        return self._restored[name]

    def moment(self, one: Combatant, changes: int | None = None) -> str:
        """A name for this point in the fighter's part of the action, which is the same each time that it runs."""
        return f"{one.uid} {self._changes[one.uid] if changes is None else changes}"

    def changed(self, one: Combatant) -> None:
        """The action itself has changed the fighter, so its later blows must look again."""
        self._changes[one.uid] += 1

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Most actions never wait, and so nothing is stored unless one does."""
        try:
            yield
        except PausedError:
            if any(answer.faces for answer in self.play.dice.answers):
                for name, value in self._noted.items():
                    self.play.as_begun(name, value)
            raise

    def _kept(self, name: str) -> bool:
        return f"{BEGUN}{name}" in self.play.entry.data
