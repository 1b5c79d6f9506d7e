"""Horses and carts, which are real things that the party owns."""

from dataclasses import replace

from campaign.forms.fields import Choice
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted
from characters.actions import stock
from characters.models import Holder
from characters.rules.goods import Good
from voyages.actions.afloat import fleet_of, party_of
from voyages.models.baggage import baggage
from voyages.rules import overland


@action("Set the party's pace", PLAYERS, pace=Choice("Pace", overland.PACES))
def set_pace(play: Play, pace: str) -> None:
    party, heads = party_of(play), fleet_of(play).party_heads
    if pace not in fleet_of(play).rules.paces:
        raise RefusalError("This game has no such pace.")
    if pace == "cart" and not baggage(play.campaign.pk, "cart"):
        play.warn("The party has no cart.")
    if pace in overland.RIDING and (horses := count_horses(play)) < heads:
        play.warn(f"The party has {counted(horses, 'mount')} for {counted(heads, 'rider')}.")
    party.pace = pace
    party.save()
    play.tell(EVERYONE, "land", f"The party's pace: {overland.PACES[pace].lower()}.", topic="overland", routine=True)


def spur(play: Play) -> None:
    """Mark that the horses were ridden hard today, if that is the pace."""
    party = party_of(play)
    party.spurred_today = party.spurred_today or party.pace == "spur"
    party.spurred = party.spurred or party.spurred_today


def count_the_cost(play: Play) -> None:
    """As a day or a journey ends. Horses that the party does not own are rolled for too, one to a rider."""
    party, heads = party_of(play), fleet_of(play).party_heads
    if not party.spurred_today:
        return
    owned = count_horses(play)
    dead = overland.horses_dying(play.dice, max(heads, 1))
    use_up(play, "mount", dead, "Ridden to death")
    afoot = bool(dead) and owned - dead < heads
    party.spurred_today, party.pace = False, "walk" if afoot else party.pace
    party.save()
    text = f"{counted(dead, 'horse')} died under the spur." if dead else "The horses lasted the day."
    play.tell(EVERYONE, "land", text + " The party goes on foot." * afoot, topic="overland")


def end_journey(play: Play) -> None:
    """Horses that were ridden to death, and lived, are good for nothing afterwards."""
    party = party_of(play)
    count_the_cost(play)
    if not party.spurred:
        return
    for holder, good, count in use_up(play, "mount", fleet_of(play).party_heads, "Foundered"):
        spent = replace(good, name=f"Foundered {good.name.lower()}"[:80], price=0, traits="", note="")
        stock.receive(play, holder, spent, count, "Foundered")
    party.spurred, party.pace = False, "walk"
    party.save()
    play.tell(EVERYONE, "land", "The horses that lived will never be ridden again.", topic="overland")


def use_up(play: Play, trait: str, wanted: int, why: str) -> list[tuple[Holder, Good, int]]:
    """Take up to so many such things from the party's baggage."""
    taken = []
    for item in baggage(play.campaign.pk, trait):
        if count := min(wanted, item.quantity):
            taken.append((item.holder, stock.part_with(play, item, count, why), count))
            wanted -= count
    return taken


def count_horses(play: Play) -> int:
    return count_carried(play, "mount")


def count_carried(play: Play, trait: str) -> int:
    return sum(item.quantity for item in baggage(play.campaign.pk, trait))
