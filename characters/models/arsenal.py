"""Every way in which one hero could cast a spell just now."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from campaign.models.named import called
from campaign.models.prepared import prepared
from campaign.rules.words import counted, so_many
from characters.models.effects import Effect
from characters.models.goods import Holder, Item
from characters.models.heroes import Character
from characters.models.relics import Relic
from characters.models.spells import DailyUse, Lore, Means, Spell, Undertaking
from characters.rules import relics, spells

STANDING = "standing"  # the nature of the effect by which a caster keeps a spell up
TOMORROW = "ready again at dawn"


@dataclass(frozen=True)
class Source:
    spell: Spell
    uid: str  # what a form sends for it
    name: str
    left: str = ""  # in words
    why_not: str = ""
    daily: bool = False
    nth: int = 0  # of today's uses
    secret: bool = False  # only the referee knows that it can
    spends: Item | Undertaking | Relic | None = None
    relies_on: Sequence[Lore | Item | Undertaking | Relic | Effect] = ()


@prepared
def lore_in(campaign: str) -> QuerySet[Lore]:
    return Lore.objects.filter(campaign=campaign)


@dataclass
class Arsenal:
    """With a hero's own things it counts the common hoard's means. It reads only what it turns out to need."""

    hero: Character
    items: Sequence[Item]
    lying: Sequence[Effect]
    day: int

    def sources(self) -> list[Source]:
        taught = [source for lore in lore_in(self.hero.campaign_id) for source in self._by_lore(lore)]
        return sorted([*self._kept_up(), *taught, *self._by_relics()], key=lambda source: source.spell.name)

    def _by_lore(self, lore: Lore) -> Iterator[Source]:
        if not (spell := self._spells.get(lore.spell)):
            return
        every = self._means.get(spell.pk, [])
        if not every and lore.does:
            yield Source(spell, "", "", relies_on=[lore])
        for means in (each for each in every if each.pk in lore.means):
            yield from self._by_items(spell, means, lore)
            for bond in (each for each in self._bonds if each.means == means.pk):
                source = Source(spell, bond.uid, bond.name, relies_on=[lore, bond])
                yield self._by_use(source, bond.use, bond, 1)

    def _by_items(self, spell: Spell, means: Means, lore: Lore) -> Iterator[Source]:
        if means.kind != spells.ITEM:
            return
        names = (means.name, *means.names)
        if held := [item for item in (*self.items, *self._hoarded) if item.goes_by(*names)]:
            count = sum(item.quantity for item in held)
            source = Source(spell, means.pk, held[0].name, so_many("", count).strip(), relies_on=[lore, held[0]])
            yield self._by_use(source, means.use, held[0], count)

    def _by_use(self, source: Source, use: str, thing: Item | Undertaking, count: int) -> Source:
        if use == spells.ONCE:
            return replace(source, spends=thing)
        return self._once_a_day(source, count) if use == spells.DAILY else source

    def _once_a_day(self, source: Source, count: int) -> Source:
        used = self._used[source.uid]
        return replace(source, daily=True, nth=used, why_not=source.why_not or (TOMORROW if used >= count else ""))

    def _by_relics(self) -> Iterator[Source]:
        held = {item.relic: item for item in self.items if item.relic}
        for relic in Relic.objects.filter(uid__in=held).exclude(spell="") if held else ():
            if not (spell := called(self._spells.values(), relic.spell)):
                continue
            item, secret = held[relic.uid], relics.POWERS not in relic.known
            source = Source(spell, relic.uid, item.name, secret=secret, relies_on=[relic, item])
            if relic.charges is not None:
                why_not = "" if relic.charges else "spent"
                source = replace(source, left=counted(relic.charges, "charge"), why_not=why_not, spends=relic)
            yield self._once_a_day(source, 1) if relic.daily else source

    def _kept_up(self) -> Iterator[Source]:
        for effect in self.lying:
            if effect.bearer == self.hero.uid and effect.nature == STANDING and effect.maker in self._spells:
                yield Source(self._spells[effect.maker], effect.uid, "", "it still stands", relies_on=[effect])

    @cached_property
    def _spells(self) -> dict[str, Spell]:
        return Spell.objects.filter(campaign=self.hero.campaign_id).in_bulk()

    @cached_property
    def _means(self) -> dict[str, list[Means]]:
        by_spell: dict[str, list[Means]] = {}
        for means in Means.objects.filter(campaign=self.hero.campaign_id).defer("recipe"):
            by_spell.setdefault(means.spell_id, []).append(means)
        return by_spell

    @cached_property
    def _hoarded(self) -> list[Item]:
        return list(Item.objects.filter(campaign=self.hero.campaign_id, holder__kind=Holder.Kind.HOARD))

    @cached_property
    def _bonds(self) -> list[Undertaking]:
        return list(Undertaking.objects.filter(hero=self.hero, ready_on=None))

    @cached_property
    def _used(self) -> Counter[str]:
        today = DailyUse.objects.filter(campaign=self.hero.campaign_id, day=self.day)
        return Counter(today.values_list("source", flat=True))
