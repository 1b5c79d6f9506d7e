"""One kind of page for sites and for the notebook: links, other names, reveals, and what enters by itself."""

import re

import pytest

from campaign.models import Entry, Excerpt, Link
from campaign.models.pages import relink
from campaign.rules.refusal import EditConflictError, RefusalError
from campaign.rules.words import digest
from characters.models import Acquaintance
from tests.cast import fresh, told
from voyages.models import HexNote, Map, Place

HOME = "6066"  # a hex that the players know from the start


def person(cast, name, public="", secret="", unmet=False, **more):
    noted = cast.last(Acquaintance, uid=cast.do("note-down", name=name, kind="person", unmet=unmet, **more).subject)
    cast.do("write-up", noted=noted, text=public, version=0)
    cast.do("write-up", noted=noted, text=secret, secret=True, version=0)
    return fresh(noted)


def read(cast, who, name, *args, **query):
    """Without the bell, which has the news of what was revealed."""
    page = cast.client(who).get(cast.url(name, *args), query).text
    return re.sub(r'(?s)<section id="notices".*?</section>', "", page)


def card(page, name):
    return re.search(rf'id="{name}".*?</section>', page, re.S)[0]


def mentions(cast, who, noted):
    return re.findall(r"<li><a [^>]*>([^<]+)</a>", card(cast.page(who, "acquaintance", noted), "mentions"))


def links_to(cast, who, source, target):
    written = card(cast.page(who, "acquaintance", source), "written")
    return re.findall(rf'<a href="[^"]*{target.uid}/">([^<]+)</a>', written)


def listed(cast, who):
    return re.findall(r"<b>([^<]+)</b>", card(cast.page(who, "notebook"), "pages"))


def test_a_page_is_mentioned_by_texts_written_before_and_after_it(cast):
    cast.do("key-site", place=HOME, name="Ram Isle", kind="island", secret="**Lykon** rules here.")
    lykon = person(cast, "Lykon")
    person(cast, "Maira", public="Daughter of Lykon.")
    cast.do("note-hex", place=HOME, text="Wrecked: [[lykon|a king]].", version=0)
    person(cast, "Doris", public="She breeds lykons.")
    assert mentions(cast, cast.referee, lykon) == [f"Hex {HOME}", "Maira", "Ram Isle"]
    assert mentions(cast, cast.player, lykon) == [f"Hex {HOME}", "Maira"]


def test_a_mention_goes_with_its_words(cast):
    lykon, maira = person(cast, "Lykon"), person(cast, "Maira", public="Daughter of Lykon.")
    cast.do("write-up", noted=maira, text="An orphan.", version=1)
    assert mentions(cast, cast.referee, lykon) == []


def test_links_kept_up_edit_by_edit_are_those_found_afresh(cast):
    person(cast, "Maira", public="Of King Lykon, at 03.07.", secret="See Knossos", place="Knossos")
    person(cast, "King Lykon", secret="Maira's father")
    person(cast, "Lykon")
    kept = sorted(cast.rows(Link).values_list("source", "part", "name"))
    relink(cast.campaign.pk)
    assert sorted(cast.rows(Link).values_list("source", "part", "name")) == kept
    assert {"king lykon", "lykon", "03 07", "knossos", "maira"} <= {name for _, _, name in kept}


def test_a_hex_is_mentioned_by_its_number(cast):
    person(cast, "Maira", secret="Buried at 60.66.")
    assert "Maira" in card(read(cast, cast.referee, "hex", place=HOME), "mentions")
    assert "Maira" not in read(cast, cast.player, "hex", place=HOME)


def test_renaming_keeps_the_links(cast):
    lykon, maira = person(cast, "Lykon"), person(cast, "Maira", public="Daughter of Lykon.")
    cast.do("file-under", noted=lykon, name="Lykaon", met=True)
    for who in (cast.referee, cast.player):
        assert links_to(cast, who, maira, lykon) == ["Lykon"]
        assert mentions(cast, who, lykon) == ["Maira"]


def test_a_name_that_the_players_never_knew_stays_secret(cast):
    god, maira = person(cast, "Athena", unmet=True), person(cast, "Maira", public="She prays to Athena.")
    cast.do("file-under", noted=god, name="Mentor")
    cast.do("reveal-page", noted=god)
    assert links_to(cast, cast.referee, maira, god) == ["Athena"]
    assert links_to(cast, cast.player, maira, god) == mentions(cast, cast.player, god) == []
    assert "Athena" not in cast.page(cast.player, "acquaintance", god)
    assert "Mentor" not in read(cast, cast.player, "search", q="athena")
    assert "Athena" not in read(cast, cast.player, "names", q="ath")


def test_a_renamed_site_keeps_its_links_and_its_people(cast):
    cast.do("key-site", place=HOME, name="Ram Isle", kind="island")
    maira = person(cast, "Maira", secret="Born on Ram Isle.", place="Ram Isle")
    cast.do("change-site", site=cast.last(Place, name="Ram Isle"), name="Krios", kind="island", place="6067")
    assert '?place=6067">Ram Isle</a>' in card(cast.page(cast.referee, "acquaintance", maira), "written")
    assert "Maira" in card(read(cast, cast.referee, "hex", place="6067"), "people")
    assert fresh(maira).place == "Krios"


def test_filing_without_the_newer_boxes_leaves_them_alone(cast):
    lykon = person(cast, "Lykon")
    cast.do("file-under", noted=lykon, name="Lykon", met=True, other_names="the Wolf;  Old Grey,", tags="#kings")
    cast.do("file-under", noted=lykon, name="Lykon", met=True)
    assert (fresh(lykon).other_names, fresh(lykon).tags, fresh(lykon).kind) == ("the Wolf, Old Grey", "kings", "person")
    cast.do("file-under", noted=lykon, name="Lykon", met=True, other_names="")
    assert fresh(lykon).other_names == ""


def test_a_site_is_edited_where_it_is_read_and_only_by_the_referee(cast):
    site = cast.last(Place, name="Knossos")
    cast.do("write-up", noted=site, text="Red pillars.", version=0)
    with pytest.raises(EditConflictError):
        cast.do("write-up", noted=site, text="Black pillars.", version=0)
    assert fresh(site).about == "Red pillars."
    assert cast.post(cast.player, "write-up", noted=site, text="Mine", version=1).status_code == 403


def test_revealing_a_page_is_undone(cast):
    lykon = person(cast, "Lykon", public="A king.", secret="A wolf.", unmet=True)
    entry = cast.do("reveal-page", noted=lykon)
    page = cast.page(cast.player, "acquaintance", lykon)
    assert ("A king." in page, "A wolf." in page) == (True, False)
    with pytest.raises(RefusalError, match="already know"):
        cast.do("reveal-page", noted=lykon)
    cast.do("undo", entry=entry)
    assert cast.client(cast.player).get(cast.url("acquaintance", lykon)).status_code == 404
    assert "Lykon" not in cast.page(cast.player, "chronicle")


def test_filing_a_page_as_met_overrules_an_earlier_hiding(cast):
    lykon = person(cast, "Lykon", unmet=True)
    cast.do("reveal-page", noted=lykon)
    cast.do("reveal-page", noted=lykon, hide=True)
    cast.do("file-under", noted=lykon, name="Lykon", met=True)
    assert listed(cast, cast.player) == ["Lykon"]


def test_one_paragraph_is_revealed_as_it_read_then(cast):
    lykon = person(cast, "Lykon", secret="He **fears** [[Athena|an owl]].\n\nHe is a wolf.")
    paragraph = digest("He fears an owl.")
    assert f'name="paragraph" value="{paragraph}"' in cast.page(cast.referee, "acquaintance", lykon)
    entry = cast.do("reveal-paragraph", page=lykon, paragraph=paragraph)
    assert told(entry) == "Of Lykon: He fears an owl."
    with pytest.raises(RefusalError, match="told that already"):
        cast.do("reveal-paragraph", page=lykon, paragraph=paragraph)
    cast.do("write-up", noted=lykon, secret=True, text="He fears an owl, who is his mother.", version=1)
    page = cast.page(cast.player, "acquaintance", lykon)
    assert "He fears an owl." in page
    assert not re.search("Athena|wolf|mother", page)
    with pytest.raises(RefusalError, match="has been changed since"):
        cast.do("reveal-paragraph", page=lykon, paragraph=digest("He is a wolf."))
    cast.do("undo", entry=entry)
    assert not cast.rows(Excerpt).exists()


def test_a_paragraph_of_a_secret_page_does_not_name_the_page(cast):
    lykon = person(cast, "Lykon", secret="A howl, far off.", unmet=True)
    assert told(cast.do("reveal-paragraph", page=lykon, paragraph=digest("A howl, far off."))) == "A howl, far off."


def test_a_paragraph_of_a_hex_s_secret_note_is_shown_on_the_hex(cast):
    cast.do("note-hex", place=HOME, secret=True, text="A reef.\n\nSharks.", version=0)
    cast.do("reveal-paragraph", page=cast.last(HexNote), paragraph=digest("A reef."))
    page = read(cast, cast.player, "hex", place=HOME)
    assert ("A reef." in page, "Sharks" in page) == (True, False)


def test_a_captive_enters_the_notebook_and_leaves_it_if_that_is_undone(cast):
    entry = cast.do("take-captive", name="Lykon")
    cast.do("take-captive", name="Pirate 3")
    assert listed(cast, cast.player) == ["Lykon"]
    cast.do("undo", entry=entry)
    assert listed(cast, cast.player) == listed(cast, cast.referee) == []
    cast.do("take-captive", name="Lykon")
    assert cast.rows(Acquaintance).count() == 1


def test_an_entered_page_stays_while_any_dealing_stands_or_someone_has_written_on_it(cast):
    first, second = (cast.do("make-promise", text=text, to="Lykon") for text in ("Tin", "Amber"))
    assert isinstance(cast.start("undo", entry=first), Entry)
    assert listed(cast, cast.player) == ["Lykon"]
    cast.do("write-up", cast.player, noted=cast.last(Acquaintance), text="He squints.", version=0)
    cast.do("undo", entry=second)
    assert listed(cast, cast.player) == ["Lykon"]


def test_an_entered_page_that_is_hidden_is_still_the_referee_s_and_no_player_can_reveal_it(cast):
    cast.do("make-promise", text="Tin", to="Lykon")
    lykon = cast.last(Acquaintance)
    cast.do("reveal-page", noted=lykon, hide=True)
    assert (listed(cast, cast.referee), listed(cast, cast.player)) == (["Lykon"], [])
    cast.do("make-promise", cast.player, text="Amber", to="Lykon")
    assert not fresh(lykon).is_known()


def test_a_secret_name_in_small_letters_makes_no_mention_of_a_known_page(cast):
    wolf = person(cast, "Wolf")
    person(cast, "Maira", public="She saw a wolf.")
    beast = person(cast, "wolf", unmet=True)
    assert (mentions(cast, cast.player, wolf), mentions(cast, cast.referee, beast)) == ([], ["Maira"])


def test_a_prepared_person_is_the_same_person_as_captive_and_creditor(cast):
    lykon = person(cast, "King Lykon", unmet=True)
    cast.do("file-under", noted=lykon, name="King Lykon", other_names="the Wolf")
    cast.do("take-captive", name="King Lykon")
    cast.do("barter", cast.player, holder=cast.hoard, party="the wolf", get="1 gold", terms="debt")
    assert listed(cast, cast.referee) == ["King Lykon"]
    ties = card(cast.page(cast.player, "acquaintance", lykon), "ties")
    assert "The captive King Lykon" in ties and "The company owes <b>the wolf</b>" in ties


def test_a_player_cannot_reveal_a_page_by_guessing_its_name(cast):
    person(cast, "Lykon", public="A king, as anyone sees.", unmet=True)
    cast.do("barter", cast.player, holder=cast.hoard, party="Lykon", get="1 gold", terms="debt")
    assert "A king" not in cast.page(cast.player, "acquaintance", cast.last(Acquaintance, entered=True))


def test_a_revealed_person_does_not_give_away_an_undiscovered_place(cast):
    lykon = person(cast, "Lykon", unmet=True, place="Troy")
    cast.do("reveal-page", noted=lykon)

    def told_where():
        pages = cast.page(cast.player, "notebook"), cast.page(cast.player, "acquaintance", lykon)
        return {"Troy" in page for page in (*pages, read(cast, cast.player, "search", q="lykon"))}

    assert told_where() == {False}
    cast.do("chart-waters", place="Troy", show="features")
    assert told_where() == {True}
    cast.do("file-under", noted=lykon, name="Lykon", place="Troy", place_told="never")
    assert told_where() == {False}
    assert "Lykon" not in read(cast, cast.player, "hex", place="Troy")


def test_a_page_that_a_player_made_is_merged_into_the_prepared_one(cast):
    hand = person(cast, "The Purple Hand", public="Dyers.", secret="Poisoners.", unmet=True)
    cast.do("make-promise", cast.player, text="Tin", to="The Purple Hand")
    theirs = cast.last(Acquaintance, entered=True)
    cast.do("write-up", cast.player, noted=theirs, text="They smell.", version=0)
    assert f'name="other" value="{theirs.uid}"' in cast.page(cast.referee, "acquaintance", hand)
    assert "merge" not in cast.page(cast.player, "acquaintance", theirs).lower()
    cast.do("merge-pages", noted=hand, other=theirs)
    assert listed(cast, cast.referee) == listed(cast, cast.player) == ["The Purple Hand"]
    assert (fresh(hand).public, fresh(hand).secret) == ("Dyers.\n\nThey smell.", "Poisoners.")


def test_merging_a_secret_page_into_a_known_one_tells_the_players_nothing(cast):
    mentor, athena = person(cast, "Mentor"), person(cast, "Athena", public="Grey eyes.", unmet=True, place=HOME)
    cast.do("merge-pages", noted=mentor, other=athena)
    assert not re.search(f"Athena|Grey eyes|{HOME}", cast.page(cast.player, "acquaintance", mentor))
    assert (fresh(mentor).secret, fresh(mentor).secret_names) == ("Grey eyes.", "Athena")


def test_a_hex_is_known_by_its_town(cast):
    cast.do("key-site", place=HOME, name="Murex Isle", kind="settlement")
    cast.do("key-site", place=HOME, name="Dye Vaults", kind="tomb")
    assert f"<h1>Murex Isle {HOME}</h1>" in cast.page(cast.referee, "hex")


def test_a_second_page_of_one_name_is_asked_about(cast):
    lykon = person(cast, "Lykon", unmet=True)
    assert cast.do("note-down", name="lykon", kind="person", choose=["open"]).subject == lykon.uid
    assert cast.start("note-down", cast.player, name="Lykon", kind="person").subject != lykon.uid


def test_a_town_enters_the_notebook_once_it_is_visited(cast):
    assert 'id="towns"' not in cast.page(cast.player, "notebook")
    cast.do("move-ship", place="6269")
    cast.do("steer-for", place="6270")
    cast.do("sail-a-day", day=1)
    cast.do("move-ship", place=HOME)
    assert "Gull Strand" in card(cast.page(cast.player, "notebook"), "towns")


def test_pages_are_prepared_on_a_map_that_the_company_is_not_on(cast):
    isle = cast.last(Map, uid=cast.do("start-map", name="The isle", start="blank", across=3, down=3).subject)
    cast.do("key-site", map=isle, place="0101", name="The cist", kind="tomb", secret="Its key is at 02.02.")
    cast.do("note-hex", map=isle, place="0202", secret=True, text="A key to The cist", version=0)
    maira = person(cast, "Maira", public="She guards The cist.", place="The cist")
    page = read(cast, cast.referee, "hex", place="The cist", map=isle.uid)
    assert f"?place=0202&amp;map={isle.uid}" in page and "Maira" in card(page, "people")
    assert "Sail here" not in page
    assert f"?place=0101&amp;map={isle.uid}" in cast.page(cast.referee, "acquaintance", maira)
    assert "hex 0101 of The isle" in read(cast, cast.referee, "search", q="cist")
    assert "The cist" not in read(cast, cast.player, "hex", place="0101", map=isle.uid)
    assert isle.uid not in cast.page(cast.player, "acquaintance", maira)


def test_a_deleted_site_leaves_the_map(cast):
    cast.do("key-site", place=HOME, name="Ram Isle", kind="island", secret="Near Knossos")
    site = cast.last(Place, name="Ram Isle")
    cast.do("delete-page", page=site)
    assert "Ram Isle" not in [each.name for each in cast.expedition.chart.sites]
    assert not cast.rows(Link, source=site.uid).exists()


def test_names_are_completed_from_what_the_seat_knows(cast):
    person(cast, "King Lykon")
    person(cast, "Lykomedes", unmet=True)
    person(cast, "Lykaon")

    def completed(who):
        return cast.client(who).get(cast.url("names"), {"q": "Lyko"}).json()["names"]

    assert (completed(cast.referee), completed(cast.player)) == (["Lykomedes", "King Lykon"], ["King Lykon"])


def test_one_list_has_what_was_prepared_and_nothing_that_was_shipped(cast):
    def prepared(**query):
        return re.findall("<b>([^<]+)</b>", card(read(cast, cast.referee, "prepared", **query), "prepared"))

    assert prepared() == []
    cast.do("key-site", place=HOME, name="Ram Isle", kind="island")
    cast.do("write-up", noted=cast.last(Place, name="Knossos"), text="Red pillars.", version=0)
    cast.do("note-hex", place=HOME, secret=True, text="A reef", version=0)
    cast.do("file-under", noted=person(cast, "Lykon"), name="Lykon", tags="Kings")
    assert prepared() == [f"Hex {HOME}", "Knossos", "Lykon", "Ram Isle"]
    assert (prepared(tag="kings"), prepared(kind="island")) == (["Lykon"], ["Ram Isle"])


def test_search_says_where_a_thing_is_and_shows_the_words_that_matched(cast):
    cast.do("key-site", place=HOME, name="Ram Isle", kind="island", secret="Sand. " * 90 + "A **golden** fleece.")
    found = card(read(cast, cast.referee, "search", q="golden"), "things")
    assert f"hex {HOME}" in found and "<mark>golden</mark> fleece." in found
    assert found.count("Sand") < 12


def test_search_does_not_find_a_name_that_a_link_hides(cast):
    person(cast, "Maira", public="She met [[Athena|an old man]].")
    assert "Maira" not in read(cast, cast.player, "search", q="athena")


@pytest.mark.parametrize("mark", ["Secret:", "GM only:", "**Referee only:**", "**Secret**:", "DM's note:"])
def test_what_is_marked_secret_is_not_revealed_along_with_the_words_before_it(cast, mark):
    lykon = person(cast, "Lykon", secret=f"He is tall.\n{mark} a wolf.\n\nHe keeps goats. {mark} he eats them.")
    assert told(cast.do("reveal-paragraph", page=lykon, paragraph=digest("He is tall."))) == "Of Lykon: He is tall."
    bare = mark.replace("*", "")
    assert "a wolf" in told(cast.start("reveal-paragraph", page=lykon, paragraph=digest(f"{bare} a wolf.")))
    asked = cast.start("reveal-paragraph", page=lykon, paragraph=digest(f"He keeps goats. {bare} he eats them."))
    assert f"marked “{bare}”" in asked.question["label"]
