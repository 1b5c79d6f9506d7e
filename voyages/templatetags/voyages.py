from django import template

from campaign.seen.seat import Seat
from combat.seen.fight import SeenFight
from voyages.models import Expedition
from voyages.registry import Procedure, procedure_of, procedures
from voyages.rules.rulesets import VOYAGE_RULES
from voyages.seen import encounters, first_evening, hexes, key, map_notes, renown, rooms, ships, visits, voyage
from voyages.seen.party import SeenParty

register = template.Library()
register.simple_tag(lambda seat: VOYAGE_RULES[seat.campaign.rules], name="voyage_rules")
register.simple_tag(voyage.voyage, name="see_voyage")
register.simple_tag(key.for_here, name="see_key_for_here")
register.simple_tag(encounters.in_hand, name="see_encounters")
register.simple_tag(visits.towns, name="see_towns")
register.simple_tag(hexes.maps, name="see_maps")
register.simple_tag(rooms.visited, name="see_rooms_visited")
register.simple_tag(rooms.keyed, name="see_keyed_rooms")
register.simple_tag(rooms.whereabouts, name="see_whereabouts")
register.simple_tag(rooms.pins, name="see_pins")
register.simple_tag(rooms.floor_plan, name="see_floor_plan")
register.simple_tag(first_evening.opening, name="see_first_evening")
register.simple_tag(renown.of_a_site, name="see_renown")
register.simple_tag(renown.at_hand, name="see_renown_at_hand")
register.simple_tag(ships.rowers_names, name="see_rowers_names")
register.filter(rooms.next_to_pin)


@register.simple_tag
def see_procedures(seat: Seat) -> list[tuple[str, Procedure, bool]]:
    chosen = procedure_of(Expedition.of(seat.campaign))
    return [(name, procedure, procedure is chosen) for name, procedure in procedures.items()]


@register.simple_tag
def scene_name(fight: SeenFight | None, sea_fight_leads: bool, party: SeenParty | None) -> str:
    """For a screen reader, as the referee's table passes from one scene to another."""
    if sea_fight_leads:
        return "A sea fight"
    if fight:
        return {"fighting": "A fight", "planned": "Before the fight", "over": "The aftermath"}[fight.state]
    if not party:
        return "At sea"
    if party.cave:
        return "Below ground"
    return f"In {party.settlement}" if party.settlement else "Ashore"


register.simple_tag(map_notes.with_their_places, name="see_map_notes")
register.simple_tag(ships.larder, name="see_larder")
