"""Putting names to the rowers who come and go."""

from dataclasses import asdict

from django.forms import HiddenInput

from campaign.forms.fields import Number, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from voyages.actions.afloat import fleet_of
from voyages.models import Parting, Rower
from voyages.models.rowers import living_rowers
from voyages.rules.stocking.lots import Lots
from voyages.rules.stocking.rowers import Oarsman

MOST_MOURNED = 3  # with a line each. More have only their names
MOST_NAMED = 12


def enrol(play: Play) -> list[Oarsman]:
    """The living, each of whom keeps their name from now on."""
    living = living_rowers(play.campaign, fleet_of(play)) if play.campaign.stocking else []
    if living:
        had = set(Rower.objects.filter(campaign=play.campaign).values_list("number", flat=True))
        Rower.objects.bulk_create(
            Rower(campaign=play.campaign, **asdict(each)) for each in living if each.number not in had
        )
    return living


def name_the_first_crew(play: Play) -> None:
    enrol(play)


def part_with(play: Play, how_many: int, fate: str, called: str = "") -> list[Oarsman]:
    """Before their ship's count is lowered. The one who is `called` so goes first, and the rest by lot."""
    living = enrol(play)
    drawn = Lots(play.campaign.seed, "partings", play.game.time, len(living)).shuffled(living)
    gone = sorted(drawn, key=lambda each: folded(each.name) != folded(called))[:how_many]
    for each in gone:
        Parting.objects.create(campaign=play.campaign, number=each.number, who=str(each), fate=fate, day=play.game.day)
    return gone


def mourned(dead: list[Oarsman]) -> list[str]:
    """A sentence, unless none of them had a name."""
    if len(dead) <= MOST_MOURNED:
        names = "; ".join(map(str, dead))
    else:
        rest = [f"{len(dead) - MOST_NAMED} more"] if len(dead) > MOST_NAMED else []
        names = listed([*(each.name for each in dead[:MOST_NAMED]), *rest])
    return [f"Gone from the benches: {names}."] if dead else []


@action(
    "Name a rower",
    PLAYERS,
    undoable=False,
    number=Number("Rower", 0, 10**6, widget=HiddenInput),
    name=Words("Name", 60),
    line=Words("Who", 200, required=False),
)
def name_rower(play: Play, number: int, name: str, line: str) -> None:
    if number not in [each.number for each in enrol(play)]:
        raise RefusalError("That rower is no longer with the company.")
    Rower.objects.filter(campaign=play.campaign, number=number).update(name=name, line=line)
    play.tell_of_prep(f"The rower is {Oarsman(number, name, line)}.", shows=True)
