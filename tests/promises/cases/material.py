"""Maps, and imports."""

import json

from material.models import Import
from tests.promises.cases.base import REFEREE, case
from voyages.models import Map

DRAWING = json.dumps(
    {"left": 1, "top": 1, "rows": ["~.", "~n"], "rivers": [], "roads": [], "sites": [], "start": [1, 1]}
)
SECRET = ["start-map", "draw-map", "draw-regions", "delete-map", "take-back"]

CASES = {
    "take-back": lambda w: case(REFEREE, which=w.last(Import)),
    "start-map": lambda w: case(REFEREE, name="The west", start="blank"),
    "draw-map": lambda w: case(REFEREE, map=w.isle, name="The isle", drawing=DRAWING, version=w.isle.version),
    "draw-regions": lambda w: case(REFEREE, map=w.isle, strokes=json.dumps({w.omens.uid: [[1, 1]]})),
    "delete-map": lambda w: case(
        REFEREE, map=w.rows(Map).get(uid=w.do("start-map", name="A blot", start="blank").subject)
    ),
}
