"""Importing these modules puts their actions in the catalogue."""

from voyages.actions import encounters, sailing, ship

__all__ = ["encounters", "sailing", "ship"]
