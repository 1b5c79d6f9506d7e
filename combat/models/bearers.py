"""Those in a fight whom an effect can lie on, besides the heroes."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.models import rules_of
from characters.models.bearers import Bearer
from characters.rules import effects, states
from characters.rules.rulesets import HERO_RULES
from combat.models.fights import Band, Fight, Fighter


def fighting(campaign: str) -> Iterator[Bearer]:
    """Each band, and each one of a mob."""
    unfelt = (effects.TESTS, effects.REACTION, effects.HP_A_DAY, states.STEADY_WIND)
    feels = (
        *(key for key in (*effects.WORDS, *states.STATES) if key not in unfelt),
        *HERO_RULES[rules_of(campaign)].saves,
    )
    fighters = Fighter.objects.filter(campaign=campaign, band__fight__state=Fight.State.FIGHTING, band__hero=None)
    bands: dict[Band, list[Fighter]] = {}
    for fighter in fighters.select_related("band"):
        bands.setdefault(fighter.band, []).append(fighter)
    for band, ones in bands.items():
        fallen = {one: one.state != Fighter.State.STANDING for one in ones}
        whole = Bearer(band.uid, band.name, "band", band, (), band.hidden, feels, not band.ours, all(fallen.values()))
        yield whole
        for one in ones:
            yield replace(
                whole, uid=one.uid, name=one.name, kind="fighter", row=one, within=(band.uid,), fallen=fallen[one]
            )


def on_the_field(campaign: str) -> list[str]:
    """A fight gives and takes their HP for each round itself."""
    fighters = Fighter.objects.filter(campaign=campaign, band__fight__state=Fight.State.FIGHTING, band__hidden=False)
    return [hero or own for hero, own in fighters.values_list("band__hero__uid", "uid")]
