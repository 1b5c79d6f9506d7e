from campaign import registry
from campaign.models import Reminder
from campaign.registry import Due
from campaign.seen.seat import Seat


def coming_due(seat: Seat) -> list[Due]:
    reminders = Reminder.objects.filter(campaign=seat.campaign, **{} if seat.is_referee else {"secret": False})
    due = [Due(each.day, each.text, reminder=each.uid, secret=each.secret) for each in reminders]
    return sorted([*due, *(each for source in registry.coming_due for each in source(seat))], key=lambda each: each.day)
