"""One ordinary use of every action, and who may make it. A new action fails the promises until it is here."""

import json
from dataclasses import dataclass

from campaign.models import RollTable
from characters.models import Debt, Hireling, Item, Victory
from combat.models import Band, Foe
from voyages.models import Encounter, Map, Ship, Vessel
from voyages.models.land import Light
from voyages.models.maps import Place

REFEREE = "the referee alone"
OWNER = "the player whose it is, and the referee"
ANY = "any player"


@dataclass
class Case:
    who: str
    fields: dict

    def actor(self, world):
        return world.referee if self.who == REFEREE else world.player


def case(who, /, **fields):
    return Case(who, fields)


def after(_, ready):
    """For a case that needs something done first."""
    return ready


def pending(w):
    w.do("seal-boast", boast=w.boast, hit_dice=1)
    return w.boast


def shirker(w):
    w.do("judge-boast", boast=pending(w), verdict="shirked")
    return w.boaster


def undone(w):
    entry = w.do("change-hp", w.player, hero=w.arete, way="lose")
    w.do("undo", w.player, entry=entry)
    return entry


def planned(w):
    w.do("end-fight")
    w.do("add-band", foe=w.last(Foe, name="Wolf"), count=2, side="theirs")
    return w.last(Band)


def marked(w, condition):
    w.do("toggle-condition", fighter=w.fighter, condition=condition)
    return w.fighter


def grappling(w, *dice):
    w.do("grapple", dice=dice, fighter=w.fighter, target=w.captain)
    w.do("next-round", round=1)
    return w.fighter


def stuck(w):
    w.give(w.arete, "Trident", "hand")
    w.do("attack", dice=[5, 5], fighter=w.fighter, target=w.captain)
    w.do("next-round", round=1)
    return w.fighter


def locked(w, *dice):
    w.do("form-phalanxes", bands=[w.fighter.band, w.pirates])
    return dice and w.do("push-phalanxes", dice=dice)


def beaten(w):
    w.do("leave-fight", band=w.captain.band, how="surrendered")
    w.do("end-fight")
    return w.captain


def unrolled(w):
    w.do("mark-absent", hero=w.arete, absent=True)
    w.do("next-round", round=1)
    return w.fighter


def lose_the_way(w, heading=2):
    """In a storm, riding it out and meeting nothing."""
    w.do("set-weather", start="today", strength=12, toward="N", days=3)
    return w.do("sail-a-day", dice=[1, heading, 99, 6, 3], day=2)


def second_ship(w):
    w.do("buy-ship", vessel=w.last(Vessel, name="Boat"), name="Gull")
    return w.last(Ship)


def enemy(w):
    w.do("fight-encounter", encounter=w.encounter)
    return w.last(Ship)


def sinking(w):
    w.do("attack-ship", dice=[6, 6, 3, 3, 3], target=w.ship, means="monster")
    w.do("next-turn", turn=1)
    return w.ship


def unpaid(w):
    w.do("move-ship", place="Knossos")
    w.do("pass-a-day", day=2, days=180, fed_ashore=True)
    return w.follower


def owed(w):
    w.do("barter", holder=w.arete.holder, party="Delos", give="1 cow", terms="debt")
    return w.last(Debt)


def in_gold(w):
    w.do("move-wealth", holder=w.arete.holder, way="gain", gold="1")
    w.do("wear-gold", hero=w.arete, gold="10")
    return w.arete


def wagered(w):
    w.do("make-boast", hero=w.arete, words="I will.", wager="a cow")
    boast = w.last(type(w.boast))
    w.do("judge-boast", boast=boast, verdict="failed")
    return boast


def ashore(w, procedure=None):
    if procedure:
        w.do("set-exploration", procedure=procedure)
    w.land()
    w.do("march-for", place="Gortyn")


def met_on_land(w):
    w.land()
    w.do("stage-encounter", words="3 wolves", ashore=True)
    return w.last(Encounter)


# It runs once, as a campaign is made.
DRAWING = json.dumps(
    {"left": 1, "top": 1, "rows": ["~.", "~n"], "rivers": [], "roads": [], "sites": [], "start": [1, 1]}
)
ONLY_AT_THE_START = {"begin"}
# The cases that only the referee may know of, and those that only the player and the referee may.
SECRET = [
    *("roll-in-six", "roll-on-table", "roll-reaction", "roll-morale", "reappraise"),
    *("reroll-encounter", "pick-encounter", "ignore-encounter", "weigh-awareness"),
    *("steady-band", "spare-band", "change-foe-hp", "stage-encounter", "paint-region", "note-hex"),
    *("start-map", "draw-map", "draw-regions", "delete-map"),
    *("try-loyalty", "remind", "write-up", "judge-clue", "key-site", "strike-off"),
]
PRIVATE = {"save-notes", "set-aside"}

CASES = {
    # campaign
    "pass-a-day": lambda w: case(REFEREE, day=2, resting="on"),
    "set-house-rule": lambda w: case(REFEREE, rule="equal-to-stat", option="passes"),
    "write-note": lambda w: case(ANY, text="We beached at dusk."),
    "reveal-line": lambda w: case(REFEREE, line=w.secret),
    "roll-dice": lambda w: case(ANY, notation="2d6+d4 for luck"),
    "roll-in-six": lambda w: case(REFEREE, chances=2, purpose="rain", secret="on"),
    "roll-on-table": lambda w: case(REFEREE, table=w.rows(RollTable).get(key="encounters-river"), secret="on"),
    "set-aside": lambda w: case(OWNER, pause=w.pause),
    "start-session": lambda w: after(w.do("end-session"), case(REFEREE, title="Next", played_on="2026-04-07")),
    "end-session": lambda w: after(w.do("mark-absent", hero=w.halia, absent=True), case(REFEREE)),
    "remind": lambda w: case(REFEREE, text="The god's anger", days=3, secret="on"),
    "drop-reminder": lambda w: case(REFEREE, reminder=w.reminder),
    "undo": lambda w: case(OWNER, entry=w.do("change-hp", w.player, hero=w.arete, way="lose")),
    "redo": lambda w: case(OWNER, entry=undone(w)),
    # making a hero
    "new-hero": lambda w: case(ANY, name="Maira", everything="on"),
    "roll-past": lambda w: case(OWNER, hero=w.unmade, table="mother"),
    "pick-past": lambda w: case(OWNER, hero=w.unmade, row="grandfather 6"),
    "roll-number": lambda w: case(OWNER, hero=w.unmade, number="strength"),
    "type-number": lambda w: case(OWNER, hero=w.unmade, number="hp", value=4),
    "place-gifts": lambda w: case(OWNER, hero=w.unmade, noble="agility"),
    "suggest-name": lambda w: case(OWNER, hero=w.unmade),
    "roll-the-rest": lambda w: case(OWNER, hero=w.unmade),
    "take-kit": lambda w: case(OWNER, hero=w.unmade, kit="Archer"),
    "put-back": lambda w: case(OWNER, item=w.last(Item, holder=w.unmade.holder)),
    "finish-hero": lambda w: after(w.do("roll-the-rest", hero=w.unmade), case(OWNER, hero=w.unmade)),
    "discard-draft": lambda w: case(OWNER, hero=w.unmade),
    "overrule-traits": lambda w: case(OWNER, hero=w.unmade, traits=["divine"]),
    # the sheet
    "describe-hero": lambda w: case(OWNER, hero=w.arete, name="Iphis", gender="man", about="Changed by a god"),
    "learn-language": lambda w: case(OWNER, hero=w.arete, language="Minoan", level="full"),
    "correct-number": lambda w: case(REFEREE, hero=w.arete, number="agility", value=15, reason="a blessing"),
    "grant-advance": lambda w: case(REFEREE, hero=w.arete, kind="hd", source="the games"),
    "save-notes": lambda w: case(OWNER, hero=w.arete, text="More", version=1),
    "roll-save": lambda w: case(OWNER, hero=w.arete, save="dodging", against="a boulder"),
    "roll-test": lambda w: case(OWNER, hero=w.arete, stat="strength", count=3),
    "call-for-roll": lambda w: case(REFEREE, heroes=[w.arete, w.halia], roll="physique", against="bad water"),
    "change-hp": lambda w: case(OWNER, hero=w.arete, way="lose", amount=2, reason="a spear"),
    "rest": lambda w: case(OWNER, hero=w.arete, kind="night"),
    "settle-fate": lambda w: after(pending(w), case(OWNER, hero=w.boaster, fate="dead", how="drowned")),
    "mark-absent": lambda w: case(OWNER, hero=w.arete, absent="on"),
    "lend-hero": lambda w: case(OWNER, hero=w.arete, to=w.friend),
    "hand-over": lambda w: case(REFEREE, hero=w.arete, to=w.friend),
    "roll-reaction": lambda w: case(REFEREE, who="the watch", opinion=-2),
    "roll-morale": lambda w: case(REFEREE, who="the rowers", circumstances=["lover"], leader=w.arete),
    # holdings
    "buy": lambda w: case(OWNER, hero=w.arete, price=w.price("Linothorax")),
    "equip": lambda w: case(OWNER, item=w.aspis, slot="shield"),
    "unequip": lambda w: case(OWNER, item=w.spear),
    "give-item": lambda w: case(OWNER, item=w.arrows, to=w.halia.holder, quantity=3),
    "drop-item": lambda w: case(OWNER, item=w.spear),
    "gain-item": lambda w: case(OWNER, holder=w.arete.holder, name="Ivory comb", value="2"),
    "move-wealth": lambda w: case(OWNER, holder=w.arete.holder, way="give", to=w.hoard, cattle=1, reason="a debt"),
    # trade, followers and funerals
    "barter": lambda w: case(OWNER, holder=w.arete.holder, party="Delos", give="1 cow", get="1 sword", terms="debt"),
    "forgive-debt": lambda w: case(ANY, debt=owed(w)),
    "settle-wager": lambda w: case(OWNER, boast=wagered(w), payer=w.arete.holder, stake="1 cow"),
    "smith": lambda w: case(ANY, holder=w.hoard, thing="Sword", count=2),
    "divide-loot": lambda w: case(OWNER, holder=w.arete.holder, heroes=[w.arete, w.halia], gold="5"),
    "wear-gold": lambda w: case(OWNER, hero=w.arete, gold="3"),
    "attract-companion": lambda w: case(OWNER, hero=in_gold(w), name="Maira"),
    "hire": lambda w: case(ANY, hireling=w.last(Hireling, name="Spearman"), count=2, name="The Carians"),
    "pay-wages": lambda w: case(OWNER, follower=unpaid(w), holder=w.arete.holder),
    "try-loyalty": lambda w: case(REFEREE, follower=w.follower, modifier=9),
    "dismiss": lambda w: case(ANY, follower=w.follower, how="left"),
    "slaughter": lambda w: case(OWNER, holder=w.arete.holder, what="cow", sacrifice="on"),
    "mourn": lambda w: case(REFEREE, name="Phrontis", hd=4),
    "hold-funeral": lambda w: case(OWNER, funeral=w.funeral, holder=w.arete.holder),
    "build-tomb": lambda w: case(OWNER, funeral=w.funeral, hero=w.arete, holder=w.arete.holder),
    "bury-goods": lambda w: case(ANY, funeral=w.funeral),
    "replace-hero": lambda w: case(OWNER, funeral=w.funeral, name="Maira", everything="on"),
    "promote-rower": lambda w: case(OWNER, funeral=w.funeral, name="Maira"),
    "enter-games": lambda w: case(OWNER, funeral=w.funeral, hero=w.arete),
    "hold-games": lambda w: after(w.do("move-ship", place="Knossos"), case(REFEREE, day=2, funeral=w.funeral)),
    "contest-event": lambda w: case(REFEREE, funeral=w.games, event="agility"),
    "claim-prize": lambda w: case(OWNER, victory=w.last(Victory), kind="hd"),
    # the notebook
    "note-down": lambda w: case(ANY, name="Ariadne", kind="person"),
    "write-up": lambda w: case(REFEREE, noted=w.noted, secret="on", text="They plan a raid", version=0),
    "file-under": lambda w: case(REFEREE, noted=w.noted, name="Dia", place="6066", met="on"),
    # boasts
    "make-boast": lambda w: case(OWNER, hero=w.arete, words="I will.", wager="a cow", witnesses="the crew"),
    "raise-stakes": lambda w: case(OWNER, boast=w.boast, hero=w.arete, complication="Alone."),
    "answer-raise": lambda w: after(
        w.do("raise-stakes", boast=w.boast, hero=w.halia, complication="Alone."),
        case(OWNER, boast=w.boast, answer="refused"),
    ),
    "seal-boast": lambda w: case(OWNER, boast=w.boast, hit_dice=2),
    "withdraw-boast": lambda w: case(OWNER, boast=w.boast),
    "judge-boast": lambda w: case(OWNER, boast=pending(w), verdict="shirked"),
    "pardon": lambda w: case(REFEREE, hero=shirker(w)),
    # ransoms
    "take-captive": lambda w: case(REFEREE, name="Thoon", claims="a king", other_side="his wife", secret="a cook"),
    "reappraise": lambda w: case(REFEREE, captive=w.captive, hd=6, royal="on", rank="monarch"),
    "capture-hero": lambda w: case(REFEREE, hero=w.arete, other_side="Pirates"),
    "name-ransom": lambda w: case(ANY, captive=w.captive, stage="asked", amount="30"),
    "pay-ransom": lambda w: case(OWNER, captive=w.captive, holder=w.arete.holder, gold="2", goods="Lyre"),
    "end-captivity": lambda w: case(ANY, captive=w.captive, fate="released"),
    # fights
    "add-band": lambda w: case(REFEREE, foe=w.last(Foe, name="Harpy"), count=1, name="Aello", side="theirs"),
    "add-hero": lambda w: case(REFEREE, hero=w.hero("Maira")),
    "strike-off": lambda w: case(REFEREE, band=planned(w)),
    "begin-fight": lambda w: after(planned(w), case(REFEREE, name="the ambush", surprised="ours")),
    "next-round": lambda w: after(marked(w, "bleeding"), case(REFEREE, round=1)),
    "roll-initiative": lambda w: case(OWNER, fighter=unrolled(w), round=2),
    "attack": lambda w: case(OWNER, fighter=w.fighter, target=w.captain, modifier=5),
    "band-attacks": lambda w: case(REFEREE, band=w.pirates, modifier=2),
    "parry": lambda w: after(w.give(w.arete, "Sword", "hand"), case(OWNER, fighter=w.fighter)),
    "stand-up": lambda w: case(OWNER, fighter=marked(w, "prone")),
    "wrench-out": lambda w: case(OWNER, fighter=stuck(w)),
    "throw-off-net": lambda w: case(OWNER, fighter=marked(w, "tangled")),
    "tend": lambda w: case(OWNER, fighter=w.fighter, patient=marked(w, "bleeding")),
    "charge": lambda w: after(w.correct(w.arete, hd=8), case(OWNER, fighter=w.fighter)),
    "fight-save": lambda w: case(OWNER, fighter=w.fighter, save="dodging", dives="on"),
    "grapple": lambda w: case(OWNER, fighter=w.fighter, target=w.captain),
    "wrestle": lambda w: case(OWNER, fighter=grappling(w, 6, 6, 1, 1), move="subdue"),
    "struggle": lambda w: case(OWNER, fighter=grappling(w, 1, 1, 6, 6)),
    "steady-band": lambda w: case(REFEREE, band=w.pirates, circumstances=["lover"], other=2),
    "spare-band": lambda w: case(REFEREE, band=w.pirates),
    "leave-fight": lambda w: case(OWNER, band=w.fighter.band, how="fled"),
    "form-phalanxes": lambda w: case(REFEREE, bands=[w.fighter.band, w.pirates]),
    "push-phalanxes": lambda w: after(locked(w), case(REFEREE, ours=1)),
    "part-phalanxes": lambda w: after(locked(w), case(REFEREE, how="theirs")),
    "survive-the-crush": lambda w: after(locked(w, 1, 1, 6, 6, 6), case(OWNER, fighter=w.fighter)),
    "toggle-condition": lambda w: case(OWNER, fighter=w.fighter, condition="mounted"),
    "change-foe-hp": lambda w: case(REFEREE, fighter=w.captain, way="lose", amount=2),
    "correct-foe-wound": lambda w: case(REFEREE, fighter=w.captain, limb="left_arm", wound="ruined"),
    "correct-wound": lambda w: case(REFEREE, hero=w.arete, limb="left_leg", wound="severed"),
    "settle-fighter": lambda w: case(REFEREE, fighter=w.fighter, fate="dead"),
    "fell-some": lambda w: case(REFEREE, band=w.pirates, count=2),
    "end-fight": lambda w: case(REFEREE),
    "capture-foe": lambda w: case(REFEREE, fighter=beaten(w), name="Thoon"),
    "strip-band": lambda w: case(OWNER, band=beaten(w).band, holder=w.arete.holder),
    # the voyage
    "steer-for": lambda w: case(ANY, place="6060"),
    "steer-by": lambda w: case(ANY, heading="N"),
    "ship-oars": lambda w: case(ANY, oars="on"),
    "sail-a-day": lambda w: case(REFEREE, day=2),
    "change-map": lambda w: case(REFEREE, map=w.isle),
    "start-map": lambda w: case(REFEREE, name="The west", start="blank"),
    "draw-map": lambda w: case(REFEREE, map=w.isle, name="The isle", drawing=DRAWING, version=w.isle.version),
    "draw-regions": lambda w: case(REFEREE, map=w.isle, strokes=json.dumps({w.omens.uid: [[1, 1]]})),
    "delete-map": lambda w: case(
        REFEREE, map=w.rows(Map).get(uid=w.do("start-map", name="A blot", start="blank").subject)
    ),
    "move-ship": lambda w: case(REFEREE, place="Athens"),
    "name-ship": lambda w: case(ANY, ship=w.ship, name="Argo"),
    "correct-ship": lambda w: case(REFEREE, ship=w.ship, number="rowers", value=20),
    "take-on-stores": lambda w: case(REFEREE, ship=w.ship, food=3, water=1),
    "reroll-encounter": lambda w: case(REFEREE, encounter=w.encounter),
    "pick-encounter": lambda w: case(REFEREE, encounter=w.encounter, number=12),
    "stage-encounter": lambda w: case(REFEREE, words="1d6 harpies"),
    "fight-encounter": lambda w: case(REFEREE, encounter=w.encounter),
    "sail-on": lambda w: case(REFEREE, day=2),
    "declare-found": lambda w: after(lose_the_way(w), case(REFEREE)),
    "reveal-true-course": lambda w: after([lose_the_way(w), w.do("declare-found")], case(REFEREE)),
    "set-weather": lambda w: case(REFEREE, start="today", strength=12, toward="N", days=2),
    "beach": lambda w: after(w.do("move-ship", place="Knossos"), case(REFEREE, beached="on")),
    "chart-waters": lambda w: case(REFEREE, place="Troy", radius=2, show="features"),
    "paint-region": lambda w: case(REFEREE, place="Troy", radius=2, table=w.last(RollTable, key="encounters-coast")),
    "note-hex": lambda w: case(REFEREE, place="6066", secret="on", text="A reef", version=0),
    # on land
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
    "weigh-awareness": lambda w: case(REFEREE, encounter=met_on_land(w), aware=["ours"]),
    "key-site": lambda w: case(REFEREE, place="6271", name="A cist", kind="tomb", hidden="on", secret="Bones"),
    "reveal-site": lambda w: case(REFEREE, site=w.last(Place, name="The Old Quarry")),
    "enter-cave": lambda w: after(w.land(), case(REFEREE, name="The pit", table=w.last(RollTable, key="site-quarry"))),
    "spend-turn": lambda w: after(w.go_below(), case(REFEREE, minute=1440, deed="search", what="the altar")),
    "strike-light": lambda w: after(w.go_below(), case(OWNER, hero=w.arete, kind="torch")),
    "handle-light": lambda w: after(w.go_below(), case(OWNER, light=w.last(Light), how="drop")),
    "leave-cave": lambda w: after(w.go_below(), case(REFEREE)),
    "file-clue": lambda w: case(ANY, mystery="the theft", kind="means", text="A ladder", teller="A boy"),
    "judge-clue": lambda w: case(REFEREE, clue=w.clue, truth="lie"),
    "drop-clue": lambda w: case(REFEREE, clue=w.clue),
    "write-journal": lambda w: case(OWNER, hero=w.arete, text="I miss home."),
    "name-voyage": lambda w: case(ANY, day_one=2, name="To Ithaca", summary="At last"),
    "save-recap": lambda w: case(REFEREE, session=w.evening, text="We rowed.", version=1, publish="on"),
    # These are tried in a `TycheWorld`.
    "choose-class": lambda w: case(OWNER, hero=w.unmade, calling="bard"),
    "roll-abilities": lambda w: case(OWNER, hero=w.unmade),
    "swap-abilities": lambda w: case(OWNER, hero=w.unmade, one="strength", other="wisdom"),
    "note-proficiencies": lambda w: case(OWNER, hero=w.arete, proficiencies="Riding"),
    "gain-level": lambda w: case(REFEREE, hero=w.arete, source="the siege"),
    "refit": lambda w: case(OWNER, item=w.mail, fee="20"),
    "stay-conscious": lambda w: case(OWNER, hero=w.wounded(-1)),
    "treat-wounds": lambda w: case(REFEREE, hero=w.wounded(-12), treated="round"),
    "take-stance": lambda w: case(OWNER, fighter=w.fighter, stance="withdraw"),
    # ships
    "buy-ship": lambda w: case(REFEREE, vessel=w.last(Vessel, name="Boat"), name="Gull", payer=w.arete.holder),
    "buy-engine": lambda w: case(REFEREE, ship=w.ship, payer=w.arete.holder),
    "staff-ship": lambda w: case(REFEREE, ship=second_ship(w), shipwright="on", flagship="on"),
    "move-rowers": lambda w: case(ANY, ship=w.ship, to=second_ship(w), count=2),
    "ship-fate": lambda w: case(REFEREE, ship=enemy(w), fate="ours"),
    "ransom-ship": lambda w: case(REFEREE, ship=second_ship(w), holder=w.hoard, gold="2"),
    "ram-ship": lambda w: case(ANY, ship=w.ship, target=enemy(w)),
    "attack-ship": lambda w: after(
        w.do("correct-ship", ship=w.ship, number="engines", value=1),
        case(ANY, ship=w.ship, target=enemy(w), means="engine"),
    ),
    "save-ship": lambda w: case(ANY, ship=sinking(w)),
    "next-turn": lambda w: after([sinking(w), w.do("attack-ship", target=w.ship, means="fire")], case(REFEREE, turn=2)),
    "end-battle": lambda w: after(enemy(w), case(REFEREE)),
    "board": lambda w: after(w.do("end-fight"), case(REFEREE, ship=w.ship, enemy=enemy(w), way="we", heroes=[w.arete])),
    "overboard": lambda w: case(REFEREE, hero=w.arete, how="in"),
    "set-footing": lambda w: case(REFEREE, afloat="on"),
    "capture-band": lambda w: case(REFEREE, band=beaten(w).band),
    "ignore-encounter": lambda w: case(REFEREE, encounter=w.encounter),
    "reveal-encounter": lambda w: case(REFEREE, encounter=w.encounter, name="black sails"),
}
