"""The Tyche demo: unpaid veterans take a galley through the islands."""

from campaign.models import Member, User
from characters.models import Captive, Character, Holder, Price, ReadyEffect
from combat.models import Fighter
from voyages.demo.battle import fight_it_out, plan
from voyages.demo.cruise import Port, cruise
from voyages.demo.troupe import Troupe

Heroes = list[Character]


def play_demo(referee: User, player: User | None, days: int) -> Member:
    troupe = Troupe("A year's back pay (demo)", referee, player, "tyche")
    calls = {"Knossos": armourer, "Thera": pirates, "Naxos": ransom, "Delos": bank, "Sounion": fort, "Kydonia": night}
    ports = [Port(name, scene) for name, scene in calls.items()]
    cruise(troupe, muster, ports, days, ["Mustering out", "The pirates' harbour", "Fortune's wheel"], night, ambush)
    troupe.do("write-note", text="Secret: the galley was promised to Ptolemy, whose agent is on Delos.", secret=True)
    return troupe.referee


def muster(troupe: Troupe) -> Heroes:
    cast = [("Kynane", "woman", "fighter"), ("Meleagros", "man", "explorer"), ("Thais", "woman", "assassin")]
    for (name, gender, calling), seat in zip(cast, troupe.players, strict=True):
        troupe.do("new-hero", seat, name=name, gender=gender)
        hero = troupe.last(Character, name=name)
        troupe.do("choose-class", hero, hero=hero, calling=calling)
        troupe.do("roll-the-rest", hero, hero=hero)
        troupe.do("finish-hero", hero, hero=hero)
    heroes = [troupe.last(Character, name=name) for name, _, _ in cast]
    for hero, known in zip(heroes, ("Riding, Command", "Navigation, Survival", "Healing, Bribery"), strict=True):
        troupe.do("note-proficiencies", hero, hero=hero, proficiencies=known)
    return heroes


def armourer(troupe: Troupe, heroes: Heroes) -> None:
    kynane = heroes[0]
    troupe.do("buy", kynane, hero=kynane, price=troupe.last(Price, name="Sword"), quality="exceptional-damage")
    troupe.do("roll-reaction", who="the harbourmaster")
    troupe.do("write-note", text="The harbourmaster knew the galley, and for ten drachmae forgot her.")


def pirates(troupe: Troupe, heroes: Heroes) -> None:
    plan(troupe, heroes[0], {"Pirate captain": 1, "Pirate": 5}, rowers=6)
    fight_it_out(troupe, "the fight on the mole")
    captain = troupe.last(Fighter, name="Pirate captain")
    if captain.state not in ("dead", "out", "surrendered"):
        troupe.do("settle-fighter", fighter=captain, fate="out")
    troupe.do("capture-foe", fighter=captain, name="Timokles", claims="an admiral of Demetrios")
    troupe.do("gain-level", hero=heroes[0], source="taking the pirates' harbour")
    troupe.do("grant-effect", bearers=heroes[0], ready=troupe.last(ReadyEffect, name="A scar"), source="Timokles")


def ransom(troupe: Troupe, heroes: Heroes) -> None:
    kynane, captive = heroes[0], troupe.last(Captive)
    troupe.do("name-ransom", kynane, captive=captive, amount="20 minae", stage="agreed")
    troupe.do("pay-ransom", kynane, captive=captive, gold="50", silver="1000", holder=troupe.last(Holder, kind="hoard"))
    troupe.do("end-captivity", captive=captive, fate="released")


def bank(troupe: Troupe, heroes: Heroes) -> None:
    night(troupe, heroes)
    troupe.do("write-note", text="The temple's banker had the dead king's pay chest, and no heir had come for it.")
    troupe.do("make-promise", text="To bring back the paymaster's seal", to="Philon the banker", days=30)
    troupe.do("file-rumour", text="The paymaster drinks in the fort at Sounion", teller="a flute girl", truth="true")


def fort(troupe: Troupe, heroes: Heroes) -> None:
    night(troupe, heroes)
    troupe.do(
        "write-note", text="Thais went over the wall of the fort while Meleagros lost loudly at dice at its gate."
    )
    troupe.do("award-treasure", holder=heroes[2].holder, lot="600 dr and a paymaster's seal")
    troupe.do("write-note", text="The paymaster woke. They left the anchor where it lay.")


def night(troupe: Troupe, heroes: Heroes) -> None:
    hero = heroes[troupe.day % len(heroes)]
    troupe.do("roll-save", hero, hero=hero, save="fortitude", apt=True, against="unmixed wine")


def ambush(troupe: Troupe, heroes: Heroes) -> None:
    """Left in its first round, for whoever opens the demo."""
    plan(troupe, heroes[0], {"Peltast": 4, "Cavalryman": 1})
    troupe.do("begin-fight", name="the ambush at the well")
