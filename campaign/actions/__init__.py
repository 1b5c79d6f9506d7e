"""Importing these modules puts their actions in the catalogue."""

from campaign.actions import beginning, clock, house_rules, notes, pages, pictures, rolls, sessions, undo

__all__ = ["beginning", "clock", "house_rules", "notes", "pages", "pictures", "rolls", "sessions", "undo"]
