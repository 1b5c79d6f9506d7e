"""Fights in the demo, played blow by blow."""

from characters.models import Character
from combat.models import Field, Fight, Foe
from voyages.demo.troupe import Troupe
from voyages.models import Expedition, Ship

MOST_ROUNDS = 8


def plan(troupe: Troupe, leader: Character, foes: dict[str, int], rowers: int = 0, enemy: Ship | None = None) -> None:
    """The first of the foes leads them, and the rest are of the crew of `enemy`."""
    for place, (name, count) in enumerate(foes.items()):
        foe = troupe.last(Foe, name=name)
        crew_of = enemy if enemy and place else ""
        troupe.do("add-band", foe=foe, count=count, side="theirs", leads=not place, crew_of=crew_of)
    ship = Expedition.of(troupe.campaign).ship
    if rowers := min(rowers, ship.rowers):
        troupe.do(
            "add-band",
            foe=troupe.last(Foe, name="Rower"),
            count=rowers,
            side="ours",
            crew_of=ship,
            leader=leader,
        )


def fight_it_out(troupe: Troupe, name: str, rounds: int = MOST_ROUNDS) -> None:
    """To its end; or for fewer `rounds`, to be left unfinished."""
    troupe.do("begin-fight", name=name)
    for number in range(1, rounds + 1):
        field = _field(troupe)
        for band in sorted(field.bands, key=field.turn):
            while _act(troupe, _field(troupe), band.pk):
                pass
        if not (_field(troupe).side(True) and _field(troupe).side(False)):
            break
        troupe.do("next-round", round=number)
    if rounds == MOST_ROUNDS:
        troupe.do("end-fight")


def _field(troupe: Troupe) -> Field:
    return Field.of(troupe.last(Fight))


def _act(troupe: Troupe, field: Field, pk: int) -> bool:
    """Do the next thing that this band would. Says whether there was one."""
    band = next(band for band in field.bands if band.pk == pk)
    ready = [one for one in field.standing(band) if one.attacks_left or not one.acted]
    enemies = field.side(not band.ours)
    if not (ready and enemies):
        return False
    if band.shaken_by:
        troupe.do("steady-band", band=band, circumstances=field.circumstances(band))
    elif len(field.bands[band]) > 1:
        troupe.do("band-attacks", band=band, missile=bool(band.crew_of))
    elif "prone" in ready[0]:
        troupe.do("stand-up", band.hero, fighter=ready[0])
    elif ready[0].hero and "arrows" in ready[0].weapon() and not ready[0].ammunition:
        troupe.do("unequip", band.hero, item=ready[0].held("hand"))
    elif field.stuck_in(ready[0]):
        troupe.do("wrench-out", band.hero, fighter=ready[0])
    else:
        troupe.do("attack", band.hero, fighter=ready[0], target=enemies[-1], flurry=True)
    return True
