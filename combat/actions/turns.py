"""Passing a turn, and telling players when theirs has come."""

from campaign.play import notices
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from characters.actions.seats import voice_of
from combat.actions.melee import FIELDS, melee
from combat.actions.muster import running_fight
from combat.forms import OwnFighter, ThisRound
from combat.models import Field, Fight, Fighter
from combat.models.order import is_waiting, yet_to_act

BEGINNINGS = ("fight", "sea fight")


@action("Pass a turn", PLAYERS, round=ThisRound(), fighter=OwnFighter())
def pass_turn(play: Play, fighter: Fighter) -> None:
    """With all of its band. It is for a turn that is spent on something that Naus does not run."""
    with melee(play) as fray:
        band = fray.field[fighter].band
        waiting = [one for one in fray.field.bands[band] if is_waiting(one)]
        if not waiting:
            raise RefusalError(f"There is no turn left for {band.hero or band} in this round.")
        for one in waiting:
            one.fighter.acted_in, one.fighter.attacks_left = fray.round, 0
        fray.tell(f"The turn of {band.hero or band} passed.", routine=True)


def call_to_arms(play: Play) -> None:
    """As an entry is written, if a fight begins in it, on land or at sea."""
    begun = (line for line, _ in play.lines if any(deed["kind"] in BEGINNINGS for deed in line.deeds or ()))
    if line := next(begun, None):
        notices.send(
            play, notices.players(play), "fight", line.text, "fight" if line.topic == "rounds" else "sea-fight"
        )


def call_the_turn(play: Play) -> None:
    """As an entry is written, if it had to do with a fight."""
    if not (notices.is_public(play) and (field := _field_of(play))):
        return
    fight, now = field.fight, next(iter(yet_to_act(field)), [])
    turns = {f"{fight.uid} {fight.round} {band.uid}": band.hero for band in now if band.hero}
    if fight.state != Fight.State.FIGHTING:
        notices.withdraw(play, "fight")
    told = notices.withdraw(play, "turn", but=turns)
    for token, hero in turns.items():
        if token not in told and not (voice := voice_of(play, hero)).is_referee and hero.answers_to(voice):
            notices.send(play, [voice], "turn", f"It is {hero}'s turn.", "fight", token)


def _field_of(play: Play) -> Field | None:
    """An undo changes a fight without ever opening it."""
    if fields := play.once(FIELDS, list[Field]):
        return fields[-1]
    fight = running_fight(play) if play.entry.action in ("undo", "redo") else None
    return Field.of(fight) if fight else None
