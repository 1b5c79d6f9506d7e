"""Calling up the rowers and followers who are there, so that no way into a fight leaves them out."""

from campaign.models.named import called, first_called
from campaign.play.context import Play
from characters.models import Character, Follower
from combat import registry
from combat.actions.muster import MOST_IN_A_BAND, MOST_IN_A_FIGHT, bring_on
from combat.models import Fight, Fighter, Foe
from combat.models.bestiary import ROWER


def call_up(play: Play, fight: Fight, ashore: bool | None = None) -> None:
    """Those ashore, or those aboard. Unless told which: the landing party, or else everyone."""
    bestiary = list(Foe.objects.filter(campaign=play.campaign))
    first = fight.bands.exclude(hero=None).first()
    leader = first.hero if first else None
    for muster in registry.crews_at_hand:
        ashore, crew, rowers = muster(play, ashore)
        _bring(play, fight, first_called(bestiary, ROWER), rowers, crew, leader)
    for band in Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING, ashore=bool(ashore)):
        foe = called(bestiary, band.fights_as) if band.fights_as else None
        if foe:
            band.rely_on()
            _bring(play, fight, foe, band.count, band.uid, leader, band.name)


def _bring(
    play: Play, fight: Fight, foe: Foe | None, count: int, crew_of: str, leader: Character | None, name: str = ""
) -> None:
    """The muster itself says so if the bestiary has nothing for them to fight as."""
    room = MOST_IN_A_FIGHT - Fighter.objects.filter(band__fight=fight).count()
    count = min(count, MOST_IN_A_BAND, room)
    if foe and count > 0 and not fight.bands.filter(crew_of=crew_of).exists():
        bring_on(play, fight, foe, count, "ours", name=name, leader=leader, crew_of=crew_of)
