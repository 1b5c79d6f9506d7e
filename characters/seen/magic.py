"""The spells and relics that a seat knows of. Players know only what they have been taught, or have had identified."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.registry import Due, Found
from campaign.rules.words import listed, signed, so_many
from campaign.seen.seat import Seat
from characters.forms import IN_PLAY
from characters.models import Character, Holder, Item, Lore, Means, ReadyRelic, Relic, Spell, Undertaking, Ward
from characters.models.arsenal import lore_in
from characters.rules import relics, spells
from characters.rules.rulesets import HERO_RULES


@dataclass(frozen=True)
class SeenMeans:
    uid: str
    name: str
    use: str
    kind: str
    recipe: str
    days: int
    cost: str
    origin: str
    held: str  # by whom, in words
    known: bool  # to the players


@dataclass(frozen=True)
class SeenSpell:
    uid: str
    name: str
    does: str
    numbers: str
    means: list[SeenMeans]
    heard_of: bool  # by the players
    understood: bool
    wholly: bool
    needs_nothing: bool


@dataclass(frozen=True)
class SeenRelic:
    uid: str
    name: str  # as it is known
    description: str
    known: list[str]  # in words
    unknown: list[str]  # for the referee
    identified: bool
    wearable: bool
    worn_by: str
    asking: int | None


def see_spells(seat: Seat, also: str = "") -> list[SeenSpell]:
    """Those that the players have heard of. The referee can ask for one more, which comes first."""
    held = Item.objects.filter(holder__in=Holder.objects.filter(IN_PLAY, campaign=seat.campaign))
    return _spells(seat, also, list(held.select_related("holder")), undertakings(seat))


def _spells(seat: Seat, also: str, items: list[Item], bonds: list[Undertaking]) -> list[SeenSpell]:
    lore = {each.spell: each for each in lore_in(seat.campaign.pk)}
    wanted = [*lore, also] if seat.is_referee else list(lore)
    found = Spell.objects.filter(campaign=seat.campaign, pk__in=wanted, attack=False).prefetch_related("means")
    seen = [_spell(seat, spell, lore.get(spell.pk), items, bonds) for spell in found]
    return sorted(seen, key=lambda spell: not (seat.is_referee and spell.uid == also))


def _spell(seat: Seat, spell: Spell, lore: Lore | None, items: list[Item], bonds: list[Undertaking]) -> SeenSpell:
    understood, known = bool(lore and lore.does), lore.means if lore else []
    every = sorted(spell.means.all(), key=lambda means: list(spells.USES).index(means.use))
    shown = [_means(means, means.pk in known, items, bonds) for means in every if seat.is_referee or means.pk in known]
    return SeenSpell(
        uid=spell.pk,
        name=spell.name,
        does=spell.description if understood or seat.is_referee else "",
        numbers=_numbers(spell) if understood or seat.is_referee else "",
        means=shown,
        heard_of=bool(lore),
        understood=understood,
        wholly=understood and all(means.known for means in shown),
        needs_nothing=not every and (understood or seat.is_referee),
    )


def _means(means: Means, known: bool, items: list[Item], bonds: list[Undertaking]) -> SeenMeans:
    holders = Counter[str]()
    for item in items if means.kind == spells.ITEM else ():
        if item.goes_by(means.name, *means.names):
            holders[item.holder.name] += item.quantity
    holders.update(bond.hero.name for bond in bonds if bond.means == means.pk and not bond.ready_on)
    return SeenMeans(
        uid=means.pk,
        name=means.name,
        use=spells.USES[means.use],
        kind="" if means.kind == spells.ITEM else means.kind,
        recipe=means.recipe,
        days=means.days,
        cost=means.cost,
        origin=means.origin,
        held=listed(so_many(holder, count) for holder, count in holders.items()),
        known=known,
    )


def _numbers(spell: Spell) -> str:
    save = f"{spell.saving_throw.capitalize()} save" if spell.saving_throw else ""
    if save and spell.save_modifier:
        save += f" at {signed(spell.save_modifier)}"
    if save and spell.halves:
        save += " for half"
    parts = [
        spell.reach,
        spell.damage and f"{spell.damage} damage",
        spell.healing and f"heals {spell.healing}",
        spell.modifiers,
        save,
        spell.stands or spell.lasts,
    ]
    return " · ".join(filter(None, parts))


def undertakings(seat: Seat) -> list[Undertaking]:
    """Of the living. None is begun without the players knowing of it."""
    living = Undertaking.objects.filter(campaign=seat.campaign, hero__state=Character.State.ALIVE)
    return list(living.select_related("hero"))


def wards(seat: Seat) -> list[Ward]:
    """They are common knowledge."""
    return list(Ward.objects.filter(campaign=seat.campaign))


@dataclass(frozen=True)
class Lists:
    """What the referee chooses from."""

    spells: list[Spell]
    relics: list[ReadyRelic]
    in_play: list[tuple[Relic, str]]  # each with who has it


def lists(seat: Seat) -> Lists | None:
    if not seat.is_referee:
        return None
    campaign = seat.campaign
    holders = dict(Item.objects.filter(campaign=campaign).exclude(relic="").values_list("relic", "holder__name"))
    about = [each for each in _relics(seat).values() if each.uid in holders or each.asking is not None]
    return Lists(
        list(Spell.objects.filter(campaign=campaign).only("name", "attack")),
        list(ReadyRelic.objects.filter(campaign=campaign).only("name")),
        [(relic, holders.get(relic.uid, "for sale")) for relic in about],
    )


def relic_for_the_referee(seat: Seat, uid: str) -> Relic | None:
    return _relics(seat).get(uid) if seat.is_referee else None


def items_of(relic: Relic) -> list[Item]:
    return list(Item.objects.filter(campaign=relic.campaign_id, relic=relic.uid).select_related("holder"))


def see_relic(seat: Seat, uid: str) -> SeenRelic | None:
    if not (uid and (relic := _relics(seat).get(uid))):
        return None
    words = {
        relics.NAME: relic.lore if relic.shown == relic.name else f"{relic.name}. {relic.lore}",
        relics.POWERS: relic.powers(HERO_RULES[seat.campaign.rules].read_changes(relic.modifiers)),
        relics.CURSE: "Once taken up, it cannot be put down." if relic.cursed else "",
        relics.SECRET: relic.secret,
    }
    return SeenRelic(
        uid=relic.uid,
        name=relic.shown,
        description=relic.description,
        known=[text for facet, text in words.items() if text and facet in relic.known],
        unknown=[text for facet, text in words.items() if text and facet not in relic.known and seat.is_referee],
        identified=seat.is_referee and set(relics.IDENTIFIED) <= set(relic.known),
        wearable=relic.wearable,
        worn_by=relic.worn_by,
        asking=relic.asking,
    )


def for_sale(seat: Seat) -> list[SeenRelic]:
    if "magic" not in seat.has:
        return []
    offered = (see_relic(seat, uid) for uid, relic in _relics(seat).items() if relic.asking is not None)
    return list(filter(None, offered))


def _relics(seat: Seat) -> dict[str, Relic]:
    """Read once for a page."""
    if "relics" not in seat.loaded:
        seat.loaded["relics"] = {relic.uid: relic for relic in Relic.objects.filter(campaign=seat.campaign)}
    every: dict[str, Relic] = seat.loaded["relics"]
    return every


def coming_due(seat: Seat) -> list[Due]:
    if "magic" not in seat.has:
        return []
    due = [
        Due(each.ready_on, f"{each} is ready, for {each.hero}", "magic") for each in undertakings(seat) if each.ready_on
    ]
    plants = Item.objects.filter(campaign=seat.campaign, withers__gt=0).exclude(holder__kind=Holder.Kind.LOST)
    return due + [Due(item.withers, f"{item} withers, with {item.holder}") for item in plants.select_related("holder")]


def searchable(seat: Seat) -> Iterator[Found]:
    for spell in _spells(seat, "", [], []) if "magic" in seat.has else ():
        text = "\n".join([spell.does, *(f"{means.name}. {means.recipe}" for means in spell.means)])
        yield Found("spell", spell.name, text.strip(), "magic", query=f"#spell-{spell.uid}")
