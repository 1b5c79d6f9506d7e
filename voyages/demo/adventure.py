"""The demo's prepared adventure: a queen, her tomb room by room, and what is said of both."""

from io import BytesIO

from PIL import Image, ImageDraw

from campaign.models.pictures import keep_picture
from campaign.rules import prose
from campaign.rules.pictures import Developed, develop
from campaign.rules.words import digest
from characters.models import Acquaintance, Character
from combat.models import Foe, SetPiece
from voyages.demo.troupe import Troupe
from voyages.models import Place, RoomSeen

TOMB = """Secret: if the pendant goes, no bee in Crete will swarm until it is back.

1. The passage. It is walled twice, a Turn's work each, and slopes down to 2.

2. The beehive. Combs hang from the corbels. Whoever brushes one must save vs Physique or take 1d4. \
Low doors lead to 3 and 4.

3. The guardroom. 1d4+1 skeletons stand here, and let pass anyone who is smeared with honey.

4. The queen's bed. She wears a pendant of two bees. In a jar at her feet lie 3 silver."""
PINS = {"1": (50, 84), "2": (50, 40), "3": (16, 40), "4": (84, 40)}
MELISSA = """She has sworn to see that the Tomb of the Bee Queen stays shut.

Her brother sold the way in to a pirate, and she knows it."""
RUMOURS = """1: The Bee Queen was buried with her gold on (T)
2: The tomb's guards fear fire (F: they fear nothing)"""
INK, PAPER = "#3f1629", "#f4ecdb"


def prepare(troupe: Troupe, tomb: Place) -> None:
    troupe.do("write-up", noted=tomb, secret=True, text=TOMB, version=tomb.secret_version)
    troupe.do("prepare-piece", page=tomb, room="3", kind="fight", name="The dead guard", words="1d4+1 skeletons")
    pendant = "a pendant of two bees at 6 gold"
    troupe.do("prepare-piece", page=tomb, room="4", kind="hoard", name="The queen's pendant", words=pendant)
    plan = keep_picture(troupe.campaign.pk, tomb.uid, "The tomb, as the priestess drew it", _plan())
    for room, (across, down) in PINS.items():
        troupe.do("pin-room", picture=plan, room=room, across=across, down=down)
    troupe.do("show-picture", picture=plan)


def meet_the_priestess(troupe: Troupe, heroes: list[Character]) -> None:
    noted = troupe.do("note-down", name="Melissa", kind="person", unmet=True, place="Knossos").subject
    melissa = troupe.last(Acquaintance, uid=noted)
    troupe.do("write-up", noted=melissa, text="A priestess of Knossos, who smells of wax.", version=0)
    troupe.do("write-up", noted=melissa, secret=True, text=f"Secret: she is no friend.\n\n{MELISSA}", version=0)
    troupe.do("file-under", noted=melissa, name="Melissa", place="Knossos", other_names="the Beekeeper", tags="Crete")
    numbers = {"language": "Minoan", "ransom": "12", "attitude": 1, "wants": "The bees to swarm in spring"}
    troupe.do("describe-person", noted=melissa, foe=troupe.last(Foe, name="Sorceress"), **numbers)
    with troupe.aside():
        troupe.do("parley", noted=melissa, speaker=heroes[0])
        troupe.do("roll-on-rows", name="Rumours", notation="1d2", rows=RUMOURS, teller="Melissa")
    troupe.do("reveal-paragraph", page=melissa, paragraph=digest(prose.paragraphs(MELISSA)[0]))
    troupe.do("make-promise", heroes[0], text="To bring the pendant back, if we find it", to="Melissa", days=90)


def rob_the_queen(troupe: Troupe, heroes: list[Character]) -> None:
    """Three Turns."""
    troupe.do("spend-turn", minute=troupe.minute, deed="work", what="pulling down the outer wall")
    troupe.do("enter-room", minute=troupe.minute, room="2")
    note = "Touch nothing that hums."
    troupe.do("note-room", heroes[0], room=troupe.last(RoomSeen), name="The beehive", note=note)
    troupe.do("enter-room", minute=troupe.minute, room="4")
    pendant = troupe.last(SetPiece, kind="hoard")
    troupe.do("award-treasure", holder=heroes[0].holder, lot=pendant.words, spots=pendant.spot())


def _plan() -> Developed:
    sheet = Image.new("RGB", (1200, 900), PAPER)
    pen = ImageDraw.Draw(sheet)
    rooms = (60, 250, 320, 470), (880, 250, 1140, 470)
    passages = (545, 500, 655, 899), (300, 325, 900, 395)
    # Each shape is inked a wall's width too large, and then hollowed out.
    for colour, wall in ((INK, 14), (PAPER, 0)):
        pen.circle((600, 360), 200 + wall, fill=colour)
        for left, top, right, bottom in (*rooms, *passages):
            pen.rectangle((left - wall, top - wall, right + wall, bottom + wall), fill=colour)
    for course in (70, 120, 165):
        pen.circle((600, 360), course, outline="#d9c9a8", width=4)
    file = BytesIO()
    sheet.save(file, "PNG")
    return develop(file)
