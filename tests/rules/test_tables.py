import pytest

from campaign.rules import tables
from campaign.rules.calendar import DAY, date_of
from campaign.rules.refusal import RefusalError

SHIPPED = {**tables.shipped_tables("characters", "aegean"), **tables.shipped_tables("voyages", "aegean")}


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_table_has_one_row_for_each_number(key):
    table = SHIPPED[key].table
    assert tables.faults(table.dice, [(row.low, row.high) for row in table.rows]) == []


def test_every_fault_is_named_by_its_number():
    assert tables.faults("2d6", [(1, 3), (3, 4), (8, 11)]) == [
        "There is no row for 5–7 or 12.",
        "There is more than one row for 3.",
        "2d6 cannot show 1.",
    ]


def test_a_d66_table_needs_no_rows_between_its_tens():
    assert tables.faults("d66", [(11, 36), (41, 66)]) == []


def test_traits_read_as_they_are_typed():
    assert tables.read_traits("Storm; astern +3, turn=-1") == {"storm": 1, "astern": 3, "turn": -1}
    with pytest.raises(RefusalError, match="“royl” means nothing here. This table knows royal"):
        tables.read_traits("royl", ["royal"])


def test_the_seasons_turn():
    dates = [str(date_of(days * DAY, 90)) for days in (0, 89, 90, 360)]
    assert dates == ["Day 1, spring", "Day 90, spring", "Day 91, summer", "Day 361, spring of year 2"]
