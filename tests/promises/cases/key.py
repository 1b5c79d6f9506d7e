"""The adventure: pages, rooms, prepared fights, pictures, rumours and promises."""

from campaign.rules.words import digest
from combat.models import Foe
from tests.promises.cases.base import ANY, REFEREE, after, case
from voyages.models import Place, RoomSeen

SECRET = ["change-site", "prepare-piece", "drop-piece", "describe-person"]
SECRET += ["caption-picture", "pin-room", "delete-picture", "judge-rumour"]

CASES = {
    "reveal-page": lambda w: case(REFEREE, noted=w.king),
    "reveal-paragraph": lambda w: case(REFEREE, page=w.king, paragraph=digest("He hates Naxos.")),
    "merge-pages": lambda w: case(REFEREE, noted=w.noted, other=w.king),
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
    "enter-room": lambda w: after(w.go_below(), case(REFEREE, minute=1440, room="2")),
    "note-room": lambda w: case(ANY, room=w.last(RoomSeen), name="The mouth", note="Slippery"),
    "prepare-piece": lambda w: case(REFEREE, page=w.site, room="2", kind="fight", name="The pack", words="2d6 wolves"),
    "drop-piece": lambda w: case(REFEREE, piece=w.chest),
    "begin-piece": lambda w: case(REFEREE, piece=w.guard),
    "describe-person": lambda w: case(
        REFEREE, noted=w.noted, foe=w.last(Foe, name="Pirate"), hd=3, ransom="20", attitude="-2", wants="Tin"
    ),
    "fight-person": lambda w: case(REFEREE, noted=w.king),
    "parley": lambda w: case(REFEREE, noted=w.king, speaker=w.arete),
    "parley-encounter": lambda w: case(REFEREE, encounter=w.encounter, speaker=w.arete, language="Minoan"),
    "show-picture": lambda w: case(REFEREE, picture=w.plan),
    "caption-picture": lambda w: case(REFEREE, picture=w.plan, caption="Where the gold is"),
    "pin-room": lambda w: case(REFEREE, picture=w.plan, room="1", across=0, down=50),
    "delete-picture": lambda w: case(REFEREE, picture=w.plan),
    "file-rumour": lambda w: case(ANY, text="The sea is rising", teller="A fisher"),
    "tell-rumour": lambda w: case(REFEREE, rumour=w.unheard),
    "judge-rumour": lambda w: case(REFEREE, rumour=w.rumour, truth="false"),
    "drop-rumour": lambda w: case(REFEREE, rumour=w.rumour),
    "make-promise": lambda w: case(ANY, text="To come back", to="Erita", days=0),
    "settle-promise": lambda w: case(REFEREE, promise=w.promise, fate="kept"),
}
