"""A hero's story and portrait. A portrait arrives by `saga.views.portraits`, since no action takes a file."""

from base64 import b64encode

from django.forms import HiddenInput

from campaign.forms.fields import Number, Text
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import Play
from campaign.rules.refusal import EditConflictError, RefusalError
from campaign.rules.words import digest
from characters.forms import FINISHED, OwnHero
from characters.models import Character
from saga.models import Likeness


@action(
    "Tell a hero's story",
    PLAYERS,
    undoable=False,
    hero=OwnHero(FINISHED),
    story=Text("The story, for all to read", 4000, required=False),
    version=Number("Version", 0, 2**31 - 2, widget=HiddenInput),
)
def tell_story(play: Play, hero: Character, story: str, version: int) -> None:
    likeness = _of(hero)
    if version != likeness.version and story != likeness.story:
        raise EditConflictError(likeness.story, likeness.version)
    likeness.story, likeness.version = story, likeness.version + 1
    likeness.save()
    play.tell_of_prep(f"{hero}'s story is saved.", shows=True)


@action("Take down a portrait", PLAYERS, undoable=False, hero=OwnHero(FINISHED))
def drop_portrait(play: Play, hero: Character) -> None:
    if not _of(hero).portrait:
        raise RefusalError(f"{hero} has no portrait.")
    hang_portrait(hero, b"")
    play.tell_of_prep("The portrait is gone.", shows=True)


def hang_portrait(hero: Character, picture: bytes) -> None:
    """Under the campaign's lock."""
    likeness = _of(hero)
    likeness.portrait = b64encode(picture).decode()
    likeness.portrait_digest = digest(likeness.portrait) if picture else ""
    likeness.save()


def _of(hero: Character) -> Likeness:
    whose = {"campaign_id": hero.campaign_id, "hero": hero.uid}
    return Likeness.objects.filter(**whose).first() or Likeness(**whose)
