"""When the fighting stops."""

import re
from collections import Counter

from django.db.models import Q

from campaign.forms.fields import Row, Words
from campaign.models import Pause
from campaign.play.catalogue import ACTIONS, PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, sentence, some
from characters.actions import followers, ransoms, stock, wearing_off
from characters.forms import OwnHolder
from characters.models import Follower, Holder
from characters.rules.goods import Good
from combat import registry
from combat.actions import ranks
from combat.actions.melee import Melee, melee
from combat.models import Band, Field, Fight, Fighter

TAKEABLE = Q(
    band__hidden=False,
    band__ours=False,
    state__in=("dead", "out", "surrendered", "standing"),
    band__fight__state=Fight.State.OVER,
)


@action("End a fight", REFEREES)
def end_fight(play: Play) -> None:
    with melee(play) as fray:
        field, fight = fray.field, fray.field.fight
        ranks.part(fray)
        fight.state = Fight.State.OVER
        _leave_nothing_hanging(fray)
        for one in field.side(ours=False):
            if one.helpless:  # its effects end with the fight, and it is at the company's mercy
                one.fighter.state = Fighter.State.OUT
        for one in field.heroes:
            while one.hero and one.fighter.thrown:
                stock.add_goods(one.hero.holder, Good(**one.fighter.thrown.pop()), 1)
        fates = Counter(one.fighter.get_state_display().lower() for one in field.everyone if not one.band.ours)
        tally = listed(f"{count} {'still standing' if fate == 'standing' else fate}" for fate, count in fates.items())
        called = fight.name if re.search("(?i)fight|battle|boarding", fight.name) else f"the fight “{fight.name}”"
        text = f"{sentence(called)} ended after {counted(max(fight.round, 1), 'round')}. Of the foes: {tally}."
        ended = Deed("fight ended", count=max(fight.round, 1), how=_outcome(field), thread=fight.uid)
        play.tell(EVERYONE, "fight", text, about=[fight, *(one.hero for one in field.heroes)], did=ended)
        _count_followers(fray)
        for count_cost in registry.on_fight_end:
            count_cost(play, field)
        if unsprung := listed(fight.bands.filter(hidden=True)):
            play.tell(REFEREE, "blow", f"Never came out of hiding: {unsprung}.", about=[fight])
    sheetless = Fighter.objects.filter(band__fight=fight, band__hero=None).values_list("uid", "band__uid")
    wearing_off.end_with_the_fight(play, (uid for pair in sheetless for uid in pair))


def _outcome(field: Field) -> str:
    ours, theirs = (any(one.standing for one in field.everyone if one.band.ours == side) for side in (True, False))
    if ours == theirs:
        return ""
    return "won" if ours else "lost"


def _mind_rolled_dice(play: Play) -> None:
    """A blow that waits for an answer cannot land once the fight is over."""
    ours = [name for name, each in ACTIONS.items() if each.perform.__module__.startswith("combat.")]
    waiting = Pause.objects.filter(campaign=play.campaign, action__in=[*ours, "cast-spell"]).exclude(uid=play.entry.uid)
    if any(answer["faces"] for pause in waiting for answer in pause.tape):
        play.confirm("Dice rolled in this fight still wait for an answer, and would come to nothing.", "End it anyway")


def _count_followers(fray: Melee) -> None:
    dead = {
        band.crew_of: sum(one.state == "dead" for one in ones)
        for band, ones in fray.field.bands.items()
        if band.crew_of
    }
    for follower in Follower.objects.filter(campaign=fray.play.campaign, uid__in=[uid for uid in dead if dead[uid]]):
        followers.lose_some(fray.play, follower, dead[follower.uid], "died")


def _leave_nothing_hanging(fray: Melee) -> None:
    """Ending the fight stops its clocks, so it must not be a way to cheat them."""
    play = fray.play
    for one in fray.field.heroes:
        if one.hero and (one.dying or (one.fighter.crushed and one.state != "dead")):
            plight, saved = (
                ("is dying", "Was tended in time") if one.dying else ("has not saved against the crush", "Survived")
            )
            if play.dice.choose(f"{one} {plight}.", {"saved": saved, "dead": "Is dead"}) == "dead":
                fray.deaths.append((one.hero, f"in {fray.field.fight}."))
        one.fighter.dies_after, one.fighter.crushed = None, False
    _mind_rolled_dice(play)
    # Anything else that waits withdraws itself, and logs its dice.
    play.drop_calls("roll-initiative")


@action(
    "Take a foe captive",
    REFEREES,
    fighter=Row(Fighter, "Who", TAKEABLE),
    name=Words("Name", 60, required=False),
    claims=Words("Claims to be", 200, required=False),
)
def capture_foe(play: Play, fighter: Fighter, name: str, claims: str) -> None:
    """One who fell may turn out to be only down. His rank and gold are for the referee to add on Ransoms."""
    hd = (fighter.band.profile or {}).get("hd")
    if hd is None:
        raise RefusalError("A god is nobody's captive.")
    fighter.band.fight.rely_on()
    fighter.state, fighter.hp = Fighter.State.CAPTIVE, max(fighter.hp, 1)
    fighter.save()
    ransoms.take_captive(play, name=name or fighter.name[:60], claims=claims, hd=hd)


@action(
    "Take all who yielded", REFEREES, band=Row(Band, "Whom", Q(fight__state=Fight.State.OVER, ours=False, hidden=False))
)
def capture_band(play: Play, band: Band) -> None:
    beaten = list(band.fighters.filter(state__in=(Fighter.State.SURRENDERED, Fighter.State.OUT)))
    if not beaten:
        raise RefusalError(f"{band}: nobody is left to take.")
    for fighter in beaten:
        capture_foe(play, fighter, "", "")


@action(
    "Strip the fallen",
    PLAYERS,
    band=Row(Band, "Whom", Q(fight__state=Fight.State.OVER, hero=None, hidden=False)),
    holder=OwnHolder("To"),
)
def strip_band(play: Play, band: Band, holder: Holder) -> None:
    spoils = Field.of(band.fight).spoils(band)
    if band.looted or not spoils:
        raise RefusalError(f"{band}: there is nothing left to take.")
    for good, count in spoils.items():
        stock.receive(play, holder, good, count, f"Taken from {band}")
    band.fight.rely_on()
    band.looted = True
    band.save()
    taken = listed(some(good.name, count) for good, count in spoils.items())
    play.tell(EVERYONE, "wealth", f"Taken from {band} for {holder}: {taken}.", about=[holder, band.fight, band])
