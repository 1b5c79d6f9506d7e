"""One ordinary use of every action, and who may make it. A new action fails the promises until it is here."""

from tests.promises.cases import fights, heroes, key, magic, material, ships, stocking, table, voyages
from tests.promises.cases.base import ANY, OWNER, REFEREE
from tests.promises.cases.voyages import lose_the_way

__all__ = ["ANY", "CASES", "ONLY_AT_THE_START", "OWNER", "PRIVATE", "REFEREE", "SECRET", "lose_the_way"]

PARTS = (table, heroes, fights, ships, voyages, material, magic, key, stocking)
CASES = {name: make for part in PARTS for name, make in part.CASES.items()}
# It runs once, as a campaign is made.
ONLY_AT_THE_START = {"begin"}
# The cases that only the referee may know of. The last is the one that needs another fight.
SECRET = sorted((name for part in PARTS for name in part.SECRET), key=lambda name: name == "strike-off")
# Those that only the player and the referee may.
PRIVATE = {"save-notes", "set-aside"}
