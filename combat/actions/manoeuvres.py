"""What a fighter can do besides attacking and wrestling."""

from campaign.forms.fields import Flag, Number, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import listed
from characters.actions.wards import after_a_save
from characters.forms import offered
from characters.rules.advancement import LEGENDARY
from combat.actions import blows
from combat.actions.melee import melee
from combat.forms import FIGHTING, InFight, OwnFighter
from combat.models import Fighter
from combat.rules import conditions
from combat.rules.rounds import Phase

MOST_AIMED = 20


@action("Parry", PLAYERS, needs="parrying", fighter=OwnFighter())
def parry(play: Play, fighter: Fighter) -> None:
    """It costs all the round's attacks, and lasts until the fighter's next turn."""
    with melee(play) as fray:
        one = fray.field[fighter]
        if "parry" not in one.weapon():
            raise RefusalError(f"{one} holds nothing to parry with.")
        fray.take_turn(one)
        # Declared ahead of a late turn, it ends with that turn. Otherwise it lasts until the next.
        late = fray.field.turn(one.band)[0] > Phase.FOES
        ahead = late and fray.begun_in == fray.round and not any(e.acted for e in fray.field.side(not one.band.ours))
        one.fighter.parries_through = fray.begun_in + (not ahead)
        fray.tell(f"{one} stood ready to parry.", one, topic="weapons")


@action(
    "Take a stance",
    PLAYERS,
    needs="stances",
    fighter=OwnFighter(),
    stance=Words("Stance", 10),
    ally=InFight(Fighter, "Whom to cover", FIGHTING, required=False),
)
def take_stance(play: Play, fighter: Fighter, stance: str, ally: Fighter | None) -> None:
    """It lasts until the fighter's next turn. Cover lasts until it is moved."""
    with melee(play) as fray:
        one = fray.field[fighter]
        taken, friend = one.rules.stances.get(stance), fray.field.find(ally)
        if not (taken and one.standing) or (taken.trait and taken.trait not in one.weapon()):
            raise RefusalError(f"{one} cannot do that with what is in hand.")
        if taken.takes_turn:
            aimed = one.fighter.aimed if one.stance == stance else 0
            if aimed >= MOST_AIMED:
                raise RefusalError(f"{one} has aimed for {MOST_AIMED} rounds, and more would add nothing.")
            fray.take_turn(one)
            one.fighter.stance, one.fighter.facing = stance, None
            one.fighter.aimed = aimed + 1 if taken.trait == "aims" else 0
        elif not friend or friend is one or friend.band.ours != one.band.ours:
            raise RefusalError("Choose an ally to cover.")
        else:
            one.fighter.covering = friend.fighter
        fray.tell(f"{one} {taken.told}{'' if taken.takes_turn else f' {friend}'}.", one, topic="weapons")


@action("Stand up", PLAYERS, fighter=OwnFighter())
def stand_up(play: Play, fighter: Fighter) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        if "prone" not in one:
            raise RefusalError(f"{one} is not prone.")
        if not (one.rules.stands_freely and one.standing):
            fray.take_turn(one, upright=False)
        one.mark("prone", False)
        fray.tell(f"{one} got up.", one)


@action("Wrench a weapon out", PLAYERS, needs="sticking", fighter=OwnFighter())
def wrench_out(play: Play, fighter: Fighter) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        if not (target := fray.field.stuck_in(one)):
            raise RefusalError(f"{one}'s weapon is not stuck.")
        if fray.attacks_left(one):
            fray.turn_of(one).attacks_left -= 1
        else:
            fray.take_turn(one)
        blows.wrench_out(fray, one, target)


@action("Throw off a net", PLAYERS, needs="nets", fighter=OwnFighter())
def throw_off_net(play: Play, fighter: Fighter) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        if "tangled" not in one:
            raise RefusalError(f"{one} is not tangled.")
        fray.take_turn(one, upright=False)
        check = blows.struggle_in_net(fray, one)
        fray.tell(
            f"{one} {'threw off' if check.passed else 'is still caught in'} the net.", one, check=check, topic="weapons"
        )


@action("Tend the wounded", PLAYERS, needs="dying", fighter=OwnFighter(), patient=InFight(Fighter, "Whom", FIGHTING))
def tend(play: Play, fighter: Fighter, patient: Fighter) -> None:
    """The dying are left stable at 0 HP, and bleeding is bound."""
    with melee(play) as fray:
        one, hurt = fray.field.find(fighter), fray.field.find(patient)
        ailments = conditions.can_be_tended(hurt.conditions if hurt else ())
        if not (one and hurt and one.standing and (hurt.dying or ailments)):
            plights = " or ".join(["dying", *(each.key for each in conditions.can_be_tended(conditions.CONDITIONS))])
            raise RefusalError(f"It takes someone standing to tend someone who is {plights}.")
        if hurt.dying and (hurt.fighter.dies_after or 0) < fray.begun_in:
            play.warn(f"Help has come too late for {hurt}.")
        fray.take_turn(one, upright=False)
        deed = "is stable" if hurt.dying else listed(each.tended for each in ailments)
        hurt.fighter.dies_after = None
        for each in ailments:
            hurt.mark(each.key, False)
        hurt.fighter.stable = True
        fray.tell(f"{one} bound the wounds, and {hurt} {deed}.", one, hurt, topic="dying")


@action("Charge, as a legend", PLAYERS, needs="legends", fighter=OwnFighter())
def charge(play: Play, fighter: Fighter) -> None:
    """It takes no action of its own: the attack follows."""
    with melee(play) as fray:
        one = fray.field[fighter]
        if one.hd < LEGENDARY or not one.standing:
            raise RefusalError(f"Only a standing legend, of {LEGENDARY} HD or more, charges like that.")
        fray.shake(
            {enemy.band: None for enemy in fray.field.side(not one.band.ours) if enemy.mundane}, f"{one} charges"
        )
        fray.tell(f"{one} charged.", one, topic="morale")


@action(
    "Make a save in a fight",
    PLAYERS,
    fighter=OwnFighter(),
    save=offered("Save", lambda rules: rules.saves),
    apt=Flag("An ability helps"),
    modifier=Number("Other modifier", -20, 20, default=0),
    dives=Flag("Dodging leaves them prone"),
    against=Words("Against", required=False),
)
def fight_save(
    play: Play, fighter: Fighter, save: str, apt: bool, modifier: int, dives: bool, against: str = ""
) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        if one.state == "dead":
            raise RefusalError(f"{one} is dead.")
        throw = one.saving_throw(save, apt=apt, against=against).plus(("Other", modifier))
        check = throw.roll(play.dice, str(one), fray.who(one, acting=True))
        prone = ", and is prone" if dives and save == "dodging" else ""
        one.mark("prone", bool(prone) or "prone" in one)
        peril = f" ({against})" if against else ""
        text = f"{one} {'made' if check.passed else 'failed'} a {save.capitalize()} save{peril}{prone}."
        fray.tell(text, one, check=check, odds=throw.odds, topic="saves")
        if one.hero:
            after_a_save(play, one.hero, throw, check, against, fray.who(one, acting=True))
