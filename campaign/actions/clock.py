from campaign import registry
from campaign.forms.fields import Flag, Today
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.calendar import DAY


@action("Let a day pass", REFEREES, day=Today(), resting=Flag("A full day of rest"), fed_ashore=Flag("Fed ashore"))
def pass_a_day(play: Play, resting: bool, fed_ashore: bool) -> None:
    spent = "The company rested all day" if resting else "The company stayed where it was for the day"
    play.tell(EVERYONE, "day", f"{spent}{', fed ashore' if fed_ashore else ''}.", topic="time")
    pass_days(play, registry.Days(1, resting, fed_ashore))


def pass_days(play: Play, days: registry.Days) -> None:
    """Move the clock to a later dawn."""
    for settle in registry.on_days_passing:
        settle(play, days)
    play.game.time = (play.game.time // DAY + days.count) * DAY
    play.game.save()
    for dawn in registry.on_new_day:
        dawn(play)
