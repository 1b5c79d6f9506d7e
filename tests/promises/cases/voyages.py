"""Sailing, and travel on land."""

from campaign.models import RollTable
from tests.promises.cases.base import ANY, OWNER, REFEREE, after, case
from voyages.models.land import Light
from voyages.models.maps import Place


def lose_the_way(w, heading=2):
    """In a storm, riding it out and meeting nothing."""
    w.do("set-weather", start="today", strength=12, toward="N", days=3)
    return w.do("sail-a-day", dice=[1, heading, 99, 6, 3], day=2)


def ashore(w, procedure=None):
    if procedure:
        w.do("set-exploration", procedure=procedure)
    w.land()
    w.do("march-for", place="Gortyn")


SECRET = ["paint-region", "note-hex", "key-site"]

CASES = {
    "slaughter": lambda w: case(OWNER, holder=w.arete.holder, what="cow", sacrifice="on"),
    "steer-for": lambda w: case(ANY, place="6060"),
    "steer-by": lambda w: case(ANY, heading="N"),
    "ship-oars": lambda w: case(ANY, oars="on"),
    "sail-a-day": lambda w: case(REFEREE, day=2),
    "change-map": lambda w: case(REFEREE, map=w.isle),
    "move-ship": lambda w: case(REFEREE, place="Athens"),
    "take-on-stores": lambda w: case(REFEREE, ship=w.ship, food=3, water=1),
    "sail-on": lambda w: case(REFEREE, day=2),
    "declare-found": lambda w: after(lose_the_way(w), case(REFEREE)),
    "reveal-true-course": lambda w: after([lose_the_way(w), w.do("declare-found")], case(REFEREE)),
    "set-weather": lambda w: case(REFEREE, start="today", strength=12, toward="N", days=2),
    "chart-waters": lambda w: case(REFEREE, place="Troy", radius=2, show="features"),
    "paint-region": lambda w: case(REFEREE, place="Troy", radius=2, table=w.last(RollTable, key="encounters-coast")),
    "note-hex": lambda w: case(REFEREE, place="6066", secret="on", text="A reef", version=0),
    "go-ashore": lambda w: after(
        w.do("move-ship", place="Knossos"), case(REFEREE, heroes=[w.arete], followers=[w.follower], rowers=3)
    ),
    "go-aboard": lambda w: after(w.land(), case(REFEREE)),
    "portage": lambda w: after(w.land(), case(REFEREE, portaging="on")),
    "provision-party": lambda w: after(w.land(), case(REFEREE, days=2)),
    "move-party": lambda w: after(w.land(), case(REFEREE, place="Gortyn")),
    "march-for": lambda w: after(w.land(), case(ANY, place="6173")),
    "march-by": lambda w: after(w.land(), case(ANY, heading="S")),
    "set-pace": lambda w: after([w.land(), w.do("gain-item", holder=w.hoard, name="Ox cart")], case(ANY, pace="cart")),
    "spend-time": lambda w: after(ashore(w, "timed"), case(REFEREE, minute=1440, deed="travel")),
    "set-exploration": lambda w: after(w.land(), case(REFEREE, procedure="grim")),
    "key-site": lambda w: case(REFEREE, place="6271", name="A cist", kind="tomb", hidden="on", secret="Bones"),
    "reveal-site": lambda w: case(REFEREE, site=w.last(Place, name="The Old Quarry")),
    "enter-cave": lambda w: after(w.land(), case(REFEREE, name="The pit", table=w.last(RollTable, key="site-quarry"))),
    "spend-turn": lambda w: after(w.go_below(), case(REFEREE, minute=1440, deed="search", what="the altar")),
    "strike-light": lambda w: after(w.go_below(), case(OWNER, hero=w.arete, kind="torch")),
    "handle-light": lambda w: after(w.go_below(), case(OWNER, light=w.last(Light), how="drop")),
    "leave-cave": lambda w: after(w.go_below(), case(REFEREE)),
}
