from campaign.play.context import Play
from characters.rules.money import Coinage
from characters.rules.rulesets import HERO_RULES, HeroRules


def rules_in(play: Play) -> HeroRules:
    return HERO_RULES[play.campaign.rules]


def coinage_in(play: Play) -> Coinage:
    return rules_in(play).coinage
