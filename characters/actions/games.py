"""Funeral games."""

from typing import Any

from django.db.models import Q

from campaign.actions.clock import pass_days
from campaign.forms.fields import Choice, Number, Row, Today, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.registry import Days
from campaign.rules.deeds import Deed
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
TO_COME = Q(games_held=False, called_off=False)
SCORES: dict[str, Any] = {stat: Number(stat.capitalize(), 1, 40, default=10) for stat in saves.STATS}


@action(
    "Enter the games",
    PLAYERS,
    needs="rites",
    funeral=Row(Funeral, "For", TO_COME),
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
    if hero and (away := hero.why_away()):
        raise RefusalError(f"{hero} is {away}, and cannot enter.")
    funeral.rely_on()
    entrant = Entrant(campaign=play.campaign, funeral=funeral, hero=hero, name=name or str(hero))
    if hero:
        hero.rely_on()
        entrant.paid_from = purse = holder or hero.holder
        stock.add_wealth(play, purse, money.Wealth(-funeral.hd), f"Offered at the games for {funeral}")
        _doubt_the_ground(play, funeral)
    else:
        entrant.stats = stats
    entrant.save()
    _tell(play, funeral, f"{entrant} offered {money.cattle(funeral.hd)}, and entered the games for {funeral}.")


@action("Withdraw from the games", PLAYERS, needs="rites", entrant=Row(Entrant, "Who", Q(withdrawn=False)))
def withdraw_from_games(play: Play, entrant: Entrant) -> None:
    """Before the games the cattle go back. Once they are sacrificed, the athlete only sits out what is left."""
    require_control(play.member, entrant.hero)
    funeral = entrant.funeral
    if funeral.victories.count() == len(funerals.EVENTS):
        raise RefusalError("Those games are over.")
    funeral.rely_on()
    text = f"{entrant} withdrew from the games for {funeral}"
    if funeral.games_held:
        entrant.withdrawn = True
        entrant.save()
        _tell(play, funeral, f"{text}.")
    else:
        strike_off(play, entrant, text)


def strike_off(play: Play, entrant: Entrant, why: str) -> None:
    """Take someone off the list of games that are still to come, and return their offering."""
    funeral = entrant.funeral
    if entrant.hero:
        purse = entrant.paid_from
        if not purse or purse.kind == Holder.Kind.LOST:
            purse = entrant.hero.holder
        stock.add_wealth(play, purse, money.Wealth(funeral.hd), f"Back from the games for {funeral}")
        why += f", and {money.cattle(funeral.hd)} went back to {purse}"
    entrant.delete()
    _tell(play, funeral, f"{why}.")


@action("Hold the games", REFEREES, needs="rites", day=Today(), funeral=Row(Funeral, "For", TO_COME))
def hold_games(play: Play, funeral: Funeral) -> None:
    """Everyone eats from the sacrifice. Whoever has died or been taken since entering offers nothing."""
    if not funeral.entrants.exists():
        raise RefusalError("Nobody has entered.")
    entrants = _competitors(funeral)
    for entrant in funeral.entrants.all():
        if entrant not in entrants:
            strike_off(play, entrant, f"{entrant} is {entrant.why_out()}, and cannot compete")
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
    funeral.rely_on()
    entrants = _competitors(funeral)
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
    if winner.hero:
        winner.hero.rely_on()
    Victory.objects.create(
        campaign=play.campaign, funeral=funeral, event=event, entrant=winner, claimed=not winner.hero
    )
    text = f"{winner} won {funerals.EVENTS[event]}, and first pick of what {funeral} left."
    if [athlete.score >= funerals.LEAST_ROLL for athlete in athletes].count(True) == 1:
        text += " Nobody else could win, so one roll was enough."
    won_it = Deed.of(winner.hero, "won a prize", who=str(winner), whom=funeral.name, what=funerals.EVENTS[event])
    _tell(play, funeral, text, won_it)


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


def _doubt_the_ground(play: Play, funeral: Funeral) -> None:
    for why_not in filter(None, (check(play) for check in registry.against_a_stay)):
        doubt = f"{why_not} The games cannot be held here. Set {money.cattle(funeral.hd)} aside for them anyway?"
        play.confirm(f"{doubt} Withdrawing returns the offering.", "Enter anyway")


def _competitors(funeral: Funeral) -> list[Entrant]:
    out = {entrant: entrant.why_out() for entrant in funeral.entrants.all()}
    if all(out.values()):
        raise RefusalError(f"Nobody is left to compete: {listed(f'{who} is {why}' for who, why in out.items())}.")
    return [entrant for entrant, why in out.items() if not why]


def _who(play: Play, entrant: Entrant) -> str:
    return voice_of(play, entrant.hero).uid if entrant.hero else ACTOR


def _wrestler(play: Play, entrant: Entrant) -> tuple[str, int, int, str]:
    to_hit = entrant.hero.to_hit if entrant.hero else saves.to_hit(entrant.stats, 1)
    return entrant.name, to_hit, saves.stat_bonus(entrant.scores, "constitution").value, _who(play, entrant)


def _tell(play: Play, funeral: Funeral, text: str, did: Deed | None = None) -> None:
    play.tell(EVERYONE, "funeral", text, about=[funeral], topic="games", did=did)
