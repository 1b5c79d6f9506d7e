"""Importing these modules puts their actions in the catalogue."""

from combat.actions import (
    aftermath,
    attacks,
    hiding,
    manoeuvres,
    morale,
    muster,
    phalanx,
    rounds,
    rulings,
    set_pieces,
    sides,
    wrestling,
    written_foes,
)

__all__ = [
    "aftermath",
    "attacks",
    "hiding",
    "manoeuvres",
    "morale",
    "muster",
    "phalanx",
    "rounds",
    "rulings",
    "set_pieces",
    "sides",
    "wrestling",
    "written_foes",
]
