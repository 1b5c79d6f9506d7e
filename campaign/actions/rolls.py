"""Dice that belong to no rule."""

from fractions import Fraction

from django.core.exceptions import PermissionDenied

from campaign import registry
from campaign.forms.fields import Flag, Number, Row, Text, Words
from campaign.models import Pause, RollTable
from campaign.play.catalogue import ACTIONS, PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.dice import ACTOR, LOTS, SECRET
from campaign.rules.notation import LONGEST, Chance, parse
from campaign.rules.tables import Table
from campaign.rules.tape import Answer
from campaign.rules.written_tables import LONGEST_TITLE, read_rows


@action("Roll dice", PLAYERS, notation=Words("Dice", LONGEST), secret=Flag("Secret"))
def roll_dice(play: Play, notation: str, secret: bool) -> None:
    parsed = parse(notation)
    check = parsed.roll(play.dice)
    odds = Fraction(parsed.chances, parsed.sides) if isinstance(parsed, Chance) else None
    result = str(check.total) if check.passed is None else "yes" if check.passed else "no"
    purpose = f" ({parsed.comment})" if parsed.comment else ""
    text = f"{play.member} rolled {parsed.text}{purpose}: {result}."
    play.tell(play.member if secret else EVERYONE, "roll", text, check=check, odds=odds, topic="dice")


@action(
    "Roll an n-in-6",
    REFEREES,
    chances=Number("Chances in six", 1, 5),
    purpose=Words("For", required=False),
    secret=Flag("Secret"),
)
def roll_in_six(play: Play, chances: int, purpose: str, secret: bool) -> None:
    roll_dice(play, f"{chances}-in-6 # {purpose}", secret)


@action(
    "Roll on a table",
    REFEREES,
    table=Row(RollTable, "Table"),
    secret=Flag("Secret"),
    teller=Words("Heard from", required=False),
)
def roll_on_table(play: Play, table: RollTable, secret: bool, teller: str = "") -> None:
    who, rows = SECRET if secret else ACTOR, table.as_table()
    _tell_the_row(play, rows, play.roll_row(rows.roll(play.dice, who), who), secret, teller)


@action(
    "Roll on a table in a text",
    REFEREES,
    name=Words("Table", LONGEST_TITLE),
    notation=Words("Dice", LONGEST),
    rows=Text("Rows", 25_000),
    secret=Flag("Secret"),
    teller=Words("Heard from", required=False),
)
def roll_on_rows(play: Play, name: str, notation: str, rows: str, secret: bool, teller: str = "") -> None:
    """Dice in the row are left to be tapped, since they may be a trap's damage as well as a count."""
    table = read_rows(name, notation, rows)
    _tell_the_row(play, table, table.roll(play.dice, SECRET if secret else ACTOR).result, secret, teller)


def _tell_the_row(play: Play, table: Table, result: str, secret: bool, teller: str) -> None:
    if not any(tell(play, table, result, secret, teller) for tell in registry.on_table_rolled):
        play.tell(REFEREE if secret else EVERYONE, "roll", f"{table.name}: {result.rstrip('.')}.", topic="dice")


@action("Set a roll aside", PLAYERS, undoable=False, pause=Row(Pause, "Roll"))
def set_aside(play: Play, pause: Pause) -> None:
    """Give up a paused action. Its dice are logged, so that this is no way to roll twice unseen."""
    if not (play.member.is_referee or (play.member.pk == pause.member_id and not pause.called_by_id)):
        raise PermissionDenied("Only the referee can set that aside.")
    answers = [answer for answer in map(Answer.load, pause.tape) if answer.faces and answer.question.who != LOTS]
    rolls = [answer.as_roll() for answer in answers if pause.member.is_referee or answer.question.who != SECRET]
    text = f"{play.member} set aside “{ACTIONS[pause.action].title}”."
    play.tell(pause.member, "roll", text, rolls=rolls, routine=not rolls)
    pause.delete()
