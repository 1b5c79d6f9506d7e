"""Importing these modules puts their actions in the catalogue."""

from voyages.actions import (
    boarding,
    course,
    discovery,
    encounters,
    lost,
    naval,
    sailing,
    ships,
    stores,
    storms,
    swimming,
    weather,
)

__all__ = [
    "boarding",
    "course",
    "discovery",
    "encounters",
    "lost",
    "naval",
    "sailing",
    "ships",
    "stores",
    "storms",
    "swimming",
    "weather",
]
