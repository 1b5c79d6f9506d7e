"""Relics: wielded like what they are like, and known only as far as they are identified."""

import pytest

from campaign.models import Audience, Line
from campaign.rules.refusal import RefusalError
from characters.models import Effect, Item, ReadyRelic, Relic
from tests.cast import Cast, fresh, told


def find(cast, hero, name):
    cast.do("find-relic", ready=cast.last(ReadyRelic, name=name), holder=hero.holder)
    return cast.last(Relic), cast.last(Item)


def change(cast, relic, **changes):
    kept = {name: value for name, value in fresh(relic).particulars().items() if value}
    return cast.do("change-relic", relic=relic, **kept | changes)


def test_a_found_spear_is_wielded_as_one_and_stays_out_of_the_shop(cast, arena):
    relic, item = find(cast, arena.hero, "Spear of the Telchines")
    cast.do("equip", cast.player, item=item, slot="hand")
    entry = arena.begin("Bear").attack("Bear", 1, 2)
    assert "couched" in arena["Arete"].weapon()
    assert ["Something unseen", 2] in Line.objects.filter(entry=entry).first().check_made["modifiers"]
    pages = "".join(
        cast.page(cast.player, *each) for each in (["shop", arena.hero], ["hero", arena.hero], ["chronicle"])
    )
    assert "Sea-black spear" in pages and "always wet" in pages
    assert [words for words in ("Telchines", "Rhodes", "drowned smiths", "put down") if words in pages] == []
    cast.do("identify-relic", relic=relic, facet="all")
    page = cast.page(cast.player, "hero", arena.hero)
    assert all(words in page for words in ("Spear of the Telchines", "Rhodes", "+2 to hit", "cannot be put down"))
    assert "drowned smiths" not in page
    arena.next_round()
    assert "Arete's Spear of the Telchines missed" in told(arena.attack("Bear", 1, 2))


def test_a_part_can_be_told_by_itself(cast, hero):
    relic, _ = find(cast, hero, "Sword of Ajax")
    assert told(cast.do("identify-relic", relic=relic, facet="curse")).endswith("it cannot be put down.")
    assert "Ajax" not in cast.page(cast.player, "hero", hero)


def test_its_effect_lasts_only_while_it_is_in_hand(cast, hero):
    _, item = find(cast, hero, "Bow of Eurytos")
    assert not cast.rows(Effect)
    cast.do("equip", item=item, slot="hand")
    assert cast.last(Effect).bearer == hero.uid
    with pytest.raises(RefusalError, match="Take it off"):
        cast.do("lift-effect", effect=cast.last(Effect))
    given = cast.do("give-item", item=item, to=cast.hoard)
    assert not cast.rows(Effect)
    cast.do("undo", entry=given)
    assert cast.rows(Effect).count() == 1


def test_a_ring_is_worn_until_it_changes_hands(cast, hero):
    relic, item = find(cast, hero, "Belt of Hippolyte")
    cast.do("identify-relic", relic=relic, facet="all")
    cast.do("wear-relic", cast.player, item=item, on=True)
    assert fresh(hero).effects.net("to hit") == 1
    cast.do("give-item", item=item, to=cast.hoard)
    cast.do("give-item", item=cast.last(Item), to=hero.holder)
    assert fresh(hero).effects.net("to hit") == 0


@pytest.mark.parametrize("deed", ["unequip", "drop-item", "give-item", "equip", "barter"])
def test_a_cursed_thing_cannot_be_put_down_once_it_is_taken_up(cast, hero, deed):
    relic, item = find(cast, hero, "Sword of Ajax")
    dagger = cast.give(hero, "Dagger")
    cast.do("equip", item=item, slot="hand")
    fields = {
        "give-item": {"item": item, "to": cast.hoard},
        "equip": {"item": dagger, "slot": "hand"},
        "barter": {
            "holder": hero.holder,
            "party": "Naxos",
            "give": "Silver-studded sword",
            "get": "1 goat",
            "terms": "debt",
        },
    }.get(deed, {"item": item})
    with pytest.raises(RefusalError, match="silver-studded sword will not leave Arete"):
        cast.do(deed, cast.player, **fields)
    assert told(change(cast, relic, cursed="")) == ""
    cast.do(deed, cast.player, **fields)
    assert not cast.rows(Item, slot="hand", relic=relic.uid)


def test_the_curse_ends_with_its_bearer(cast, hero):
    _, item = find(cast, hero, "Necklace of Harmonia")
    cast.do("wear-relic", item=item, on=True)
    cast.do("settle-fate", hero=hero, fate="dead")
    cast.do("give-item", cast.friend, item=item, to=cast.hoard)
    assert cast.last(Item).holder == cast.hoard


def test_charges_run_out_and_a_player_needs_its_powers_identified(cast, hero, magic):
    relic, _ = find(cast, hero, "Knife of Aulis")
    change(cast, relic, spell="Bless", charges=1)
    casting = {"spell": magic["Bless"], "caster": hero, "means": relic}
    with pytest.raises(RefusalError, match="no such means"):
        cast.do("cast-spell", cast.player, **casting)
    cast.do("identify-relic", relic=relic, facet="powers")
    assert "Arete cast Bless, with Flint knife." in told(cast.do("cast-spell", cast.player, **casting))
    with pytest.raises(RefusalError, match="Flint knife is spent"):
        cast.do("cast-spell", cast.player, **casting)


def test_it_is_for_sale_only_when_the_referee_says_and_only_once(cast, hero):
    cast.do("move-wealth", holder=hero.holder, way="gain", silver="9")
    cast.do("find-relic", ready=cast.last(ReadyRelic, name="Lamp of Hero"), asking="4")
    shop = cast.page(cast.player, "shop", hero)
    assert ("Salt-crusted lamp" in shop, "Lamp of Hero" in shop) == (True, False)
    cast.do("buy-relic", cast.player, hero=hero, relic=cast.last(Relic))
    assert (cast.last(Item).name, str(fresh(hero).holder.wealth)) == ("Salt-crusted lamp", "5 silver")
    with pytest.raises(RefusalError, match="no longer there"):
        cast.do("buy-relic", cast.player, hero=hero, relic=cast.last(Relic))


def test_a_magical_one_counts_toward_reaction(cast, hero):
    find(cast, hero, "Lamp of Hero")
    find(cast, hero, "Mixing bowl of Sidon")
    entry = cast.do("roll-reaction", dice=[3, 3], speaker=hero)
    assert Line.objects.get(entry=entry).check_made["total"] == 7


def test_any_item_can_be_made_one_without_the_players_knowing(cast, hero):
    spear = cast.give(hero, "Spear", "hand")
    made = cast.do("make-relic", item=spear)
    changed = change(cast, cast.last(Relic), name="Thorn", modifiers="+1 damage")
    assert (told(made), told(changed), "Thorn" in told(changed, Audience.REFEREE)) == ("", "", True)
    assert (fresh(spear).name, cast.last(Effect).hidden) == ("Spear", True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"spell": "Slep"}, "no spell called “Slep”"),
        ({"charges": 0}, "Say which it casts"),
        ({"modifiers": "+1 to hit"}, "Can be worn"),
        ({"name": ""}, "required"),
        ({"looks": ""}, "would read its true name"),
    ],
)
def test_a_relic_that_could_not_work_is_refused(cast, hero, changes, cause):
    cast.do("find-relic", name="A cup", looks="A cup", holder=hero.holder)
    with pytest.raises(RefusalError, match=cause):
        change(cast, cast.last(Relic), **changes)


@pytest.mark.parametrize("game", ["aegean", "coast", "tyche"])
def test_a_renamed_item_is_still_what_it_was(db, game):
    cast = Cast(game, game, "aegean")
    cast.do("gain-item", holder=cast.hoard, name="Goat", quantity=2)
    cast.do("describe-item", cast.player, item=cast.last(Item), name="The Twins", note="They bite")
    cast.do("slaughter", holder=cast.hoard, what="goat", count=1)
    assert "They bite" in cast.page(cast.player, "holdings")
    assert (cast.last(Item).name, cast.last(Item).quantity) == ("The Twins", 1)


def test_a_relic_of_the_referee_s_own_must_have_something_to_be_called(cast, hero):
    with pytest.raises(RefusalError, match="a name until it is identified"):
        cast.do("find-relic", name="Crown of Doom", holder=hero.holder)
    assert told(cast.do("find-relic", name="Crown of Doom", looks="Tin crown", holder=hero.holder)).endswith(
        "a tin crown."
    )


def test_a_power_that_anyone_could_see_does_not_give_the_others_away(cast, hero):
    cast.do("make-relic", item=cast.give(hero, "Spear", "hand"))
    change(cast, cast.last(Relic), modifiers="+2 Strength, -4 Warding against fear")
    page = cast.page(cast.player, "hero", hero)
    assert ("+2 Strength" in page, "against fear" in page.lower()) == (True, False)
    assert (
        cast.do("roll-save", dice=[20], hero=hero, save="warding", against="fear").lines.first().check_made["total"]
        == 16
    )
