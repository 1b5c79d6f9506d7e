"""Talking in place of fighting: Reaction, who shares a language, and what the others want."""

from collections.abc import Iterable

from campaign.actions.pages import disclose
from campaign.forms.fields import Row
from campaign.play.catalogue import REFEREES, action
from campaign.play.context import EVERYONE, REFEREE, Play
from campaign.rules.deeds import Deed
from campaign.rules.words import listed
from characters import registry
from characters.actions.morale import react
from characters.forms import ALIVE
from characters.models import Acquaintance, Character
from characters.models.company import at_hand
from characters.rules.languages import speakers_of


@action(
    "Parley",
    REFEREES,
    noted=Row(Acquaintance, "With"),
    speaker=Row(Character, "Who speaks", ALIVE, required=False),
)
def parley(play: Play, noted: Acquaintance, speaker: Character | None) -> None:
    """To have spoken with someone is to have met them, so their page is revealed."""
    if any(is_slain(play, noted.uid) for is_slain in registry.slain):
        play.confirm(f"{noted} was left dead by an earlier fight.", "Parley anyway")
    if not (noted.met and noted.is_known()):
        disclose(play, noted.uid, True)
    tell_of_parley(play, f" with {noted}", speaker, noted.language, at_hand(play.campaign.pk))
    react(play, noted.name, noted.attitude, None, speaker)
    if noted.wants:
        play.tell(REFEREE, "encounter", f"{noted} wants: {noted.wants.rstrip('.')}.")


def tell_of_parley(
    play: Play, with_whom: str, speaker: Character | None, language: str, heroes: Iterable[Character]
) -> None:
    """The players learn the language only if one of them knows it."""
    sentences = [f"{speaker or 'The company'} parleyed{with_whom}."]
    if sharing := speakers_of(language, {hero.name: hero.languages for hero in heroes}):
        sentences.append(f"The talk was in {language}, which {listed(sharing)} could follow.")
    elif language:
        sentences.append("Nobody there had the language.")
    did = Deed.of(speaker, "parleyed", whom=with_whom.removeprefix(" with "))
    play.tell(EVERYONE, "encounter", " ".join(sentences), about=[speaker], topic="reaction", retractable=True, did=did)
