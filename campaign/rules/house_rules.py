"""Rulings that a campaign may decide otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRule:
    key: str
    question: str
    options: Mapping[str, str]  # the first is the default
    topic: str  # its section of the rules reference
    needs: str = ""  # the part of a game that it belongs to
    when_stocked: str = ""  # the option that a new campaign starts with, if Naus is to stock its map

    def value_in(self, chosen: Mapping[str, str]) -> str:
        return chosen.get(self.key) or next(iter(self.options))


SEASON_DAYS = HouseRule(
    "season-days", "How long is a season?", {"90": "90 days", "60": "60 days", "30": "30 days"}, topic="time"
)
