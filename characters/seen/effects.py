"""The effects that a seat may know of, and what the referee may grant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from campaign.registry import Due
from campaign.rules.calendar import DAY, day_of
from campaign.rules.words import listed, sentence
from campaign.seen.seat import Seat
from characters.models.bearers import FAILED, Bearer, bearers_in, called_roll
from characters.models.effects import COMPANY, Effect, Effects, ReadyEffect, effects_in
from characters.rules import durations, effects


@dataclass(frozen=True)
class SeenEffect:
    uid: str
    name: str
    bearer: str
    on_the_company: bool
    modifiers: str
    baneful: bool
    left: str
    words: str
    source: str  # these last three are for the referee alone
    secret: str
    hidden: str  # what the players see of it, if not everything
    alike: Sequence[str] = ()  # the ids of the others that its row stands for
    liftable: bool = True
    ward: bool = False


@dataclass(frozen=True)
class Offer:
    """What the form for granting one holds."""

    bearers: list[tuple[str, str]]  # what to send, and its label
    headings: list[tuple[str, list[ReadyEffect]]]
    singly: Sequence[tuple[str, str]] = ()  # each one of a mob


def known_to(seat: Seat) -> Effects:
    """Read once for a page."""
    if "effects" not in seat.loaded:
        lying = effects_in(seat.campaign.pk, hidden_too=seat.is_referee)
        seat.loaded["effects"] = Effects(effect for effect in lying if seat.is_referee or not effect.hidden)
    known: Effects = seat.loaded["effects"]
    return known


def lying_on(seat: Seat, bearers: Iterable[str]) -> list[SeenEffect]:
    return [_see(seat, effect) for effect in known_to(seat).borne_by(bearers)]


def in_force(seat: Seat, kinds: str) -> list[SeenEffect]:
    """On these kinds of bearer, if they are still in play."""
    if not known_to(seat):
        return []
    shown = [each for each in bearers_in(seat.campaign.pk) if _is_shown(seat, each, kinds)]
    sheetless = {each.uid for each in shown if each.kind == "fighter"}
    others = lying_on(seat, (each.uid for each in shown if each.uid not in sheetless))
    return others + together(lying_on(seat, sheetless))


def together(seen: Iterable[SeenEffect]) -> list[SeenEffect]:
    """One row for the same effect on many of a mob. A hidden one keeps its own, since it is revealed by itself."""
    groups: dict[object, list[SeenEffect]] = {}
    for each in seen:
        groups.setdefault(each.uid if each.hidden else (each.name, each.modifiers, each.left), []).append(each)
    return [
        replace(first, bearer=listed(each.bearer for each in (first, *rest)), alike=[each.uid for each in rest])
        for first, *rest in groups.values()
    ]


def offer(seat: Seat, kinds: str = "") -> Offer | None:
    """To these kinds of bearer. With none named, the page says whom it is for."""
    if not seat.is_referee:
        return None
    ready = ReadyEffect.objects.filter(campaign=seat.campaign)
    headings = [(heading, list(run)) for heading, run in groupby(ready, lambda each: each.heading)]
    if not kinds:
        return Offer([], headings)
    there = {bearer.uid: bearer for bearer in bearers_in(seat.campaign.pk)}
    offered = [each for each in there.values() if each.kind in kinds.split()]
    names = {each.name for each in offered if each.kind == "band"}
    bearers = [(each.uid, sentence(each.name)) for each in offered if each.kind != "fighter"]
    singly = [(each.uid, each.name) for each in offered if each.kind == "fighter" and each.name not in names]
    roll = called_roll(seat.campaign.pk, since=seat.game.time // DAY * DAY)
    if roll and (failed := [there[uid].name for uid in roll.failed if uid in there]):
        bearers.insert(0, (f"{FAILED}{roll.uid}", f"Those who failed: {listed(failed)}"))
    return Offer(bearers, headings, singly)


def coming_due(seat: Seat) -> list[Due]:
    timed = [effect for effect in known_to(seat) if effect.ends_at]
    if not timed:
        return []
    there = {bearer.uid for bearer in bearers_in(seat.campaign.pk) if seat.is_referee or not bearer.unseen}
    ending: dict[tuple[int, str, bool], list[Effect]] = {}
    for effect in (each for each in timed if each.bearer in there):
        ending.setdefault((effect.ends_at or 0, effect.name, effect.hidden), []).append(effect)
    return [
        Due(
            day_of(at),
            f"{sentence(name)} leaves {listed(each.bearer_name for each in alike)}",
            secret=hidden,
            soon=_soon(alike[0], seat.game.time),
        )
        for (at, name, hidden), alike in sorted(ending.items())
    ]


def _is_shown(seat: Seat, bearer: Bearer, kinds: str) -> bool:
    return bearer.kind in kinds.split() and (seat.is_referee or not bearer.unseen)


def _soon(effect: Effect, now: int) -> str:
    today = day_of(effect.ends_at or 0) == day_of(now)
    return f"in {durations.left(effect.end, now).removeprefix('for ')}" if today else ""


def _see(seat: Seat, effect: Effect) -> SeenEffect:
    return SeenEffect(
        uid=effect.uid,
        name=sentence(effect.name),
        bearer=effect.bearer_name,
        on_the_company=effect.bearer == COMPANY,
        modifiers=effects.in_words(effect.changes),
        baneful=sum(change.by for change in effect.changes) < 0,
        left=durations.left(effect.end, seat.game.time),
        words=effect.words,
        source=effect.source if seat.is_referee else "",
        secret=effect.secret if seat.is_referee else "",
        hidden=effects.SECRECY[effect.secrecy] if effect.hidden else "",
        liftable=effect.made_by != Effect.Maker.RELIC,
        ward=effect.made_by == Effect.Maker.WARD,
    )
