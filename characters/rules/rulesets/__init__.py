"""Each game's rules for heroes. This is the app's one registry of them."""

from characters.rules.rulesets.aegean import Aegean
from characters.rules.rulesets.base import HeroRules
from characters.rules.rulesets.coast import Coast
from characters.rules.rulesets.tyche import Tyche

HERO_RULES: dict[str, HeroRules] = {"aegean": Aegean(), "coast": Coast(), "tyche": Tyche()}

__all__ = ["HERO_RULES", "HeroRules"]
