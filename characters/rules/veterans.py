"""Reading what a paper sheet says of a hero who has been played already."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from characters.rules import languages
from characters.rules.advancement import Vigour
from characters.rules.armour import LIMBS, Injury
from characters.rules.languages import Known, Tongue

MOST_REWARDS = 10
_LEVELS = {"half": "half", "half known": "half", "fluent": "full", "full": "full", "literate": "literate"}
_INJURIES = {injury.value: injury for injury in Injury} | {"lost": Injury.SEVERED}
_NOTHING = ("", "none", "no", "-", "–", "—")


@dataclass(frozen=True)
class Paid:
    """What a pending boast has given, and so what failing it would take back."""

    hit_dice: int
    to_hit: int
    hp: int  # that came with all its Hit Dice

    @property
    def hp_of_each(self) -> list[int]:
        share, over = divmod(self.hp, self.hit_dice or 1)
        return [share + (number < over) for number in range(self.hit_dice)]


def parts_of(text: str) -> list[str]:
    parts = (part.strip(" .") for part in re.split(r"[,;\n]| and ", text))
    return [part for part in parts if part.lower() not in _NOTHING]


def read_wounds(text: str) -> dict[str, str]:
    """`left arm severed, crippled right leg`"""
    wounds = {}
    for part in parts_of(text):
        words = re.findall(r"\w+", folded(part))
        limbs = [limb for limb in LIMBS if set(limb.words.split()) <= set(words)]
        injuries = {_INJURIES[word] for word in words if word in _INJURIES}
        if len(limbs) != 1 or len(injuries) != 1:
            kinds = listed(Injury, "or")
            raise RefusalError(f"Can't read the wound “{part[:40]}”. Name a limb and say {kinds}: left arm severed.")
        wounds[limbs[0].value] = injuries.pop().value
    return wounds


def read_languages(text: str, offered: Sequence[Tongue], fluencies: Sequence[str]) -> tuple[int, list[Known]]:
    """`Minoan, Egyptian (literate), Luwian (half), 1 in reserve`: the slots that they come to, and what is known."""
    plenty, reserve = 10**4, 0
    known = [each for tongue in offered if tongue.shared for each in languages.learn(0, [], tongue, None)]
    for part in parts_of(text):
        if spare := re.fullmatch(r"([0-9]{1,2}) (?:slots? )?(?:in reserve|spare|unspent)", part, re.I):
            reserve += int(spare[1]) * languages.SLOT
            continue
        found = re.fullmatch(
            rf"(?:({'|'.join(_LEVELS)}) (?:in )?)?([^\W\d].{{0,39}}?)(?: ?[(:]? ?({'|'.join(_LEVELS)})\)?)?", part, re.I
        )
        if not found or "(" in found[2]:
            raise RefusalError(f"Can't read the language “{part[:40]}”. Write it as Minoan, or Minoan (half).")
        level = _LEVELS[(found[1] or found[3] or "full").lower()]
        if level not in fluencies:
            raise RefusalError("In this game a language is either known or half known.")
        tongue = next((each for each in offered if folded(each.name) == folded(found[2])), Tongue(found[2]))
        known = languages.learn(plenty, known, tongue, level)
    return reserve + sum(each["paid"] for each in known), known


def read_paid(text: str, vigour: Vigour) -> Paid:
    """`+1 HD`, `+1 to hit` or `2 HD (7 HP) and +1 to hit`. Unless it says, a Hit Die gave an even share of the HP."""
    counts = {"hd": 0, "hit": 0, "hp": 0}
    reward = r"(?:\+? ?([0-9]{1,3}) ?)?(?:(hd|hit di(?:e|ce))|(to[- ]hit|attack)|(hp))\b"
    for number, *kinds in re.findall(reward, text.lower()):
        counts[next(name for name, word in zip(counts, kinds, strict=True) if word)] += int(number or 1)
    unread = re.sub(rf"{reward}|\band\b|\ban?\b|\W", "", text.lower())
    if unread or not 0 < counts["hd"] + counts["hit"] <= MOST_REWARDS:
        raise RefusalError("Say what the boast has paid: +1 HD, +1 to hit, or 2 HD (7 HP) and +1 to hit.")
    hp = counts["hp"] if "hp" in text.lower() else vigour.max_hp * counts["hd"] // vigour.hd
    if counts["hd"] >= vigour.hd or hp >= vigour.max_hp or (hp and not counts["hd"]):
        raise RefusalError("The boast cannot have paid that much. Give the HD and HP with its reward counted in.")
    return Paid(counts["hd"], counts["hit"], hp)
