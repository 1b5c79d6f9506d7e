"""What the demos' referees have brought from their own notes."""

from material.actions.importing import save_map, save_table
from material.rules.files import open_file
from material.rules.hex_keys import read_map
from material.rules.roll_tables import read_tables
from voyages.demo.troupe import Troupe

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


def bring_material(troupe: Troupe) -> None:
    save_table(troupe.campaign, read_tables(open_file(OMENS.encode()))[0], None)
    survey = read_map(open_file(ISLE.encode(), "The far isle.csv"))
    save_map(troupe.campaign, survey.chart({}), survey.notes)
