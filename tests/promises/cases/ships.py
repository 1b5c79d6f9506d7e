"""Ships, sea fights and encounters."""

from tests.promises.cases.base import ANY, OWNER, REFEREE, after, case
from voyages.models import Encounter, Ship, Vessel


def second_ship(w):
    w.do("buy-ship", vessel=w.last(Vessel, name="Boat"), name="Gull")
    return w.last(Ship)


def enemy(w):
    w.do("fight-encounter", encounter=w.encounter)
    return w.last(Ship)


def sinking(w):
    w.do("attack-ship", dice=[6, 6, 3, 3, 3], target=w.ship, means="monster")
    w.do("next-turn", turn=1)
    return w.ship


def met_on_land(w):
    w.land()
    w.do("stage-encounter", words="3 wolves", ashore=True)
    return w.last(Encounter)


SECRET = ["reroll-encounter", "pick-encounter", "ignore-encounter", "weigh-awareness", "stage-encounter", "meet-foes"]

CASES = {
    "promote-rower": lambda w: case(OWNER, funeral=w.funeral, name="Maira"),
    "name-ship": lambda w: case(ANY, ship=w.ship, name="Argo"),
    "correct-ship": lambda w: case(REFEREE, ship=w.ship, number="rowers", value=20),
    "reroll-encounter": lambda w: case(REFEREE, encounter=w.encounter),
    "pick-encounter": lambda w: case(REFEREE, encounter=w.encounter, number=12),
    "meet-foes": lambda w: case(REFEREE, words="1d6 harpies"),
    "stage-encounter": lambda w: case(REFEREE, words="1d6 harpies"),
    "fight-encounter": lambda w: case(REFEREE, encounter=w.encounter),
    "beach": lambda w: after(w.do("move-ship", place="Knossos"), case(REFEREE, beached="on")),
    "weigh-awareness": lambda w: case(REFEREE, encounter=met_on_land(w), aware=["ours"]),
    "buy-ship": lambda w: case(REFEREE, vessel=w.last(Vessel, name="Boat"), name="Gull", payer=w.arete.holder),
    "buy-engine": lambda w: case(REFEREE, ship=w.ship, payer=w.arete.holder),
    "staff-ship": lambda w: case(REFEREE, ship=second_ship(w), shipwright="on", flagship="on"),
    "move-rowers": lambda w: case(ANY, ship=w.ship, to=second_ship(w), count=2),
    "ship-fate": lambda w: case(REFEREE, ship=enemy(w), fate="ours"),
    "ransom-ship": lambda w: case(REFEREE, ship=second_ship(w), holder=w.hoard, gold="2"),
    "ram-ship": lambda w: case(ANY, ship=w.ship, target=enemy(w)),
    "attack-ship": lambda w: after(
        w.do("correct-ship", ship=w.ship, number="engines", value=1),
        case(ANY, ship=w.ship, target=enemy(w), means="engine"),
    ),
    "save-ship": lambda w: case(ANY, ship=sinking(w)),
    "next-turn": lambda w: after([sinking(w), w.do("attack-ship", target=w.ship, means="fire")], case(REFEREE, turn=2)),
    "end-battle": lambda w: after(enemy(w), case(REFEREE)),
    "board": lambda w: after(w.do("end-fight"), case(REFEREE, ship=w.ship, enemy=enemy(w), way="we", heroes=[w.arete])),
    "overboard": lambda w: case(REFEREE, hero=w.arete, how="in"),
    "ignore-encounter": lambda w: case(REFEREE, encounter=w.encounter),
    "reveal-encounter": lambda w: case(REFEREE, encounter=w.encounter, name="black sails"),
}
