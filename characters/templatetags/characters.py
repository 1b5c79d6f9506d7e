from django import template

from characters.rules import money, morale
from characters.seen import affairs, boasts, company, ransoms

register = template.Library()
register.filter("price", money.price)
register.filter("in_talents", money.in_talents)
register.filter("silver", money.silver)
register.filter("in_cattle", money.in_cattle)
register.filter("in_gold", lambda amount: money.figure(amount, money.GOLD))
register.filter("in_silver", lambda amount: money.figure(amount, money.SILVER))
register.simple_tag(company.company, name="see_company")
register.simple_tag(company.first_hero, name="see_first_hero")
register.simple_tag(company.purses, name="see_purses")
register.simple_tag(affairs.followers, name="see_followers")
register.simple_tag(boasts.open_boasts, name="see_open_boasts")
register.simple_tag(ransoms.held, name="see_captives")
register.simple_tag(lambda: morale.CIRCUMSTANCES, name="morale_circumstances")
