"""Where on its present map the company has been, as far as a seat knows."""

from django.core.cache import cache
from django.db.models import Count, Max, Q, Sum

from campaign.rules.spans import Target
from campaign.seen.seat import Seat
from voyages.models import Expedition, Leg, Party
from voyages.rules.chart import TOWNS, Chart
from voyages.rules.finders import page_of
from voyages.rules.hexes import Hex
from voyages.seen.history import SeenLeg, legs_here


def visited_on(leg: SeenLeg, chart: Chart) -> set[Hex]:
    """A land hex is visited by lying off it. A track that is known for a guess visits nothing."""
    if leg.guessed:
        return set()
    shore = [] if leg.overland else [near for near in leg.track[-1].neighbours() if chart.is_land(near)]
    return {*leg.track[1:], *shore}


def visited(seat: Seat, expedition: Expedition, chart: Chart) -> set[Hex]:
    """`chart` is the seat's own. A landing counts, though the referee put the party there by hand."""
    parties = Party.objects.filter(campaign=seat.campaign).values_list("ended_on", "believed_col", "believed_row")
    landings = {
        Hex(col, row) for ended, col, row in parties if expedition.map_on(ended or seat.game.day) == expedition.map_id
    }
    return _travelled(seat, expedition, chart) | landings


def _travelled(seat: Seat, expedition: Expedition, chart: Chart) -> set[Hex]:
    """Remembered until a leg comes, goes or is corrected, since a long voyage has thousands."""
    secrets = Count("pk", filter=Q(astray=True)), Count("pk", filter=Q(guessed=True))
    legs = Leg.objects.filter(campaign=seat.campaign)
    summary = legs.aggregate(ids=Sum("pk"), last=Max("uid"), astray=secrets[0], guessed=secrets[1])
    state = summary, expedition.map_id, expedition.adrift, expedition.mapless, chart.bare.digest
    key = f"travelled-{seat.campaign.pk}-{seat.is_referee}"
    as_of, hexes = cache.get(key, (None, set()))
    if as_of != state:
        hexes = {hex for leg in legs_here(seat, 1, seat.game.day) for hex in visited_on(leg, chart)}
        cache.set(key, (state, hexes))
    return set(hexes)


def towns(seat: Seat) -> list[Target]:
    """Those that the company has come to, which is how they enter the notebook."""
    expedition = Expedition.of(seat.campaign)
    if expedition.mapless and not seat.is_referee:
        return []
    known = expedition.known
    been = visited(seat, expedition, expedition.chart if seat.is_referee else known)
    sites = sorted((site for site in known.sites if site.kind in TOWNS and site.hex in been), key=lambda s: s.name)
    return [page_of(site.name, site.hex) for site in sites]
