import re
from collections.abc import Iterable
from functools import lru_cache

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import PrepModel, Sourced
from campaign.models.named import Named, by_name
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Finder
from campaign.rules.tables import read_traits
from campaign.rules.words import folded
from characters.models import Price
from characters.rules.goods import Good, Kind
from combat.rules.finders import foes_finder
from combat.rules.foes import FOE_KINDS, Profile
from combat.rules.stature import Thresholds

# The shipped entries that rules rely on, by the names that they ship with.
ROWER = "Rower"
MARINE = "Marine"
PIRATE = "Pirate"

_ONE_TO_99 = [MinValueValidator(1), MaxValueValidator(99)]
_USUAL = Thresholds()


class Foe(PrepModel, Named, Sourced):
    name = models.CharField(max_length=50)
    kind = models.CharField(max_length=7, choices=[(kind, kind) for kind in FOE_KINDS])
    hd = models.PositiveSmallIntegerField(
        "HD", null=True, blank=True, validators=_ONE_TO_99, help_text="Blank for a god."
    )
    hp_bonus = models.PositiveSmallIntegerField("HP beyond its dice", default=0, validators=[MaxValueValidator(99)])
    traits = models.CharField(max_length=160, blank=True)
    gear = models.CharField(max_length=300, blank=True, help_text="From the price list: Spear, Bronze greave ×2.")
    hide = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(20)], help_text="Armour all over.")
    natural = models.CharField("natural weapon", max_length=40, blank=True)
    natural_traits = models.CharField("its traits", max_length=120, blank=True, help_text="As for any weapon.")
    cripple = models.PositiveSmallIntegerField("damage that cripples", default=_USUAL.cripple, validators=_ONE_TO_99)
    sever = models.PositiveSmallIntegerField("damage that severs", default=_USUAL.sever, validators=_ONE_TO_99)
    critical = models.PositiveSmallIntegerField("total for a critical", default=_USUAL.critical, validators=_ONE_TO_99)
    magic = models.CharField(
        "spells and special attacks", max_length=200, blank=True, help_text="By name, with commas between."
    )
    note = models.CharField(max_length=300, blank=True, help_text="For the referee alone.")

    class Meta:
        ordering = ("name",)
        verbose_name_plural = "bestiary"
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "name"),
                name="one_foe_a_name",
                violation_error_message="This campaign already has a foe with that name.",
            ),
        )

    def __str__(self) -> str:
        return self.name

    def profile(self) -> Profile:
        return Profile(
            hd=self.hd,
            hp_bonus=self.hp_bonus,
            traits=tuple(read_traits(self.traits)),
            hide=self.hide,
            gear=tuple(read_gear(self.gear, Price.objects.filter(campaign=self.campaign_id))),
            natural=Good(self.natural, Kind.WEAPON, traits=self.natural_traits) if self.natural else None,
            thresholds=Thresholds(self.cripple, self.sever, self.critical),
            note=self.note,
            name=self.name,
            kind=self.kind,
            magic=self.magic,
        )


def read_gear(text: str, prices: Iterable[Price]) -> list[Good]:
    """A shipped price answers to the name that it shipped with too, unless another has taken it."""
    prices = list(prices)
    goods = {folded(price.key): price.good for price in prices if price.key}
    goods |= {folded(price.name): price.good for price in prices}
    gear = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        name, count = re.fullmatch(r"(.*?)(?:\s*[×x*]\s*([1-9]))?", part, re.S).groups()  # type: ignore[union-attr]
        if folded(name) not in goods:
            raise RefusalError(f"“{name}” is not on this campaign's price list. Add it, or change the foe's gear.")
        gear += [goods[folded(name)]] * int(count or 1)
    return gear


def finder_of_foes(campaign: str) -> Finder:
    """For live text. It knows each foe by every name that it has had."""
    bestiary = Foe.objects.filter(campaign=campaign).values_list("name", "names")
    return _finder_of(tuple((name, tuple(names)) for name, names in bestiary))


@lru_cache(maxsize=16)
def _finder_of(bestiary: tuple[tuple[str, tuple[str, ...]], ...]) -> Finder:
    foes = (Foe(name=name, names=names) for name, names in bestiary)
    return foes_finder({name: foe.name for name, foe in by_name(foes).items()})
