"""What every game must do. A new one joins by being in `RULESETS`."""

import html
import random
import re

import pytest
from django.conf import settings
from django.urls import reverse

from campaign import registry
from campaign.actions.beginning import tables_shipped_for
from campaign.models import Entry, Line, Member, RollTable
from campaign.rules.rulesets import RULESETS
from campaign.rules.tables import read_traits
from characters.models import Character, Hireling, Language, Price
from characters.rules.goods import ready_kits
from characters.rules.rulesets import HERO_RULES
from combat.models import Field, Fight, Foe
from combat.rules.rulesets import FIGHT_RULES
from tests.cast import Cast, account, checked, for_a_module, fresh
from tests.promises.routes import CAMPAIGN_ROUTES, nothing
from tests.promises.test_actions import finish
from tests.promises.world import normalised, play_rows
from voyages.models import Vessel
from voyages.rules.chart import Terrain
from voyages.rules.rulesets import VOYAGE_RULES

WOLVES = r"Dodging|Physique|Warding|Agility|[Bb]oasts?|[Cc]ompanions?"
OWN_WORDS = {
    "aegean": r"talents?|Cattle|in cattle|[Mm]undane|[Cc]rippled|Grapple|Phalanx|Lineage|naus|Gold|Silver(?! S)",
    "coast": r"[Hh]acksilver|\d sp|[Kk]arvi|[Rr]iposte|Thrall",
    "tyche": r"[Dd]rachmae|\d dr|[Ss]taters?|Reflex|Fortitude|Bloodied|Dexterity|Proficienc\w+",
}


@pytest.fixture(scope="module", params=RULESETS)
def _played(request, django_db_setup, django_db_blocker):
    """The game's demo, with a hero still being made and one who has died."""
    with for_a_module(django_db_blocker):
        game = Cast.__new__(Cast)
        game.luck = random.Random(4)
        game.referee = registry.demos[request.param](account("referee"), account("player"), 16)
        game.campaign, game.key = game.referee.campaign, request.param
        game.player = game.rows(Member).get(user__username="player")
        game.do("new-hero", game.player, name="Doomed", everything=True)
        game.do("settle-fate", hero=game.last(Character), fate="dead")
        game.draft("Unmade")
        yield checked(game)


@pytest.fixture
def game(_played, db):
    _played.luck.seed(4)
    return _played


def test_every_app_has_rules_for_every_game():
    assert RULESETS.keys() == HERO_RULES.keys() == FIGHT_RULES.keys() == VOYAGE_RULES.keys() == registry.demos.keys()


def test_no_code_asks_which_game_is_played():
    asks = re.compile(r"""(rules|key) *(==|!=|in) *\(?["'](aegean|coast|tyche)["']""")
    apps = ("campaign", "characters", "combat", "voyages", "templates")
    files = (
        path
        for app in apps
        for path in (settings.TEMPLATES[0]["DIRS"][0].parent / app).rglob("*")
        if path.suffix in (".py", ".html")
    )
    lines = (line for path in files for line in path.read_text(encoding="utf-8").splitlines())
    assert [line for line in lines if asks.search(line)] == []


def test_its_lists_agree_with_one_another(game):
    prices, foes = {price.name: price for price in game.rows(Price)}, {foe.name: foe for foe in game.rows(Foe)}
    for price in prices.values():
        read_traits(price.traits, HERO_RULES[game.key].good_traits)
    for foe in foes.values():
        read_traits(foe.traits, FIGHT_RULES[game.key].foe_traits)
        read_traits(foe.natural_traits, HERO_RULES[game.key].good_traits)
        assert foe.profile().hd == foe.hd
    for vessel in game.rows(Vessel):
        read_traits(vessel.traits, VOYAGE_RULES[game.key].ship_traits)
        vessel.clean_fields(exclude=["campaign"])
    assert {name for kit in ready_kits(game.key).values() for name, _ in kit.goods} <= prices.keys()
    assert {"Rower", "Marine", *(each.fights_as for each in game.rows(Hireling))} - {""} <= foes.keys()
    assert game.rows(Language).exists() == game.campaign.ruleset.offers("languages")


def test_it_has_a_table_for_all_that_play_rolls(game):
    wanted = {f"land-{each}" for each in Terrain if each not in (Terrain.SEA, Terrain.STRAIT, Terrain.LAKE)}
    wanted |= {"cave", "town", "hazards", "reaction", "wind-strength", "encounters-sea", "encounters-river"}
    assert wanted <= tables_shipped_for(game.key).keys()
    for table in game.rows(RollTable):
        entry = game.do("roll-on-table", table=table)
        assert "[" not in "".join(entry.lines.values_list("text", flat=True))


PART_NEEDED = {"boasts": "boasts", "wall": "boasts", "magic": "magic"}


def addresses(game, who):
    open_to = [
        name
        for name, (roles, methods, rest) in CAMPAIGN_ROUTES.items()
        if who.role in roles and "GET" in methods and rest is nothing and name not in ("book", "map-file", "vault-file")
    ]
    urls = [game.url(name) for name in open_to if game.campaign.ruleset.offers(PART_NEEDED.get(name, ""))]
    for hero in game.rows(Character, player=game.player):
        urls += [game.url(name, hero) for name in ("hero", "hero-details", "shop")]
    urls.append(game.url("ledger", game.hoard))
    if who.is_referee:
        for model in (Price, Hireling, Foe, Vessel):
            urls.append(
                reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[game.last(model).pk])
            )
    return [*urls, f"{game.url('fight')}?aftermath"]


@pytest.mark.parametrize("role", ["referee", "player"])
def test_no_page_shows_another_game_s_terms_or_money(game, role):
    foreign = [words for key, words in OWN_WORDS.items() if key != game.key] + [WOLVES] * (game.key == "tyche")
    pattern, who, found = re.compile(rf"\b(?:{'|'.join(foreign)})\b"), getattr(game, role), {}
    client = game.client(who)
    for url in addresses(game, who):
        reply = client.get(url, follow=True)
        assert reply.status_code == 200, url
        text = html.unescape(
            re.sub(r'<[^>]*?(?:(?:placeholder|title|aria-label)="([^"]*)"[^>]*)?>', r" \1 ", reply.text)
        )
        found |= {(url.split("/", 3)[3], word): True for word in pattern.findall(text)}
        assert who.is_referee or "Secret:" not in text
    assert list(found) == []


def test_every_line_s_link_to_the_rules_leads_somewhere(game):
    page = game.page(game.player, "rules")
    topics = set(Line.objects.filter(campaign=game.campaign).values_list("topic", flat=True)) - {""}
    topics |= {rule.topic for rule in registry.house_rules.values() if game.campaign.ruleset.offers(rule.needs)}
    assert {topic for topic in topics if f'id="{topic}"' not in page} == set()


def test_an_attack_takes_typed_dice_shows_odds_and_undoes_whole(game):
    field = Field.of(game.last(Fight))
    one = next(each for each in field.heroes if each.hero.player == game.player)
    foe, before = field.side(False)[0], play_rows(game)
    assert re.search(r"\d% to hit", game.page(game.player, "fight"))
    Member.objects.filter(pk=game.player.pk).update(types_dice=True)
    pause = game.start("attack", fresh(game.player), dice=[], fighter=one, target=foe)
    entry = finish(game, pause, game.face)
    assert entry.lines.first().rolls[0]["label"] == f"{one}: attack"
    assert play_rows(game) != before
    game.do("undo", entry=entry)
    assert play_rows(game) == before


def test_a_foe_s_numbers_are_the_referee_s(game):
    def seen():
        return normalised(game.page(game.player, "fight"))

    before, foe = seen(), Field.of(game.last(Fight)).side(False)[0]
    game.do("change-foe-hp", fighter=foe, way="regain", amount=7)
    assert seen() == before


def test_a_day_ashore_and_a_turn_below(game):
    game.do("end-fight")
    site = next(
        s for s in game.expedition.chart.sites if s.kind == "settlement" and game.expedition.chart.is_land(s.hex)
    )
    game.do("move-ship", place=site.name)
    game.do("go-ashore", heroes=list(game.rows(Character, state="alive")))
    day = game.game.day
    game.do("pass-a-day", day=day)
    game.do("set-exploration", procedure="grim")
    for deed in ("forage", "search", "camp"):
        game.spend(deed)
    game.do("enter-cave", name="A hole")
    game.turn(dice=None)
    assert game.game.day == day + 2
    assert "A hole" in game.page(game.player, "voyage")


def test_an_action_of_another_game_does_not_exist(game):
    name = "gain-level" if game.campaign.ruleset.offers("boasts") else "make-boast"
    entries = game.rows(Entry).count()
    assert game.post(
        game.referee, name, hero=game.last(Character, state="alive"), source="x", words="x"
    ).status_code in (404, 422)
    assert game.rows(Entry).count() == entries
