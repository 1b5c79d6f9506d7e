"""What happens ashore in the demo."""

from campaign.models import Line
from characters.models import (
    Acquaintance,
    Boast,
    Captive,
    Character,
    Funeral,
    Hireling,
    Holder,
    Item,
    Price,
    ReadyEffect,
)
from combat.models import Fighter, Foe
from voyages.demo import trading
from voyages.demo.battle import fight_it_out, plan
from voyages.demo.troupe import Troupe
from voyages.demo.wonders import gifts_of_delos
from voyages.models import Encounter, Expedition, Ship

Heroes = list[Character]

UNDER_THE_PALACE = """Secret: something bellows under the palace.

1d6+1 Minoan axe-bearers keep the stair, and there is a 2-in-6 chance that they are drunk. The last step tips: \
save vs Dodging or take 1d6. Behind the oil jars are 12 gold and a labrys, meant for Mount Juktas.

Heard in the dark (d4)
1. A girl, winding thread
2-3. 1d4 hounds, loose
4. A minotaur, very near
"""


def muster(troupe: Troupe) -> Heroes:
    cast = [("Melantho", "woman", 0), ("Eurylochos", "man", 1), ("Theano", "woman", 2), ("Polites", "man", 1)]
    for name, gender, seat in cast:
        troupe.do("new-hero", troupe.players[seat], name=name, gender=gender, everything=True)
    heroes = [troupe.last(Character, name=name) for name, _, _ in cast]
    melantho = heroes[0]
    troupe.do("describe-hero", melantho, hero=melantho, name="Melantho", gender="woman", about="First over every wall")
    troupe.do("save-notes", melantho, hero=melantho, version=0, text="Eurylochos struck the blow. I saw it.")
    troupe.do("write-note", text="Secret: the storm was sent. One of the rowers ate the Sun's cattle.", secret=True)
    return heroes


def feast_at_knossos(troupe: Troupe, heroes: Heroes) -> None:
    melantho, eurylochos, *_ = heroes
    troupe.do("roll-reaction", who="the steward of Knossos", opinion=1)
    troupe.do("write-note", text="The steward of Knossos fed the company before asking their names.")
    words = "I will take the pirate lord of Thera alive, and sell him back to his mother."
    troupe.do("make-boast", melantho, hero=melantho, words=words, witnesses="the steward's hall", raises=True)
    boast = troupe.last(Boast)
    troupe.do("raise-stakes", eurylochos, boast=boast, hero=eurylochos, complication="And on his own deck.")
    troupe.do("answer-raise", melantho, boast=boast, answer="accepted")
    troupe.do("seal-boast", melantho, boast=boast, hit_dice=2)
    troupe.do("chart-waters", place="Knossos", radius=9, show="features")
    troupe.do("note-hex", place="Knossos", version=0, text="Strangers are fed here, and watched.")
    troupe.do("note-hex", place="Knossos", version=0, secret=True, text=UNDER_THE_PALACE)
    troupe.do("write-note", text="Secret: the steward has sent a fast boat ahead to warn Thera.", secret=True)


def pirates_at_thera(troupe: Troupe, heroes: Heroes) -> None:
    melantho, _, theano, polites = heroes
    troupe.do(
        "make-boast",
        polites,
        hero=polites,
        words="No spear of theirs will touch me.",
        wager="his helmet",
        reward="to-hit",
    )
    troupe.do("call-for-roll", heroes=[melantho, polites], roll="dodging", against="a rain of javelins")
    troupe.answer_calls()
    troupe.do("stage-encounter", words="Pirates, in a boat")
    troupe.do("fight-encounter", encounter=troupe.last(Encounter))
    prize, own = troupe.last(Ship), Expedition.of(troupe.campaign).ship
    troupe.do("ram-ship", ship=own, target=prize, count=1)
    plan(troupe, melantho, {"Pirate captain": 1, "Pirate": 4}, rowers=8, enemy=prize)
    fight_it_out(troupe, "the fight on the pirate's deck")
    troupe.do("judge-boast", polites, boast=troupe.last(Boast, hero=polites), verdict="failed")
    captain = troupe.last(Fighter, name="Pirate captain")
    if captain.state not in ("dead", "out", "surrendered"):
        troupe.do("settle-fighter", fighter=captain, fate="out")
    troupe.do("capture-foe", fighter=captain, name="Lykastos", claims="a humble captain of Thera")
    truth = {"hd": 3, "gold_worn": "4", "royal": True, "secret": "Secret: he is the queen of Naxos's younger son."}
    troupe.do("reappraise", captive=troupe.last(Captive), **truth)
    troupe.do("strip-band", melantho, band=captain.band, holder=troupe.last(Holder, kind="hoard"))
    troupe.do("ship-fate", ship=prize, fate="ours")
    troupe.do("ransom-ship", ship=prize, holder=troupe.last(Holder, kind="hoard"), silver="2")
    troupe.do("end-battle")
    troupe.do("judge-boast", melantho, boast=troupe.last(Boast, hero=melantho), verdict="fulfilled")
    troupe.do("gain-item", melantho, holder=melantho.holder, name="Bronze helmet")
    troupe.do("equip", melantho, item=troupe.last(Item, name="Bronze helmet"), slot="head")
    troupe.do("move-wealth", theano, holder=theano.holder, way="gain", silver="5 1/2", reason="the pirates' strongbox")


def ransom_at_naxos(troupe: Troupe, heroes: Heroes) -> None:
    melantho, _, theano, _ = heroes
    captive, hoard = troupe.last(Captive), troupe.last(Holder, kind="hoard")
    troupe.do("name-ransom", melantho, captive=captive, stage="asked", amount="30")
    troupe.do("name-ransom", captive=captive, stage="agreed", amount="24")
    troupe.do("pay-ransom", captive=captive, holder=hoard, cattle=12, gold="6")
    troupe.do("pay-ransom", captive=captive, holder=hoard, goods="Bronze tripod", quantity=2)
    troupe.do("end-captivity", melantho, captive=captive, fate="released")
    troupe.do(
        "move-wealth", melantho, holder=hoard, way="give", to=melantho.holder, cattle=3, gold="2", reason="her prize"
    )
    troupe.do("buy", theano, hero=theano, price=Price.objects.get(campaign=troupe.campaign, name="Linothorax"))
    troupe.do("equip", theano, item=troupe.last(Item, name="Linothorax"), slot="chest")


def market_at_naxos(troupe: Troupe, heroes: Heroes) -> None:
    ransom_at_naxos(troupe, heroes)
    melantho, hoard = heroes[0], troupe.last(Holder, kind="hoard")
    troupe.do(
        "barter",
        melantho,
        holder=hoard,
        party="Naxos",
        give="a bronze tripod",
        get="2 ingots of bronze, 4 goats",
        terms="debt",
    )
    troupe.do("smith", melantho, holder=hoard, thing="Bronze helmet", count=1)
    troupe.do("slaughter", melantho, holder=hoard, what="Goat", count=2, sacrifice=True)
    troupe.do("hire", melantho, hireling=troupe.last(Hireling, name="Archer"), count=3, name="The Naxian bows")
    troupe.do("divide-loot", melantho, holder=hoard, heroes=heroes, gold="2")
    troupe.do("wear-gold", melantho, hero=melantho, gold="2")
    noted = troupe.last(Acquaintance, uid=troupe.do("note-down", name="Naxos", kind="place").subject)
    troupe.do("write-up", melantho, noted=noted, version=0, text="Good **wine**, and a queen who pays her debts.")
    troupe.do("write-up", noted=noted, secret=True, version=0, text="Secret: she has not forgiven them.")
    troupe.do("remind", text="Secret: the queen's fleet puts to sea.", days=40, secret=True)
    troupe.do("mourn", name="Elpenor the rower", hd=1)
    troupe.do("hold-funeral", melantho, funeral=troupe.last(Funeral), holder=hoard)
    troupe.do("build-tomb", melantho, funeral=troupe.last(Funeral), hero=melantho, holder=hoard)
    trading.load_marble_at_naxos(troupe, heroes)


def oracle_at_delos(troupe: Troupe, heroes: Heroes) -> None:
    trading.sell_it_at_delos(troupe, heroes)
    theano = heroes[2]
    troupe.do("roll-save", theano, hero=theano, save="warding", against="the god's voice")
    troupe.do("roll-dice", notation="2-in-6 the oracle speaks true", secret=True)
    troupe.do("reveal-line", line=Line.objects.filter(campaign=troupe.campaign).last())
    words = "I will swim the channel to Rheneia and back before the sacrifice is cold."
    troupe.do("make-boast", theano, hero=theano, words=words, witnesses="the priests of Apollo")
    troupe.do("roll-test", theano, hero=theano, stat="constitution", count=3, against="the swim")
    troupe.do("judge-boast", theano, boast=troupe.last(Boast), verdict="fulfilled")
    troupe.do("grant-effect", bearers=theano, ready=troupe.last(ReadyEffect, name="Apollo's favour"), lasts="new moon")
    gifts_of_delos(troupe, heroes[0], theano)
    troupe.do("set-house-rule", rule="least-gain", option="two")


def ambush_at_sounion(troupe: Troupe, heroes: Heroes) -> None:
    eurylochos, polites = heroes[1], heroes[3]
    troupe.do("write-note", text="Shepherds with slings came down on the watering party at dusk.")
    slip = troupe.do("roll-save", hero=eurylochos, save="physique", against="a sling stone")
    troupe.do("undo", entry=slip)
    troupe.do("capture-hero", hero=polites, other_side="the shepherds of Sounion")
    captive = troupe.last(Captive)
    troupe.do("name-ransom", captive=captive, stage="agreed", amount="2")
    troupe.do("pay-ransom", eurylochos, captive=captive, holder=troupe.last(Holder, kind="hoard"), cattle=2)
    troupe.do("end-captivity", captive=captive, fate="released")


def court_at_tiryns(troupe: Troupe, heroes: Heroes) -> None:
    melantho = heroes[0]
    secret = "Secret: he is a horse thief, and nobody will pay the rest."
    troupe.do("take-captive", name="Dolon of Asine", claims="the heir of Argos", hd=2, gold_worn="1 1/2", secret=secret)
    captive = troupe.last(Captive)
    troupe.do("name-ransom", melantho, captive=captive, stage="asked", amount="100")
    troupe.do("name-ransom", captive=captive, stage="agreed", amount="10")
    troupe.do(
        "pay-ransom",
        captive=captive,
        holder=troupe.last(Holder, kind="hold"),
        cattle=2,
        goods="Amphora of wine",
        quantity=4,
    )
    words = "I will stand in Odysseus's hall and tell Penelope to her face how he died."
    troupe.do("make-boast", melantho, hero=melantho, words=words, witnesses="the king of Tiryns", wager="ten cattle")


def quarrel_at_kythera(troupe: Troupe, heroes: Heroes) -> None:
    _, eurylochos, theano, polites = heroes
    troupe.do("make-boast", eurylochos, hero=eurylochos, words="I will steer us home by night.", raises=True)
    boast = troupe.last(Boast)
    troupe.do("raise-stakes", theano, boast=boast, hero=theano, complication="Blindfold, by the sound of the surf.")
    troupe.do("answer-raise", eurylochos, boast=boast, answer="refused")
    troupe.do("seal-boast", theano, boast=boast, hit_dice=1)
    troupe.do("lend-hero", polites, hero=polites, to=theano.player)


def wolves_at_the_watering_place(troupe: Troupe, heroes: Heroes) -> None:
    """Left unfinished, for whoever opens the demo."""
    plan(troupe, heroes[0], {"Wild boar": 1, "Wolf": 5})
    troupe.do("add-band", foe=troupe.last(Foe, name="Bear"), side="hidden")
    fight_it_out(troupe, "the fight at the spring", rounds=0)


def a_night_ashore(troupe: Troupe, heroes: Heroes) -> None:
    hero = troupe.luck.choice(heroes)
    troupe.do("roll-reaction", who="the harbour watch")
    troupe.do("roll-test", hero, hero=hero, stat="agility", count=3, against="a foot race")
    troupe.do("move-wealth", hero, holder=hero.holder, way="gain", silver="1/2", reason="a guest-gift")
