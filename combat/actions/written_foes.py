"""Fighting the foes that a text names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.forms.fields import Flag, Spots, Words
from campaign.models.named import called
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules import notation
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Span, spans_in
from campaign.rules.spots import page_of_spot, paired, read_spots
from campaign.rules.words import listed, lowered, plural
from characters.models import Acquaintance
from combat.actions.levy import call_up
from combat.actions.muster import MOST_IN_A_BAND, bring_on, new_fight, open_fight, running_fight
from combat.actions.rounds import begin_fight
from combat.models import Fight, Foe
from combat.models.bestiary import finder_of_foes
from combat.models.set_pieces import Toll, own_spot, tolls


@dataclass(frozen=True)
class Written:
    """Some foes as a text has them."""

    foe: Foe
    count: str  # a number, or dice
    spot: str = ""
    name: str = ""  # of someone with a page


@action(
    "Fight foes from a text",
    REFEREES,
    then="fight",
    foes=Words("Who", 1000),
    spots=Spots(),
    crew=Flag("Crew"),
    at_once=Flag("Begin at once"),
)
def fight_foes(play: Play, foes: str, spots: str = "", crew: bool = False, at_once: bool = False) -> None:
    """They join the fight that is on, or else the plan, where the `crew` is mustered before it begins.

    A fight that begins `at_once` is one of their own, and leaves any plan to wait.
    """
    spans = spans_in(foes, [finder_of_foes(play.campaign.pk)])
    if not spans:
        raise RefusalError("That names nobody in the bestiary. Give a number and a name, such as 2d6 pirates.")
    bands = [band_in(play, span, spot) for span, spot in paired(spans, read_spots(spots))]
    is_their_own = at_once and not running_fight(play)
    fight = bring_written(play, bands, lambda: new_fight(play) if is_their_own else open_fight(play))
    if fight and crew and fight.state == Fight.State.PLANNED:
        call_up(play, fight)
    if fight and is_their_own:
        begin_fight(play, "", "")


def band_in(play: Play, span: Span, spot: str = "") -> Written:
    count = span.facts["count"]
    if count.isdecimal() and int(count) > MOST_IN_A_BAND:
        raise RefusalError(f"At most {MOST_IN_A_BAND} of one kind can be brought on at once.")
    return Written(_foe_called(play, span.facts["foe"]), count, spot)


def as_a_foe(play: Play, person: Acquaintance) -> Written:
    if not person.fights_as:
        raise RefusalError(f"{person} has no numbers yet. On that page, say what {person} fights as.")
    foe = _foe_called(play, person.fights_as)
    foe.hd = person.hd or foe.hd
    return Written(foe, "1", own_spot(person.uid), person.name[:50])


def bring_written(play: Play, bands: Sequence[Written], fight_for: Callable[[], Fight]) -> Fight | None:
    """Only those whom earlier fights have left. There is no fight if the dice say that nobody is there."""
    fates = [_toll(play, band) for band in bands]
    if engaged := [toll.name for toll in fates if toll and toll.engaged]:
        raise RefusalError(f"{listed(engaged)}: in the fight already.")
    remaining = [(band, toll) for band, toll in zip(bands, fates, strict=True) if not toll or toll.left]
    if not remaining and bands[0].name:
        play.confirm(f"{bands[0].name} was left {fates[0] and fates[0].words} by an earlier fight.", "Fight anyway")
        remaining = [(bands[0], None)]
    if not remaining:
        raise RefusalError("None of them is left.")
    fight = None
    for band, toll in remaining:
        if count := toll.left if toll else _how_many(play, band):
            fight = fight or fight_for()
            bring_on(play, fight, band.foe, count, "theirs", name=band.name, leads=bool(band.name), spot=band.spot)
    return fight


def is_slain(play: Play, person: str) -> bool:
    toll = tolls(play.campaign.pk, person).get(own_spot(person))
    return bool(toll and toll.dead)


def _toll(play: Play, band: Written) -> Toll | None:
    return tolls(play.campaign.pk, page_of_spot(band.spot)).get(band.spot) if band.spot else None


def _foe_called(play: Play, name: str) -> Foe:
    if not (foe := called(Foe.objects.filter(campaign=play.campaign), name)):
        raise RefusalError(f"The bestiary has no “{name}” any more.")
    return foe


def _how_many(play: Play, band: Written) -> int:
    count, name = band.count, plural(lowered(band.foe.name))
    if count.isdecimal():
        return int(count)
    rolled = max(notation.parse(count).roll(play.dice, f"How many {name}", SECRET).total, 0)
    cut = f" Only {MOST_IN_A_BAND} can be fought at once." * (rolled > MOST_IN_A_BAND)
    play.tell(REFEREE, "blow", f"{count} {name}: {rolled or 'none'}.{cut}")
    return min(rolled, MOST_IN_A_BAND)
