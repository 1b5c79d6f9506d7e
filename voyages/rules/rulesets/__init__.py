"""Each game's rules for ships and marches. This is the app's one registry of them."""

from voyages.rules.rulesets.base import VoyageRules
from voyages.rules.rulesets.coast import Coast
from voyages.rules.rulesets.tyche import Tyche

VOYAGE_RULES: dict[str, VoyageRules] = {"aegean": VoyageRules(), "coast": Coast(), "tyche": Tyche()}

__all__ = ["VOYAGE_RULES", "VoyageRules"]
