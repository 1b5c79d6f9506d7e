from django import template

from characters.rules import classes, masterwork, money, mortality, rumours
from characters.rules.rulesets import HERO_RULES
from characters.seen import affairs, boasts, casting, company, effects, live_text, magic, notebook, parleys, ransoms

register = template.Library()
register.filter("in_talents", money.in_talents)
register.filter("in_gold", lambda amount: money.figure(amount, money.GOLD))
register.filter("as_a_lot", lambda spans: ", ".join(span.facts["lot"] for span in spans))
register.filter("is_of_rumours", lambda table: rumours.is_of_rumours(table.name, [row.result for row in table.rows]))
register.filter("sharing", lambda tongues, language: tongues.languages.get(language, ""))
register.filter("named_in", parleys.Tongues.named_in)

# Each of these takes the seat.
register.filter("money", lambda amount, seat: HERO_RULES[seat.campaign.rules].coinage.words(amount))
register.filter("price", lambda amount, seat: HERO_RULES[seat.campaign.rules].coinage.price(amount))
register.filter("great", lambda amount, seat: HERO_RULES[seat.campaign.rules].coinage.great(amount))
register.filter("dear", lambda amount, seat: HERO_RULES[seat.campaign.rules].coinage.dear(amount))
register.filter("unit", lambda seat: HERO_RULES[seat.campaign.rules].coinage.label)
register.simple_tag(company.company, name="see_company")
register.simple_tag(company.first_hero, name="see_first_hero")
register.simple_tag(company.own_heroes, name="see_speakers")
register.simple_tag(company.purses, name="see_purses")
register.simple_tag(effects.in_force, name="see_effects")
register.simple_tag(effects.offer, name="see_effects_offer")
register.simple_tag(casting.of_a_hero, name="see_casting")
register.simple_tag(casting.of_a_foe, name="see_foe_casting")
register.simple_tag(casting.wards_at_hand, name="see_wards_at_hand")
register.simple_tag(live_text.at_hand, name="see_at_hand")
register.simple_tag(live_text.hoard, name="see_hoard")
register.simple_tag(parleys.tongues, name="see_tongues")
register.simple_tag(magic.see_relic, name="see_relic")
register.simple_tag(magic.for_sale, name="see_relics_for_sale")
register.simple_tag(notebook.ties, name="see_ties")
register.simple_tag(affairs.followers, name="see_followers")
register.simple_tag(boasts.open_boasts, name="see_open_boasts")
register.simple_tag(ransoms.held, name="see_captives")
register.simple_tag(lambda seat: HERO_RULES[seat.campaign.rules], name="hero_rules")
register.simple_tag(lambda: masterwork.QUALITIES, name="qualities")
register.simple_tag(lambda: mortality.TREATED, name="treatments")
register.simple_tag(lambda: classes.CLASSES, name="hero_classes")
