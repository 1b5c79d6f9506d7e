"""Setting a fight up, and who joins it. Until it begins it is the referee's secret."""

import re
from collections.abc import Iterable
from itertools import count as count_from

from django.db.models import Q
from django.forms import HiddenInput

from campaign import registry
from campaign.forms.fields import GONE, Choice, Flag, Number, Row, Words
from campaign.models import Origin
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.registry import Founding
from campaign.rules.deeds import Deed
from campaign.rules.dice import LOTS, SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed, lowered, one, ordinal, plural, sentence
from characters.forms import ALIVE
from characters.models import Character, Follower
from characters.models.company import at_hand
from combat.actions.melee import Melee, melee
from combat.models import Band, Fight, Fighter, Foe
from combat.rules.foes import ONE_OF_A_KIND, shipped_foes
from combat.rules.rulesets import FIGHT_RULES

MOST_IN_A_BAND = 100
MOST_IN_A_FIGHT = 300
UNNAMED = "a fight"
OPEN = Fight.State.PLANNED, Fight.State.FIGHTING


def copy_bestiary(founding: Founding) -> None:
    campaign = founding.campaign
    Foe.objects.bulk_create(
        Foe(campaign=campaign, names=[row["name"]], **{"origin": Origin.STAND_IN, **row})
        for row in shipped_foes(campaign.rules)
    )


def running_fight(play: Play) -> Fight | None:
    return Fight.objects.filter(campaign=play.campaign, state=Fight.State.FIGHTING).first()


def fight_left_open(play: Play) -> str:
    """A plan is not named: it can wait, and it is a secret."""
    fight = running_fight(play)
    return fight.name if fight else ""


def open_fight(play: Play, heroes: Iterable[Character] | None = None) -> Fight:
    """The fight that is on, or else the plan, or else a new plan."""
    return _in_hand(play) or new_fight(play, heroes)


def new_fight(play: Play, heroes: Iterable[Character] | None = None) -> Fight:
    """With these heroes, or else the landing party, or else everyone. An earlier plan waits as it is."""
    fight = Fight.objects.create(campaign=play.campaign, name=UNNAMED, day=play.game.day)
    for hero in at_hand(play.campaign.pk) if heroes is None else heroes:
        _enlist(fight, hero)
    return fight


@action(
    "Add to a fight",
    REFEREES,
    foe=Row(Foe, "Who"),
    count=Number("How many", 1, MOST_IN_A_BAND, default=1),
    name=Words("Known to the players as", 50, required=False),
    side=Choice("Side", {"theirs": "Against the company", "ours": "With the company", "hidden": "Hidden foes"}),
    leader=Row(Character, "Led by", ALIVE, required=False),
    leads=Flag("Leads its side"),
    crew_of=Words("Ship", 20, required=False, widget=HiddenInput),
)
def add_band(
    play: Play, foe: Foe, count: int, name: str, side: str, leader: Character | None, leads: bool, crew_of: str = ""
) -> None:
    fight = open_fight(play)
    if crew_of and side == "hidden":
        raise RefusalError("Only foes can lie hidden.")
    if crew_of:
        _check_the_crew(play, fight, crew_of, count)
    bring_on(play, fight, foe, count, side, name=name, leader=leader, leads=leads, crew_of=crew_of)


def bring_on(
    play: Play,
    fight: Fight,
    foe: Foe,
    count: int,
    side: str,
    *,
    name: str = "",
    leader: Character | None = None,
    leads: bool = False,
    crew_of: str = "",
    marines: bool = False,
    spot: str = "",
) -> None:
    """Add a band to this fight, and roll its HP."""
    profile = foe.profile()
    proper = bool(name)
    name = name or foe.name
    if Fighter.objects.filter(band__fight=fight).count() + count > MOST_IN_A_FIGHT:
        raise RefusalError(f"A fight holds at most {MOST_IN_A_FIGHT}.")
    band = Band(
        campaign=play.campaign, fight=fight, name=name if count == 1 else plural(name), profile=profile.stored()
    )
    if fight.bands.filter(name=band.name, hidden=False).exclude(ours=side == "ours").exists():
        band.name = f"{'Allied' if side == 'ours' else 'Enemy'} {band.name}"
    if side != "hidden":
        tell_apart(band)
    band.ours, band.crew_of, band.leads = side == "ours", crew_of, leads
    band.leader, band.proper = leader if band.ours else None, proper or foe.kind == "god" or foe.name in ONE_OF_A_KIND
    band.marines = marines
    band.spot = spot
    band.hidden = side == "hidden"
    band.save()
    # Nobody wants to type thirty foes' Hit Dice.
    rolls = [
        play.dice.roll(
            f"{name}: HP", f"{profile.hd}d{FIGHT_RULES[play.campaign.rules].hit_die}", SECRET if count == 1 else LOTS
        )
        for _ in range(count)
        if profile.hd
    ]
    hp = [roll.total + profile.hp_bonus for roll in rolls] or [0] * count
    in_sight = Fighter.objects.filter(band__fight=fight, band__hidden=False)  # a gap in the numbers would tell
    taken = in_sight.filter(name__regex=rf"^{re.escape(name)}( [0-9]+)?$").count()
    shield = profile.harness.slots.get("shield")
    Fighter.objects.bulk_create(
        Fighter(
            campaign=play.campaign,
            band=band,
            name=f"{name} {number}" if count > 1 or taken else name,
            hp=each,
            max_hp=each,
            sacrifices=shield.sacrifices if shield else 0,
            conditions=["mounted"] * ("mounted" in profile.traits),
        )
        for number, each in enumerate(hp, taken + 1)
    )
    numbers = f"{profile.hd} HD, with {listed(hp)} HP" if profile.hd else "a god"
    who = band if name == foe.name else f"{band} ({foe})"
    play.tell(REFEREE, "blow", f"{who}: {numbers}.", about=[fight], routine=True)
    if fight.state == Fight.State.FIGHTING and not band.hidden:
        with melee(play) as fray:
            who, side = numbered(band, count), "with" if band.ours else "against"
            came = None if band.ours else Deed("came on", whom=who, thread=fight.uid)
            fray.tell(f"{sentence(who)} joined the fight, {side} the company.", did=came)
            meet_horrors(fray, band)


@action("Bring a hero into a fight", REFEREES, hero=Row(Character, "Hero", ALIVE))
def add_hero(play: Play, hero: Character) -> None:
    fight = _in_hand(play)
    if not fight or fight.bands.filter(hero=hero).exists():
        raise RefusalError(f"{hero} is in the fight already." if fight else "No fight is on.")
    _enlist(fight, hero)
    hearers = EVERYONE if fight.state == Fight.State.FIGHTING else REFEREE
    play.tell(hearers, "blow", f"{hero} joined the fight.", about=[fight, hero])


@action("Leave out of a fight", REFEREES, band=Row(Band, "Who", Q(fight__state=Fight.State.PLANNED)))
def strike_off(play: Play, band: Band) -> None:
    """With the last of the foes goes the plan itself."""
    fight, others = band.fight, band.fight.bands.exclude(pk=band.pk)
    fight.rely_on()
    gone = fight.bands.all() if not others.filter(hero=None).exists() else fight.bands.filter(pk=band.pk)
    Fighter.objects.filter(band__in=gone).delete()
    gone.delete()
    if not fight.bands.exists():
        fight.delete()
    play.tell(REFEREE, "blow", f"{band} left out of the planned fight.", routine=True)


def tell_apart(band: Band) -> None:
    """From the others of its name that are in sight. Counting hidden ones would give them away."""
    names = set(band.fight.bands.filter(hidden=False).exclude(pk=band.pk).values_list("name", flat=True))
    if band.name in names:
        kind = band.plain_name[:50]
        band.name = next(name for number in count_from(2) if (name := f"{kind} ({ordinal(number)})") not in names)


def meet_horrors(fray: Melee, newcomer: Band | None = None) -> None:
    for horror, ones in fray.field.bands.items():
        if "horrific" in ones[0].profile.traits and fray.field.standing(horror):
            facing = [band for band in fray.field.bands if band.ours != horror.ours]
            fray.shake([band for band in facing if newcomer in (None, band, horror)], f"facing {horror}")


def numbered(band: Band, count: int) -> str:
    if not band.common_noun:
        return f"{count} {band}" if count > 1 else re.sub("^An? ", lambda found: found[0].lower(), band.name)
    name = lowered(band.plain_name)
    return f"{count} {name}" if count > 1 else one(name)


def _in_hand(play: Play) -> Fight | None:
    fight = Fight.objects.filter(campaign=play.campaign, state__in=OPEN).last()
    if fight:
        fight.rely_on()
    return fight


def _check_the_crew(play: Play, fight: Fight, crew_of: str, count: int) -> None:
    """A band that stands for rowers or followers can be no larger than they are."""
    serving = Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING)
    if followers := serving.filter(uid=crew_of).first():
        followers.rely_on()
        whose, number = followers.name, followers.count
    elif crew := next(filter(None, (find(play, crew_of) for find in registry.crews)), None):
        whose, number = crew
    else:
        raise RefusalError(GONE)
    left = number - Fighter.objects.filter(band__fight=fight, band__crew_of=crew_of, band__marines=False).count()
    if count > left:
        raise RefusalError(f"{whose} can bring {max(left, 0) or 'no'} more into this fight, not {count}.")


def _enlist(fight: Fight, hero: Character) -> None:
    band = Band.objects.create(
        campaign_id=fight.campaign_id, fight=fight, ours=True, name=hero.name, hero=hero, leader=hero.patron
    )
    Fighter.objects.create(campaign_id=fight.campaign_id, band=band, name=hero.name, stable=hero.down)
