from django import template

from voyages.seen import encounters, voyage

register = template.Library()
register.simple_tag(voyage.voyage, name="see_voyage")
register.simple_tag(encounters.in_hand, name="see_encounters")
