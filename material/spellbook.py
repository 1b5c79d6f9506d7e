"""Pasting a book's text over a campaign's spells. Their numbers stay, so Naus goes on running them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.text import Truncator

from campaign.models import Campaign, Origin
from campaign.models.named import called
from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, sentence
from characters.models import Means, Spell
from characters.rules import durations, spells
from material.lists import Alteration, Fixes
from material.rules.files import Source
from material.rules.spells import EFFECTS, SpellText, read_spells

SHOWN = 90  # characters of a text, in the preview
LONGEST_NAME, LONGEST_EFFECTS = 60, 4000
AT_ONCE = ("instant", "instantaneous", "immediate", "none", "n/a", "-", "–", "—")


@dataclass(frozen=True)
class SpellAlteration(Alteration):
    means: list[Means]  # as they would be saved


def alterations(campaign: Campaign, source: Source, fixes: Fixes | None = None) -> list[SpellAlteration]:
    if not campaign.ruleset.offers("magic"):
        raise RefusalError(f"{campaign.ruleset.name} has no magic.")
    held = list(Spell.objects.filter(campaign=campaign).prefetch_related("means"))
    found = []
    for number, text in enumerate(read_spells(source, [spell.name for spell in held])):
        fix = (fixes or {}).get(number, {})
        name = " ".join(fix.get("name", "").split())[:LONGEST_NAME] or text.name
        if not fix.get("out"):
            spell = called(held, name) or Spell(campaign=campaign, name=name)
            found.append(replace(_altered(source, spell, text, fix), number=number))
    for name, count in Counter(each.row.name for each in found).items():
        if count > 1:
            raise RefusalError(f"Two of these are names for {name}.")
    return found


def save(changed: list[SpellAlteration]) -> None:
    for each in changed:
        if each.changes or each.added:
            each.row.save()
        for means in each.means:
            means.save()


def _altered(source: Source, spell: Spell, text: SpellText, fix: Mapping[str, str]) -> SpellAlteration:
    added, changes = spell._state.adding, []
    timed = "stands" if spell.stands else "lasts"
    effects = fix.get("effects", text.words_for(EFFECTS)).strip()[:LONGEST_EFFECTS]
    cells = {"name": spell.name, "lasts": fix.get("lasts", text.lasts), "effects": effects}
    given = {"description": effects, timed: _duration(source, text, cells["lasts"], getattr(spell, timed))}
    for name, words in given.items():
        if words and words != getattr(spell, name):
            changes.append(("effects" if name == "description" else "lasts", _cut(getattr(spell, name)), _cut(words)))
            setattr(spell, name, words)
            spell.origin = Origin.HOUSE
    rewritten = []
    old = [] if added else list(spell.means.all())
    unchanged = {(each.use, each.recipe) for each in old}
    spare = [each for each in old if (each.use, each.recipe) not in text.means]
    for use, recipe in (each for each in text.means if each not in unchanged):
        means = next((each for each in spare if each.use == use), None)
        if means:
            spare.remove(means)
        means = means or Means(campaign_id=spell.campaign_id, spell=spell, use=use)
        changes.append((spells.USES[use].lower(), _cut(means.recipe), _cut(recipe)))
        _rewrite(means, recipe)
        rewritten.append(means)
    return SpellAlteration(spell, added, changes, rewritten, cells=cells)


def _rewrite(means: Means, recipe: str) -> None:
    """All of a stand-in goes with its words. What a referee has made of a means stays."""
    if means.origin == Origin.STAND_IN or not means.name:
        opening = re.split(r"[.;:,(\n]", recipe, maxsplit=1)[0].strip() or recipe
        means.name = sentence(Truncator(Truncator(" ".join(opening.split())).words(7)).chars(60))
        means.kind, means.cost, means.days = spells.ITEM, "", 0
    means.recipe, means.origin = recipe, Origin.HOUSE


def _duration(source: Source, text: SpellText, lasts: str, was: str) -> str:
    """Blank leaves it as it was. A remark in brackets is passed over."""
    words = re.sub(r" ?\(.*\)", "", lasts)
    if not words or folded(words) in AT_ONCE:
        return ""
    try:
        new = durations.read_duration(words)
    except RefusalError:
        new = None
    if not new or len(words) > 80:
        source.warn(f"Line {text.line}: Naus cannot count “{lasts[:40]}”, so {text.name} lasts as it did.")
        return ""
    return "" if was and durations.read_duration(was) == new else words


def _cut(text: str) -> str:
    return Truncator(text).chars(SHOWN)
