"""Importing these modules puts their actions in the catalogue."""

from combat.actions import aftermath, attacks, manoeuvres, morale, muster, phalanx, rounds, rulings, wrestling

__all__ = ["aftermath", "attacks", "manoeuvres", "morale", "muster", "phalanx", "rounds", "rulings", "wrestling"]
