from campaign.forms.fields import Choice
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.dice import net
from campaign.rules.refusal import RefusalError
from combat.actions import blows, harm, targets
from combat.actions.melee import Melee, melee
from combat.forms import FIGHTING, InFight, OwnFighter
from combat.models import Combatant, Fighter
from combat.rules import wrestling
from combat.rules.body import To
from combat.rules.modifiers import gather

MOVES = {
    "pummel": "Pummel",
    "subdue": "Pummel, not to kill",
    "disarm": "Disarm",
    "choke": "Choke",
    "release": "Break off",
}


@action("Grapple", PLAYERS, needs="wrestling", fighter=OwnFighter(), target=InFight(Fighter, "Target", FIGHTING))
def grapple(play: Play, fighter: Fighter, target: Fighter) -> None:
    with melee(play) as fray:
        one, foe = fray.field[fighter], fray.field[target]
        if not _is_free(fray, foe):
            foe = targets.next_of_mob(fray, one, foe) or foe
        pair = one, foe
        if one is foe or not all(_is_free(fray, each) for each in pair):
            raise RefusalError("A grapple takes two mortals who are standing, and not wrestling already.")
        fray.take_turn(one)
        fray.engage(*pair, close=True)
        fray.hostile += (pair[0].body.uid,)
        wrestlers = _wrestler(fray, one, acting=True), _wrestler(fray, foe)
        winner = 0 if "unaware" in foe else wrestling.upper_hand(play.dice, wrestlers)
        foe.mark("unaware", False)
        _put_on_top(fray, pair[winner], pair[1 - winner])
        fray.tell(f"{one} grappled {foe}, and {pair[winner]} has the upper hand.", *pair, topic="wrestling")


@action("Use the upper hand", PLAYERS, needs="wrestling", fighter=OwnFighter(), move=Choice("Move", MOVES))
def wrestle(play: Play, fighter: Fighter, move: str) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        foe, since = fray.field.wrestling(one), one.fighter.on_top_since
        if not foe or since is None:
            raise RefusalError(f"{one} has the upper hand over nobody.")
        if move == "choke" and not wrestling.can_choke(since, fray.begun_in):
            raise RefusalError(f"A choke takes {wrestling.ROUNDS_TO_CHOKE} rounds running with the upper hand.")
        fray.take_turn(one, upright=False)
        if move in ("pummel", "subdue"):
            damage = wrestling.pummel(play.dice, _wrestler(fray, one, acting=True), one.weapon())
            came = [f"{one} pummelled {foe} for {damage}", *harm.hurt(fray, foe, damage, lethal=move == "pummel")]
        elif move == "disarm":
            came = [
                f"{one} twisted {foe}'s arm",
                *(blows.choose_and_disarm(fray, one, foe) or ["there is nothing in it"]),
            ]
        elif move == "choke":
            came = [f"{one} choked {foe} senseless"]
            foe.fighter.state = Fighter.State.OUT
        else:
            came = [f"{one} let go of {foe}"]
        if move == "release" or not foe.standing:
            for each in (one, foe):
                each.fighter.wrestling = each.fighter.on_top_since = None
        fray.tell(f"{'; '.join(came)}.", one, foe, topic="wrestling")


@action("Struggle for the upper hand", PLAYERS, needs="wrestling", fighter=OwnFighter())
def struggle(play: Play, fighter: Fighter) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        foe = fray.field.wrestling(one)
        if not foe or one.fighter.on_top_since is not None:
            raise RefusalError(f"Nobody has the upper hand over {one}.")
        fray.take_turn(one, upright=False)
        check = wrestling.reversal(play.dice, _wrestler(fray, one, acting=True), one.saving_throw("physique").modifiers)
        if check.passed:
            _put_on_top(fray, one, foe)
        text = f"{one} threw {foe}, and has the upper hand." if check.passed else f"{one} could not break {foe}'s hold."
        fray.tell(text, one, foe, check=check, topic="wrestling")


def _is_free(fray: Melee, one: Combatant) -> bool:
    return one.standing and not (one.is_god or fray.field.wrestling(one))


def _wrestler(fray: Melee, one: Combatant, acting: bool = False) -> wrestling.Wrestler:
    return wrestling.Wrestler(str(one), one.to_hit, fray.who(one, acting), net(gather(one, To.HIT)))


def _put_on_top(fray: Melee, over: Combatant, under: Combatant) -> None:
    """Whoever gains the upper hand may use it at once."""
    over.fighter.wrestling, over.fighter.on_top_since = under.fighter, fray.begun_in
    if not fray.moved_on(over):
        over.fighter.acted_in = None
    under.fighter.wrestling, under.fighter.on_top_since = over.fighter, None
