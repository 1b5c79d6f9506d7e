"""What a case is."""

from dataclasses import dataclass

REFEREE = "the referee alone"
OWNER = "the player whose it is, and the referee"
ANY = "any player"


@dataclass
class Case:
    who: str
    fields: dict

    def actor(self, world):
        return world.referee if self.who == REFEREE else world.player


def case(who, /, **fields):
    return Case(who, fields)


def after(_, ready):
    """For a case that needs something done first."""
    return ready
