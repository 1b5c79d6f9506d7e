"""Edits to a sheet: its words, its languages, and the referee's corrections."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.forms import HiddenInput

from campaign.forms.fields import Choice, Number, Row, Text, Words
from campaign.play.catalogue import PLAYERS, REFEREES, action
from campaign.play.context import EVERYONE, Play
from campaign.rules.refusal import EditConflictError, RefusalError
from campaign.rules.words import folded, listed
from characters.forms import ALIVE, DRAFT, FINISHED, OwnHero, offered
from characters.models import Character, Language, Notes
from characters.rules import languages, lineage


def rename(hero: Character, name: str) -> None:
    hero.name = name
    hero.save()
    hero.holder.name = str(hero)
    hero.holder.save()


def set_traits(hero: Character, traits: Iterable[str]) -> None:
    hero.traits = sorted(traits)
    if hero.state == Character.State.DRAFT:
        hero.gifts = {gift: stat for gift, stat in hero.gifts.items() if gift in lineage.gifts_due(hero.traits)}
    hero.save()


@action(
    "Describe a hero",
    PLAYERS,
    hero=OwnHero(Q()),
    name=Words("Name", 60, required=False),
    gender=Choice("Gender", lineage.GENDERS),
    about=Words("Known as", 200, required=False),
)
def describe_hero(play: Play, hero: Character, name: str, gender: str, about: str) -> None:
    was = hero.name if name and hero.name != name else ""
    hero.gender, hero.about = gender, about
    rename(hero, name or hero.name)
    text = f"{was} is now called {name}" if was else f"{hero} is a {gender}"
    play.tell(EVERYONE, "hero", f"{text}{f': {about}' if about else '.'}", about=[hero], routine=True)


@action(
    "Say what a hero counts as",
    PLAYERS,
    hero=OwnHero(Q()),
    traits=offered("Counts as", lambda rules: rules.traits, many=True, required=False),
)
def overrule_traits(play: Play, hero: Character, traits: list[str]) -> None:
    if hero.state != Character.State.DRAFT and not play.member.is_referee:
        raise PermissionDenied("Once a hero is made, only the referee can change that.")
    set_traits(hero, set(traits))
    play.tell(
        EVERYONE,
        "ruling",
        f"{hero} now counts as {listed(hero.traits) or 'nothing out of the ordinary'}.",
        about=[hero],
    )


@action(
    "Learn a language",
    PLAYERS,
    needs="languages",
    hero=OwnHero(DRAFT | ALIVE),
    language=Words("Language", 40),
    level=Choice("How well", {**languages.LEVELS, "none": "not at all"}),
)
def learn_language(play: Play, hero: Character, language: str, level: str) -> None:
    """A language that is not on the campaign's list is taken to be an ordinary one."""
    offered = [each.tongue for each in Language.objects.filter(campaign=play.campaign)]
    offered += [languages.Tongue(known["name"]) for known in hero.languages]
    tongue = next((each for each in offered if folded(each.name) == folded(language)), languages.Tongue(language))
    if level != "none" and level not in hero.rules.fluencies:
        raise RefusalError("In this game a language is either known or half known.")
    if not hero.language_slots:
        raise RefusalError("Roll for languages first.")
    reserve = hero.reserve
    known = languages.learn(hero.language_slots, hero.languages, tongue, None if level == "none" else level)
    if known == hero.languages:
        raise RefusalError(f"That is how well {hero} already knows {tongue.name}.")
    hero.languages = known
    if hero.state != Character.State.DRAFT:
        if hero.reserve > reserve:
            play.warn(f"{hero} would get back a slot already spent on {tongue.name}.")
        elif not tongue.reserve_allowed:
            play.warn(f"{tongue.name} cannot be known from a slot held in reserve.")
    hero.save()
    how = languages.LEVELS.get(level, "forgotten")
    routine = hero.state == Character.State.DRAFT
    play.tell(EVERYONE, "hero", f"{hero}: {tongue.name}, {how}.", about=[hero], topic="languages", routine=routine)


@action(
    "Correct a number",
    REFEREES,
    hero=Row(Character, "Hero", FINISHED),
    number=offered("Number", lambda rules: {key: name for key, (name, _, _) in rules.correctable().items()}),
    value=Number("New value", -999, 999),
    reason=Words("Why", 120, required=False),
)
def correct_number(play: Play, hero: Character, number: str, value: int, reason: str) -> None:
    name, least, most = hero.rules.correctable()[number]
    if number == "language_slots":
        least = -((hero.reserve - hero.language_slots) // languages.SLOT)
    if not least <= value <= (most := hero.max_hp if number == "hp" else most):
        raise RefusalError(f"{name} for {hero} must be from {least} to {most}.")
    if number in hero.rules.stats:
        was = hero.own_scores[number]
        hero.stats[number] += value - was
    elif number == "to_hit":
        was = hero.to_hit
        hero.attack += value - was
    elif number == "language_slots":
        was, hero.language_slots = hero.language_slots // languages.SLOT, value * languages.SLOT
    elif hasattr(hero, number):
        was = getattr(hero, number)
        setattr(hero, number, value)
    else:
        was, hero.particulars[number] = hero.particulars.get(number, 0), value
    hp = hero.hp
    hero.change_hp(0)
    hero.save()
    text = f"The referee corrected {hero}'s {name} from {was} to {value}{f' ({reason})' if reason else ''}."
    if hero.hp != hp:
        text += f" That brings {hero}'s HP from {hp} to {hero.hp}."
    play.tell(EVERYONE, "ruling", text, about=[hero])


@action(
    "Save private notes",
    PLAYERS,
    undoable=False,
    hero=Row(Character, "Hero"),
    text=Text("Notes", 20_000, required=False),
    version=Number("Version", 0, 10**9, widget=HiddenInput),
)
def save_notes(play: Play, hero: Character, text: str, version: int) -> None:
    if not (play.member.is_referee or play.member.pk == hero.player_id):
        raise PermissionDenied("Those notes are private.")
    notes, _ = Notes.objects.get_or_create(campaign=play.campaign, character=hero)
    if version != notes.version and text != notes.text:
        raise EditConflictError(notes.text, notes.version)
    notes.text, notes.version = text, notes.version + 1
    notes.save()
    play.tell(hero.player, "note", f"{play.member} saved {hero}'s private notes.", routine=True)
