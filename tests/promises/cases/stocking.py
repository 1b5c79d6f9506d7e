"""What Naus invents, markets, renown and rowers."""

from tests.promises.cases.base import ANY, OWNER, REFEREE, after, case
from voyages.models import Place, Remembrance

SECRET = ["invent-site", "invent-key", "redo-invention"]


def with_a_key(world, name):
    world.do("invent-key", site=world.last(Place, name=name))
    return world.last(Place, name=name)


def at_a_market(world):
    world.do("end-fight")
    world.do("set-house-rule", rule="markets", option="local")
    world.do("move-ship", place="6270")


CASES = {
    "set-stocking": lambda w: case(REFEREE, stocking="off"),
    "invent-site": lambda w: case(REFEREE, place="Troy", sort="tomb", rooms=5),
    "invent-key": lambda w: case(REFEREE, site=w.last(Place, name="Hellespont")),
    "redo-invention": lambda w: case(REFEREE, site=with_a_key(w, "Bosporus"), part="Trouble", deed="clear"),
    "sell": lambda w: after(at_a_market(w), case(OWNER, hero=w.arete, item=w.aspis)),
    "remember-deed": lambda w: case(REFEREE, site=w.last(Place, name="Gull Strand"), deed="raid", words="The fire"),
    "forget-deed": lambda w: case(REFEREE, remembrance=w.last(Remembrance)),
    "name-rower": lambda w: after(w.stock(), case(ANY, number=1, name="Elpenor", line="sleeps on roofs")),
}
