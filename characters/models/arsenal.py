"""Every way in which one hero could cast a spell just now."""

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
                yield self._by_use(source, bond.use, bond)

    def _by_items(self, spell: Spell, means: Means, lore: Lore) -> Iterator[Source]:
        if means.kind != spells.ITEM:
            return
        owned = [item for item in self._owned if item.goes_by(means.name, *means.names)]
        own = [item for item in owned if item.holder_id == self.hero.holder_id]
        if held := [*own, *(item for item in owned if item.holder.kind == Holder.Kind.HOARD)]:
            count = sum(item.quantity for item in held)
            source = Source(spell, means.pk, held[0].name, so_many("", count).strip(), relies_on=[lore, held[0]])
            yield self._by_use(source, means.use, held[0], count, sum(item.quantity for item in owned))

    def _by_use(self, source: Source, use: str, thing: Item | Undertaking, at_hand: int = 1, in_all: int = 1) -> Source:
        if use == spells.ONCE:
            return replace(source, spends=thing)
        return self._once_a_day(source, at_hand, in_all) if use == spells.DAILY else source

    def _once_a_day(self, source: Source, at_hand: int = 1, in_all: int = 1) -> Source:
        """Each of the company's works once, so neither passing it on nor another's having one gives a second use."""
        users = [user for uid, user in self._used if uid == source.uid]
        used_up = len(users) >= in_all or users.count(self.hero.uid) >= at_hand
        return replace(source, daily=True, nth=len(users), why_not=source.why_not or (TOMORROW if used_up else ""))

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
            yield self._once_a_day(source) if relic.daily else source

    def _kept_up(self) -> Iterator[Source]:
        for effect in self.lying:
            if effect.bearer == self.hero.uid and effect.role == Effect.Role.STANDING and effect.maker in self._spells:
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
    def _owned(self) -> list[Item]:
        items = Item.objects.filter(campaign=self.hero.campaign_id).exclude(holder__kind=Holder.Kind.LOST)
        return list(items.select_related("holder"))

    @cached_property
    def _bonds(self) -> list[Undertaking]:
        return list(Undertaking.objects.filter(hero=self.hero, ready_on=None))

    @cached_property
    def _used(self) -> list[tuple[str, str]]:
        """What has worked today, and for whom."""
        today = DailyUse.objects.filter(campaign=self.hero.campaign_id, day=self.day)
        return list(today.values_list("source", "what"))
