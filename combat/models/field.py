"""A whole fight, read in the same few queries whatever its size."""

import dataclasses
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet

from campaign.models import rules_of
from campaign.models.prepared import prepared
from campaign.rules.dice import Modifier
from characters.models import Item
from characters.models.effects import Effects, effects_in
from characters.rules.advancement import HEROIC
from characters.rules.armour import SHIELD
from characters.rules.effects import UNBURDENED
from characters.rules.goods import Good, Kind
from characters.rules.rulesets import HERO_RULES, HeroRules
from characters.rules.states import HASTED
from combat.models.combatant import Combatant
from combat.models.fights import Band, Fight, Fighter
from combat.models.natures import called
from combat.rules import rounds
from combat.rules.body import To
from combat.rules.foes import Profile
from combat.rules.modifiers import gather, protection
from combat.rules.rulesets import FIGHT_RULES, FightRules
from combat.rules.rulesets.base import Swing


@prepared
def _bands(fight: int) -> QuerySet[Band]:
    in_sight = Band.objects.filter(fight=fight, hidden=False)
    return in_sight.select_related("hero__player", "hero__lent_to", "hero__holder")


@prepared
def _fighters(fight: int) -> QuerySet[Fighter]:
    return Fighter.objects.filter(band__fight=fight, band__hidden=False)


@dataclass
class Field:
    fight: Fight
    bands: dict[Band, list[Combatant]]
    lying: Effects = dataclasses.field(default_factory=Effects)

    @classmethod
    def of(cls, fight: Fight, lying: Effects | None = None) -> "Field":
        """Without the bands that lie hidden. A page may give the effects that its seat knows of."""
        lying = effects_in(fight.campaign_id) if lying is None else lying
        bands = {band.pk: band for band in _bands(fight.pk)}
        for band in bands.values():
            band.fight = fight
            if band.hero:
                band.hero.bear(lying)
        holders = {band.hero.holder_id: band.hero.holder for band in bands.values() if band.hero}
        items: dict[int, list[Item]] = {holder: [] for holder in holders}
        for item in Item.objects.filter(holder__in=holders, kind__in=("weapon", "ammunition", "armour", "shield")):
            item.holder = holders[item.holder_id]
            items[item.holder_id].append(item)
        profiles = {pk: Profile.load(band.profile) for pk, band in bands.items() if band.profile}
        # Followers share their leader's marches, and not the wounds that a game may add to a hero's strain.
        tired = {band.hero_id: HeroRules.strain(band.hero.rules, band.hero) for band in bands.values() if band.hero}
        field = cls(fight, {band: [] for band in bands.values()}, lying)
        for fighter in _fighters(fight.pk):
            band = bands[fighter.band_id]
            if band.hero:
                one = Combatant(fight, band, fighter, band.hero, items=items[band.hero.holder_id])
            else:
                one = Combatant(fight, band, fighter, profile=profiles[band.pk])
            one.strain = band.hero.strain if band.hero else tired.get(band.leader_id, ())
            field.bands[band].append(one)
        field.weigh_effects()
        return field

    def weigh_effects(self) -> None:
        """As the field is read, and again if any has begun or ended since."""
        now = self.fight.campaign.game.time if any(effect.ends_at for effect in self.lying) else None
        for one in self.everyone:
            one.burden = self.lying.on(*one.bears_for, now=now) if self.lying else UNBURDENED

    @property
    def rules(self) -> FightRules[Any, Any]:
        return FIGHT_RULES[rules_of(self.fight.campaign_id)]

    @property
    def hero_rules(self) -> HeroRules:
        return HERO_RULES[rules_of(self.fight.campaign_id)]

    @property
    def everyone(self) -> list[Combatant]:
        return [each for band in self.bands.values() for each in band]

    @property
    def heroes(self) -> list[Combatant]:
        return [each for each in self.everyone if each.hero]

    def find(self, fighter: Fighter | int | None) -> Combatant | None:
        pk = fighter.pk if isinstance(fighter, Fighter) else fighter
        return next((each for each in self.everyone if each.fighter.pk == pk), None) if pk else None

    def __getitem__(self, fighter: Fighter) -> Combatant:
        return next(each for each in self.bands[fighter.band] if each.fighter == fighter)

    def standing(self, band: Band) -> list[Combatant]:
        return [each for each in self.bands[band] if each.standing]

    def side(self, ours: bool) -> list[Combatant]:
        return [each for each in self.everyone if each.band.ours == ours and each.standing]

    def wrestling(self, one: Combatant) -> Combatant | None:
        other = self.find(one.fighter.wrestling_id)
        return other if other and other.standing and one.standing else None

    def stuck_in(self, one: Combatant) -> Combatant | None:
        other = self.find(one.fighter.stuck_in_id)
        return other if other and other.standing and "sticks" in one.weapon() else None

    def swing(self, one: Combatant, target: Combatant, swing: Swing) -> Swing:
        """With all that the others on the field add to it."""
        if target.burden:
            swing = replace(swing, added=protection(target.burden, called(one)))
        if not self.rules.stances:  # a mob's turn is quicker without this
            return swing
        others = [each for each in self.everyone if each is not one and each.standing]
        allies = sum(each.band.ours == one.band.ours and each.fighter.facing_id == target.fighter.pk for each in others)
        covered = any(each.fighter.covering_id == target.fighter.pk and "covers" in each.weapon() for each in others)
        return replace(swing, allies=allies * (not swing.weapon.ranged), covered=covered, aimed=one.fighter.aimed)

    def leaders(self, band: Band) -> list[Combatant]:
        """Who would stand at its head, in order: its own hero, and then whoever leads its side."""
        side = self.side(band.ours)
        own = [each for each in side if each.hero and each.hero.pk == band.leader_id]
        return own + [each for each in side if each.band.leads and each.band != band]

    def leader(self, band: Band) -> Combatant | None:
        return next(iter(self.leaders(band)), None)

    def turn_leaders(self, band: Band) -> list[Combatant]:
        """It acts with the first of these. Foes never share a turn, which would tell who leads them."""
        return [] if not band.ours or (band.hero and not band.leader_id) else self.leaders(band)

    def turn(self, band: Band) -> tuple[rounds.Phase, int]:
        if self.lying and (standing := self.standing(band)) and all(HASTED in one.burden.states for one in standing):
            return rounds.Phase.HASTED, 0
        rolled = next((leader.band for leader in self.turn_leaders(band)), band)
        return self.rules.turn(band.ours, rolled.initiative, rolled.early)

    def turn_is_shared(self, band: Band) -> bool:
        """A companion acts with their patron, while the patron stands."""
        return bool(band.leader_id and self.leader(band))

    def circumstances(self, band: Band) -> list[str]:
        """The Morale modifiers that the fight itself can see."""
        leader, outnumbered = (
            self.leader(band),
            rounds.outnumbered(len(self.side(band.ours)), len(self.side(not band.ours))),
        )
        seen = ["commander"] * bool(leader and leader.hd >= HEROIC) + ["outnumbered"] * outnumbered
        return [each for each in seen if each in self.hero_rules.circumstances]

    def morale(self, band: Band) -> tuple[Modifier, ...] | None:
        """None for those who never test."""
        first = self.bands[band][0]
        fearless = first.hero or "fearless" in first.profile.traits
        return None if fearless else self.morale_modifiers(band, self.circumstances(band))

    def morale_modifiers(self, band: Band, circumstances: list[str], other: int = 0) -> tuple[Modifier, ...]:
        return self.hero_rules.morale_modifiers(circumstances, other) + self.morale_effects(band)

    def morale_effects(self, band: Band) -> tuple[Modifier, ...]:
        """A band tests as one, so it counts only what all who stand have in common, and its ship and its leader."""
        first, *rest = (gather(one, To.MORALE) for one in self.standing(band) or self.bands[band])
        shared = tuple(modifier for modifier in first if all(modifier in each for each in rest))
        leader = self.leader(band)
        over_it = self.lying.on(band.crew_of, leader.hero.uid if leader and leader.hero else "").modifiers(To.MORALE)
        return shared + tuple(modifier for modifier in over_it if modifier not in shared)

    def spoils(self, band: Band) -> Counter[Good]:
        """The gear of those who did not get away, less the shields that they gave up."""
        return Counter(
            good
            for one in self.bands[band]
            if one.state not in ("standing", "fled")
            for good in one.profile.gear
            if good.name not in one.fighter.broken
            if good.kind != Kind.SHIELD
            or (one.fighter.sacrifices == good.sacrifices and SHIELD not in one.fighter.broken)
            for _ in range(good.bundle)
        )
