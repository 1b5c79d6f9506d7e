"""The adventure: pages, rooms, prepared fights, pictures, rumours and promises."""

from campaign.rules.words import digest
from tests.promises.cases.base import REFEREE, case
from voyages.models import Place

SECRET = ["change-site"]

CASES = {
    "reveal-page": lambda w: case(REFEREE, noted=w.king),
    "reveal-paragraph": lambda w: case(REFEREE, page=w.king, paragraph=digest("He hates Naxos.")),
    "delete-page": lambda w: case(REFEREE, page=w.noted),
    "change-site": lambda w: case(
        REFEREE,
        site=w.last(Place, name="The Old Quarry"),
        name="The pits",
        kind="cave",
        place="6271",
        hidden="on",
        other_names="Lykon",
        tags="perils",
    ),
}
