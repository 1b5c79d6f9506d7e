"""Whose turn it is. It is shown and never enforced, and goes only by what the whole table can see."""

from itertools import groupby

from combat.models.combatant import Combatant
from combat.models.field import Field
from combat.models.fights import Band, Fight


def is_waiting(one: Combatant) -> bool:
    """For its turn in this round."""
    is_away = one.hero and one.hero.absent
    if not one.standing or one.is_god or is_away or "unaware" in one:
        return False
    return not one.acted or bool(one.attacks_left)


def yet_to_act(field: Field) -> list[list[Band]]:
    """In order, with those who act together in one list. The first are up now.

    The company is not waited for once the foes have gone ahead without it. Followers and crew hold up nobody, since the
    referee often leaves them standing.
    """
    if field.fight.state != Fight.State.FIGHTING:
        return []
    turns = {band: field.turn(band) if field.fight.round else (0, 0) for band in field.bands}
    acted = [band for band, ones in field.bands.items() if any(_has_gone(field, one) for one in ones)]

    def is_due(band: Band) -> bool:
        is_passed_over = band.ours and any(not other.ours and turns[other] > turns[band] for other in acted)
        return not is_passed_over and any(map(is_waiting, field.bands[band]))

    order: list[list[Band]] = []
    for _, together in groupby(sorted(filter(is_due, field.bands), key=turns.__getitem__), turns.__getitem__):
        if order and not any(band.hero or not band.ours for band in order[-1]):
            order[-1] += together
        else:
            order.append(list(together))
    return order


def _has_gone(field: Field, one: Combatant) -> bool:
    return one.fighter.acted_in == field.fight.round
