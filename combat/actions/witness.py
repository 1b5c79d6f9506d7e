"""Seeing who has fallen, fled or been maimed between one line of a fight and the next, for the saga."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from campaign.rules.deeds import Deed
from campaign.rules.words import lowered, the
from characters.rules.armour import Location
from combat.models import Band, Combatant, Field


def called(band: Band) -> str:
    """As the saga names it: "the pirates", or "Lykon"."""
    return the(band.plain_name) if band.common_noun else band.name


class Witness:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.seen = self._look()

    def news(self, who: str = "", hero: str = "", weapon: str = "", by_ours: bool = True) -> list[Deed]:
        """Since it was last asked. Only what befell the other side is put down to `who`."""
        before, self.seen = self.seen, self._look()
        if before == self.seen:
            return []
        tally = Counter[Deed]()
        for one in self.field.everyone:
            for deed in self._befell(one, *before.get(one.uid, self.seen[one.uid])):
                if one.band.ours != by_ours and deed.kind not in ("fled", "surrendered"):
                    deed = replace(deed, who=who, hero=deed.hero or hero, what=deed.what or weapon)
                tally[replace(deed, round=self.field.fight.round, thread=self.field.fight.uid)] += 1
        return [replace(deed, count=deed.count * times) for deed, times in tally.items()]

    def _look(self) -> dict[str, tuple[str, dict[str, str]]]:
        return {one.uid: (one.state, one.wounds if one.hero else {}) for one in self.field.everyone}

    def _befell(self, one: Combatant, state: str, wounds: dict[str, str]) -> Iterator[Deed]:
        hero = one.hero.uid if one.hero else ""
        for limb, wound in one.wounds.items() if hero else ():
            if wounds.get(limb) != wound:
                yield Deed("maimed", whom=str(one), what=Location(limb).words, how=str(wound), hero=hero)
        if state != "standing" or one.standing:
            return
        if one.state in ("fled", "surrendered"):
            yield Deed(str(one.state), whom=called(one.band), how="ours" if one.band.ours else "", hero=hero)
        elif hero:
            yield Deed("downed", whom=str(one), hero=hero)
        elif len(self.field.bands[one.band]) > 1:  # one of a mob, who is counted and not named
            kind = lowered(re.sub(r" [0-9]+$", "", one.fighter.name))
            yield Deed("fell" if one.band.ours else "felled", whom=kind, count=1)
        else:
            yield Deed("fell" if one.band.ours else "felled", whom=called(one.band))
