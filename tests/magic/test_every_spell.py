"""Every shipped spell and special attack, in both games: cast by each of its means, in a fight and out, and undone."""

from copy import deepcopy

import pytest
from django.forms import model_to_dict, modelform_factory

from campaign.models import Entry
from characters.magic_admin import MagicForm, ReadyRelicForm, SpellForm
from characters.models import Item, Means, ReadyRelic, Relic, Spell, Undertaking, Ward
from characters.rules.relics import shipped_relics
from characters.rules.spells import shipped_means, shipped_spells
from combat.models import Band, Fighter, Foe
from combat.rules.foes import names_in, shipped_foes
from tests.cast import Cast, checked, for_a_module, rolled_back, told
from tests.promises.world import play_rows

GAMES = ("aegean", "coast")


@pytest.fixture(scope="module")
def _games(django_db_setup, django_db_blocker):
    with for_a_module(django_db_blocker):
        games = {game: Cast(game, game, "aegean") for game in GAMES}
        for game, cast in games.items():
            make = cast.hero if game == "aegean" else cast.plain_hero
            cast.arete, cast.halia = make("Arete"), make("Halia", cast.friend)
            cast.do("change-hp", hero=cast.halia, way="lose", amount=2)
            cast.do("chart-waters", place="Knossos", radius=2, show="features")
            for name, count in (("Pirate", 3), ("Wolf", 2), ("Skeleton", 2)):
                cast.do("add-band", foe=cast.last(Foe, name=name), count=count, side="theirs")
        yield checked(games)


@pytest.fixture
def cast(_games, db, game):
    return deepcopy(_games[game])


def cast_and_undo(cast, by, **fields):
    before = play_rows(cast)
    entry = cast.do("cast-spell", by, named="Knossos", blood=3, **fields)
    assert fields["spell"].name in told(entry) or by.is_referee
    after = play_rows(cast)
    assert isinstance(cast.start("undo", dice=[], entry=entry), Entry)
    assert play_rows(cast) == before
    return before != after


@pytest.mark.parametrize(("game", "name"), [(game, each["name"]) for game in GAMES for each in shipped_spells(game)])
def test_it_is_cast_and_undone(cast, game, name):
    spell = cast.last(Spell, name=name)
    for means in spell.means.all():
        with rolled_back():
            cast.do("teach-spell", spell=spell, part="all")
            cast.do("get-means", hero=cast.arete, means=means)
            if means.days:
                cast.do("finish-means", undertaking=cast.last(Undertaking))
            source = means if means.kind == "item" else cast.last(Undertaking)
            changed = cast_and_undo(
                cast, cast.player, spell=spell, caster=cast.arete, means=source, targets=[cast.halia]
            )
            assert changed or means.use == "permanent"
    cast.do("begin-fight")
    foes = list(cast.rows(Band, ours=False))
    targets = foes[:1] if spell.reach.startswith("1 ") else foes
    if spell.attack:
        cast_and_undo(cast, cast.referee, spell=spell, caster=cast.last(Fighter), targets=[cast.arete])
    else:
        assert cast_and_undo(cast, cast.referee, spell=spell, caster=cast.arete, targets=targets)


@pytest.mark.parametrize("game", GAMES)
def test_all_72_ship_with_the_kinds_of_means_that_their_author_gives(game):
    spells = [each["name"] for each in shipped_spells(game) if not each.get("attack")]
    uses = {
        use: {each["spell"] for each in shipped_means(game) if each["use"] == use}
        for use in ("once", "daily", "permanent")
    }
    assert (len(spells), len(uses["daily"])) == (72, 36)
    assert set(spells) - uses["once"] == {"Project Image", "Turn Undead"}
    assert uses["permanent"] == {"Comprehend Languages", "Fly", "Invisibility"}
    assert len({each["name"] for each in shipped_means(game)}) == len(shipped_means(game))


@pytest.mark.parametrize("game", GAMES)
def test_the_admin_would_take_every_shipped_row(cast, game):
    for model, form in ((Spell, SpellForm), (Ward, MagicForm), (ReadyRelic, ReadyRelicForm)):
        form = modelform_factory(model, form, exclude=["campaign"])
        form.rules = game
        for row in cast.rows(model):
            assert form(model_to_dict(row), instance=row).errors == {}, row
    spells = {spell.name for spell in cast.rows(Spell)}
    assert {name for foe in shipped_foes(game) for name in names_in(foe.get("magic", ""))} <= spells
    assert set(cast.rows(Means).values_list("origin", flat=True)) == {"stand-in"}
    assert cast.last(Spell, name="Sleep").origin == {"aegean": "parent game", "coast": "rulebook"}[game]


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_relic_can_be_found_and_is_one_that_the_referee_could_have_made(cast, game):
    assert len(shipped_relics(game)) >= {"aegean": 30, "coast": 15}[game]
    for ready in cast.rows(ReadyRelic):
        cast.do("find-relic", ready=ready, holder=cast.arete.holder)
        relic = cast.last(Relic)
        assert cast.last(Item).name == ready.looks
        cast.do("change-relic", relic=relic, **{name: value for name, value in relic.particulars().items() if value})
