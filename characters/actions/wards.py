"""Putting a ward on, and what wards do once a save has been rolled."""

from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from campaign.forms.fields import Row, Words
from campaign.play.catalogue import PLAYERS, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.dice import Cause, Check, Modifier, roll_chance
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, signed
from characters.actions import stock
from characters.actions.effects import end_effects, lay_on, remove
from characters.actions.ruleset import rules_in
from characters.forms import OwnHero, require_control
from characters.models import Character, DailyUse, Effect, Item, Ward
from characters.models.bearers import FIGHTING, Bearer
from characters.models.effects import effects_in
from characters.rules import durations, states, wards
from characters.rules.effects import SAVES, Change
from characters.rules.saves import Save

WORN = Q(works__in=(wards.DAY, wards.BESIDE))


class Warded(NamedTuple):
    passed: bool
    reflected: bool = False


@action(
    "Put on a ward",
    PLAYERS,
    needs="magic",
    hero=OwnHero(),
    ward=Row(Ward, "Ward", WORN),
    against=Words("Against", 40, required=False),
)
def wear_ward(play: Play, hero: Character, ward: Ward, against: str) -> None:
    thing = thing_for(hero, ward)
    if ward.thing and not thing:
        raise RefusalError(f"{hero} has no {ward.thing.lower()}.")
    if ward.quirk == wards.NAMED and not against:
        raise RefusalError(f"Say what it is against. {ward.note}")
    if ward.works == wards.DAY:
        _make_the_day_s(play, hero, ward)
    family = _family(ward)
    rivals = [each for each in _wards_on(play, hero) if family and each.nature == family and each.maker != ward.pk]
    end_effects(play, rivals, "was put aside by")
    if thing and ward.spent:
        stock.part_with(play, thing, 1, "Used as a ward")
    elif thing:
        thing.rely_on()
    if ward.quirk == wards.SLOW and any(hero.uid in find(play.campaign.pk) for find in FIGHTING):
        play.confirm(f"Has {hero} kept it up for {wards.ROUNDS_TO_BEGIN} rounds?", "Yes")
    changes = rules_in(play).read_changes(ward.modifiers)
    if ward.quirk == wards.NAMED:
        changes = tuple(change._replace(against=folded(against)) for change in changes)
    bearers = [_bearer(hero)]
    if ward.quirk == wards.PACK:
        pack = [each for each in effects_in(play.campaign.pk) if each.maker == ward.pk and each.bearer != hero.uid]
        bearers += [Bearer(each.bearer, each.bearer_name) for each in pack]
        changes = tuple(each._replace(by=each.by * min(len(bearers), wards.LARGEST_PACK)) for each in changes)
    end = durations.read_duration(ward.lasts).starting(play.game.time, play.dice, "")
    if not ward.lasts:
        end = end._replace(words="while it is carried" if thing and not ward.spent else "until it is put aside")
    lay_on(play, bearers, changes, end, name=ward.name, made_by=Effect.Maker.WARD, maker=ward.pk, nature=family)


@action("Put a ward aside", PLAYERS, needs="magic", effect=Row(Effect, "Ward", Q(made_by=Effect.Maker.WARD)))
def shed_ward(play: Play, effect: Effect) -> None:
    require_control(play.member, Character.objects.filter(uid=effect.bearer).first())
    end_effects(play, [each for each in effects_in(play.campaign.pk) if each == effect], "was put aside by")


def thing_for(hero: Character, ward: Ward) -> Item | None:
    """Of several, the one that will wither first."""
    held = (item for item in hero.holder.items.all() if item.goes_by(ward.thing)) if ward.thing else ()
    return min(held, key=lambda item: (not item.withers, item.withers), default=None)


def _family(ward: Ward) -> str:
    return wards.DAY if ward.works == wards.DAY else folded(ward.family)


def _wards_on(play: Play, hero: Character) -> list[Effect]:
    return [each for each in effects_in(play.campaign.pk).borne_by([hero.uid]) if each.made_by == Effect.Maker.WARD]


def _bearer(hero: Character) -> Bearer:
    return Bearer(hero.uid, hero.name, row=hero)


def _make_the_day_s(play: Play, hero: Character, ward: Ward) -> None:
    today = DailyUse.objects.get_or_create(
        campaign=play.campaign, day=play.game.day, source=hero.uid, defaults={"what": ward.name}
    )[0]
    if today.what != ward.name:
        play.warn(f"{hero}'s ward for today is {today.what}.")
        today.what = ward.name
        today.save()


def after_a_save(play: Play, hero: Character, throw: Save, check: Check, against: str, who: str) -> Warded:
    """Once its line is told: the wards that counted are used, and a failure may have a second chance."""
    if not play.campaign.ruleset.offers("magic"):
        return Warded(bool(check.passed))
    sources = {Cause.of(modifier.name).source for modifier in check.modifiers}
    counted = [effect.maker for effect in _wards_on(play, hero) if effect.uid in sources]
    used = list(Ward.objects.filter(pk__in=counted)) if counted else []
    for ward in (each for each in used if each.works == wards.DAY):
        day = play.game.day
        DailyUse.objects.get_or_create(campaign=play.campaign, day=day, source=hero.uid, defaults={"what": ward.name})
    if not check.passed:
        return Warded(_second_chance(play, hero, throw, check, against, who))
    for ward in used:
        _after_a_success(play, hero, ward, who)
    return Warded(True, any(ward.quirk == wards.REFLECTS for ward in used))


def _after_a_success(play: Play, hero: Character, ward: Ward, who: str) -> None:
    thing = thing_for(hero, ward)
    if ward.quirk == wards.REFLECTS:
        _tell(play, f"{hero}'s {ward.name.lower()} looks back, and whoever sent that must save too.")
    if not thing or ward.quirk not in (wards.WITHERS, wards.SPLITS):
        return
    if ward.quirk == wards.SPLITS and not roll_chance(play.dice, f"Does the {thing} split?", 1, 6, who).passed:
        _tell(play, f"{hero}'s {thing.name.lower()} holds.")
        return
    stock.part_with(play, thing, 1, "Spent as a ward")
    _tell(play, f"{hero}'s {thing.name.lower()} {'withers' if ward.quirk == wards.WITHERS else 'splits'}.")
    for effect in (each for each in _wards_on(play, hero) if each.maker == ward.pk):
        remove(play, effect)


def _second_chance(play: Play, hero: Character, throw: Save, check: Check, against: str, who: str) -> bool:
    """One to a save."""
    offers = _offers(play, hero, throw.key, against)
    if not offers:
        return False
    options = {name: f"{name}: {_offer(ward, bonus)}" for name, (ward, bonus) in offers.items()}
    choice = play.dice.choose(f"{hero} has failed. Use a ward?", {**options, "no": "No"}, who)
    if choice not in offers:
        return False
    ward, bonus = offers[choice]
    if ward.spent and (thing := thing_for(hero, ward)):
        stock.part_with(play, thing, 1, "Spent as a ward")
    if ward.works == wards.REROLL:
        check = throw.plus((ward.name, bonus)).roll(play.dice, hero.name, who, ", again")
    elif ward.works == wards.ADD:
        check = check.plus([Modifier(ward.name, bonus)])
    else:
        check = replace(check, passed=True)
    text = f"With {ward.name.lower()}, {hero} {'made' if check.passed else 'still failed'} the save."
    play.tell(EVERYONE, "roll", text, about=[hero], check=check, topic="wards")
    _pay_for_it(play, hero, ward, who)
    return bool(check.passed)


def _offers(play: Play, hero: Character, save: str, against: str) -> dict[str, tuple[Ward, int]]:
    items, offers = list(hero.holder.items.all()), {}
    for ward in Ward.objects.filter(campaign=play.campaign, works__in=wards.SECOND_CHANCES):
        if ward.thing and not any(item.goes_by(ward.thing) for item in items):
            continue
        changes = rules_in(play).read_changes(ward.modifiers)
        if bonuses := [each.by for each in changes if each.key in (SAVES, save) and each.counts_against(against)]:
            offers[ward.name] = ward, max(bonuses)
    return offers


def _offer(ward: Ward, bonus: int) -> str:
    words = {wards.REROLL: f"roll again at {signed(bonus)}", wards.ADD: f"add {bonus}", wards.PASS: "pass"}[ward.works]
    risk = {wards.BEDRIDDEN: ", and be bedridden", wards.CHOKES: ", and risk choking"}.get(ward.quirk, "")
    return words + risk


def _pay_for_it(play: Play, hero: Character, ward: Ward, who: str) -> None:
    dazed = [Change(states.DAZED, -1)]
    if ward.quirk == wards.BEDRIDDEN:
        lay_on(play, [_bearer(hero)], dazed, durations.End(durations.LIFTED), name="Bedridden")
    elif ward.quirk == wards.CHOKES:
        check = hero.saving_throw("physique").roll(play.dice, hero.name, who, ", for the fumes")
        _tell(play, f"{hero} {'shook off' if check.passed else 'choked on'} the fumes.", check)
        if not check.passed:
            end = durations.read_duration("1d6 rounds").starting(play.game.time, play.dice, who)
            lay_on(play, [_bearer(hero)], dazed, end, name="Choking")


def _tell(play: Play, text: str, check: Check | None = None) -> None:
    """About nobody, so that it is not taken for the result of a called save."""
    play.tell(EVERYONE, "magic", text, check=check, topic="wards")
