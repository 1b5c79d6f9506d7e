"""Every action that a request may name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms

from campaign.forms.action import ActionForm
from campaign.models import Role

REFEREES = frozenset({Role.REFEREE})
PLAYERS = REFEREES | {Role.PLAYER}
MEMBERS = PLAYERS | {Role.SPECTATOR}

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    roles: frozenset[Role]
    perform: Callable[..., Any]
    form: type[ActionForm]
    then: str
    undoable: bool
    needs: str


ACTIONS: dict[str, Action] = {}


def action(
    title: str,
    roles: frozenset[Role],
    /,
    *,
    then: str = "",
    undoable: bool = True,
    needs: str = "",
    **fields: forms.Field,
) -> Callable[[F], F]:
    """Offer a function to requests. It takes a `Play` and then one argument for each field.

    `then` names the page to show afterwards, for the row that the function returns.
    `needs` is the part of a game that it belongs to.
    """

    def register(perform: F) -> F:
        name = perform.__name__.replace("_", "-")
        if name in ACTIONS:
            raise ValueError(f"Two actions are called {name}.")
        form = type("Form", (ActionForm,), fields)
        ACTIONS[name] = Action(name, title, roles, perform, form, then, undoable, needs)
        return perform

    return register
