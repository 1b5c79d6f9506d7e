"""When the fighting stops."""

from collections import Counter

from django.db.models import Q

from campaign.forms.fields import Row, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, sentence, so_many
from characters.actions import ransoms, stock
from characters.forms import OwnHolder
from characters.models import Holder
from characters.rules.goods import Good
from combat import registry
from combat.actions.melee import melee
from combat.forms import BEGUN
from combat.models import Band, Field, Fight, Fighter

TAKEABLE = Q(band__ours=False, state__in=("dead", "out", "surrendered"))


@action("End a fight", REFEREES)
def end_fight(play: Play) -> None:
    with melee(play) as fray:
        field, fight = fray.field, fray.field.fight
        fight.state, fight.phalanx = Fight.State.OVER, None
        play.drop_calls("roll-initiative")
        for one in field.heroes:
            while one.hero and one.fighter.thrown:
                stock.add_goods(one.hero.holder, Good(**one.fighter.thrown.pop()), 1)
        fates = Counter(one.fighter.get_state_display() for one in field.everyone if not one.band.ours)
        tally = listed(f"{count} {'still standing' if fate == 'standing' else fate}" for fate, count in fates.items())
        text = f"{sentence(fight.name)} ended after {counted(max(fight.round, 1), 'round')}. Of the foes: {tally}."
        play.tell(EVERYONE, "fight", text, about=[fight, *(one.hero for one in field.heroes)])
        if lost := sum(one.band.crew and one.state == "dead" for one in field.everyone):
            for mourn in registry.on_crew_lost:
                mourn(play, lost)


@action(
    "Take a foe captive",
    REFEREES,
    fighter=Row(Fighter, "Who", BEGUN & TAKEABLE),
    name=Words("Name", 60, required=False),
    claims=Words("Claims to be", 200, required=False),
)
def capture_foe(play: Play, fighter: Fighter, name: str, claims: str) -> None:
    """One who fell may turn out to be only down. His rank and gold are for the referee to add on Ransoms."""
    hd = (fighter.band.profile or {}).get("hd")
    if not hd:
        raise RefusalError("A god is nobody's captive.")
    fighter.band.fight.rely_on()
    fighter.state, fighter.hp = Fighter.State.CAPTIVE, max(fighter.hp, 1)
    fighter.save()
    ransoms.take_captive(play, name=name or fighter.name[:60], claims=claims, hd=hd)


@action(
    "Strip the fallen",
    PLAYERS,
    band=Row(Band, "Whom", Q(fight__state=Fight.State.OVER, hero=None)),
    holder=OwnHolder("To"),
)
def strip_band(play: Play, band: Band, holder: Holder) -> None:
    spoils = Field.of(band.fight).spoils(band)
    if band.looted or not spoils:
        raise RefusalError(f"{band}: there is nothing left to take.")
    for good, count in spoils.items():
        stock.add_goods(holder, good, count)
    band.fight.rely_on()
    band.looted = True
    band.save()
    taken = listed(so_many(good.name, count) for good, count in spoils.items())
    play.tell(EVERYONE, "wealth", f"Taken from {band} for {holder}: {taken}.", about=[holder, band.fight])
