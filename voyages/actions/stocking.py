"""The referee's say in what Naus invents: whether it does, what more, and what again."""

from dataclasses import asdict
from zlib import crc32

from campaign.actions.beginning import copy_tables
from campaign.forms.fields import Choice, Number, Row, Words
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.tables import ON_DEMAND
from campaign.rules.words import listed, lowered
from characters.actions.ruleset import coinage_in
from characters.models import Price
from characters.rules.goods import shipped_goods
from voyages.actions.afloat import fleet_of
from voyages.actions.inventing import Inventor, inventing
from voyages.actions.rowers import enrol
from voyages.models import Invention, Map, Place
from voyages.rules.gazetteer import locate
from voyages.rules.hexes import Hex
from voyages.rules.stocking import below, towns, wilds
from voyages.rules.stocking.first_evening import EVENING
from voyages.rules.stocking.geography import is_ground
from voyages.rules.stocking.keys import key_for
from voyages.rules.stocking.lairs import names_taken, new_lair
from voyages.rules.stocking.parts import Parts, emptied, name_of, parts_in
from voyages.rules.stocking.tables import BELOW, stocking_tables

MOST_DRAWS = 12  # in search of words that differ from the last


@action("Say whether Naus stocks the map", REFEREES, undoable=False, stocking=Choice("Stocking", ["on", "off"]))
def set_stocking(play: Play, stocking: str) -> None:
    """What has been invented stays either way."""
    is_new = stocking == "on" and not Invention.objects.filter(campaign=play.campaign).exists()
    play.campaign.stocking = stocking
    play.campaign.save(update_fields=["stocking"])
    if stocking == "off":
        play.tell_of_prep("Naus will invent nothing unless you ask.", shows=True)
        return
    _prepare(play)
    enrol(play)
    added = _add_wares(play) if is_new else []
    wares = f" Added to the price list, for towns to trade in: {listed(map(lowered, added))}." if added else ""
    play.tell_of_prep(f"Naus will invent a key for each place as you open it.{wares}", shows=True)


@action(
    "Invent a site",
    REFEREES,
    undoable=False,
    place=Words("Hex"),
    sort=Choice("What", {"": "Anything", **{sort: f"A {sort}" for sort in BELOW}}, required=False),
    rooms=Number("Rooms", below.FEWEST_ROOMS, below.MOST_ROOMS, required=False),
    map=Row(Map, "Map", required=False),
)
def invent_site(play: Play, place: str, sort: str, rooms: int | None, map: Map | None) -> None:
    map = map or fleet_of(play).expedition.map
    hex = locate(map.chart, place)[0]
    if not is_ground(map.chart, hex):
        raise RefusalError(f"Hex {hex} is all water. Choose one with some land in it.")
    _prepare(play)
    with inventing(play.campaign, map) as inventor:
        site = _dig(inventor, hex, sort, rooms or 0) if sort else _fill(inventor, hex, rooms or 0)
    play.tell_of_prep(f"{site} lies hidden in hex {hex}.")


def _dig(inventor: Inventor, hex: Hex, sort: str, rooms: int) -> Place:
    world = inventor.world
    earlier = Invention.objects.filter(map=inventor.map, col=hex.col, row=hex.row).count()
    taken = names_taken(world) | {site.name for site in world.chart.sites}
    lair = new_lair(world, hex, sort, taken, hex, earlier)
    if any(site.name == lair.name for site in world.chart.sites_at(hex)):
        raise RefusalError(f"Hex {hex} has every name that the table of lairs' names can give. Add some to it.")
    return inventor.add(lair, rooms=rooms)


def _fill(inventor: Inventor, hex: Hex, rooms: int) -> Place:
    """A hex has one thing of its own. After that, what is asked for lies below ground."""
    found = wilds.found_in(inventor.world, hex)
    earlier = Invention.objects.filter(map=inventor.map, col=hex.col, row=hex.row)
    is_spent = earlier.filter(fills_the_hex=True).exclude(name="").exists()
    if is_spent or rooms or inventor.world.chart.obvious_at(hex) or found.name in _names_at(inventor, hex):
        return _dig(inventor, hex, inventor.world.lots("dig", hex, earlier.count()).pick(list(BELOW)), rooms)
    return inventor.add(found, fills_the_hex=True)


def _names_at(inventor: Inventor, hex: Hex) -> list[str]:
    return [site.name for site in inventor.world.chart.sites_at(hex)]


@action("Invent a site's key", REFEREES, undoable=False, site=Row(Place, "Site"))
def invent_key(play: Play, site: Place) -> None:
    """It goes under whatever the referee has written."""
    if Invention.objects.filter(place=site, is_done=True).exists():
        raise RefusalError(f"Naus has invented a key for {site} already. Re-roll it instead.")
    if site.rooms:
        raise RefusalError(f"{site} has rooms of its own, which a new key would muddle.")
    _prepare(play)
    with inventing(play.campaign, site.map) as inventor:
        inventor.key(site)
    play.tell_of_prep(f"{site} has a key.")


@action(
    "Re-roll or clear an invention",
    REFEREES,
    undoable=False,
    site=Row(Place, "Site"),
    part=Words("Part", 120, required=False),
    deed=Choice("Deed", {"roll": "Re-roll", "clear": "Clear"}),
)
def redo_invention(play: Play, site: Place, part: str, deed: str) -> None:
    """With no `part`, all of it that the referee has not rewritten."""
    invention = Invention.objects.filter(place=site, is_done=True).select_related("place").first()
    if not invention or (part and part not in invention.parts):
        raise RefusalError(f"Naus did not invent that part of {site}. Look at the page again.")
    if invention.sort == EVENING and deed == "roll":
        raise RefusalError(f"{site} comes from no table, so it cannot be rolled again. Edit or clear it instead.")
    standing = parts_in(site.secret)
    rewritten = [label for label, words in invention.parts.items() if standing.get(label, words) != words]
    labels = [part] if part else [label for label in invention.parts if label not in rewritten]
    what = f"“{name_of(part)}” at {site}" if part else f"The key of {site}"
    if part in rewritten:
        play.confirm(f"You have rewritten {what}, and your words would be lost.", "Lose them")
    elif not part:
        play.confirm(f"{what} would be lost, but for what you have written in it.", "Lose it")
    with inventing(play.campaign, site.map) as inventor:
        if deed == "clear":
            _clear(inventor, invention, labels, standing if part else {})
        else:
            _roll_again(inventor, invention, labels, standing)
    if Place.objects.get(pk=site.pk).secret == site.secret:
        raise RefusalError(f"{what} is clear already." if deed == "clear" else f"{what} has nothing else to come.")
    done = "cleared" if deed == "clear" else "rolled again"
    play.tell_of_prep(f"{what} was {done}.", shows=site.is_known())  # its market or its plan may have changed


def _clear(inventor: Inventor, invention: Invention, labels: list[str], standing: Parts) -> None:
    """One room that is cleared keeps its name and its ways, or the rooms beyond it would be cut off."""
    for label in labels:
        if other := _other_side(invention, label):
            inventor.write(other, {other.tie_with(invention): ""})
    inventor.write(invention, {label: emptied(standing.get(label, "")) for label in labels})


def _roll_again(inventor: Inventor, invention: Invention, labels: list[str], standing: Parts) -> None:
    # A lair's plan comes from the name that it was drawn for.
    subject = invention.first_subject if invention.sort in BELOW else invention.subject
    ruler = towns.ruler_in(standing)
    ties = [label for label in labels if label in invention.ties]
    labels = [label for label in labels if label not in ties]
    for _ in range(MOST_DRAWS):
        invention.draws |= {label: invention.draws.get(label, 0) + 1 for label in labels}
        key = key_for(inventor.world, subject, invention.draws, ruler, invention.rooms)
        if any(key.get(label) != standing.get(label) for label in labels):
            break
    inventor.write(invention, {label: key[label] for label in labels if label in key})
    for label in ties:
        if other := _other_side(invention, label):
            inventor.tie(invention, other, invention.draws.get(label, 0) + 1)


def _other_side(invention: Invention, label: str) -> Invention | None:
    """Of a tie. None if that whole site is now the referee's, and refused if they have rewritten only that side."""
    others = Invention.objects.filter(map=invention.map_id, place=invention.ties.get(label, ""))
    other = others.select_related("place").first()
    if not (other and other.place and (theirs := other.tie_with(invention))) or other.is_the_referees:
        return None
    words = other.parts.get(theirs, "")
    if parts_in(other.place.secret).get(theirs, words) != words:
        raise RefusalError(f"You have rewritten this tie at {other.place}. Change both sides by hand.")
    return other


def _prepare(play: Play) -> None:
    """A campaign that is older than stocking has no seed."""
    if not play.campaign.seed:
        play.campaign.seed = crc32(play.campaign.pk.encode())
        play.campaign.save(update_fields=["seed"])
    copy_tables(play.campaign, stocking_tables(play.campaign.rules))


def _add_wares(play: Play) -> list[str]:
    """Those that an older campaign's price list was shipped without."""
    traded = {row.result for row in stocking_tables(play.campaign.rules)[f"{ON_DEMAND}wares"].table.rows}
    prices = Price.objects.filter(campaign=play.campaign).values_list("key", "name")
    lacking = traded.difference(*prices)
    added = Price.objects.bulk_create(
        Price(campaign=play.campaign, key=good.name, origin=origin, **asdict(good))
        for good, origin in shipped_goods(play.campaign.rules, coinage_in(play)).items()
        if good.name in lacking
    )
    return [price.name for price in added]
