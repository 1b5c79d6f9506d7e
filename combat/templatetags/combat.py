from django import template

from combat.seen import fight

register = template.Library()
register.simple_tag(fight.unfinished, name="see_unfinished_fight")
