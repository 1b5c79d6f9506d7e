"""What the demos' groups do between game nights."""

from contextlib import suppress
from datetime import timedelta
from io import BytesIO

from django.utils import timezone
from PIL import Image, ImageDraw

from campaign.models import GameSession, Line
from campaign.rules.pictures import develop_portrait
from campaign.rules.refusal import RefusalError
from campaign.seen.seat import Seat
from characters.models import Character
from saga.actions.likenesses import hang_portrait
from saga.models import GameNight
from saga.seen import recaps
from voyages.demo.troupe import Troupe
from voyages.models import Expedition
from voyages.rules.chart import TOWNS

RECAPS = 2  # the rest are left as drafts
STORY = "Went to sea to pay off a brother's debt, and has not yet thought of a reason to go back."
CLAY, BLACK, BONE = "#d0703f", "#211816", "#f4ecdb"
# A head in profile, facing right, on a square of 100.
FACE = (
    "50,20 62,24 66,33 67,39 75,52 69,54 70,58 67,60 69,62 67,65 "
    "67,71 62,73 55,72 55,82 70,90 76,100 26,100 40,84 42,66"
)
HAIR = "64,28 58,16 46,12 34,16 27,27 17,28 12,37 15,47 25,49 29,58 36,66 44,64 47,50 50,38 56,32"


def publish_the_recap(troupe: Troupe, ended: int) -> None:
    if ended > RECAPS:
        return
    said = Line.objects.filter(campaign=troupe.campaign, audience="everyone", entry__action="write-note").first()
    if said and ended == 1:
        troupe.do("star-line", troupe.players[0], line=said)
    session = troupe.last(GameSession)
    draft = recaps.draft(Seat(troupe.referee, troupe.referee), session)
    troupe.do("save-recap", session=session, text=draft, version=0, publish=True)


def write_it_up(troupe: Troupe) -> None:
    if GameSession.objects.filter(campaign=troupe.campaign).count() < 2:
        return
    hero = Character.objects.filter(campaign=troupe.campaign, state="alive").earliest("pk")
    troupe.do(
        "name-voyage", day_one=1, name="The first summer", summary="Little food, no friends, and a long way to go."
    )
    troupe.do("write-journal", hero, hero=hero, text="My hands have stopped bleeding. I have begun to like the oar.")
    troupe.do("tell-story", hero, hero=hero, story=STORY, version=0)
    hang_portrait(hero, develop_portrait(_a_head()))
    troupe.do("remind", text="A libation, at the full moon", days=(15 - troupe.day) % 30 + 1, every=30)
    _plan_the_next(troupe)


def _plan_the_next(troupe: Troupe) -> None:
    date = (timezone.localdate() + timedelta(days=7)).isoformat()
    troupe.do("set-game-night", date=date, time="19:30", note="At the usual table. Bring olives.")
    night = troupe.last(GameNight)
    for player, answer in zip(troupe.players[1:], ("yes", "maybe"), strict=True):
        troupe.do("answer-game-night", player, night=night, on=date, answer=answer)
    expedition = Expedition.of(troupe.campaign)
    towns = [site for site in expedition.known.sites if site.kind in TOWNS]
    if town := min(towns, key=lambda site: (site.rank, site.name), default=None):
        with suppress(RefusalError):  # the company may be lost, or there already
            troupe.do("pin-note", troupe.players[2], place=town.name, text="We owe them a visit")
            troupe.do("propose-course", troupe.players[1], place=town.name, why="They will have forgotten by now.")


def _a_head() -> BytesIO:
    """As a vase painter would do it."""
    scale, file = 12, BytesIO()
    picture = Image.new("RGB", (100 * scale, 100 * scale), CLAY)
    pen = ImageDraw.Draw(picture)

    def points(written: str) -> list[tuple[int, int]]:
        pairs = (each.split(",") for each in written.split())
        return [(int(x) * scale, int(y) * scale) for x, y in pairs]

    pen.polygon(points(FACE), BONE, BLACK, scale // 2)
    pen.polygon(points(HAIR), BLACK)
    pen.line(points("60,23 44,30 30,44"), CLAY, 2 * scale, "curve")
    pen.line(points("56,37 61,35 66,37"), BLACK, scale, "curve")
    pen.polygon(points("56,42 60,40 65,42 60,44"), BLACK)
    pen.line(points("41,84 48,87 56,84"), BLACK, scale, "curve")
    picture.save(file, "PNG")
    file.seek(0)
    return file
