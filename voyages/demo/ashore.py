"""Days on land in the demo: one by each set of rules."""

from characters.models import Character
from voyages.demo import adventure
from voyages.demo.troupe import Troupe
from voyages.models import Expedition, Fleet
from voyages.models.maps import Place
from voyages.rules import overland


def inland_from_knossos(troupe: Troupe, heroes: list[Character]) -> None:
    """A day of Grim Tales, and a tomb."""
    troupe.do("set-exploration", procedure="grim")
    troupe.do("go-ashore", heroes=heroes[:3], rowers=2, days=1)
    troupe.do("move-party", place="Knossos")
    adventure.meet_the_priestess(troupe, heroes)
    troupe.do("march-for", heroes[0], place="Mount Juktas")
    _spend(troupe, "move")
    if tomb := next(
        (each for each in Place.objects.filter(campaign=troupe.campaign, col=60, row=72, hidden=True)), None
    ):
        if tomb.name not in (site.name for site in Expedition.of(troupe.campaign).known.sites):
            troupe.do("reveal-site", site=tomb)
        adventure.prepare(troupe, tomb)
        troupe.do("gain-item", holder=heroes[0].holder, name="Torches", quantity=3)
        troupe.do("enter-cave", name=tomb.name)
        troupe.do("strike-light", heroes[0], hero=heroes[0], kind="torch")
        adventure.rob_the_queen(troupe, heroes)
        troupe.do("leave-cave")
    troupe.do("march-for", heroes[0], place=str(Expedition.of(troupe.campaign).position))
    _spend(troupe, "move")
    _spend(troupe, "camp")
    _return(troupe)


def a_mystery_at_naxos(troupe: Troupe, heroes: list[Character]) -> None:
    """A day by the clock."""
    troupe.do("set-exploration", procedure="timed")
    troupe.do("go-ashore", heroes=heroes, days=1)
    _spend(troupe, "town", what="asked leave to see the queen's storerooms", complications=1)
    for kind, teller, truth, text in (
        ("opportunity", "the doorkeeper", "true", "Only the steward and the scribe have the seal."),
        ("alibi", "the steward", "lie", "I was at my mother's all that night."),
        ("motive", "a weaver", "mistaken", "The scribe dices, and loses."),
    ):
        troupe.do("file-clue", mystery="Who took the queen's gold?", kind=kind, teller=teller, truth=truth, text=text)
    _spend(troupe, "camp")
    _return(troupe)


def a_march_from_tiryns(troupe: Troupe, heroes: list[Character]) -> None:
    """A day by the game's own rules."""
    troupe.do("set-exploration", procedure="own")
    troupe.do("go-ashore", heroes=heroes, days=1)
    troupe.do("march-for", place="Mycenae")
    _spend(troupe, "march")
    _return(troupe)


def _spend(troupe: Troupe, deed: str, **more: object) -> None:
    troupe.do("spend-time", minute=troupe.minute, deed=deed, **more)


def _return(troupe: Troupe) -> None:
    expedition = Expedition.of(troupe.campaign)
    if not Fleet.of(troupe.campaign).party_is_near:
        troupe.do("move-party", place=str(overland.shores(expedition.chart, expedition.position)[0]))
    troupe.do("go-aboard")
