from collections.abc import Callable

from campaign.rules.house_rules import HouseRule
from campaign.rules.rulesets import Ruleset

FOES_DICE = HouseRule(
    "foes-dice",
    "Who picks which of a lone foe's dice is the hit location?",
    {
        "ask": "The referee",
        "most": "Nobody: it takes the most damage",
        "first": "Nobody: the first die is the location",
    },
    topic="attacks",
    needs="locations",
)
CRITICALS = HouseRule(
    "criticals",
    "What does a critical hit do?",
    {"sever": "It severs, and to the head or chest it kills", "cripple": "It cripples, or fells to 0 HP"},
    topic="wounds",
    needs="locations",
)
AT_NO_HP = HouseRule(
    "at-no-hp",
    "What happens to a hero at 0 HP in a fight?",
    {"dying": "Death in two more rounds, unless helped", "dead": "Death at once", "out": "They are out cold"},
    topic="dying",
    needs="dying",
)
EXTRA_ATTACKS = HouseRule(
    "extra-attacks",
    "A hero attacks mundane foes once for each HD. At what bonus?",
    {
        "flat": "All at +1",
        "first": "The first at the full bonus, the rest at +1",
        "added": "The full bonus, and +1 more",
    },
    topic="extra-attacks",
    needs="legends",
)
INITIATIVE = HouseRule(
    "initiative",
    "How often is initiative rolled?",
    {"once": "Once in a fight", "each": "Each round"},
    topic="rounds",
    needs="referee's options",
)
ODDS = HouseRule(
    "odds",
    "Do players see the odds of an attack?",
    {"shown": "Yes", "hidden": "No, only the referee does"},
    topic="attacks",
)

ALL = (FOES_DICE, CRITICALS, AT_NO_HP, EXTRA_ATTACKS, INITIATIVE, ODDS)


def fate_at_no_hp(game: Ruleset, ruled: Callable[[HouseRule], str]) -> str:
    """Where a game has no clock for the dying, the fallen lie until they are treated."""
    return ruled(AT_NO_HP) if game.offers("dying") else "out"
