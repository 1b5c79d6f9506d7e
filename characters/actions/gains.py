"""Treasure, as the saga will remember it."""

from campaign.play.context import Play
from campaign.rules.deeds import Deed
from characters.actions.ruleset import coinage_in
from characters.models import Holder


def gained(play: Play, holder: Holder | None, what: str, worth: int, kind: str = "gained", **facts: str) -> Deed:
    hero = holder.character if holder and holder.kind == Holder.Kind.HERO else None
    return Deed.of(hero, kind, what=what, count=worth // coinage_in(play).unit, **facts)
