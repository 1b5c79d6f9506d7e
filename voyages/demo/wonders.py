"""The demo's magic."""

from characters.models import Character, Item, Means, ReadyRelic, Relic, Spell, Ward
from voyages.demo.troupe import Troupe


def gifts_of_delos(troupe: Troupe, melantho: Character, theano: Character) -> None:
    """Melantho is left with a spell to cast in the unfinished fight, and a spear that nobody has identified."""
    troupe.do("write-note", text="An old woman at the spring traded them her secrets for news of her son.")
    learn(troupe, melantho, "Arachne's spindle")
    learn(troupe, theano, "Dittany of Dikte")
    troupe.do("teach-spell", spell=troupe.last(Spell, name="Control Weather"), part="does")
    troupe.do("get-means", hero=theano, means=troupe.last(Means, name="Lead tablet"))
    horn = learn(troupe, theano, "Gilded horn")
    troupe.do("cast-spell", theano, spell=horn.spell, caster=theano, means=horn)
    yarrow = troupe.last(Ward, name="Yarrow")
    troupe.do("search-for-plant", hero=theano, plant=yarrow, chances=6, hours=0, grows_well=True)
    troupe.do("prepare-plant", theano, item=troupe.last(Item, name="Yarrow"))
    troupe.do("wear-ward", theano, hero=theano, ward=yarrow)
    find(troupe, melantho, "Spear of the Telchines")
    troupe.do("identify-relic", relic=find(troupe, theano, "Lamp of Hero"), facet="all")


def learn(troupe: Troupe, hero: Character, name: str) -> Means:
    means = troupe.last(Means, name=name)
    troupe.do("teach-spell", spell=means.spell, part="all")
    troupe.do("get-means", hero=hero, means=means)
    return means


def find(troupe: Troupe, hero: Character, name: str) -> Relic:
    troupe.do("find-relic", ready=troupe.last(ReadyRelic, name=name), holder=hero.holder)
    relic = troupe.last(Relic)
    if relic.secret:
        particulars = {name: value for name, value in relic.particulars().items() if value}
        troupe.do("change-relic", relic=relic, **particulars | {"secret": f"Secret: {relic.secret}"})
    return relic
