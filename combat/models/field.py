"""A whole fight, read in the same few queries whatever its size."""

from collections import Counter
from dataclasses import dataclass

from campaign.rules.dice import Modifier
from characters.models import Item
from characters.rules.advancement import HEROIC
from characters.rules.goods import Good, Kind
from characters.rules.morale import morale_modifiers
from combat.models.combatant import Combatant
from combat.models.fights import Band, Fight, Fighter
from combat.rules import rounds
from combat.rules.foes import Profile


@dataclass
class Field:
    fight: Fight
    bands: dict[Band, list[Combatant]]

    @classmethod
    def of(cls, fight: Fight) -> "Field":
        bands = {band.pk: band for band in fight.bands.select_related("hero__player", "hero__lent_to", "hero__holder")}
        holders = {band.hero.holder_id: band.hero.holder for band in bands.values() if band.hero}
        items: dict[int, list[Item]] = {holder: [] for holder in holders}
        for item in Item.objects.filter(holder__in=holders, kind__in=("weapon", "ammunition", "armour", "shield")):
            item.holder = holders[item.holder_id]
            items[item.holder_id].append(item)
        profiles = {pk: Profile.load(band.profile) for pk, band in bands.items() if band.profile}
        strains = {band.hero_id: band.hero.strain for band in bands.values() if band.hero}
        field = cls(fight, {band: [] for band in bands.values()})
        for fighter in Fighter.objects.filter(band__fight=fight):
            band = bands[fighter.band_id]
            if band.hero:
                one = Combatant(fight, band, fighter, band.hero, items=items[band.hero.holder_id])
            else:
                one = Combatant(fight, band, fighter, profile=profiles[band.pk])
            one.strain = strains.get(band.hero_id or band.leader_id, ())
            field.bands[band].append(one)
        return field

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

    def leader(self, band: Band) -> Combatant | None:
        """Who stands at its head: its own hero, or else whoever leads its side."""
        side = self.side(band.ours)
        own = (each for each in side if each.hero and each.hero.pk == band.leader_id)
        return next(own, None) or next((each for each in side if each.band.leads and each.band != band), None)

    def turn(self, band: Band) -> tuple[rounds.Phase, int]:
        leader = None if band.hero and not band.leader_id else self.leader(band)
        return rounds.turn(band.ours, (leader.band if leader else band).initiative)

    def turn_is_shared(self, band: Band) -> bool:
        """A companion acts with their patron, while the patron stands."""
        return bool(band.leader_id and self.leader(band))

    def circumstances(self, band: Band) -> list[str]:
        """The Morale modifiers that the fight itself can see."""
        leader, outnumbered = (
            self.leader(band),
            rounds.outnumbered(len(self.side(band.ours)), len(self.side(not band.ours))),
        )
        return ["commander"] * bool(leader and leader.hd >= HEROIC) + ["outnumbered"] * outnumbered

    def morale(self, band: Band) -> tuple[Modifier, ...] | None:
        """None for those who never test."""
        first = self.bands[band][0]
        return None if first.hero or "fearless" in first.profile.traits else morale_modifiers(self.circumstances(band))

    def spoils(self, band: Band) -> Counter[Good]:
        """The gear of those who did not get away, less the shields that they gave up."""
        return Counter(
            good
            for one in self.bands[band]
            if one.state not in ("standing", "fled")
            for good in one.profile.gear
            if good.name not in one.fighter.broken
            if good.kind != Kind.SHIELD or one.fighter.sacrifices == good.sacrifices
            for _ in range(good.bundle)
        )
