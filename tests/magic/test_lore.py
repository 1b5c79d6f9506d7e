"""Learning spells, and their means."""

import pytest

from campaign.rules.refusal import RefusalError
from characters.models import Item, Means, Spell, Undertaking
from tests.admin_forms import as_shown, change_url
from tests.cast import fresh, told


def test_players_read_only_the_parts_that_they_have_been_taught(cast, hero, magic):
    def known():
        page = cast.page(cast.player, "magic") + cast.client(cast.player).get(cast.url("search"), {"q": "e"}).text
        return [words for words in ("Sleep", "until they are disturbed", "Plucked while", "Hypnos") if words in page]

    assert known() == []
    cast.do("teach-spell", spell=magic["Sleep"], part="name")
    assert known() == ["Sleep"]
    cast.do("teach-spell", spell=magic["Sleep"], part=cast.last(Means, name="Siren's feather"))
    assert known() == ["Sleep", "Plucked while"]
    cast.do("teach-spell", spell=magic["Sleep"], part="all")
    assert len(known()) == 4
    with pytest.raises(RefusalError, match="know that already"):
        cast.do("teach-spell", spell=magic["Sleep"], part="does")


def test_a_lesson_that_is_undone_leaves_the_players_pages(cast, magic):
    cast.do("undo", entry=cast.do("teach-spell", spell=magic["Sleep"], part="all"))
    assert "Sleep" not in cast.page(cast.player, "magic") + cast.page(cast.player, "chronicle")


def test_a_means_is_only_a_thing_until_it_is_taught(cast, hero, magic):
    feather = cast.last(Means, name="Siren's feather")
    assert told(cast.do("get-means", hero=hero, means=feather)) == "Arete came by Siren's feather."
    assert "Sleep" not in cast.page(cast.player, "hero", hero)
    with pytest.raises(RefusalError, match="no such means"):
        cast.do("cast-spell", cast.player, spell=feather.spell, caster=hero, means=feather, targets=[hero])


def test_the_page_says_who_holds_a_means_whatever_it_has_been_renamed(cast, hero, magic):
    sleep = magic.learnt(hero, "Siren's feather")
    cast.do("describe-item", cast.player, item=cast.last(Item), name="My lucky quill")
    cast.do("gain-item", holder=cast.hoard, name="siren's feathers", quantity=2)
    sleep["means"].name = "Harpy's feather"
    sleep["means"].save()
    assert "held by Arete and the common hoard ×2" in cast.page(cast.player, "magic")
    assert "spending My lucky quill" in told(cast.do("cast-spell", cast.player, named="a dog", **sleep))


def test_a_daily_means_is_ready_again_at_dawn_and_not_by_changing_hands(cast, hero, magic):
    halia, light = cast.hero("Halia"), magic.learnt(hero, "Ariadne's bead")
    cast.do("cast-spell", cast.player, **light)
    cast.do("give-item", item=cast.last(Item), to=halia.holder)
    with pytest.raises(RefusalError, match="ready again at dawn"):
        cast.do("cast-spell", cast.player, **light | {"caster": halia})
    cast.do("pass-a-day", day=1)
    assert "Halia cast Light" in told(cast.do("cast-spell", cast.player, **light | {"caster": halia}))


def test_a_long_preparation_falls_due_on_the_calendar(cast, hero, magic):
    cast.do("teach-spell", spell=magic["Magic Jar"], part="all")
    cast.do("get-means", cast.player, hero=hero, means=cast.last(Means, name="Pithos of the soul"))
    assert "Pithos of the soul is ready, for Arete" in cast.page(cast.player, "calendar")
    cast.do("move-ship", place="Knossos")
    assert "came by" not in told(cast.do("pass-a-day", day=1, days=29, fed_ashore=True))
    assert "Arete came by Pithos of the soul." in told(cast.do("pass-a-day", day=30, fed_ashore=True))
    assert not cast.rows(Undertaking)


def test_a_player_cannot_simply_take_a_means(cast, hero, magic):
    cast.do("teach-spell", spell=magic["Sleep"], part="all")
    with pytest.raises(RefusalError, match="the referee's to give"):
        cast.do("get-means", cast.player, hero=hero, means=cast.last(Means, name="Horn of Hypnos"))


def test_a_maiming_costs_for_good(cast, hero, magic):
    magic.learnt(hero, "The smith's limp")
    assert fresh(hero).saving_throw("dodging").face == 15 - 4 + 2
    with pytest.raises(RefusalError, match="does not heal"):
        cast.do("give-up-means", cast.player, undertaking=cast.last(Undertaking))


def test_the_referee_makes_a_new_spell_from_the_same_parts(cast, arena, magic):
    client = cast.client(cast.referee)
    form = as_shown(client, change_url(magic["Turn Undead"])) | {
        "campaign": cast.campaign.pk,
        "special": "",
        "fate": "",
    }
    form |= {"name": "Hail", "reach": "2 creatures", "damage": "1d4", "modifiers": "slowed", "lasts": "2 rounds"}
    form |= {"means-TOTAL_FORMS": 1, "means-0-name": "Hailstone", "means-0-use": "once", "means-0-kind": "item"}
    form |= {"means-0-days": 0}
    assert "needs a number" in client.post("/admin/characters/spell/add/", form | {"modifiers": "frozen"}).text
    assert client.post("/admin/characters/spell/add/", form).status_code == 302
    assert cast.last(Spell, name="Hail").origin == "house"
    hail = magic.learnt(arena.hero, "Hailstone")
    arena.begin("Bear")
    cast.do("cast-spell", cast.player, dice=[3], targets=[arena["Bear"]], **hail)
    assert (arena["Bear"].body.hp, arena["Bear"].idle) == (21, "slowed")


def test_an_edit_to_an_untaught_spell_wakes_no_player(cast, magic):
    client, url = cast.client(cast.referee), change_url(magic["Sleep"])
    for taught in (False, True):
        counter = fresh(cast.player).counter
        assert client.post(url, as_shown(client, url) | {"description": f"Zzz {taught}"}).status_code == 302
        assert (fresh(cast.player).counter > counter) == taught
        if not taught:
            cast.do("teach-spell", spell=magic["Sleep"], part="all")


def test_two_who_each_hold_a_daily_means_each_use_it_once(cast, hero, magic):
    halia, light = cast.hero("Halia"), magic.learnt(hero, "Ariadne's bead")
    cast.do("get-means", hero=halia, means=light["means"])
    for caster in (hero, halia):
        cast.do("cast-spell", cast.player, **light | {"caster": caster})
        with pytest.raises(RefusalError, match="ready again at dawn"):
            cast.do("cast-spell", cast.player, **light | {"caster": caster})
