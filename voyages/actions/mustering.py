"""Who is in the party, and the food that it takes from the ships."""

from collections.abc import Collection, Iterable

from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, listed
from characters.models import Character, Follower
from characters.models.company import at_large
from voyages.actions.afloat import fleet_of, party_of
from voyages.actions.stores import draw
from voyages.models import Fleet
from voyages.models.land import Party
from voyages.rules.gazetteer import locate


def require_able(play: Play, heroes: Iterable[Character], rowers: int) -> None:
    fleet, free = fleet_of(play), list(at_large(play.campaign.pk))
    if held := [hero for hero in heroes if hero not in free]:
        raise RefusalError(f"{listed(held)} cannot go, being held captive.")
    to_take = fleet.flagship.rowers + (fleet.party.rowers if fleet.party else 0)
    if rowers > to_take:
        raise RefusalError(f"There are only {counted(to_take, 'rower')} to take.")


def warn_of_leaps(play: Play, going: Collection[Character | Follower], rowers: int) -> None:
    """Everyone is with the party or with the ship, so far from her nobody can leave it or join it on foot."""
    fleet, party = fleet_of(play), party_of(play)
    if fleet.party_is_near and not party.delve:
        return
    serving = Follower.objects.filter(campaign=play.campaign, state=Follower.State.SERVING)
    company: list[Character | Follower] = [*at_large(play.campaign.pk), *serving]
    leaving = [str(each) for each in company if each.ashore and each not in going]
    joining = [str(each) for each in company if not each.ashore and each in going]
    if rowers < party.rowers:
        leaving.append(counted(party.rowers - rowers, "rower"))
    if rowers > party.rowers:
        joining.append(counted(rowers - party.rowers, "rower"))
    leaps = []
    if leaving:
        leaps.append(f"{listed(leaving)} would be {'aboard' if fleet.ships else 'left behind'} at once")
    if joining:
        leaps.append(f"{listed(joining)} would join it at once")
    if leaps:
        play.warn(f"The party is away from the ship: {', and '.join(leaps)}.")


def muster(fleet: Fleet, party: Party, heroes: Iterable[Character], followers: Iterable[Follower], rowers: int) -> None:
    """These are the party, and everyone else is aboard."""
    ship = fleet.flagship
    ship.rowers += party.rowers - rowers
    ship.save()
    ship.rely_on()
    party.rowers = rowers
    going = [hero.pk for hero in heroes]
    rows = Character.objects.filter(campaign=party.campaign_id)
    # Weariness is the party's, and only the party's rest ends it.
    rows.filter(ashore=True).exclude(pk__in=going).update(ashore=False, weary=False)
    rows.filter(ashore=False, pk__in=going).update(ashore=True, weary=bool(party.delve and party.delve.weary))
    going = [follower.pk for follower in followers]
    serving = Follower.objects.filter(campaign=party.campaign_id)
    serving.filter(ashore=True).exclude(pk__in=going).update(ashore=False)
    serving.filter(ashore=False, pk__in=going).update(ashore=True)
    fleet.recount()


def food_aboard(fleet: Fleet) -> int:
    return sum(fleet.stores(ship, "food") for ship in fleet.ships)


def take_food(play: Play, wanted: int) -> int:
    """Rations from the ships. It asks before taking too few, or all that those aboard have."""
    fleet = fleet_of(play)
    held = food_aboard(fleet)
    if held and (wanted > held or (wanted == held and fleet.mouths)):
        doubt = f"The party would need {counted(wanted, 'ration')}, and the stores hold {held}."
        if fleet.mouths:
            doubt += f" The {fleet.mouths} aboard would be left with none."
        play.confirm(doubt, f"Take all {held}")
    return draw(fleet, "food", wanted)


def allow_a_change(play: Play, place: str, going: list[Character | Follower], rowers: int, days: int | None) -> None:
    """Refuse or question a new muster of a party that is ashore already."""
    fleet, party = fleet_of(play), party_of(play)
    if place and locate(fleet.expedition.chart, place)[0] != party.position:
        raise RefusalError("A party is ashore already, somewhere else. Move it, or bring it aboard.")
    heads = rowers + sum(each.count * each.eats if isinstance(each, Follower) else 1 for each in going)
    if days and days * heads > party.food and not fleet.party_is_near:
        raise RefusalError("There is no ship's food at hand. Leave the days blank, or add food as bought or given.")
    warn_of_leaps(play, going, rowers)


def pack(play: Play, days: int) -> None:
    """Make the party's food up to so many days, from a ship at hand."""
    fleet, party = fleet_of(play), party_of(play)
    wanted = days * fleet.party_heads - party.food
    if wanted > 0 and fleet.party_is_near:
        stow(play, take_food(play, wanted), from_ship=True, enough=wanted)
    party.save()


def stow(play: Play, rations: int, from_ship: bool, enough: int) -> None:
    """Add rations to the party's packs. Fewer than `enough` are part of the story."""
    party = party_of(play)
    party.food += rations
    party.save()
    taken = counted(rations, "ration")
    if not from_ship:
        text = f"The party took on {taken}, and has {party.food}."
    elif rations:
        left = food_aboard(fleet_of(play)) or "none"
        text = f"The party took on {taken} from the ship, and has {party.food}. The ship has {left} left."
    else:
        text = "The ship had no food for the party."
    play.tell(EVERYONE, "land", text, topic="stores", routine=rations == enough)
