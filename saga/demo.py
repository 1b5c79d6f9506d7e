"""What the demos' groups do between game nights."""

from campaign.models import GameSession
from campaign.seen.seat import Seat
from characters.models import Character
from saga.seen import recaps
from voyages.demo.troupe import Troupe


def write_it_up(troupe: Troupe) -> None:
    sessions = list(GameSession.objects.filter(campaign=troupe.campaign)[:2])
    if len(sessions) < 2:
        return
    draft = recaps.draft(Seat(troupe.referee, troupe.referee), sessions[0])
    troupe.do("save-recap", session=sessions[0], text=draft, version=0, publish=True)
    troupe.do(
        "name-voyage", day_one=1, name="The first summer", summary="Little food, no friends, and a long way to go."
    )
    hero = Character.objects.filter(campaign=troupe.campaign, state="alive").earliest("pk")
    troupe.do("write-journal", hero, hero=hero, text="My hands have stopped bleeding. I have begun to like the oar.")
