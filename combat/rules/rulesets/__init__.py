"""Each game's rules for fights. This is the app's one registry of them."""

from typing import Any

from combat.rules.rulesets.aegean import Aegean
from combat.rules.rulesets.base import FightRules
from combat.rules.rulesets.coast import Coast
from combat.rules.rulesets.tyche import Tyche

FIGHT_RULES: dict[str, FightRules[Any, Any]] = {"aegean": Aegean(), "coast": Coast(), "tyche": Tyche()}

__all__ = ["FIGHT_RULES", "FightRules"]
