import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from campaign.models import RollTable
from campaign.rules.refusal import RefusalError
from characters.models import Price
from combat.models import Foe
from material.models import Upload
from tests.admin_forms import change_url
from tests.cast import Cast, fresh
from voyages.models import Encounter, HexNote, Map, Place, Region


def preview(cast, kind, content):
    file = SimpleUploadedFile("Mine.csv", content.encode() if isinstance(content, str) else content)
    return cast.client(cast.referee).post(cast.url("material"), {"kind": kind, "file": file}, follow=True)


def bring(cast, kind, content, query="", **choices):
    url = preview(cast, kind, content).redirect_chain[-1][0]
    return cast.client(cast.referee).post(url + query, choices, follow=True)


def rows(table):
    return list(table.rows.values_list("low", "high", "result", "traits", "origin"))


def tool(cast, table, **fields):
    return cast.client(cast.referee).post(cast.url("table-tool", table), fields, follow=True)


def test_a_preview_shows_odds_and_matches_and_saves_nothing(cast):
    before = cast.rows(RollTable).count()
    page = preview(cast, "tables", "1-5. Pirates in a naus\n6. Fog")
    assert page.context["previews"][0].rows == [
        ("1–5", "83.3%", "Pirates in a naus", ["Pirate", "Naus"]),
        ("6", "16.7%", "Fog", []),
    ]
    assert cast.rows(RollTable).count() == before


def test_a_table_takes_the_place_of_a_shipped_one_and_is_reset(cast):
    sea = cast.rows(RollTable).get(key="encounters-sea")
    shipped = rows(sea)
    bring(cast, "tables", f"1. [2d6] harpies {'and so on ' * 40}\n2. [Gulls|Terns]", **{"into-0": sea.uid})
    cast.do("stage-encounter", words="A raft")
    cast.do("reroll-encounter", encounter=cast.last(Encounter))
    assert "[" not in cast.last(Encounter).result
    assert (fresh(sea).dice, fresh(sea).name, rows(sea)[1]) == ("1d2", sea.name, (2, 2, "[Gulls|Terns]", "", "house"))
    tool(cast, sea, tool="reset")
    assert (rows(sea), fresh(sea).dice) == (shipped, sea.dice)


def test_every_table_comes_back_from_its_export_unchanged(cast):
    before = {table.pk: (table.dice, rows(table)) for table in cast.rows(RollTable)}
    file = cast.client(cast.referee).get(cast.url("tables-file")).content
    namesakes = {f"into-{n}": each.namesake for n, each in enumerate(preview(cast, "tables", file).context["previews"])}
    assert f"Brought in {len(before)} tables" in bring(cast, "tables", file, **namesakes).text
    assert {table.pk: (table.dice, rows(table)) for table in cast.rows(RollTable)} == before


def test_an_import_is_whole_or_not_at_all(cast):
    wind, before = cast.rows(RollTable).get(key="wind-strength"), cast.rows(RollTable).count()
    file = "Table,Roll,Result,Traits\nA,1,x,\nA,2,y,\nB,1,x,gale\nB,2,y,"
    assert "Line 4: “gale” means nothing" in bring(cast, "tables", file, **{"into-1": wind.uid}).text
    assert (cast.rows(RollTable).count(), Upload.objects.count()) == (before, 1)
    assert "Line 3: Cap, traits" in preview(cast, "prices", "name,price,traits\nFigs,1,\nCap,1,jaunty").text


def test_prices_are_added_and_changed_in_the_alphabet_that_the_referee_picks(cast):
    file = "Item;Price\nspear;0,5\nSword;1\nΩ;2".encode("cp1253")
    page = preview(cast, "prices", file)
    assert [(name, count) for name, count, _ in page.context["parts"]] == [("Added", 1), ("Changed", 1)]
    assert "<del>¼ silver</del> → ½ silver" in page.text
    bring(cast, "prices", file, "?alphabet=cp1253")
    spear, sword, new = (cast.rows(Price).get(name=name) for name in ("Spear", "Sword", "Ω"))
    assert (spear.price, spear.traits, spear.origin, sword.origin, new.price) == (4, "couched", "house", "rulebook", 16)


def test_a_foe_needs_only_a_name_and_hit_dice(cast):
    bring(cast, "foes", "Monster,Hit Dice,Type\nGorgon's child,3,Monsters")
    assert cast.rows(Foe).values_list("hd", "kind").get(name="Gorgon's child") == (3, "monster")


def test_the_admin_shows_odds_rolls_and_copies(cast):
    sea, other = cast.rows(RollTable).get(key="encounters-sea"), Cast("Elsewhere")
    assert "2.8%" in cast.client(cast.referee).get(change_url(cast.rows(RollTable).get(key="reaction"))).text
    assert "A test roll of" in tool(cast, sea).text
    sea.rows.update(result="Scylla")
    tool(cast, sea, tool="campaign", to=other.campaign.pk)
    assert rows(other.rows(RollTable).get(key=sea.key)) == rows(sea)
    assert "no place called" in tool(cast, sea, tool="region", place="Atlantis", radius=1).text
    tool(cast, sea, tool="region", place="6066", radius=1)
    copy = cast.rows(RollTable).get(name__contains="around")
    assert (cast.last(Region).table, rows(copy)) == (copy.pk, rows(sea))


def test_the_company_crosses_to_a_map_that_was_brought_in_and_its_history_keeps_both(cast):
    cast.do("steer-by", heading="N")
    cast.do("sail-a-day", day=1)
    cast.do("move-ship", place="6066")
    key = (
        "hex,terrain,name,notes\n"
        + "".join(f"01{row:02},brine\n" for row in range(1, 20))
        + "0201,hills,Ogygia,A nymph"
    )
    assert "“brine”, in 19 hexes" in preview(cast, "map", key).text
    bring(cast, "map", key, name="The west", **{"word-0": "sea"})
    west, first = cast.rows(Map).get(name="The west"), cast.expedition.map
    assert list(cast.rows(HexNote).values_list("text", "secret")) == [("A nymph", True)]
    crossing = cast.do("change-map", map=west, place="Ogygia")
    cast.do("steer-by", heading="S")
    cast.do("sail-a-day", day=2)
    assert cast.expedition.position.row > 1
    client = cast.client(cast.player)
    assert "Map of The west" in cast.page(cast.player, "voyage")
    assert [
        name in client.get(cast.url("history"), {"day": day}).text
        for day, name in ((1, f"Map of {first}"), (2, "Map of The west"))
    ] == [True] * 2
    with pytest.raises(RefusalError, match="history needs it"):
        cast.do("delete-map", map=first)
    cast.do("undo", entry=crossing)
    assert cast.expedition.map == first


def test_a_map_grows_without_renumbering_and_its_sites_keep_their_notes(cast):
    map = cast.expedition.map
    drawing = cast.client(cast.referee).get(cast.url("map-editor", map)).context["given"]["drawing"]
    secrets, before = dict(cast.rows(Place).values_list("name", "secret")), cast.expedition.chart
    drawing |= {"left": map.left - 3, "rows": ["~n~" + row for row in drawing["rows"]]}
    drawing["sites"].append({"uid": "", "name": "Scheria", "kind": "palace", "at": [-1, 5], "hidden": False})
    counter = fresh(cast.player).counter
    cast.do("draw-map", map=map, name=map.name, drawing=json.dumps(drawing), version=map.version)
    after = cast.expedition.chart
    assert all(after.terrain(hex) == before.terrain(hex) for hex in before.hexes())
    assert dict(cast.rows(Place).values_list("name", "secret")) == secrets | {"Scheria": ""}
    assert "Scheria" not in cast.page(cast.player, "voyage")
    assert fresh(cast.player).counter > counter  # their sheet of paper is wider
    stale = cast.start("draw-map", map=map, name="Mine", drawing=json.dumps(drawing), version=map.version)
    assert "changed elsewhere" in stale.question["label"]


def test_painting_is_not_redone_on_a_map_that_is_gone(cast):
    map = cast.rows(Map).get(uid=cast.do("start-map", name="North", start="north", seed=4).subject)
    painting = cast.do("draw-regions", map=map, strokes=json.dumps({cast.last(RollTable).uid: [[1, 1]]}))
    cast.do("undo", entry=painting)
    cast.do("delete-map", map=map)
    with pytest.raises(RefusalError, match="deleted for good"):
        cast.do("redo", entry=painting)


@pytest.mark.parametrize(
    ("kind", "text", "printed"),
    [
        (
            "table",
            "1. A\n2+ B",
            [
                {
                    "name": "mine",
                    "dice": "1d4",
                    "rows": [{"low": 1, "high": 1, "result": "A"}, {"low": 2, "high": 4, "result": "B"}],
                }
            ],
        ),
        ("prices", "Spear,0.25", [{"name": "Spear", "silver": "1/4"}]),
        ("map", '0101 sea "Ithaca"', [{"col": 1, "row": 1, "terrain": "sea", "sailable": True, "labels": ["Ithaca"]}]),
    ],
)
def test_the_command_prints_what_would_be_read(tmp_path, kind, text, printed):
    file, out = tmp_path / "mine.txt", io.StringIO()
    file.write_text(text)
    call_command("preview", kind, str(file), stdout=out)
    read = json.loads(out.getvalue())
    assert (read["hexes"] if kind == "map" else read) == printed
    file.write_bytes(b"1\n\x01")
    with pytest.raises(CommandError, match="Line 2"):
        call_command("preview", kind, str(file))


def test_tables_brought_in_together_call_each_other_under_the_names_that_they_are_given(cast):
    sea = cast.rows(RollTable).get(key="encounters-sea")
    file = "Table,Dice,From,To,Result\nOmens,1d2,1,2,[Birds] or [Fish]\nBirds,1d2,1,2,Owl\nFish,1d2,1,2,Tunny\n"
    bring(cast, "tables", file, **{"name-1": "Fowl", "into-2": sea.uid})
    assert cast.last(RollTable, name="Omens").rows.get().result == f"[Fowl] or [{sea.name}]"


def test_a_reset_keeps_the_calls_to_and_from_renamed_tables(cast):
    general, beasts = cast.last(RollTable, key="general-day"), cast.last(RollTable, name="Specific: beasts")
    cast.rows(RollTable, pk=beasts.pk).update(name="Beasts")
    tool(cast, general, tool="reset")
    assert general.rows.get(low=3).result == "[Beasts]"
    tool(cast, beasts, tool="reset")
    assert general.rows.get(low=3).result == "[Specific: beasts]"
