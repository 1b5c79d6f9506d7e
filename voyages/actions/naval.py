"""A sea fight's hulls: engines, monsters, fire, ramming and sinking. An enemy's hull and dice are secret."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.actions.clock import move_clock
from campaign.forms.fields import Choice, Number, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules import notation
from campaign.rules.deeds import Deed
from campaign.rules.dice import ACTOR, SECRET, Check
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed, sentence, some
from characters.actions import wearing_off
from characters.rules.effects import TO_HIT
from combat.models import Fight
from voyages.actions import burdens, fates, ships, swimming
from voyages.actions.afloat import battle_of, engage, fleet_of
from voyages.forms import ThisTurn, a_ship
from voyages.models import Battle, Ship, Vessel
from voyages.models.ships import STRANGERS
from voyages.rules import naval

MOST_FIRE = 30
MEANS = {"engine": "A stone-thrower", "monster": "A monster", "fire": "Fire", "hand": "Hand weapons"}


def close_with(play: Play, vessel: Vessel, crews: Sequence[int], manned_by: str) -> None:
    ships.check_for_room(play, len(crews))
    battle_of(play, begin=True)
    taken = len(fleet_of(play).enemies)
    names = [
        f"{manned_by or 'Strange'} {vessel.name.lower()}"[:55] + f" {n}" * (len(crews) + taken > 1)
        for n in range(taken + 1, taken + len(crews) + 1)
    ]
    met = [
        ships.add_to_the_waters(play, vessel, name, Ship.State.THEIRS, rowers=crew, manned_by=manned_by or STRANGERS)
        for name, crew in zip(names, crews, strict=True)
    ]
    enemy = some(sentence(f"{manned_by or 'Strange'} {vessel.name.lower()}"), len(met))
    began = Deed("sea fight", whom=enemy)
    play.tell(EVERYONE, "fight", f"A sea fight began, with {enemy}.", about=met, topic="naval", did=began)
    play.tell(REFEREE, "blow", f"Their hulls have {listed(ship.hp for ship in met)} HP.", routine=True)


@action(
    "Ram", PLAYERS, ship=a_ship(), target=a_ship(label="Target"), count=Number("Damage dice", 0, 99, required=False)
)
def ram_ship(play: Play, ship: Ship, target: Ship, count: int | None) -> None:
    """The referee may say how many dice, in place of her remaining HD."""
    ship, target = _engaged(play, ship, target)
    if count is not None and not play.member.is_referee:
        raise RefusalError("Only the referee can change the dice for a ram.")
    _require_a_crew(play, ship, "to row her")
    if not ship.hp:
        raise RefusalError(f"{ship} has no hull left to ram with.")
    rammed = ship.rules.ram(play.dice, ship, count, _whose(ship))
    took = f", and took {rammed.taken} herself" if rammed.taken else ""
    dealt = burdens.harm(play, rammed.dealt, ship, target)
    did = Deed("rammed", who=ship.in_prose, whom=target.in_prose)
    _tell(play, f"{ship} rammed {target} for {dealt.total}{took}.", ship, target, did=did)
    _explain(play, dealt, ship)
    _damage(play, ship, rammed.taken, rammed.own_check)
    _damage(play, target, dealt.total, rammed.target_check, attacked=True)


@action(
    "Attack a ship",
    PLAYERS,
    ship=a_ship(label="From", required=False),
    target=a_ship(label="Target"),
    means=Choice("With", MEANS),
    bonus=Number("To hit", -20, 20, default=1),
    damage=Words("A monster's damage", 40, required=False),
)
def attack_ship(play: Play, ship: Ship | None, target: Ship, means: str, bonus: int, damage: str) -> None:
    if means != "engine" and not play.member.is_referee:
        raise RefusalError("That is for the referee to say.")
    if means == "engine" and not (ship and ship.engines):
        raise RefusalError(f"{ship or 'Nobody'} has no stone-thrower.")
    battle_of(play, begin=play.member.is_referee)
    ship, target = _engaged(play, ship, target) if ship else (None, engage(play, target))
    if ship and means != "monster":
        _require_a_crew(play, ship, "to fight her")
    who, rules = _whose(ship), target.rules
    check, rolled = None, 0
    if means == "engine":
        check = rules.shoot(play.dice, bonus, target, who).plus(burdens.burden_of(play, ship).modifiers(TO_HIT))
        rolled = play.dice.roll("Damage", rules.engine_damage, who).total if check.passed else 0
    elif means == "monster":
        rolled = max(notation.parse(damage or "1d6").roll(play.dice, "Damage", SECRET).total, 0)
    elif means == "fire":
        target.fire = min(target.fire + 1, MOST_FIRE)
    elif rules.hand_damage:
        rolled = max(notation.parse(damage or rules.hand_damage).roll(play.dice, "Damage").total, 0)
    dealt = burdens.harm(play, rolled, ship if means == "engine" else None, target)
    stone = f"struck {target} for {dealt.total}" if rolled else f"missed {target}"
    hacked = f"hacked at {target} for {dealt.total}" if rules.hand_damage else f"did nothing to {target}'s hull"
    text = {
        "engine": f"{ship}'s stone {stone}.",
        "monster": f"A monster battered {target} for {dealt.total}.",
        "fire": f"{target} was set alight.",
        "hand": f"Hand weapons {hacked}.",
    }[means]
    _tell(play, text, target, check=check if who == ACTOR else None)
    if check and who != ACTOR:
        wearing_off.spend(play, check)
    _explain(play, dealt, ship)
    _damage(play, target, dealt.total, bool(rules.breach and dealt.total >= rules.breach), attacked=True)


@action("Work to save a ship", PLAYERS, ship=a_ship(Q(state__in=("ours", "theirs"), sinks_in__gt=0, mended_in=None)))
def save_ship(play: Play, ship: Ship) -> None:
    battle_of(play)
    ship = _commanded(play, ship)
    boarded = Fight.objects.filter(campaign=play.campaign, state="fighting", bands__crew_of=ship.uid).exists()
    if ship.under_attack or boarded:
        raise RefusalError(f"{ship} is under attack this Turn, and cannot be worked on.")
    _require_a_crew(play, ship, "to save her")
    hands = naval.hands_to_save(fleet_of(play).aboard(ship))
    ship.mended_in = play.dice.roll(f"{ship}: Turns of work", "1d6").total
    ship.save()
    _tell(play, f"{counted(hands, 'hand')} set to saving {ship}. It will take {counted(ship.mended_in, 'Turn')}.", ship)


@action("Start a new naval Turn", REFEREES, turn=ThisTurn())
def next_turn(play: Play) -> None:
    battle_of(play)
    move_clock(play, minutes=1)
    _begin_turn(play)


def _begin_turn(play: Play) -> None:
    battle = battle_of(play)
    battle.turn += 1
    _tell(play, f"Naval Turn {battle.turn}.")
    for ship in fleet_of(play).afloat:
        ship.under_attack = False
        _run_clocks(play, ship)
        if ship.fire:
            burnt, size = naval.burn(play.dice, ship.fire, ship.name)
            ship.fire = min(size, MOST_FIRE)
            now = f"has {counted(ship.fire, 'die', 'dice')} now" if size else "went out"
            _tell(play, f"Fire burnt {ship} for {burnt}, and {now}.", ship)
            _damage(play, ship, burnt, False)
        ship.save()
    swimming.tread_water(play)
    battle.save()


def tick_with_the_rounds(play: Play, fight: Fight) -> None:
    """Ten rounds of a boarding make a Turn."""
    whole_turn = fight.round > 1 and (fight.round - 1) % naval.ROUNDS_TO_A_TURN == 0
    if whole_turn and Battle.objects.filter(campaign=play.campaign, over=False).exists():
        _begin_turn(play)


@action("End a sea fight", REFEREES)
def end_battle(play: Play) -> None:
    """Enemy ships sail off, but for one that was the company's, which can still be ransomed."""
    battle, fleet = battle_of(play), fleet_of(play)
    enemies = [ship.uid for ship in fleet.enemies]
    if boarding := Fight.objects.filter(campaign=play.campaign, state="fighting", bands__crew_of__in=enemies).first():
        play.warn(f"{sentence(boarding.name)} is not over.")
    fates.part_from_the_enemy(play)
    if perilous := [ship for ship in fleet.ships if ship.fire or ship.sinks_in is not None]:
        play.confirm(f"{listed(perilous)} would stop burning and sinking.")
    if battle.in_the_water:
        play.confirm("Everyone in the water would be pulled out.")
    for ship in fleet.afloat:
        ship.fire, ship.sinks_in, ship.mended_in, ship.under_attack = 0, None, None, False
        ship.save()
    battle.over, battle.in_the_water = True, {}
    battle.save()
    play.tell(EVERYONE, "fight", f"The sea fight ended after {counted(battle.turn, 'minute')}.", topic="naval")


def spring_leak(play: Play, ship: Ship, holed: bool) -> None:
    battle_of(play, begin=True)
    before, ship.sinks_in = ship.sinks_in, ship.rules.takes_water(play.dice, ship.sinks_in, ship.name, holed)
    ship.save()
    if ship.sinks_in is None or ship.sinks_in == before:
        _tell(play, f"{ship} takes water, but is no worse for it.", ship)
    else:
        _tell(play, f"{ship} is sinking, with {counted(ship.sinks_in, 'Turn')} left.", ship)


def _run_clocks(play: Play, ship: Ship) -> None:
    """The sea does not wait for the work, but finishing on the last Turn counts."""
    if not ship.sinks_in:
        return
    ship.sinks_in -= 1
    if ship.mended_in:
        ship.mended_in = ship.mended_in - 1 or None
        if not ship.mended_in:
            check = naval.is_saved(play.dice, ship.name)
            ship.sinks_in = None if check.passed else ship.sinks_in
            _tell(play, f"{ship} {'is saved' if check.passed else 'could not be saved'}.", ship, check=check)
    if ship.sinks_in == 0:
        _tell(play, f"{ship} is going under.", ship)


def _damage(play: Play, ship: Ship, damage: int, threatens: bool, attacked: bool = False) -> None:
    holed = 0 < ship.hp <= damage
    ship.hp = max(ship.hp - damage, 0)
    if attacked:
        ship.under_attack, ship.mended_in = True, None
    ship.save()
    if holed or threatens:
        spring_leak(play, ship, holed)


def _commanded(play: Play, ship: Ship) -> Ship:
    if ship.state != Ship.State.OURS and not play.member.is_referee:
        raise RefusalError(f"{ship} is not the company's.")
    return engage(play, ship)


def _require_a_crew(play: Play, ship: Ship, what_for: str) -> None:
    if not fleet_of(play).aboard(ship):
        raise RefusalError(f"{ship} has nobody aboard {what_for}.")


def _engaged(play: Play, ship: Ship, target: Ship) -> tuple[Ship, Ship]:
    battle_of(play)
    if ship == target:
        raise RefusalError("A ship cannot attack herself.")
    return _commanded(play, ship), engage(play, target)


def _whose(ship: Ship | None) -> str:
    return ACTOR if ship and ship.state == Ship.State.OURS else SECRET


def _explain(play: Play, damage: Check, ship: Ship | None) -> None:
    """The working, where effects have changed what the dice showed."""
    if damage.modifiers:
        play.tell(EVERYONE if _whose(ship) == ACTOR else REFEREE, "blow", "The damage.", check=damage, topic="effects")


def _tell(play: Play, text: str, *about: Ship, check: Check | None = None, did: Deed | None = None) -> None:
    play.tell(EVERYONE, "blow", text, about=[battle_of(play), *about], check=check, topic="naval", did=did)
    if rolls := play.dice.take_rolls():
        play.tell(REFEREE, "blow", "The referee's dice.", rolls=rolls, routine=True)
