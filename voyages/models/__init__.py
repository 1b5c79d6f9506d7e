from voyages.models.fleet import Fleet
from voyages.models.knowledge import Discovery, HexNote, Region
from voyages.models.land import Delve, Light, Party, RoomSeen
from voyages.models.maps import Map, Place
from voyages.models.sea import Encounter, Expedition, Leg, Weather
from voyages.models.ships import Battle, Ship, Vessel

__all__ = [
    "Battle",
    "Delve",
    "Discovery",
    "Encounter",
    "Expedition",
    "Fleet",
    "HexNote",
    "Leg",
    "Light",
    "Map",
    "Party",
    "Place",
    "Region",
    "RoomSeen",
    "Ship",
    "Vessel",
    "Weather",
]
