"""What the demos' referees have brought from their own notes."""

from campaign.models import Campaign
from characters.models import Character
from material.actions.importing import save_map, save_table
from material.actions.laying import lay
from material.actions.ornaments import develop_all
from material.books.plan import plan_for
from material.rules.documents import open_book
from material.rules.files import open_file
from material.rules.hex_keys import read_map
from material.rules.limits import unwatched
from material.rules.roll_tables import read_tables
from voyages.demo.troupe import Troupe
from voyages.models import Place

OMENS = """Omens at dawn (d6)
1-2. Nothing but gulls
3. A dolphin keeps pace for an hour
4. An eagle, on the right hand
5. An eagle, on the left hand
6. The wine has turned in the night
"""
ISLE = """hex,terrain,name,kind,notes
0101,sea
0201,sea
0301,sea
0102,sea
0202,hills,The spinner's house,sanctuary,Secret: nobody who eats here wants to leave.
0302,woods
0103,sea
0203,plain
0303,sea
"""
KEY = """# The south coast

## 01.06 Phaistos

Secret: the king here pays for news of the wreckers of 02.07.

## 02.07 Wreckers' Cave

Secret: false lights are shown here on any moonless night.

**1. The landing.** 2d4 pirates mend a boat. A ladder climbs to 2.

**2. The store.** 6 silver and a spear lie under a sail, and a cave crab sleeps on it.

**Cave Crab**
2 HD, armour as leather, pincers (d6)

## Washed ashore (d4)

1-2. Oars, and a ship's eye
3. A jar of oil, still sealed
4. A man who will not give his name
"""


def bring_key(campaign: Campaign, text: str, **chosen: str) -> None:
    """As its preview would, with these settings."""
    plan = plan_for(campaign, open_book(text.encode()), chosen)
    lay(plan, develop_all(plan, unwatched))


def bring_material(troupe: Troupe) -> None:
    save_table(troupe.campaign, read_tables(open_file(OMENS.encode()))[0], None)
    survey = read_map(open_file(ISLE.encode(), "The far isle.csv"))
    save_map(troupe.campaign, survey.chart({}), survey.notes)
    if Place.objects.filter(campaign=troupe.campaign, name="Phaistos").exists():
        bring_key(troupe.campaign, KEY)


def visit_of_a_veteran(troupe: Troupe, ended: int) -> None:
    """He comes from a paper sheet, and sails with them for the second session."""
    if not troupe.campaign.ruleset.offers("locations"):
        return
    if ended == 1:
        numbers = {"strength": 9, "agility": 8, "constitution": 13, "hd": 4, "hp": "11/15", "to_hit": 3}
        past = {"calling": "Shipwright", "gear": "Spear, 6 silver", "wounds": "left leg ruined"}
        troupe.do("bring-veteran", name="Old Phrontis", gender="man", **numbers, **past)
    elif ended == 2:
        veteran = troupe.last(Character, name="Old Phrontis")
        troupe.do("settle-fate", hero=veteran, fate="retired", how="he has bought a fig orchard")
