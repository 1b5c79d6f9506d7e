"""What an effect can do besides adding to a roll. Each is written among its modifiers, as a bare word."""

from collections.abc import Collection

ASLEEP = "asleep"
HELD = "held"
DAZED = "dazed"
CONFUSED = "confused"
HASTED = "hasted"
SLOWED = "slowed"
MISSILE_PROOF = "missile-proof"
SPELL_PROOF = "spell-proof"
UNABLE_TO_CAST = "unable to cast"
LIGHT = "light"
DARKNESS = "darkness"
STEADY_WIND = "steady wind"
WATER_BREATHING = "water breathing"

BANES = {
    ASLEEP: "does nothing and is struck as if prone, until hurt",
    HELD: "does nothing, and is struck as if prone",
    DAZED: "does nothing",
    CONFUSED: "acts in a round only on a 2-in-6",
    SLOWED: "acts only in even rounds",
    UNABLE_TO_CAST: "casts no spell",
    DARKNESS: "no light works for the party",
}
BOONS = {
    HASTED: "acts first in a round, and again last",
    MISSILE_PROOF: "is missed by every missile that is not magical",
    SPELL_PROOF: "is untouched by spells",
    LIGHT: "lights the party's way below ground",
    STEADY_WIND: "the wind stays as it is",
    WATER_BREATHING: "cannot drown",
}
STATES = BANES | BOONS

LUCID = 2  # in 6: that the confused defend themselves


def is_helpless(states: Collection[str]) -> bool:
    return ASLEEP in states or HELD in states


def why_idle(states: Collection[str], round: int) -> str:
    """Why they can do nothing in this round, as in "Arete is …". Blank if they can."""
    for state in (ASLEEP, HELD, DAZED):
        if state in states:
            return state
    return SLOWED if SLOWED in states and round % 2 else ""
