"""Fights."""

from combat.models import Band, Foe
from tests.promises.cases.base import OWNER, REFEREE, after, case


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


SECRET = ["steady-band", "spare-band", "change-foe-hp", "strike-off"]

CASES = {
    "hide-band": lambda w: case(REFEREE, band=w.pirates),
    "spring-band": lambda w: after(w.do("hide-band", band=w.pirates), case(REFEREE, band=w.pirates)),
    "fight-foes": lambda w: case(REFEREE, foes="1d4 wolves led by a lion"),
    "add-band": lambda w: case(REFEREE, foe=w.last(Foe, name="Harpy"), count=1, name="Aello", side="theirs"),
    "add-hero": lambda w: case(REFEREE, hero=w.hero("Maira")),
    "strike-off": lambda w: case(REFEREE, band=planned(w)),
    "begin-fight": lambda w: after(planned(w), case(REFEREE, name="the ambush", surprised="ours")),
    "next-round": lambda w: after(marked(w, "bleeding"), case(REFEREE, round=1)),
    "roll-initiative": lambda w: case(OWNER, fighter=unrolled(w), round=2),
    "attack": lambda w: case(OWNER, fighter=w.fighter, target=w.captain, modifier=5),
    "band-attacks": lambda w: case(REFEREE, band=w.pirates, modifier=2),
    "pass-turn": lambda w: case(OWNER, round=1, fighter=w.fighter),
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
    "settle-fighter": lambda w: case(REFEREE, fighter=w.fighter, fate="dead"),
    "fell-some": lambda w: case(REFEREE, band=w.pirates, count=2),
    "end-fight": lambda w: case(REFEREE),
    "capture-foe": lambda w: case(REFEREE, fighter=beaten(w), name="Thoon"),
    "strip-band": lambda w: case(OWNER, band=beaten(w).band, holder=w.arete.holder),
    "take-stance": lambda w: case(OWNER, fighter=w.fighter, stance="withdraw"),
    "set-footing": lambda w: case(REFEREE, afloat="on"),
    "capture-band": lambda w: case(REFEREE, band=beaten(w).band),
}
