"""Moving the ship or the party while a fight is on."""

from campaign import registry
from campaign.play.context import Play
from campaign.rules.words import listed, sentence


def before_moving(play: Play) -> None:
    """As `before_time_passes`, for a move that takes no time."""
    if names := [name for find in registry.left_open if (name := find(play))]:
        verb = "is" if len(names) == 1 else "are"
        play.warn(f"{sentence(listed(names))} {verb} not over, and the company would move.")
