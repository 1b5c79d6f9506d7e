"""Changing sides in the middle of a fight."""

from collections.abc import Collection

from django.db.models import Q

from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from characters.models import Character
from combat.forms import ON_THE_FIELD, InFight
from combat.models import Band, Fighter

CHARMED = "Charmed "


@action("Have a band change sides", REFEREES, band=InFight(Band, "Who", ON_THE_FIELD & Q(hero=None)))
def turn_band(play: Play, band: Band) -> None:
    """For a charm that breaks, or a bribe that works."""
    if band.crew_of:
        raise RefusalError(f"{band} are counted with their crew, and cannot change sides.")
    band.fight.rely_on()
    _cross(band, None)
    text = f"{band} went over to {'the company' if band.ours else 'the foes'}."
    play.tell(EVERYONE, "blow", text, about=[band.fight])


def bring_over(play: Play, fighters: Collection[int], leader: Character | None) -> None:
    """Those who are only a part of their mob become a band of their own."""
    for band in Band.objects.filter(fighters__in=fighters).distinct():
        if band.fighters.exclude(pk__in=fighters).exists():
            splinter = Band(campaign=play.campaign, fight=band.fight, ours=band.ours, profile=band.profile)
            splinter.name = band.name
            splinter.engaged = band.engaged
            splinter.save()
            band.fighters.filter(pk__in=fighters).update(band=splinter)
            _cross(splinter, leader)
            if splinter.name == band.name:
                splinter.name = f"{CHARMED}{band.name if band.proper else band.name.lower()}"[:60]
                splinter.save()
        else:
            _cross(band, leader)


def _cross(band: Band, leader: Character | None) -> None:
    if band.name.startswith(CHARMED):
        band.name = f"Freed {band.name.removeprefix(CHARMED)}"
    band.ours = not band.ours
    band.leader = leader if band.ours else None
    band.leads = band.in_phalanx = False
    band.crew_of = ""
    band.shaken_by = []
    band.save()
    Fighter.objects.filter(band=band).exclude(facing=None).update(facing=None)
