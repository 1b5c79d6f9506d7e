"""What an action has to hand."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol, TypeVar, cast

from django.db.models import Q, QuerySet

from campaign import registry
from campaign.forms.action import Data
from campaign.models import Audience, Campaign, Change, Entry, Game, Line, Member, Pause, RollTable
from campaign.models.prepared import first, prepared
from campaign.rules import search, tables
from campaign.rules.deeds import Deed
from campaign.rules.dice import Check, Roll
from campaign.rules.keys import LINE_KINDS, NARRATED, PREP, TOPICS
from campaign.rules.odds import percent
from campaign.rules.refusal import RefusalError
from campaign.rules.tape import Tape
from campaign.rules.words import folded, with_articles, with_small_articles

T = TypeVar("T")

BEGUN = "begun:"  # no form has a field with this in its name

EVERYONE = Audience.EVERYONE
REFEREE = Audience.REFEREE

Hearers = Audience | Member  # a member stands for "that member and the referee"


class Subject(Protocol):
    """Whom a line is about. One whose name is only a kind, as "Pirate boat" is, also has that as its `common_noun`."""

    @property
    def uid(self) -> str: ...


class _Working(NamedTuple):
    """What a line shows under its words."""

    check: Check | None
    odds: Fraction | None
    rolls: Sequence[Roll]


@dataclass
class Play:
    member: Member
    entry: Entry
    dice: Tape
    lines: list[tuple[Line, list[str]]] = field(default_factory=list)
    calls: list[tuple[Member, str, Data]] = field(default_factory=list)
    _loaded: dict[str, object] = field(default_factory=dict)
    read_ahead: object = None  # what the action's `ahead` gave
    changes: list[Change] = field(default_factory=list)  # once the entry has been written

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign

    @property
    def game(self) -> Game:
        return self.campaign.game

    def tell(
        self,
        hearers: Hearers,
        kind: str,
        text: str,
        *,
        about: Iterable[Subject | None] = (),
        check: Check | None = None,
        odds: Fraction | None = None,
        rolls: Sequence[Roll] = (),
        topic: str = "",
        routine: bool = False,
        retractable: bool = False,
        at: tuple[int, int] | None = None,
        did: Deed | Iterable[Deed] | None = None,
    ) -> Line:
        """Write a line of the chronicle. It carries the dice not yet told; secret ones wait for the referee's line."""
        LINE_KINDS.check(kind)
        TOPICS.check(*filter(None, [topic]))
        reader = hearers if isinstance(hearers, Member) and not hearers.is_referee else None
        audience = hearers if isinstance(hearers, Audience) else Audience.PRIVATE if reader else REFEREE
        rolls = [*rolls, *self.dice.take_rolls(secret_too=audience == REFEREE)]
        if audience != REFEREE and any(roll.secret for roll in rolls):
            raise RuntimeError(f"A secret roll would be shown with: {text}")
        about = list(about)
        text = with_articles(text, filter(None, (getattr(each, "common_noun", "") for each in about)))
        text = with_small_articles(text) if kind in NARRATED else text
        veiled = check if check and check.hides_something and audience != REFEREE else None
        told = _Working(check and check.unveiled(), odds, rolls)
        if veiled:
            told = _Working(None, None, []) if veiled.is_untold else _Working(veiled, odds, rolls)
        line = Line(
            campaign=self.campaign,
            audience=audience,
            reader=reader,
            kind=kind,
            text=text,
            plain=search.plain(text),
            day=self.game.day,
            rolls=[asdict(roll) for roll in told.rolls],
            check_made=told.check and _stored(told.check, told.odds),
            topic=topic,
            routine=routine,
            retractable=retractable,
            col=at and at[0],
            row=at and at[1],
            deeds=[deed.stored() for deed in ([did] if isinstance(did, Deed) else did or ())],
        )
        self.lines.append((line, [subject.uid for subject in about if subject]))
        if veiled:
            whole = _Working(veiled.unveiled(), None, rolls if veiled.is_untold else [])
            self.tell(REFEREE, kind, "With what is hidden.", about=about, routine=True, **whole._asdict())
        for hear in registry.on_check if check else ():
            hear(self, check)
        return line

    def tell_of_prep(self, text: str, shows: bool = False) -> None:
        """Answer an edit to prep, and leave the log alone. If it `shows` on the players' pages, those are refreshed."""
        self.tell(EVERYONE if shows else REFEREE, PREP, text, routine=True)

    def tell_unused(self, rolls: Sequence[Roll], text: str, routine: bool = False) -> bool:
        """Log dice that came to nothing, so that none is ever rolled unseen. Says whether the actor was told."""
        own = [roll for roll in rolls if self.member.is_referee or not roll.secret]
        if own:
            self.tell(self.member, "roll", text, rolls=own, routine=routine)
        if secret := [roll for roll in rolls if roll not in own]:
            self.tell(REFEREE, "roll", text, rolls=secret, routine=routine)
        return bool(own)

    def confirm(self, doubt: str, answer: str = "Go ahead") -> None:
        """Stop until whoever is acting says yes."""
        self.dice.choose(with_small_articles(doubt), {"yes": answer})

    def warn(self, doubt: str) -> None:
        """Unusual play: the referee may pass it, and the chronicle says so."""
        if not self.member.is_referee:
            raise RefusalError(f"{doubt} Only the referee can allow it.")
        self.confirm(doubt, "Allow it")
        self.tell(EVERYONE, "ruling", f"{doubt} The referee allowed it.")

    def as_begun(self, name: str, now: T) -> T:
        """A fact as it stood when the action first met it, however long a question has kept it waiting since.

        It is kept as JSON beside the form, so `now` must be made of numbers, strings, lists and dicts.
        """
        kept = self.entry.data.setdefault(f"{BEGUN}{name}", [json.dumps(now)])
        return cast(T, json.loads(kept[0]))

    def call(self, member: Member, action: str, data: Data) -> None:
        """Start an action in another member's name. It waits for them at its first question."""
        self.calls.append((member, action, data))

    def drop_calls(self, *actions: str, **fields: str) -> None:
        """Withdraw the calls for actions that there is no longer any need to answer."""
        for pause in Pause.objects.filter(campaign=self.campaign, action__in=actions).exclude(uid=self.entry.uid):
            if all(pause.data.get(name) == [value] for name, value in fields.items()):
                pause.delete()

    def table(self, key: str) -> tables.Table:
        """A shipped table by its key, or any by its id."""
        return self.once(f"table {key}", lambda: self._stored_table(key).as_table())

    def roll_row(self, row: tables.Row, who: str) -> str:
        """A row's result, with whatever it says to roll."""

        def find(name: str) -> tables.Table | None:
            stored = self.once("tables", lambda: list(RollTable.objects.filter(campaign=self.campaign)))
            return next((self.table(each.uid) for each in stored if folded(each.name) == folded(name)), None)

        return tables.expand(self.dice, row.result, find, who)

    def once(self, key: str, load: Callable[[], T]) -> T:
        """Load something once for the whole action, so that all its parts work on the same rows."""
        if key not in self._loaded:
            self._loaded[key] = load()
        return cast(T, self._loaded[key])

    def _stored_table(self, key: str) -> RollTable:
        table = first(_tables(self.campaign.pk, key))
        if not table:
            raise RefusalError("That table has been deleted.")
        return table


def _stored(check: Check, odds: Fraction | None) -> dict[str, object]:
    if odds is None:
        return {**asdict(check), "odds": ""}
    return {**asdict(check), "odds": percent(odds), "chance": float(odds)}


@prepared
def _tables(campaign: str, key: str) -> QuerySet[RollTable]:
    return RollTable.objects.filter(Q(key=key) | Q(uid=key), campaign=campaign)
