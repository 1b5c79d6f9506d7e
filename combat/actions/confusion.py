"""Whether the confused do anything in a round."""

from collections.abc import Iterable

from campaign.rules.dice import SECRET
from campaign.rules.words import listed
from characters.rules.states import CONFUSED, LUCID
from combat.actions.melee import Melee
from combat.models import Combatant


def bewilder(fray: Melee, ones: Iterable[Combatant]) -> None:
    """Of those who are confused, whoever fails the roll has spent the round's turn."""
    confused = [one for one in ones if one.standing and CONFUSED in one.burden.states]
    if not confused:
        return
    faces = fray.play.dice.roll(f"Confused: {LUCID}-in-6 to act", f"{len(confused)}d6", SECRET).faces
    lost = [one for one, face in zip(confused, faces, strict=True) if face > LUCID]
    for one in lost:
        one.fighter.acted_in = one.fighter.again_in = fray.round
        one.fighter.attacks_left = 0
    fray.tell(f"Too confused to act: {listed(lost) or 'nobody'}.", topic="effects")
