"""Preparing fights and hoards, and people who can be fought."""

import re

from campaign.forms.fields import AnyPage, Choice, Flag, Number, Row, Words
from campaign.models.pages import Page, adopt
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import Play
from campaign.rules.finders import Names
from campaign.rules.refusal import RefusalError
from campaign.rules.spans import Target, spans_in
from campaign.rules.words import signed
from characters.actions.spoils import check_lot
from characters.forms import AmountOrBlank
from characters.models import Acquaintance
from characters.rules.advancement import MOST_HD
from characters.rules.morale import ATTITUDES
from combat.actions import levy, muster, rounds
from combat.actions.written_foes import Written, as_a_foe, band_in, bring_written
from combat.models import Field, Fight, Foe, SetPiece
from combat.models.bestiary import finder_of_foes
from combat.models.set_pieces import LONGEST_PIECE

_BETWEEN_FOES = re.compile(r"\b(?:and|with|led by|plus|the|his|her|their)\b|[,;.&+]", re.I)


@action(
    "Prepare a fight or a hoard",
    REFEREES,
    undoable=False,
    page=AnyPage(),
    room=Words("Room", 4, required=False),
    kind=Choice("Kind", SetPiece.KINDS),
    name=Words("Called"),
    words=Words("Who or what is in it", LONGEST_PIECE),
    piece=Row(SetPiece, "In place of", required=False),
)
def prepare_piece(play: Play, page: Page, room: str, kind: str, name: str, words: str, piece: SetPiece | None) -> None:
    """What could not be played is refused now, and not on the night."""
    piece = piece or SetPiece(campaign=play.campaign, page=page.uid)
    piece.room, piece.kind, piece.name, piece.words = room.lower(), kind, name, words
    if kind == "fight":
        _bands_of(play, piece)
    else:
        check_lot(play, words)
    piece.save()
    adopt(play.campaign.pk, page.uid)
    play.tell_of_prep(f"“{piece}” is ready.")


@action("Drop a prepared fight or hoard", REFEREES, undoable=False, piece=Row(SetPiece, "Which"))
def drop_piece(play: Play, piece: SetPiece) -> None:
    play.confirm(f"Drop “{piece}”? This cannot be undone.", "Drop it")
    play.tell_of_prep(f"“{piece}” was dropped.")
    piece.delete()


@action("Begin a prepared fight", REFEREES, then="fight", piece=Row(SetPiece, "Fight"), plan=Flag("Only muster it"))
def begin_piece(play: Play, piece: SetPiece, plan: bool) -> None:
    """Its name is the referee's, so the players know the fight by who is in it."""
    if piece.kind != "fight":
        raise RefusalError(f"“{piece}” is a hoard, and not a fight.")
    fight = _muster(play, _bands_of(play, piece))
    if fight and fight.state == Fight.State.PLANNED and not plan and Field.of(fight).heroes:
        rounds.begin_fight(play, "", "")


@action("Fight someone with a page", REFEREES, then="fight", noted=Row(Acquaintance, "Whom"))
def fight_person(play: Play, noted: Acquaintance) -> None:
    _muster(play, [as_a_foe(play, noted)])


@action(
    "Give someone numbers",
    REFEREES,
    undoable=False,
    noted=Row(Acquaintance, "Page"),
    foe=Row(Foe, "Fights as", required=False),
    hd=Number("Own HD", 1, MOST_HD, required=False),
    language=Words("Language", 60, required=False),
    ransom=AmountOrBlank("Ransom", great=True),
    attitude=Choice(
        "Attitude to the company",
        {str(number): f"{words} ({signed(number)})" if number else words for number, words in ATTITUDES.items()},
        required=False,
    ),
    wants=Words("Wants", 200, required=False),
)
def describe_person(
    play: Play,
    noted: Acquaintance,
    foe: Foe | None,
    hd: int | None,
    language: str,
    ransom: int | None,
    attitude: str,
    wants: str,
) -> None:
    noted.fights_as = foe.name if foe else ""
    noted.hd = hd
    noted.language = language
    noted.ransom = ransom
    noted.attitude = int(attitude or 0)
    noted.wants = wants
    noted.save()
    play.tell_of_prep(f"{noted} is ready to be met.")


def _muster(play: Play, bands: list[Written]) -> Fight | None:
    """They join the fight that is on. Otherwise it is a plan of their own, with the crew in it."""
    running = muster.running_fight(play)
    if running:
        running.rely_on()
    fight = bring_written(play, bands, lambda: running or muster.new_fight(play))
    if fight and not running:
        levy.call_up(play, fight)
    return fight


def _bands_of(play: Play, piece: SetPiece) -> list[Written]:
    """Every word must be understood, or someone would be left out unnoticed."""
    people = {noted.uid: noted for noted in Acquaintance.objects.filter(campaign=play.campaign).order_by("-fights_as")}
    names = Names(Target(name, "", uid) for uid, noted in people.items() for name in noted.names())
    spans = spans_in(piece.words, [finder_of_foes(play.campaign.pk), names])
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(piece.words)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if strange := " ".join(_BETWEEN_FOES.sub(" ", piece.words[start:end]).split()):
            raise RefusalError(
                f"“{strange}” is nobody that Naus knows. Give a number and a name from the bestiary, "
                "such as 2d6 pirates, or the name of someone with a page."
            )
    if not spans:
        raise RefusalError("That names nobody. Give a number and a name, such as 2d6 pirates.")
    bands = [
        as_a_foe(play, people[span.target.uid]) if span.target else band_in(play, span, piece.spot(span.value))
        for span in spans
    ]
    if len({band.spot for band in bands}) < len(bands):
        raise RefusalError("That names the same foes twice. Give them once, with their whole number.")
    return bands
