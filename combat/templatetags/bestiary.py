from django import template

from campaign.models import named

register = template.Library()
register.filter(named.called)
