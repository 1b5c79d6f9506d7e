from voyages.models.maps import Map, Place
from voyages.models.sea import Encounter, Expedition, Leg, Ship, Weather

__all__ = ["Encounter", "Expedition", "Leg", "Map", "Place", "Ship", "Weather"]
