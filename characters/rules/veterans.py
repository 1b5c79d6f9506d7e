"""Reading what a paper sheet says of a hero who has been played already."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.rules.refusal import RefusalError
from campaign.rules.words import folded, listed
from characters.rules import languages
from characters.rules.advancement import Vigour
from characters.rules.armour import LIMBS, Injury
from characters.rules.goods import Good
from characters.rules.languages import Known, Tongue
from characters.rules.money import Coinage
from characters.rules.trade import read_count

MOST_REWARDS = 10
_LEVELS = {
    "literate": r"literate|reads?(?: and | ?[&/] ?)writes?|written",
    "half": r"half(?:[- ]known)?|1/2|½",
    "full": r"fluent|full|spoken",
}
_ANY_LEVEL = rf"(?<!\w)(?:{'|'.join(_LEVELS.values())})(?!\w)(?: in\b)?"
_INJURIES = {injury.value: injury for injury in Injury} | {"lost": Injury.SEVERED, "missing": Injury.SEVERED}
_NOTHING = ("", "none", "no", "nil", "n/a", "0", "-", "–", "—")
_OUTSIDE_BRACKETS = r"(?![^()]*\))"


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


def parts_of(text: str, between: str = r"[,;\n]| and | & ") -> list[str]:
    parts = (part.strip(" .") for part in re.split(f"(?:{between}){_OUTSIDE_BRACKETS}", text))
    return [part for part in parts if part.lower() not in _NOTHING]


def read_wounds(text: str) -> dict[str, str]:
    """`left arm severed, both legs crippled`"""
    wounds: dict[str, str] = {}
    waiting: list[str] = []
    for part in parts_of(text):
        words = {word.removesuffix("s") for word in re.findall(r"\w+", folded(part))}
        words |= {"left", "right"} if "both" in words else set()
        limbs = [limb.value for limb in LIMBS if set(limb.words.split()) <= words]
        injuries = {_INJURIES[word] for word in words if word in _INJURIES}
        waiting += limbs  # in "left arm and right leg crippled", the arm waits for its word
        if not limbs or len(injuries) > 1:
            raise _unread_wound(part)
        if injuries:
            wounds |= dict.fromkeys(waiting, injuries.pop().value)
            waiting = []
    if waiting:
        raise _unread_wound(text)
    return wounds


def _unread_wound(written: str) -> RefusalError:
    kinds = listed(Injury, "or")
    how = f"Name a limb and say {kinds}: left arm severed. Any other scar can go in the hero's story."
    return RefusalError(f"Can't read the wound “{written[:40]}”. {how}")


def read_languages(text: str, offered: Sequence[Tongue], fluencies: Sequence[str]) -> tuple[int, list[Known]]:
    """`Minoan, Egyptian (literate), Luwian (half), 1 in reserve`: the slots that they come to, and what is known."""
    plenty, reserve, tongue = 10**4, 0, None
    known = [each for shared in offered if shared.shared for each in languages.learn(0, [], shared, None)]
    for part in parts_of(text.replace("n/a", ""), r"[,;\n]| and (?!write)| & |(?<![0-9])/"):
        if spare := re.fullmatch(r"([0-9]{1,2}) (?:slots? )?(?:in reserve|spare|unspent)", part, re.I):
            reserve += int(spare[1]) * languages.SLOT
            continue
        level = next(
            (level for level, words in _LEVELS.items() if re.search(rf"(?<!\w)(?:{words})(?!\w)", part, re.I)), "full"
        )
        name = re.sub(_ANY_LEVEL, "", part, flags=re.I).strip(" ,:()-–")
        if name:  # or else it says how well the one before it is known
            tongue = next((each for each in offered if folded(each.name) == folded(name)), Tongue(name))
        if not tongue or not re.fullmatch(r"[^\W\d][^()0-9]{0,39}", tongue.name):
            raise RefusalError(f"Can't read the language “{part[:40]}”. Write it as Minoan, or Minoan (half).")
        if level not in fluencies:
            raise RefusalError("In this game a language is either known or half known.")
        known = languages.learn(plenty, known, tongue, level)
    return reserve + sum(each["paid"] for each in known), known


def as_a_lot(line: str, coinage: Coinage, listed_as: Callable[[str], Good | None]) -> str:
    """One line of a sheet's gear, in the words that a lot is written in."""
    line = re.sub(r"^(?:[-*•]|[0-9]{1,2}[.)]) +", "", line.strip()).replace(" & ", " and ")
    line = re.sub(r"(?i)\b(gold|silver) (?:pieces?|coins?)\b", r"\1", line)
    for coin, metal in (("gp", "gold"), ("sp", "silver")):
        if coin not in coinage.units:
            line = re.sub(rf"(?i)(?<=[0-9]) ?{coin}\b", f" {metal}", line)
    things = []
    for part in parts_of(line, r"[;]|,(?![0-9])"):
        joined = [part] if listed_as(read_count(part)[0]) else parts_of(part, " and ")
        things.append(" and ".join(_thing(thing, coinage, listed_as) for thing in joined))
    return ", ".join(things)


def _thing(part: str, coinage: Coinage, listed_as: Callable[[str], Good | None]) -> str:
    if listed_as(read_count(part)[0]) is None:
        part = re.sub(r"(?i)^(?:an? )?pair of ", "2 ", part)
        part = re.sub(r"(?i)^[0-9]+ ?(?:ft\.?|feet|['’]) (?:of )?", "", part)
        part = re.sub(r"^(.+?) \([x×]?([0-9]+)\)$", r"\2 \1", part)
        plain = re.sub(r" ?\([^()]*\)$", "", part)  # a remark, such as its damage
        part = plain if listed_as(read_count(plain)[0]) else re.sub(r"(?:,| and)(?=[^()]*\))", "", part)
    name = read_count(part)[0]
    if name.lower() in ("gold", "silver") and name.lower() not in coinage.units:
        raise RefusalError(f"“{part[:40]}” is not this game's money. Try {coinage.examples}.")
    good = listed_as(name)
    is_a_pair = good and good.covers in ("arm", "leg") and name == part and part.lower().endswith("s")
    return f"2 {part}" if is_a_pair else part


def read_paid(text: str, vigour: Vigour) -> Paid:
    """`+1 HD`, `+1 to hit` or `2 HD (7 HP) and +1 to hit`. Unless it says, a Hit Die gave an even share of the HP."""
    # With each number before its word.
    text = re.sub(r"(?i)(?:^|(?<=[(,] )|(?<=\()|(?<=and ))(hd|hp|to[- ]hit) \+?([0-9]+)", r"\2 \1", text)
    counts = {"hd": 0, "hit": 0, "hp": 0}
    reward = r"(?:\+? ?([0-9]{1,3}) ?)?(?:(hd|hit di(?:e|ce))|(to[- ]hit|attack)|(hp))\b"
    for number, *kinds in re.findall(reward, text.lower()):
        counts[next(name for name, word in zip(counts, kinds, strict=True) if word)] += int(number or 1)
    unread = re.sub(rf"{reward}|\band\b|\ban?\b|\W", "", text.lower())
    if unread or re.search("[-−] ?[0-9]", text) or not 0 < counts["hd"] + counts["hit"] <= MOST_REWARDS:
        raise RefusalError("Say what the boast has paid: +1 HD, +1 to hit, or 2 HD (7 HP) and +1 to hit.")
    hp = counts["hp"] if "hp" in text.lower() else vigour.max_hp * counts["hd"] // vigour.hd
    if counts["hd"] >= vigour.hd or hp >= vigour.max_hp or (hp and not counts["hd"]):
        raise RefusalError("The boast cannot have paid that much. Give the HD and HP with its reward counted in.")
    return Paid(counts["hd"], counts["hit"], hp)
