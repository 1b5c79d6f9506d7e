"""Passing a turn, and telling players when theirs has come."""

from campaign.play import notices
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import sentence
from characters.actions.seats import voice_of
from combat.actions.melee import FIELDS, melee
from combat.forms import OwnFighter, ThisRound
from combat.models import Field, Fight, Fighter
from combat.models.order import is_waiting, yet_to_act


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


def call_the_turn(play: Play) -> None:
    """As an entry is written, if it had to do with a fight."""
    fields = play.once(FIELDS, list[Field])
    if not (fields and notices.is_public(play)):
        return
    field = fields[-1]
    fight, now = field.fight, next(iter(yet_to_act(field)), [])
    turns = {f"{fight.uid} {fight.round} {band.uid}": band.hero for band in now if band.hero}
    if fight.state != Fight.State.FIGHTING:
        notices.withdraw(play, "fight")
    elif any(line.kind == "fight" and line.topic == "rounds" for line, _ in play.lines):
        notices.send(play, notices.players(play), "fight", f"{sentence(fight.name)} has begun.", "fight")
    told = notices.withdraw(play, "turn", but=turns)
    for token, hero in turns.items():
        if token not in told and not (voice := voice_of(play, hero)).is_referee and hero.answers_to(voice):
            notices.send(play, [voice], "turn", f"It is {hero}'s turn.", "fight", token)
