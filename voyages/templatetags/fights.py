from django import template

from voyages.seen import fights

register = template.Library()
register.simple_tag(fights.under_way, name="see_under_way")
register.simple_tag(fights.prizes, name="see_prizes")
register.simple_tag(fights.sea_fight_is_newer)
