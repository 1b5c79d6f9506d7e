"""Telling players of harm to their heroes, and of a boast that they may raise."""

from campaign.play import notices
from campaign.play.context import Play
from campaign.rules.words import quoted
from characters.actions.seats import voice_of
from characters.models import Boast, Character


def tell_of_harm(play: Play) -> None:
    """Not to whoever has just dealt it to their own. An undo that takes healing back is no harm."""
    changes = [each for each in play.changes if each.model == "characters.character" and each.before and each.after]
    lost = {each.row: _hp(each.before) - _hp(each.after) for each in changes}
    hurt = [
        each.row for each in changes if lost[each.row] > 0 or _is_maimed(each.before, each.after) or _died(each.after)
    ]
    if not (hurt and play.entry.undoable and notices.is_public(play)):
        return
    for hero in Character.objects.filter(pk__in=hurt).exclude(state=Character.State.DRAFT):
        if (voice := voice_of(play, hero)) != play.member:
            notices.send(play, [voice], "harm", _plight(hero, lost[hero.pk]), "my-hero")


def _hp(values: dict[str, int] | None) -> int:
    return (values or {}).get("hp") or 0


def _is_maimed(before: dict[str, dict[str, str]] | None, after: dict[str, dict[str, str]] | None) -> bool:
    return len((after or {}).get("wounds", ())) > len((before or {}).get("wounds", ()))


def _died(after: dict[str, str] | None) -> bool:
    return (after or {}).get("state") == Character.State.DEAD


def _plight(hero: Character, lost: int) -> str:
    if hero.state == Character.State.DEAD:
        return f"{hero} is dead."
    harm = f"lost {lost} HP" if lost > 0 else "was maimed"
    return f"{hero} {harm}, and {'is down' if hero.down else f'has {hero.hp} of {hero.max_hp} left'}."


def tell_of_boasts(play: Play) -> None:
    changed = {each.row: each for each in play.changes if each.model == "characters.boast"}
    if not changed:
        return
    raising = list(Boast.objects.filter(campaign=play.campaign, state=Boast.State.RAISING))
    notices.withdraw(play, "boast", but=[boast.uid for boast in raising])
    for boast in raising:
        if boast.pk in changed and not changed[boast.pk].before:
            words = f"{boast.speaker} boasts, and you may raise: {quoted(boast.words)}"
            notices.send(play, notices.seated(play), "boast", words, "boasts", boast.uid)
