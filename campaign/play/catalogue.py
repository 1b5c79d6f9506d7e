"""Every action that a request may name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms

from campaign.forms.action import ActionForm, Data
from campaign.models import Entry, Role

REFEREES = frozenset({Role.REFEREE})
PLAYERS = REFEREES | {Role.PLAYER}
MEMBERS = PLAYERS | {Role.SPECTATOR}

F = TypeVar("F", bound=Callable[..., Any])
ReadAhead = Callable[[str, Data], object]  # given the campaign's id and the form, neither of them checked
Then = str | Callable[[Entry], str]  # a route's name, or how to tell it from the entry


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    roles: frozenset[Role]
    perform: Callable[..., Any]
    form: type[ActionForm]
    then: Then
    undoable: bool
    needs: str
    ahead: ReadAhead | None = None
    recounts: bool = False

    def page_after(self, entry: Entry) -> str:
        return self.then if isinstance(self.then, str) else self.then(entry)


ACTIONS: dict[str, Action] = {}


def action(
    title: str,
    roles: frozenset[Role],
    /,
    *,
    then: Then = "",
    undoable: bool = True,
    needs: str = "",
    ahead: ReadAhead | None = None,
    recounts: bool = False,
    **fields: forms.Field,
) -> Callable[[F], F]:
    """Offer a function to requests. It takes a `Play` and then one argument for each field.

    `then` names the page to show afterwards, for the row that the function returns.
    `needs` is the part of a game that it belongs to.
    `ahead` does slow reading before the campaign is locked, and leaves it in `play.read_ahead`.
    `recounts` says that it sets tallies to a total, so that no earlier change to them can be undone alone.
    """

    def register(perform: F) -> F:
        name = perform.__name__.replace("_", "-")
        if name in ACTIONS:
            raise ValueError(f"Two actions are called {name}.")
        form = type("Form", (ActionForm,), fields)
        ACTIONS[name] = Action(name, title, roles, perform, form, then, undoable, needs, ahead, recounts)
        return perform

    return register
