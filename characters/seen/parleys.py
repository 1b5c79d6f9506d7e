"""What the referee is offered for a parley."""

from dataclasses import dataclass

from campaign.rules.words import folded, listed
from campaign.seen.seat import Seat
from characters.models import Character, Language
from characters.models.company import at_hand
from characters.rules.languages import speakers_of


@dataclass(frozen=True)
class Tongues:
    heroes: list[Character]
    languages: dict[str, str]  # each, with those of the heroes who have it

    def named_in(self, words: str) -> str:
        """The language of "Minoan traders", if there is one by that name."""
        return next((name for name in self.languages if folded(name) in folded(words)), "")


def tongues(seat: Seat, ashore: bool | None = None) -> Tongues:
    key = f"tongues {ashore}"
    if key not in seat.loaded:
        heroes = at_hand(seat.campaign.pk, ashore)
        known = {hero.name: hero.languages for hero in heroes}
        names = sorted(Language.objects.filter(campaign=seat.campaign).values_list("name", flat=True))
        seat.loaded[key] = Tongues(heroes, {name: listed(speakers_of(name, known)) for name in names})
    found: Tongues = seat.loaded[key]
    return found
