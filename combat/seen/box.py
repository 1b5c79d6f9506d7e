"""What the box makes of "12 pirates"."""

from collections.abc import Iterator

from campaign.rules.box import LAST_RESORT, SURE, Proposal
from campaign.rules.spans import spans_in
from campaign.rules.words import listed
from campaign.seen.seat import Seat
from combat.models import Fight
from combat.models.bestiary import finder_of_foes


def foes(seat: Seat, words: str) -> Iterator[Proposal]:
    spans = spans_in(words, [finder_of_foes(seat.campaign.pk)]) if seat.is_referee else []
    if not spans:
        return
    who = listed(span.facts["words"] for span in spans)
    # Foes in the middle of a sentence are more likely being described than fought.
    rank = SURE if not spans[0].start and spans[-1].end == len(words) else LAST_RESORT
    fields = {"foes": words, "crew": "on"}
    if Fight.objects.filter(campaign=seat.campaign, state=Fight.State.FIGHTING).exists():
        yield Proposal(f"Bring {who} into the fight", rank, "fight-foes", fields)
        return
    yield Proposal(f"Begin a fight with {who}", rank, "fight-foes", fields | {"at_once": "on"})
    yield Proposal(f"Muster for a fight with {who}", rank, "fight-foes", fields)
    yield Proposal(f"Meet {who}, with distance and Reaction", rank, "meet-foes", {"words": words})
