"""The Morale tests that a fight prompts, and leaving the field."""

from django.db.models import Q

from campaign.forms.fields import Choice, Number
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed
from characters.actions.morale import circumstances_field, try_morale
from characters.forms import require_control
from combat.actions import ranks
from combat.actions.melee import Melee, melee
from combat.forms import ON_THE_FIELD, InFight, fighting_band
from combat.models import Band

LEAVING = {"fled": "Flees", "surrendered": "Surrenders"}


@action(
    "Test a band's Morale",
    REFEREES,
    band=InFight(Band, "Band", ON_THE_FIELD & Q(hero=None)),
    circumstances=circumstances_field(),
    other=Number("Other modifier", -9, 9, default=0),
)
def steady_band(play: Play, band: Band, circumstances: list[str], other: int) -> None:
    with melee(play) as fray:
        band = fray.field.bands[band][0].band
        if not fray.field.standing(band):
            raise RefusalError(f"{band}: nobody is standing.")
        # A reason that comes while the test waits is for another test.
        reasons = play.as_begun("reasons", band.shaken_by)
        band.shaken_by = [each for each in band.shaken_by if each not in reasons]
        why = f" ({listed(reasons)})" if reasons else ""
        if not try_morale(play, f"{band}{why}", fray.field.morale_modifiers(band, circumstances, other)):
            options = {**LEAVING, "back": "Falls back from close combat", "on": "Fights on"}
            choice = play.dice.choose(f"Morale breaks for {band}.", options, SECRET)
            if choice in LEAVING:
                leave(fray, band, choice)
            elif choice == "back":
                band.in_melee = False
                fray.tell(f"{band} fell back from close combat.", topic="morale")


@action("Pass over a Morale test", REFEREES, band=fighting_band())
def spare_band(play: Play, band: Band) -> None:
    band.fight.rely_on()
    band.shaken_by = []
    band.save()
    play.tell(REFEREE, "blow", f"No Morale test for {band}.", routine=True)


@action("Leave a fight", PLAYERS, band=fighting_band(), how=Choice("How", LEAVING))
def leave_fight(play: Play, band: Band, how: str) -> None:
    require_control(play.member, band.hero)
    with melee(play) as fray:
        if not fray.field.standing(band):
            raise RefusalError(f"{band}: nobody is standing.")
        leave(fray, band, how)


def leave(fray: Melee, band: Band, how: str) -> None:
    ranks.fall_out(fray, band)
    leaving = fray.field.standing(band)
    if not leaving:  # the last of them fell in the phalanx
        return
    for one in leaving:
        one.fighter.state = how
    if how == "fled":
        fray.shake(fray.friends(band), f"saw {band} flee")
    fray.tell(f"{band} {how}.", *leaving[:1], topic="morale")
