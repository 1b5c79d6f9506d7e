"""The whole key goes out as a vault, and comes back unchanged."""

import pytest
import yaml

from campaign.models import RollTable
from campaign.models.pictures import Picture
from characters.models import Acquaintance
from combat.models import Foe, SetPiece
from material.models import Import
from tests.cast import Cast, fresh
from tests.material.files import CRETE, dungeon, unzipped, zipped
from tests.material.keying import bring_key, site
from tests.material.test_laying import prep
from tests.material.test_pages import bring
from voyages.models import Map, Place

AWKWARD = "---\n> [!quote] What anyone sees\n%% kept %% ![[no.png]]\n\n| a | b |\n\n  indented: yes"


def vault(cast):
    return unzipped(cast.client(cast.referee).get(cast.url("vault-file")).content)


@pytest.fixture
def keyed(cast):
    bring_key(cast, CRETE)
    bring_key(cast, dungeon(), {"Hall of the Drowned King": {"hex": "Malia"}}, name="tomb.json")
    bring(cast, "tables", "Birds (d2)\n1. [gulls|terns]\n2. None")
    cave, table = site(cast, "Ogre's Cave"), cast.rows(RollTable).get(name="Birds")
    cast.do(
        "change-site",
        site=cave,
        name="Ogre: a/b?",
        kind="cave",
        place="6173",
        table=table,
        other_names="No, 0205",
        tags="two words",
    )
    cast.do("prepare-piece", page=cave, room="1", kind="fight", name="The crabs", words="3 rock crabs")
    cast.do("write-up", noted=cave, text="> A quotation\n\nAnd more.", version=0)
    for text in (AWKWARD, "> [!quote] What anyone sees\n> is not this"):
        page = cast.rows(Acquaintance).get(
            uid=cast.do("note-down", name="Con", kind="god", unmet="on", place="06.04").subject
        )
        cast.do("write-up", noted=page, secret="on", text=text, version=0)
    cast.do("describe-person", noted=page, foe=cast.rows(Foe).get(name="Rock Crab"), hd=3, ransom="2", attitude="-1")
    isle = cast.rows(Map).get(uid=cast.do("start-map", name="The isle", start="blank", across=3, down=3).subject)
    cast.do("key-site", map=isle, place="0202", name="Knossos", kind="tomb", secret="Another.")
    cast.do("note-hex", map=isle, place="0202", text="Open.", version=0)
    cast.do("note-hex", map=isle, place="0202", secret="on", text="Shut.", version=0)
    return cast


def test_it_is_markdown_that_obsidian_can_follow(keyed):
    files = vault(keyed)
    _, matter, body = files["Notebook/The Bee Priestess.md"].decode().split("---\n")
    assert yaml.safe_load(matter)["mentions"] == ["[[Ogre a b]]"] and body == "She knows the way to the Ogre's Cave.\n"
    assert b"![[Hall of the Drowned King picture.webp]]" in files["Sites/Hall of the Drowned King.md"]
    assert {"Sites/Ogre a b.md", "Notebook/Con page.md", "Pictures/Hall of the Drowned King picture.webp"} <= set(files)


def test_it_changes_nothing_in_the_campaign_that_it_came_from(keyed):
    before, imports = prep(keyed), keyed.rows(Import).count()
    bring_key(keyed, zipped(vault(keyed)), name="key.zip")
    assert (prep(keyed), keyed.rows(Import).count(), keyed.rows(SetPiece).count()) == (before, imports, 1)


def test_another_campaign_writes_the_same_vault_again(keyed):
    other, files = Cast("Another"), vault(keyed)
    bring_key(other, zipped(files), name="key.zip")
    again = vault(other)
    assert again.keys() == files.keys()
    assert {name: again[name] for name in again if name.endswith(".md")} == {
        name: files[name] for name in files if name.endswith(".md")
    }
    assert other.rows(Picture).count() == 1 and other.expedition.chart.numberings == keyed.expedition.chart.numberings


def test_a_note_edited_and_renamed_in_obsidian_changes_its_page(keyed):
    files, page = vault(keyed), keyed.rows(Acquaintance).get(name="The Bee Priestess")
    files["Notebook/Melissa.md"] = files.pop("Notebook/The Bee Priestess.md").replace(b"knows", b"forgets")
    keyed.do("write-up", noted=site(keyed, "Phaistos"), secret="on", text="Newer than the vault.", version=1)
    bring_key(keyed, zipped(files), name="key.zip")
    assert (fresh(page).name, fresh(page).secret) == ("Melissa", "She forgets the way to the Ogre's Cave.")
    assert site(keyed, "Phaistos").secret == "Newer than the vault."


def test_another_referees_vault_shows_the_players_nothing(keyed):
    keyed.do("write-up", noted=keyed.rows(Place).get(name="Knossos", kind="palace"), text="Spoilt.", version=0)
    keyed.do("note-hex", place="6071", text="Spoilt too.", version=0)
    other = Cast("Another")
    other.do("chart-waters", place="Knossos", radius=9, show="features")
    bring_key(other, zipped(vault(keyed)), name="key.zip")
    assert "Spoilt" not in other.client(other.player).get(other.url("hex"), {"place": "Knossos"}).text
    assert "Spoilt too." in other.client(other.referee).get(other.url("hex"), {"place": "6071"}).text


def test_a_vault_and_the_book_that_its_pages_came_from_do_not_undo_each_other(keyed):
    files = vault(keyed)
    files["Notebook/The Bee Priestess.md"] = files["Notebook/The Bee Priestess.md"].replace(b"knows", b"forgets")
    files["Tables/Birds.md"] = files["Tables/Birds.md"].replace(b"None", b"Crows")
    bring_key(keyed, CRETE.replace("A rival", "A ruined"))
    bring_key(keyed, zipped(files), name="key.zip")
    bring_key(keyed, CRETE.replace("A rival", "A ruined"))
    assert "forgets" in keyed.rows(Acquaintance).get(name="The Bee Priestess").secret
    assert site(keyed, "Phaistos").secret == "A ruined court."
    assert keyed.rows(RollTable).get(name="Birds").rows.last().result == "Crows"
