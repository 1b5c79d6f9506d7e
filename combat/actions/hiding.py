"""Foes who lie in wait. A hidden band is no part of the field, so nothing that the players see or do can meet it."""

import re
from itertools import count

from django.db.models import Q

from campaign.forms.fields import Row
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.dice import Modifier, net
from campaign.rules.refusal import RefusalError
from campaign.rules.words import sentence
from characters.actions.wearing_off import tell_of_toll
from characters.models.bearers import Bearer
from combat.actions.melee import melee
from combat.actions.muster import OPEN, meet_horrors, numbered, tell_apart
from combat.models import Band, Fight, Fighter

FOES = Q(ours=False, fight__state__in=OPEN)


@action("Hide a foe", REFEREES, band=Row(Band, "Who", FOES & Q(hidden=False)))
def hide_band(play: Play, band: Band) -> None:
    if band.in_phalanx or band.crew_of:
        raise RefusalError(f"{band} cannot slip away from {'a phalanx' if band.in_phalanx else 'a ship'} unseen.")
    band.fight.rely_on()
    if band.fight.state == Fight.State.PLANNED:
        play.tell(REFEREE, "blow", f"{band} will lie hidden.", about=[band.fight], routine=True)
    else:
        _let_go(play, band)
    band.hidden = True
    band.save()


@action("Reveal a hidden foe", REFEREES, band=Row(Band, "Who", FOES & Q(hidden=True)))
def spring_band(play: Play, band: Band) -> None:
    band.fight.rely_on()
    _number_afresh(band)
    tell_apart(band)
    band.hidden = False
    band.save()
    if band.fight.state == Fight.State.PLANNED:
        play.tell(REFEREE, "blow", f"{band} will be seen from the start.", about=[band.fight], routine=True)
        return
    with melee(play) as fray:
        who = numbered(band, len(fray.field.standing(band)))
        fray.tell(f"{sentence(who)} sprang out of hiding.", did=Deed("came on", whom=who, thread=band.fight.uid))
        meet_horrors(fray, band)


def change_a_lurker(play: Play, bearer: Bearer, tolls: list[Modifier]) -> None:
    """It is left 1 HP, so that nobody dies where the fight cannot see it."""
    fighter = Fighter.objects.get(uid=bearer.uid)
    if fighter.state == Fighter.State.STANDING and fighter.hp:
        before = fighter.hp
        fighter.hp = min(max(before + net(tolls), 1), fighter.max_hp)
        fighter.save()
        tell_of_toll(play, bearer, tolls, fighter.hp - before, f"{fighter.hp} of {fighter.max_hp}", secret=True)


def _let_go(play: Play, band: Band) -> None:
    """Nobody goes on facing, holding or spearing one who is not there."""
    with melee(play) as fray:
        if not fray.field.standing(band):
            raise RefusalError(f"{band}: nobody is standing.")
        leaving = {one.fighter.pk for one in fray.field.bands[band]}
        for one in fray.field.everyone:
            for tie in ("facing_id", "wrestling_id", "stuck_in_id"):
                if one.fighter.pk in leaving or getattr(one.fighter, tie) in leaving:
                    setattr(one.fighter, tie, None)
            if not one.fighter.wrestling_id:
                one.fighter.on_top_since = None
        fray.tell(f"{band} slipped out of sight.")


def _number_afresh(band: Band) -> None:
    """Those in sight are numbered as if the hidden were not there, so two may have come by one name."""
    taken = set(Fighter.objects.filter(band__fight=band.fight, band__hidden=False).values_list("name", flat=True))
    for fighter in band.fighters.all():
        kind = re.sub(r" [0-9]+$", "", fighter.name)
        if fighter.name in taken:
            fighter.name = next(name for number in count(2) if (name := f"{kind} {number}") not in taken)
            fighter.save()
        taken.add(fighter.name)
