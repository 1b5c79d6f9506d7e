"""Plays a campaign through the real actions, with dice that fall the same way every time."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar, cast

from campaign.actions.beginning import found_campaign
from campaign.models import Entry, Game, Member, Pause, PlayModel, PrepModel, Role, User
from campaign.play import runner
from campaign.rules.calendar import MINUTE
from characters.models import Character

M = TypeVar("M", bound=PlayModel | PrepModel)


class Troupe:
    def __init__(self, name: str, referee: User, player: User | None, rules: str = "aegean") -> None:
        self.luck = random.Random(1178)
        self._keys = count()
        self.referee = found_campaign(referee, name, rules, face=self.face)
        self.campaign = self.referee.campaign
        seats = [(player, player.username if player else "player"), (None, "second player"), (None, "third player")]
        self.players = [
            Member.objects.create(campaign=self.campaign, user=user, name=name, role=Role.PLAYER)
            for user, name in seats
        ]

    def face(self, sides: int) -> int:
        return self.luck.randint(1, sides)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For a scene with dice of its own, which leaves the voyage's to fall as they would have."""
        luck, self.luck = self.luck, random.Random(self.day)
        yield
        self.luck = luck

    @property
    def day(self) -> int:
        return Game.objects.get(campaign=self.campaign).day

    @property
    def minute(self) -> int:
        return Game.objects.get(campaign=self.campaign).time // MINUTE

    def do(self, action: str, by: Member | Character | None = None, /, **fields: Any) -> Entry:
        """Run an action as the referee, a member or a hero's player, answering any pause."""
        member = by.player if isinstance(by, Character) else by or self.referee
        data = {
            name: [_posted(v) for v in (value if isinstance(value, list) else [value])]
            for name, value in fields.items()
        }
        outcome = runner.run(member, action, data, f"demo-{next(self._keys)}", self.face)
        while isinstance(outcome, Pause):
            outcome = self.answer(outcome)
        return outcome

    def answer(self, pause: Pause) -> runner.Outcome:
        options = pause.question["options"]
        # A kind referee and careful players: the demo's later scenes need their heroes.
        keys = [key for key, _ in options]
        kind = [key for key in keys if key in ("felled", "righted", "lives")]
        choice = kind[0] if kind else keys[-1] if "Shield against" in str(options) else keys[0] if keys else ""
        return runner.answer(self.referee, pause.uid, len(pause.tape), choice=choice, roll="rest", face=self.face)

    def answer_calls(self) -> None:
        for pause in Pause.objects.filter(campaign=self.campaign):
            self.answer(pause)

    def last(self, model: type[M], **where: Any) -> M:
        return cast(M, model._default_manager.filter(campaign=self.campaign, **where).latest("pk"))


def _posted(value: Any) -> str:
    return str(getattr(value, "uid", value))
