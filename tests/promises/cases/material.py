"""Maps, imports, and a campaign that is already being played."""

import json

from campaign.models import Game
from campaign.models.journal import recording
from material.models import Import
from tests.promises.cases.base import ANY, REFEREE, after, case
from voyages.models import Map, Vessel

DRAWING = json.dumps(
    {"left": 1, "top": 1, "rows": ["~.", "~n"], "rivers": [], "roads": [], "sites": [], "start": [1, 1]}
)
SECRET = ["start-map", "draw-map", "draw-regions", "delete-map", "take-back"]

VETERAN = {"name": "Nestor", "strength": 9, "agility": 8, "constitution": 12, "hd": 3, "hp": "9/14"}


def awaited(world):
    with recording():
        Game.objects.filter(campaign=world.campaign).update(awaited=True)


CASES = {
    "take-up": lambda w: after(
        awaited(w),
        case(REFEREE, on_day=40, name="Gull", vessel=w.last(Vessel, name="Naus"), rowers=9, food=3, place="Malia"),
    ),
    "bring-veteran": lambda w: after(
        awaited(w), case(ANY, **VETERAN, gear="Spear, 2 silver", boast="To row", paid="1 HD")
    ),
    "bring-party": lambda w: case(REFEREE, sheet=f"{','.join(VETERAN)}\n{','.join(map(str, VETERAN.values()))}"),
    "take-back": lambda w: case(REFEREE, which=w.last(Import)),
    "start-map": lambda w: case(REFEREE, name="The west", start="blank"),
    "draw-map": lambda w: case(REFEREE, map=w.isle, name="The isle", drawing=DRAWING, version=w.isle.version),
    "draw-regions": lambda w: case(REFEREE, map=w.isle, strokes=json.dumps({w.omens.uid: [[1, 1]]})),
    "delete-map": lambda w: case(
        REFEREE, map=w.rows(Map).get(uid=w.do("start-map", name="A blot", start="blank").subject)
    ),
}
