"""The demo: a company sails from Crete through the islands. Every referee-only note starts with "Secret:"."""

from campaign.models import Member, User
from characters.models import ReadyEffect
from voyages.demo import ashore, scenes
from voyages.demo.cruise import Port, cruise
from voyages.demo.troupe import Troupe

PORTS = [
    Port("Knossos", scenes.feast_at_knossos, ashore.inland_from_knossos),
    Port("Thera", scenes.pirates_at_thera),
    Port("Naxos", scenes.market_at_naxos, ashore.a_mystery_at_naxos),
    Port("Delos", scenes.oracle_at_delos),
    Port("Sounion", scenes.ambush_at_sounion),
    Port("Tiryns", scenes.court_at_tiryns, ashore.a_march_from_tiryns),
    Port("Kythera", scenes.quarrel_at_kythera),
    *(Port(name, scenes.a_night_ashore) for name in ("Pylos", "Ithaca", "Kydonia")),
]
TITLES = ["After the storm", "Cattle for a prince", "Round Cape Malea"]


def play_demo(referee: User, player: User | None, days: int) -> Member:
    troupe = Troupe("The long way home (demo)", referee, player)
    cruise(troupe, scenes.muster, PORTS, days, TITLES, scenes.a_night_ashore, scenes.wolves_at_the_watering_place)
    troupe.do("write-note", text="Secret: Poseidon has not forgotten them. The next storm is his.", secret=True)
    wrath = troupe.last(ReadyEffect, name="Poseidon's wrath")
    troupe.do("grant-effect", bearers="company", ready=wrath, secrecy="number", secret="Secret: for his son's eye.")
    return troupe.referee
