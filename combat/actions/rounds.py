from campaign.actions.clock import move_clock
from campaign.forms.fields import Choice, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.deeds import Deed
from campaign.rules.refusal import RefusalError
from campaign.rules.words import cut, listed
from characters.actions.classes import cling_on
from characters.actions.seats import voice_of
from combat import registry
from combat.actions import harm
from combat.actions.confusion import bewilder
from combat.actions.melee import Melee, melee
from combat.actions.muster import meet_horrors, numbered, running_fight
from combat.forms import OwnFighter, ThisRound
from combat.models import Combatant, Fight, Fighter
from combat.rules import conditions
from combat.rules.body import Healed, To
from combat.rules.modifiers import gather

LONGEST_TITLE = 80
SURPRISED = {"": "Neither side", "theirs": "The foes", "ours": "The company"}


@action(
    "Begin a fight",
    REFEREES,
    name=Words("Called", required=False),
    surprised=Choice("Surprised", SURPRISED, required=False),
)
def begin_fight(play: Play, name: str, surprised: str) -> None:
    if running_fight(play):
        raise RefusalError("Another fight is on. End it first.")
    with melee(play, Fight.State.PLANNED) as fray:
        field, fight = fray.field, fray.field.fight
        bands = [numbered(band, len(ones)) for band, ones in field.bands.items() if not band.ours]
        foes = listed(bands)
        if not (foes and field.side(True)):
            raise RefusalError("A fight needs someone on each side.")
        fight.state, fight.day, fight.name = Fight.State.FIGHTING, play.game.day, name or _title(bands)
        caught = (
            f" {SURPRISED[surprised]} {'was' if surprised == 'ours' else 'were'} taken by surprise."
            if surprised
            else ""
        )
        text = f"The company came to blows with {foes}.{caught}"
        began = Deed("fight", whom=foes, how=surprised, thread=fight.uid)
        play.tell(EVERYONE, "fight", text, about=[fight], topic="rounds", did=began)
        meet_horrors(fray)
        if not surprised:
            _new_round(fray)
        for one in field.side(surprised == "ours") if surprised else ():
            one.mark("unaware")
            fray.shake([one.band], "ambushed")


def _title(bands: list[str]) -> str:
    """With as many of them as will fit whole."""
    for count in range(len(bands), 0, -1):
        named = bands if count == len(bands) else [*bands[:count], "others"]
        if len(title := f"the fight with {listed(named)}") <= LONGEST_TITLE:
            break
    return cut(title, LONGEST_TITLE)


@action("Start a new round", REFEREES, round=ThisRound())
def next_round(play: Play) -> None:
    with melee(play) as fray:
        for one in fray.field.everyone:
            _suffer_the_round(fray, one)
        move_clock(play, rounds=1)
        fray.field.weigh_effects()
        for one in fray.field.heroes:  # their HP may have been changed on the sheet
            if one.hero and one.standing and one.hero.hp <= 0:
                check = cling_on(play, one.hero, fray.who(one))
                fray.tell(
                    f"{one} {'fought on' if check.passed else 'fell unconscious'}.", one, check=check, topic="dying"
                )
            if one.hero and not one.hero.down:
                one.fighter.dies_after, one.fighter.stable = None, False
            elif one.state == "down" and not (one.dying or one.fighter.stable):
                fray.start_dying(one)
        skirmishers = (band for band, ones in fray.field.bands.items() if "skirmisher" in ones[0].profile.traits)
        fray.shake([band for band in skirmishers if band.in_melee], "skirmishers staying in close combat")
        _new_round(fray)
    for tick in registry.on_new_round:
        tick(play, fray.field.fight)


@action("Roll initiative", PLAYERS, round=ThisRound(), fighter=OwnFighter())
def roll_initiative(play: Play, fighter: Fighter) -> None:
    with melee(play) as fray:
        one = fray.field[fighter]
        if not one.hero or one.band.initiative is not None:
            raise RefusalError(f"{one} has no initiative to roll.")
        _roll(fray, one, acting=True)
        play.drop_calls("roll-initiative", fighter=one.uid)


def _suffer_the_round(fray: Melee, one: Combatant) -> None:
    for condition in conditions.among(one.conditions):
        if condition.surprise and not fray.round:
            one.mark(condition.key, False)
    if not (one.standing and (one.conditions or gather(one, To.HP))):
        return
    for tick in conditions.round_begins(fray.play.dice, one.frozen(fray.play.game.ruled), str(one), fray.who(one)):
        if one.body.hp >= one.body.max_hp and any(isinstance(each, Healed) for each in tick.consequences):
            continue
        told = [tick.words, *harm.write(fray, tick.consequences, one)]
        fray.tell(f"{'; '.join(told)}.", one, check=tick.check, topic="weapons")
        if not one.standing:
            return


def _new_round(fray: Melee) -> None:
    """Players with real dice are all asked at once, so that the round waits for nobody."""
    play, fight = fray.play, fray.field.fight
    fight.round += 1
    play.drop_calls("roll-initiative")
    fray.tell(f"Round {fight.round}.", topic="rounds")
    bewilder(fray, fray.field.everyone)
    rules = fray.field.rules
    for band in fray.field.bands if rules.rolls_each_round(play.game.ruled) else ():
        band.initiative, band.early = None, False
    for band in fray.field.bands if rules.everyone_rolls else ():
        if not band.hero and not (band.ours and fray.field.leader(band)) and (standing := fray.field.standing(band)):
            _roll(fray, standing[0], acting=False)
    for one in fray.field.heroes:
        if (
            not (one.hero and one.standing)
            or one.band.initiative is not None
            or one.hero.absent
            or fray.field.turn_is_shared(one.band)
        ):
            continue
        if (voice := voice_of(play, one.hero)).types_dice and voice != play.member:
            play.call(voice, "roll-initiative", {"fighter": [one.uid], "round": [str(fight.round)]})
        else:
            _roll(fray, one, acting=False)


def _roll(fray: Melee, one: Combatant, acting: bool) -> None:
    name = str(one.hero or one.band)
    check = one.rules.roll_initiative(fray.play.dice, one.rules.quickness(one), name, fray.who(one, acting))
    one.band.initiative, one.band.early = check.total, bool(check.passed)
    if check.passed and one.fighter.parries_through == fray.round and not one.acted:
        one.fighter.parries_through = None  # their next turn has come before the foes'
    when = f"{check.total}" if one.rules.everyone_rolls else f"{'before' if check.passed else 'after'} the foes"
    fray.tell(
        f"Initiative for {name}: {when}." if one.rules.everyone_rolls else f"{name} acts {when}.",
        one,
        check=check,
        topic="rounds",
        routine=not acting,
    )
