"""Importing this puts the saga's actions in the catalogue."""

from saga.actions import likenesses, plans, writing

__all__ = ["likenesses", "plans", "writing"]
