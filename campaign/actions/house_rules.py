from campaign import registry
from campaign.forms.fields import Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError


@action("Change a house rule", REFEREES, rule=Words("Rule"), option=Words("Ruling"))
def set_house_rule(play: Play, rule: str, option: str) -> None:
    house_rule = registry.house_rules.get(rule)
    if not house_rule or option not in house_rule.options or not play.campaign.ruleset.offers(house_rule.needs):
        raise RefusalError("That is not one of the house rules on offer.")
    if play.game.ruled(house_rule) == option:
        raise RefusalError("That is already the rule.")
    play.game.house_rules[rule] = option
    play.game.save()
    text = f"House rule. {house_rule.question} From now on: {house_rule.options[option]}."
    play.tell(EVERYONE, "ruling", text, topic=house_rule.topic)
