"""Funeral games."""

from typing import Any

from django.db.models import Q

from campaign.actions.clock import pass_days
from campaign.forms.fields import Choice, Number, Row, Today, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.dice import ACTOR
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed
from characters import registry
from characters.actions import advances, stock
from characters.actions.seats import voice_of
from characters.forms import OwnHero, OwnHolder, require_control
from characters.models import Character, Entrant, Funeral, Holder, Victory
from characters.rules import funerals, money, saves
from characters.rules.goods import Good, Kind

WREATH = Good("Olive wreath", Kind.GOODS)
SCORES: dict[str, Any] = {stat: Number(stat.capitalize(), 1, 40, default=10) for stat in saves.STATS}


@action(
    "Enter the games",
    PLAYERS,
    needs="rites",
    funeral=Row(Funeral, "For", Q(games_held=False)),
    hero=OwnHero(required=False),
    holder=OwnHolder("Cattle from", required=False),
    name=Words("Or someone with no sheet", 60, required=False),
    **SCORES,
)
def enter_games(
    play: Play, funeral: Funeral, hero: Character | None, holder: Holder | None, name: str, **stats: int
) -> None:
    """Each offers a cow for every HD of the dead, once for all three events. Outsiders bring their own."""
    hero = None if name else hero
    require_control(play.member, hero)
    if not (hero or name) or (hero and funeral.entrants.filter(hero=hero).exists()):
        raise RefusalError(f"{hero} has entered already." if hero else "Say who enters.")
    if hero:
        stock.add_wealth(play, holder or hero.holder, money.Wealth(-funeral.hd), f"Offered at the games for {funeral}")
    entrant = Entrant.objects.create(
        campaign=play.campaign, funeral=funeral, hero=hero, name=name or str(hero), stats={} if hero else stats
    )
    _tell(play, funeral, f"{entrant} offered {money.cattle(funeral.hd)}, and entered the games for {funeral}.")


@action("Hold the games", REFEREES, needs="rites", day=Today(), funeral=Row(Funeral, "For", Q(games_held=False)))
def hold_games(play: Play, funeral: Funeral) -> None:
    """Everyone eats from the sacrifice."""
    if not (entrants := list(funeral.entrants.all())):
        raise RefusalError("Nobody has entered.")
    funeral.games_held = True
    funeral.save()
    offered = money.cattle(funeral.hd * len(entrants))
    _tell(play, funeral, f"Twelve days of games were held for {funeral}, with {offered} sacrificed.")
    pass_days(play, Days(funerals.GAMES_DAYS, fed_ashore=True))


@action(
    "Contest an event",
    REFEREES,
    needs="rites",
    funeral=Row(Funeral, "For", Q(games_held=True)),
    event=Choice("Event", funerals.EVENTS.keys()),
)
def contest_event(play: Play, funeral: Funeral, event: str) -> None:
    if funeral.victories.filter(event=event).exists():
        raise RefusalError("That event has been won.")
    entrants = list(funeral.entrants.all())
    athletes = [funerals.Athlete(each.name, each.scores[event], _who(play, each)) for each in entrants]

    def break_tie(tied: list[int]) -> list[int]:
        options = {"again": "They go again", **({"wrestle": "They wrestle"} if len(tied) == 2 else {})}
        if (
            len(options) == 1
            or play.dice.choose(f"{listed(entrants[place] for place in tied)} are tied.", options) == "again"
        ):
            return tied
        return [tied[registry.wrestling[0](play.dice, [_wrestler(play, entrants[place]) for place in tied])]]

    won = funerals.contest(play.dice, athletes, break_tie)
    if won is None:
        won = int(
            play.dice.choose(
                "Nobody can roll so low. Who wins?", {str(place): each.name for place, each in enumerate(entrants)}
            )
        )
    winner = entrants[won]
    Victory.objects.create(
        campaign=play.campaign, funeral=funeral, event=event, entrant=winner, claimed=not winner.hero
    )
    _tell(play, funeral, f"{winner} won {funerals.EVENTS[event]}, and first pick of what {funeral} left.")


@action(
    "Claim a prize",
    PLAYERS,
    needs="rites",
    victory=Row(Victory, "For", Q(claimed=False, entrant__hero__state="alive")),
    kind=Choice("Prize", {"hd": "+1 HD", "to-hit": "+1 to hit"}),
)
def claim_prize(play: Play, victory: Victory, kind: str) -> None:
    hero = victory.entrant.hero
    require_control(play.member, hero)
    victory.claimed = True
    victory.save()
    if hero:
        stock.receive(play, hero.holder, WREATH, 1, source := f"the games for {victory.funeral}")
        _tell(play, victory.funeral, f"{hero} was crowned with olive.")
        advances.gain(play, hero, kind, source)


def _who(play: Play, entrant: Entrant) -> str:
    return voice_of(play, entrant.hero).uid if entrant.hero else ACTOR


def _wrestler(play: Play, entrant: Entrant) -> tuple[str, int, int, str]:
    to_hit = entrant.hero.to_hit if entrant.hero else saves.to_hit(entrant.stats, 1)
    return entrant.name, to_hit, saves.stat_bonus(entrant.scores, "constitution").value, _who(play, entrant)


def _tell(play: Play, funeral: Funeral, text: str) -> None:
    play.tell(EVERYONE, "funeral", text, about=[funeral], topic="games")
