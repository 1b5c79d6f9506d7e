"""Dice, notes, sessions, undo and the saga."""

from campaign.models import Line, RollTable
from tests.promises.cases.base import ANY, OWNER, REFEREE, after, case


def undone(w):
    entry = w.do("change-hp", w.player, hero=w.arete, way="lose")
    w.do("undo", w.player, entry=entry)
    return entry


SECRET = ["roll-in-six", "roll-on-table", "roll-on-rows", "remind"]

CASES = {
    "pass-a-day": lambda w: case(REFEREE, day=2, resting="on"),
    "set-house-rule": lambda w: case(REFEREE, rule="equal-to-stat", option="passes"),
    "write-note": lambda w: case(ANY, text="We beached at dusk."),
    "reveal-line": lambda w: case(REFEREE, line=w.secret),
    "roll-dice": lambda w: case(ANY, notation="2d6+d4 for luck"),
    "roll-in-six": lambda w: case(REFEREE, chances=2, purpose="rain", secret="on"),
    "roll-on-rows": lambda w: case(REFEREE, name="Omens", notation="d4", rows="1-3: Fog\n4: 1d6 crows", secret="on"),
    "roll-on-table": lambda w: case(REFEREE, table=w.rows(RollTable).get(key="encounters-river"), secret="on"),
    "set-aside": lambda w: case(OWNER, pause=w.pause),
    "start-session": lambda w: after(w.do("end-session"), case(REFEREE, title="Next", played_on="2026-04-07")),
    "end-session": lambda w: after(w.do("mark-absent", hero=w.halia, absent=True), case(REFEREE)),
    "remind": lambda w: case(REFEREE, text="The god's anger", days=3, secret="on"),
    "drop-reminder": lambda w: case(REFEREE, reminder=w.reminder),
    "undo": lambda w: case(OWNER, entry=w.do("change-hp", w.player, hero=w.arete, way="lose")),
    "redo": lambda w: case(OWNER, entry=undone(w)),
    "write-journal": lambda w: case(OWNER, hero=w.arete, text="I miss home."),
    "name-voyage": lambda w: case(ANY, day_one=2, name="To Ithaca", summary="At last"),
    "save-recap": lambda w: case(REFEREE, session=w.evening, text="We rowed.", version=1, publish="on"),
    "star-line": lambda w: case(ANY, line=w.last(Line, audience="everyone", kind="hero")),
    "tell-story": lambda w: case(OWNER, hero=w.arete, story="She was born at sea.", version=0),
    "drop-portrait": lambda w: case(OWNER, hero=w.arete),
    "set-game-night": lambda w: case(REFEREE, date=w.night.date, time="20:00", zone="Europe/Athens", note="Here"),
    "drop-game-night": lambda w: case(REFEREE, night=w.night),
    "answer-game-night": lambda w: case(ANY, night=w.night, on=w.night.date, answer="maybe"),
    "propose-course": lambda w: case(ANY, place="6062", why="For the gulls"),
    "pin-note": lambda w: case(ANY, place="6063", text="A reef?"),
    "unpin-note": lambda w: case(OWNER, note=w.map_note),
}
