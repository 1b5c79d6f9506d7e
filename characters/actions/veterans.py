"""Bringing in a hero as their paper sheet has them. Nothing is rolled, healed or paid."""

from collections.abc import Sequence
from typing import Any

from campaign.forms.fields import Choice, Number, OutOf, Row, Text, Words
from campaign.models import Member
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed, quoted, sentence
from characters import registry
from characters.actions import prices, stock
from characters.actions.outfitting import free_slot
from characters.actions.ruleset import coinage_in
from characters.actions.seats import AT_THE_TABLE
from characters.forms import offered
from characters.models import Advance, Boast, Character, Holder, Language
from characters.rules import classes, lineage, veterans
from characters.rules.advancement import MOST_HD
from characters.rules.rulesets import HERO_RULES
from characters.rules.trade import read_lot

MOST_GUESSED = 4
BROUGHT = "Brought along"
STATS = tuple(dict.fromkeys(stat for rules in HERO_RULES.values() for stat in rules.stats))
_STAT_FIELDS: dict[str, Any] = {stat: Number(stat.capitalize(), 1, 40, required=False) for stat in STATS}


@action(
    "Bring in a veteran",
    PLAYERS,
    name=Words("Name", 60),
    player=Row(Member, "Played by", AT_THE_TABLE, required=False),
    gender=Choice("Gender", {"": "Unsaid", **{each: each.capitalize() for each in lineage.GENDERS}}, required=False),
    calling=Words("Once a", 60, required=False),
    **_STAT_FIELDS,
    hd=Number("HD", 1, MOST_HD),
    hp=OutOf("HP", least=-99),
    to_hit=Number("To hit", -20, 99, required=False),
    age=Number("Age", 13, 120, required=False),
    prime=Number("Hit die, for Prime", 1, 12, required=False),
    traits=offered("Counts as", lambda rules: rules.traits, many=True, required=False),
    gear=Text("Gear and wealth", 2000, required=False),
    languages=Words("Languages", 300, required=False),
    wounds=Words("Wounds", 200, required=False),
    boast=Words("A boast that is pending", 1000, required=False),
    paid=Words("What it has paid", 60, required=False),
)
def bring_veteran(play: Play, **sheet: Any) -> Character:
    if not (play.member.is_referee or play.game.is_being_taken_up):
        raise RefusalError("Now that play is under way, only the referee can bring in a veteran.")
    if sheet["player"] not in (None, play.member) and not play.member.is_referee:
        raise RefusalError("Only the referee can bring in a hero for someone else.")
    hero, doubts = enlist(play, **sheet)
    ask_about(play, doubts)
    return hero


def is_aboard(play: Play, name: str) -> bool:
    living = Character.objects.filter(campaign=play.campaign, state=Character.State.ALIVE)
    return folded(name) in map(folded, living.values_list("name", flat=True))


def enlist(play: Play, name: str, player: Member | None, gender: str, **sheet: Any) -> tuple[Character, list[str]]:
    """Gives what the referee's lists do not have of theirs, too, in sentences."""
    if is_aboard(play, name):
        raise RefusalError(f"{name} is with the company already.")
    hero = Character(campaign=play.campaign, player=player or play.member, name=name, gender=gender)
    hero.rules.begin(hero)
    _set_calling(play, hero, sheet)
    _set_numbers(hero, sheet)
    doubts = []
    hero.traits = sorted(sheet["traits"])
    hero.wounds = veterans.read_wounds(_only_with(play, "locations", sheet["wounds"], "wounded limbs"))
    if play.campaign.ruleset.offers("languages") or veterans.parts_of(sheet["languages"]):
        tongues = [each.tongue for each in Language.objects.filter(campaign=play.campaign)]
        spoken = _only_with(play, "languages", sheet["languages"], "languages")
        hero.language_slots, hero.languages = veterans.read_languages(spoken, tongues, hero.rules.fluencies)
        if others := [each["name"] for each in hero.languages if each["name"] not in (t.name for t in tongues)]:
            doubts.append(f"Not among the campaign's languages: {listed(map(quoted, others))}.")
    hero.state = Character.State.ALIVE
    hero.holder = Holder.objects.create(campaign=play.campaign, name=name, kind=Holder.Kind.HERO)
    hero.save()
    doubts += bring_along(play, hero.holder, sheet["gear"], hero)
    boast = _pending(play, hero, _only_with(play, "boasts", sheet["boast"], "boasts"), sheet["paid"])
    for welcome in registry.on_veteran:
        welcome(play)
    play.tell(EVERYONE, "hero", _introduction(hero, boast), about=[hero, boast], topic="heroes")
    return hero, doubts


def bring_along(play: Play, holder: Holder, typed: str, hero: Character | None = None) -> list[str]:
    """A hero wears and holds what they can, in the order that it is listed. Gives its doubts."""
    coinage, unlisted = coinage_in(play), []
    for line in typed.split("\n"):
        written = veterans.as_a_lot(line, coinage, lambda name: prices.typed_good(play, name))
        lot = read_lot(written, coinage, lambda name: prices.typed_price(play, name))
        stock.add_wealth(play, holder, lot.wealth, BROUGHT)
        for ware in lot.wares:
            good, left = stock.valued_good(play, ware.name, ware.each), ware.quantity
            if ware.each is None and not (prices.typed_good(play, ware.name) or prices.means_cattle(play, ware.name)):
                unlisted.append(ware.name)
            while hero and left and (slot := free_slot(hero, good)):
                stock.receive(play, holder, good, 1, BROUGHT, slot)
                left -= 1
            if left:
                stock.receive(play, holder, good, left, BROUGHT)
    names = listed(_with_a_guess(play, name) for name in dict.fromkeys(unlisted))
    return [f"Not on the price list, and so of no worth and no use in a fight: {names}."] if names else []


def _with_a_guess(play: Play, name: str) -> str:
    near = prices.names_like(play, name)[:MOST_GUESSED]
    return f"{quoted(name)} (is it {listed(near, 'or')}?)" if near else quoted(name)


def ask_about(play: Play, doubts: Sequence[str]) -> None:
    """A misspelt helmet would stop no blows."""
    if doubts:
        play.confirm(" ".join(doubts), "Keep it as I wrote it")


def _only_with(play: Play, part: str, typed: str, what: str) -> str:
    if not veterans.parts_of(typed):
        return ""
    if not play.campaign.ruleset.offers(part):
        raise RefusalError(f"{play.campaign.ruleset.name} has no {what}.")
    return typed


def _set_calling(play: Play, hero: Character, sheet: dict[str, Any]) -> None:
    calling = sheet["calling"]
    if play.campaign.ruleset.offers("lineage") and calling:
        hero.past["occupation"] = {"result": sentence(calling), "traits": [], "row": ""}
    if play.campaign.ruleset.offers("classes"):
        if folded(calling) not in classes.CLASSES:
            raise RefusalError(f"Give {hero}'s class: {listed(classes.CLASSES, 'or')}.")
        if not sheet["age"]:
            raise RefusalError(f"Give {hero}'s age.")
        die = classes.CLASSES[folded(calling)].die
        if (sheet["prime"] or 0) > die:
            raise RefusalError(f"{hero}'s hit die is a d{die}.")
        hero.particulars |= {"class": folded(calling), "age": sheet["age"], "prime": sheet["prime"] or die // 2}


def _set_numbers(hero: Character, sheet: dict[str, Any]) -> None:
    """The sheet's scores have blood and age in them already, and its to-hit has Strength."""
    rules = hero.rules
    if missing := [stat.capitalize() for stat in rules.stats if not sheet[stat]]:
        raise RefusalError(f"Give {hero}'s {listed(missing)}.")
    if sheet["hd"] > rules.most_hd:
        raise RefusalError(f"{rules.hd_name} is at most {rules.most_hd}.")
    hero.stats = {stat: sheet[stat] for stat in rules.stats}
    added = {stat: hero.own_scores[stat] - sheet[stat] for stat in rules.stats}
    hero.stats = {stat: sheet[stat] - added[stat] for stat in rules.stats}
    hero.hd, (hp, hero.max_hp) = sheet["hd"], sheet["hp"]
    rules.set_hp(hero, hp)
    if hero.hp != hp:
        raise RefusalError("In this game HP do not go below 0.")
    if sheet["to_hit"] is not None and "to_hit" in rules.correctable():
        hero.attack += sheet["to_hit"] - hero.to_hit


def _pending(play: Play, hero: Character, words: str, rewards: str) -> Boast | None:
    """Its rewards are in the hero's numbers. They are written down so that failing it takes them back."""
    if not words:
        if veterans.parts_of(rewards):
            raise RefusalError("Give the words of the boast that has paid.")
        return None
    paid, day = veterans.read_paid(rewards, hero.vigour), play.game.day
    boast = Boast(campaign=play.campaign, hero=hero, speaker=hero.name, first_speaker=hero.name, words=words, day=day)
    boast.state, boast.rewards, boast.hit_dice = Boast.State.PENDING, paid.hit_dice + paid.to_hit, paid.hit_dice
    boast.save()
    gains = [*((Advance.Kind.HIT_DIE, hp) for hp in paid.hp_of_each), *[(Advance.Kind.TO_HIT, 0)] * paid.to_hit]
    for kind, hp in gains:  # on day 0, which is before the record begins
        Advance.objects.create(
            campaign=play.campaign, hero=hero, kind=kind, hp=hp, source="a boast", boast=boast, day=0
        )
    return boast


def _introduction(hero: Character, boast: Boast | None) -> str:
    who = f"{hero}, {hero.rules.introduction(hero)}," if hero.calling else str(hero)
    text = f"{who} has long been with the company: {hero.rank}, with {hero.hp} of {hero.max_hp} HP."
    return f"{text} Still to be made good: {quoted(boast.words)}" if boast else text
