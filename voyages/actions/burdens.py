"""Effects on ships."""

from collections.abc import Iterator

from campaign.play.context import Play
from campaign.rules.dice import Check, Modifier, net
from characters.actions.wearing_off import tell_of_toll
from characters.models.bearers import Bearer
from characters.models.effects import COMPANY, effects_in
from characters.rules.effects import ARMOUR, DAMAGE, HP_A_DAY, HP_A_ROUND, MORALE, REACTION, TO_HIT, Burden
from voyages.actions.afloat import fleet_of
from voyages.models import Ship

FELT = (TO_HIT, DAMAGE, ARMOUR, MORALE, REACTION, HP_A_ROUND, HP_A_DAY)


def ships_afloat(campaign: str) -> Iterator[Bearer]:
    for ship in Ship.objects.filter(campaign=campaign, state__in=(Ship.State.OURS, Ship.State.THEIRS)):
        yield Bearer(ship.uid, ship.name, "ship", ship, feels=FELT)


def burden_of(play: Play, ship: Ship | None) -> Burden:
    return effects_in(play.campaign.pk).on(*[ship.uid] if ship else [])


def change_a_hull(play: Play, bearer: Bearer, tolls: list[Modifier]) -> None:
    """It leaves her 1 HP, so that no ship sinks unasked."""
    ship = fleet_of(play).own(Ship.objects.get(uid=bearer.uid))
    before = ship.hp
    ship.hp = min(max(before + net(tolls), min(before, 1)), ship.max_hp)
    ship.save()
    tell_of_toll(play, bearer, tolls, ship.hp - before, f"{ship.hp} of {ship.max_hp}", ship.state != Ship.State.OURS)


def harm(play: Play, rolled: int, ship: Ship | None, target: Ship) -> Check:
    """The damage that one hull does to another, with what lies on each."""
    turned = tuple(Modifier(name, -value) for name, value in burden_of(play, target).modifiers(ARMOUR))
    modifiers = burden_of(play, ship).modifiers(DAMAGE) + turned if rolled else ()
    return Check(max(rolled + net(modifiers), 0), modifiers)


def on_meeting(play: Play, at_sea: bool) -> tuple[Modifier, ...]:
    """What changes strangers' Reaction to the company."""
    ships = fleet_of(play).ships if at_sea else ()
    return effects_in(play.campaign.pk).on(COMPANY, *(ship.uid for ship in ships)).modifiers(REACTION)
