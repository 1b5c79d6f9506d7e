from django import template

from campaign.rules.words import printable
from saga.seen import sifting

register = template.Library()
register.simple_tag(sifting.missed, name="see_missed")
register.filter("printable", printable)
