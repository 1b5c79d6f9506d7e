"""Importing this puts the saga's actions in the catalogue."""

from saga.actions import writing

__all__ = ["writing"]
