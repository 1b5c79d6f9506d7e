"""Heroes and their affairs."""

from characters.models import Debt, Effect, Entrant, Hireling, Item, ReadyEffect, Victory
from tests.promises.cases.base import ANY, OWNER, REFEREE, after, case


def pending(w):
    w.do("seal-boast", boast=w.boast, hit_dice=1)
    return w.boast


def shirker(w):
    w.do("judge-boast", boast=pending(w), verdict="shirked")
    return w.boaster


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


def entered(w):
    w.do("enter-games", funeral=w.funeral, hero=w.arete)
    return w.last(Entrant)


def cursed(w, secrecy="open"):
    w.do("grant-effect", bearers=[w.halia], name="Doom", modifiers="-1 saves", secrecy=secrecy)
    return w.last(Effect)


SECRET = ["roll-reaction", "roll-morale", "reappraise", "try-loyalty", "write-up", "judge-clue"]

CASES = {
    "grant-effect": lambda w: case(
        REFEREE, bearers=[w.arete, "company"], ready=w.last(ReadyEffect, name="Poison"), secret="From the cup"
    ),
    "reveal-effect": lambda w: case(REFEREE, effect=cursed(w, "number")),
    "lift-effect": lambda w: case(REFEREE, effect=cursed(w)),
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
    "buy": lambda w: case(OWNER, hero=w.arete, price=w.price("Linothorax")),
    "equip": lambda w: case(OWNER, item=w.aspis, slot="shield"),
    "unequip": lambda w: case(OWNER, item=w.spear),
    "give-item": lambda w: case(OWNER, item=w.arrows, to=w.halia.holder, quantity=3),
    "drop-item": lambda w: case(OWNER, item=w.spear),
    "roll-hp": lambda w: case(REFEREE, heroes=[w.arete, w.halia], way="lose", notation="1d2", reason="a trap"),
    "award-treasure": lambda w: case(REFEREE, holder=w.hoard, lot="2d6 gold and a spear"),
    "gain-item": lambda w: case(OWNER, holder=w.arete.holder, name="Ivory comb", value="2"),
    "move-wealth": lambda w: case(OWNER, holder=w.arete.holder, way="give", to=w.hoard, cattle=1, reason="a debt"),
    "barter": lambda w: case(OWNER, holder=w.arete.holder, party="Delos", give="1 cow", get="1 sword", terms="debt"),
    "forgive-debt": lambda w: case(ANY, debt=owed(w)),
    "settle-wager": lambda w: case(OWNER, boast=wagered(w), payer=w.arete.holder, stake="1 cow"),
    "smith": lambda w: case(ANY, holder=w.hoard, thing="Sword", count=2),
    "divide-loot": lambda w: case(OWNER, holder=w.arete.holder, heroes=[w.arete, w.halia], gold="5"),
    "wear-gold": lambda w: case(OWNER, hero=w.arete, gold="3"),
    "attract-companion": lambda w: case(OWNER, hero=in_gold(w), name="Maira"),
    "follow-hero": lambda w: case(REFEREE, companion=w.halia, hero=in_gold(w)),
    "hire": lambda w: case(ANY, hireling=w.last(Hireling, name="Spearman"), count=2, name="The Carians"),
    "pay-wages": lambda w: case(OWNER, follower=unpaid(w), holder=w.arete.holder),
    "try-loyalty": lambda w: case(REFEREE, follower=w.follower, modifier=9),
    "dismiss": lambda w: case(ANY, follower=w.follower, how="left"),
    "mourn": lambda w: case(REFEREE, name="Phrontis", hd=4),
    "hold-funeral": lambda w: case(OWNER, funeral=w.funeral, holder=w.arete.holder),
    "build-tomb": lambda w: case(OWNER, funeral=w.funeral, hero=w.arete, holder=w.arete.holder),
    "bury-goods": lambda w: case(ANY, funeral=w.funeral),
    "replace-hero": lambda w: case(OWNER, funeral=w.funeral, name="Maira", everything="on"),
    "enter-games": lambda w: case(OWNER, funeral=w.funeral, hero=w.arete),
    "withdraw-from-games": lambda w: case(OWNER, entrant=entered(w)),
    "hold-games": lambda w: after(w.do("move-ship", place="Knossos"), case(REFEREE, day=2, funeral=w.funeral)),
    "contest-event": lambda w: case(REFEREE, funeral=w.games, event="agility"),
    "claim-prize": lambda w: case(OWNER, victory=w.last(Victory), kind="hd"),
    "note-down": lambda w: case(ANY, name="Ariadne", kind="person"),
    "write-up": lambda w: case(REFEREE, noted=w.noted, secret="on", text="They plan a raid", version=0),
    "file-under": lambda w: case(REFEREE, noted=w.noted, name="Dia", place="6066", met="on"),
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
    "take-captive": lambda w: case(REFEREE, name="Thoon", claims="a king", other_side="his wife", secret="a cook"),
    "reappraise": lambda w: case(REFEREE, captive=w.captive, hd=6, royal="on", rank="monarch"),
    "capture-hero": lambda w: case(REFEREE, hero=w.arete, other_side="Pirates"),
    "settle-ransom": lambda w: case(ANY, captive=w.captive, holder=w.hoard),
    "name-ransom": lambda w: case(ANY, captive=w.captive, stage="asked", amount="30"),
    "pay-ransom": lambda w: case(OWNER, captive=w.captive, holder=w.arete.holder, gold="2", goods="Lyre"),
    "end-captivity": lambda w: case(ANY, captive=w.captive, fate="released"),
    "correct-wound": lambda w: case(REFEREE, hero=w.arete, limb="left_leg", wound="severed"),
    "file-clue": lambda w: case(ANY, mystery="the theft", kind="means", text="A ladder", teller="A boy"),
    "judge-clue": lambda w: case(REFEREE, clue=w.clue, truth="lie"),
    "drop-clue": lambda w: case(REFEREE, clue=w.clue),
    "choose-class": lambda w: case(OWNER, hero=w.unmade, calling="bard"),
    "roll-abilities": lambda w: case(OWNER, hero=w.unmade),
    "swap-abilities": lambda w: case(OWNER, hero=w.unmade, one="strength", other="wisdom"),
    "note-proficiencies": lambda w: case(OWNER, hero=w.arete, proficiencies="Riding"),
    "gain-level": lambda w: case(REFEREE, hero=w.arete, source="the siege"),
    "refit": lambda w: case(OWNER, item=w.mail, fee="20"),
    "stay-conscious": lambda w: case(OWNER, hero=w.wounded(-1)),
    "treat-wounds": lambda w: case(REFEREE, hero=w.wounded(-12), treated="round"),
}
