from voyages.models.fleet import Fleet
from voyages.models.inventions import Invention
from voyages.models.knowledge import Discovery, HexNote, Region
from voyages.models.land import Delve, Light, Party, RoomSeen
from voyages.models.map_notes import MapNote
from voyages.models.maps import Map, Place
from voyages.models.rowers import Parting, Rower
from voyages.models.sea import Encounter, Expedition, Leg, Weather
from voyages.models.ships import Battle, Ship, Vessel
from voyages.models.towns import Remembrance

__all__ = [
    "Battle",
    "Delve",
    "Discovery",
    "Encounter",
    "Expedition",
    "Fleet",
    "HexNote",
    "Invention",
    "Leg",
    "Light",
    "Map",
    "MapNote",
    "Parting",
    "Party",
    "Place",
    "Region",
    "Remembrance",
    "RoomSeen",
    "Rower",
    "Ship",
    "Vessel",
    "Weather",
]
