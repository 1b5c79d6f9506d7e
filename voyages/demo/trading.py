"""The demo's use of what Naus invents: a cargo carried between markets, a guest-gift, and a town's key."""

from characters.models import Character, Holder, Item, Price
from voyages.actions.inventing import stock_on_sight
from voyages.demo.troupe import Troupe
from voyages.models import Expedition, Fleet, Place

CARGO = "Block of marble"


def load_marble_at_naxos(troupe: Troupe, heroes: list[Character]) -> None:
    hoard, hold = troupe.last(Holder, kind="hoard"), Fleet.of(troupe.campaign).flagship.holder
    troupe.do("chart-waters", place="Naxos", show="features")
    troupe.do("set-house-rule", rule="markets", option="local")
    troupe.do("move-wealth", holder=hoard, way="gain", silver="4", reason="The queen's parting gift")
    marble = troupe.last(Price, name=CARGO)
    troupe.do("buy", heroes[0], hero=heroes[0], price=marble, quantity=4, payer=hoard, into=hold, at="Naxos")


def sell_it_at_delos(troupe: Troupe, heroes: list[Character]) -> None:
    hold = Fleet.of(troupe.campaign).flagship.holder
    troupe.do("sell", heroes[0], hero=heroes[0], item=troupe.last(Item, holder=hold, name=CARGO), quantity=3)
    troupe.do("barter", heroes[0], holder=hold, party="Delos", give="a block of marble", terms="gift")
    # The demo ends far from any town, and whoever opens it should still find a shop.
    troupe.do("set-house-rule", rule="markets", option="anywhere")
    delos = troupe.last(Place, name="Delos")
    troupe.referee.campaign.refresh_from_db(fields=["stocking"])
    stock_on_sight(troupe.referee, Expedition.of(troupe.campaign).map, [delos.hex], [])
