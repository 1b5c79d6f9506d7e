"""Who plays which hero tonight."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from campaign.forms.fields import Flag, Row
from campaign.models import Member, Role
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from characters.forms import OwnHero
from characters.models import Character, Notes

AT_THE_TABLE = Q(seated=True) & ~Q(role=Role.SPECTATOR)


def voice_of(play: Play, hero: Character) -> Member:
    """Who answers for the hero now: whoever borrowed them, their player, or failing both whoever is acting."""
    for member in (hero.lent_to, None if hero.absent else hero.player):
        if member and member.seated and member.role != Role.SPECTATOR:
            return member
    return play.member


@action("Mark absent or present", PLAYERS, hero=OwnHero(), absent=Flag("Absent"))
def mark_absent(play: Play, hero: Character, absent: bool) -> None:
    hero.absent = absent
    hero.save()
    play.tell(EVERYONE, "session", f"{hero} is {'absent' if absent else 'back'}.", about=[hero], routine=True)


@action("Lend a hero", PLAYERS, hero=OwnHero(), to=Row(Member, "To", AT_THE_TABLE, required=False))
def lend_hero(play: Play, hero: Character, to: Member | None) -> None:
    """The friend plays the sheet until the session ends, but never reads its private notes."""
    if to and not (play.member.is_referee or play.member.pk == hero.player_id):
        raise PermissionDenied("A borrowed hero cannot be lent on.")
    hero.lent_to = None if to == hero.player else to
    hero.absent = hero.absent and not hero.lent_to
    hero.save()
    text = f"{hero} is lent to {to}." if hero.lent_to else f"{hero} is back in {hero.player}'s hands."
    play.tell(EVERYONE, "session", text, about=[hero], routine=True)


@action("Hand a hero over", REFEREES, hero=Row(Character, "Hero"), to=Row(Member, "To", AT_THE_TABLE))
def hand_over(play: Play, hero: Character, to: Member) -> None:
    if Notes.objects.filter(character=hero).exclude(text="").exists():
        play.confirm(f"{to} will be able to read {hero}'s private notes.")
    hero.player, hero.lent_to = to, None
    hero.save()
    play.tell(EVERYONE, "session", f"{hero} is now played by {to}.", about=[hero])


def clear_the_table(play: Play) -> None:
    Character.objects.filter(Q(absent=True) | Q(lent_to__isnull=False), campaign=play.campaign).update(
        absent=False, lent_to=None
    )
