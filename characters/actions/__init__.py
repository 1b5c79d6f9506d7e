"""Importing these modules puts their actions in the catalogue."""

from characters.actions import boasts, creation, health, holdings, morale, outfitting, ransoms, rolls, seats, sheet

__all__ = ["boasts", "creation", "health", "holdings", "morale", "outfitting", "ransoms", "rolls", "seats", "sheet"]
