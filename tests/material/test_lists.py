from datetime import datetime

import pytest

from campaign.rules import spreadsheet
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from material.lists import LISTS
from material.rules.lists import read_list
from tests.cast import Cast
from tests.material.files import source, workbook


def prices(content):
    return [(each.cells["name"], each.amount) for each in read_list(source(content), LISTS["prices"].shape("aegean"))]


@pytest.mark.parametrize(
    "content",
    [
        "name,price\nSpear,1/4\nOx hide,1 ⅛\nChariot,3 cattle\nStone,Free",
        "My prices;;\n\nCOST;Item;Weight\n0,25;Spear;1\n;;\n1,125 ;Ox hide;2\n12;Chariot;9\n0;Stone;1\nTotal;;13".replace(
            "1,125", "9/8"
        ),
        "Item\tPrice (gold)\nSpear\t1/16\nOx hide\t9/32\nChariot\t3\nStone\t0",
        "Spear,¼\nOx hide,1.125\nChariot,three gold talents\nStone,free".encode("utf-16"),
        "Weapons\nSpear - 1/4 silver talent. Fights from\na rank.\n\nOx hide ..... 1 1/8\nChariot: 3 cattle\nStone free",
        "| Item | Cost |\n|---|---|\n| **Spear** | 4-Jan |\n| Ox hide | 1⅛ silver |\n| Chariot | 12 |\n| Stone | free |",
        workbook(
            Notes=[["Mine"]],
            List=[
                ["Name", "Silver"],
                ["Spear", datetime(2026, 1, 4)],
                ["Ox hide", 1.125],
                ["Chariot", 12],
                ["Stone", 0],
            ],
        ),
    ],
    ids=range(7),
)
def test_a_price_list_reads_the_same_however_it_is_written(content):
    assert prices(content) == [("Spear", 2), ("Ox hide", 9), ("Chariot", 96), ("Stone", 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,price\nSpear,0,25", "Line 2: this has 3 cells"),
        ("name,price\nSpear,\nBow,1", "Line 2: “Spear” has no price"),
        ("name,price\nSpear,1/3", "Line 2: “1/3” is not a whole number"),
        ("name,price\nSpear,7-Mar", "Line 2: a spreadsheet has made the date"),
        ("name,price\nSpear,1\nspear,2", "Line 3: “spear” is also on line 2"),
        ("name,price\n,1", "Line 2: this row has no name"),
        pytest.param("Spear - 1 silver. Long\n" + "and long\n" * 300, "Line 1: this and the lines under", id="wraps"),
    ],
)
def test_it_names_the_line_and_the_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        prices(text)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_list_that_is_exported_comes_back_unchanged(db, rules):
    campaign = Cast(rules=rules).campaign
    for listing in LISTS.values():
        exported = list(listing.rows(campaign))
        file = spreadsheet.write(exported)
        assert not [each.changes for each in listing.alterations(campaign, source(file)) if each.changes or each.added]
        listing.model.objects.filter(campaign=campaign).delete()
        listing.save(listing.alterations(campaign, source(file)))
        assert list(listing.rows(campaign)) == exported
