from django import template

from combat.models import named

register = template.Library()
register.filter(named.called)
