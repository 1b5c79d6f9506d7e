from django import template

from voyages.seen import voyage

register = template.Library()
register.simple_tag(voyage.voyage, name="see_voyage")
register.simple_tag(voyage.waiting_encounters, name="see_encounters")
