"""The Coast demo: freed thralls work their way along a strange shore."""

from campaign.models import Member, User
from characters.models import Boast, Captive, Character, Hireling, Holder, ReadyEffect
from combat.models import Fighter
from voyages.demo import wonders
from voyages.demo.battle import fight_it_out, plan
from voyages.demo.cruise import Port, cruise
from voyages.demo.troupe import Troupe
from voyages.models import Expedition

Heroes = list[Character]


def play_demo(referee: User, player: User | None, days: int) -> Member:
    troupe = Troupe("No man's thralls (demo)", referee, player, "coast")
    expedition = Expedition.of(troupe.campaign)
    towns = [site for site in expedition.chart.sites if site.kind == "settlement"]
    towns.sort(key=lambda site: expedition.position.distance(site.hex))
    ports = [
        Port(town.name, scene) for town, scene in zip(towns[1:], (mead_hall, raid, market, night, night), strict=False)
    ]
    cruise(troupe, muster, ports, days, ["The master is dead", "Hacksilver", "Before the ice"], night, wolves)
    troupe.do("write-note", text="Secret: the master's brother has three ships, and has heard.", secret=True)
    return troupe.referee


def muster(troupe: Troupe) -> Heroes:
    cast = [("Aud", "woman"), ("Cormac", "man"), ("Gytha", "woman")]
    for (name, gender), seat in zip(cast, troupe.players, strict=True):
        troupe.do("new-hero", seat, name=name, gender=gender, everything=True)
    return [troupe.last(Character, name=name) for name, _ in cast]


def mead_hall(troupe: Troupe, heroes: Heroes) -> None:
    aud, cormac, _ = heroes
    troupe.do("roll-reaction", who="the jarl's doorkeeper", opinion=-1)
    troupe.do("file-rumour", text="The slavers' hall has one door, and no dog", teller="a kitchen thrall", truth="true")
    troupe.do("write-note", text="The jarl saw the marks of the collars, said nothing, and had a bench cleared.")
    troupe.do("make-boast", aud, hero=aud, words="I will drag the slaver chief from his own hall.", reward="hd")
    troupe.do("roll-test", cormac, hero=cormac, stat="constitution", count=3, against="the jarl's ale")
    troupe.do("grant-effect", bearers=cormac, ready=troupe.last(ReadyEffect, name="Drunkenness"))
    wonders.learn(troupe, aud, "Sleep-strain harp")
    wonders.find(troupe, aud, "Quernbiter")


def raid(troupe: Troupe, heroes: Heroes) -> None:
    aud, hoard = heroes[0], troupe.last(Holder, kind="hoard")
    troupe.do("write-note", text="They came up from the water before light, with the oars muffled in wool.")
    plan(troupe, aud, {"Chieftain": 1, "Farmer": 3}, rowers=8)
    fight_it_out(troupe, "the raid on the slavers' hall")
    chief = troupe.last(Fighter, name="Chieftain")
    if chief.state not in ("dead", "out", "surrendered"):
        troupe.do("settle-fighter", fighter=chief, fate="out")
    troupe.do("capture-foe", fighter=chief, name="Ketil Flatnose", claims="a poor cousin of the jarl")
    troupe.do("strip-band", aud, band=chief.band, holder=hoard)
    troupe.do(
        "write-note", text="In the byre were nine thralls, who would not come out until Gytha showed her own neck."
    )
    troupe.do("judge-boast", aud, boast=troupe.last(Boast), verdict="fulfilled")


def market(troupe: Troupe, heroes: Heroes) -> None:
    aud, hoard, captive = heroes[0], troupe.last(Holder, kind="hoard"), troupe.last(Captive)
    troupe.do("name-ransom", aud, captive=captive, amount="900", stage="agreed")
    troupe.do("pay-ransom", aud, captive=captive, silver="900", holder=hoard)
    troupe.do("end-captivity", captive=captive, fate="released")
    troupe.do(
        "hire", aud, hireling=troupe.last(Hireling, name="Skirmisher"), count=2, name="The Finns", paid_from=hoard
    )


def night(troupe: Troupe, heroes: Heroes) -> None:
    hero = heroes[troupe.day % len(heroes)]
    troupe.do("roll-save", hero, hero=hero, save="physique", against="a night in wet wool")


def wolves(troupe: Troupe, heroes: Heroes) -> None:
    """Left in its first round, for whoever opens the demo."""
    plan(troupe, heroes[0], {"Wolf": 3})
    troupe.do("begin-fight", name="the fight on the strand")
