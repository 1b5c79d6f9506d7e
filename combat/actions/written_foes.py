"""Fighting the foes that a text names."""

from campaign.forms.fields import Words
from campaign.models.named import called
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import REFEREE, Play
from campaign.rules import notation
from campaign.rules.dice import SECRET
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Span, spans_in
from campaign.rules.words import lowered, plural
from combat.actions.muster import MOST_IN_A_BAND, bring_on, open_fight
from combat.models import Foe
from combat.models.bestiary import finder_of_foes


@action("Fight foes from a text", REFEREES, then="fight", foes=Words("Who", 1000))
def fight_foes(play: Play, foes: str) -> None:
    """They join the fight that is on, or else the plan, where the crew can be mustered before it begins."""
    bands = spans_in(foes, [finder_of_foes(play.campaign.pk)])
    if not bands:
        raise RefusalError("That names nobody in the bestiary. Give a number and a name, such as 2d6 pirates.")
    if any(band.facts["count"].isdecimal() and int(band.facts["count"]) > MOST_IN_A_BAND for band in bands):
        raise RefusalError(f"At most {MOST_IN_A_BAND} of one kind can be brought on at once.")
    bestiary = list(Foe.objects.filter(campaign=play.campaign))
    for band in bands:
        foe, count = called(bestiary, band.facts["foe"]), _how_many(play, band)
        if foe and count:
            bring_on(play, open_fight(play), foe, count, "theirs")


def _how_many(play: Play, band: Span) -> int:
    count, name = band.facts["count"], plural(lowered(band.facts["foe"]))
    if count.isdecimal():
        return int(count)
    rolled = max(notation.parse(count).roll(play.dice, f"How many {name}", SECRET).total, 0)
    cut = f" Only {MOST_IN_A_BAND} can be fought at once." * (rolled > MOST_IN_A_BAND)
    play.tell(REFEREE, "blow", f"{count} {name}: {rolled or 'none'}.{cut}")
    return min(rolled, MOST_IN_A_BAND)
