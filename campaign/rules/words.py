"""Small helpers for sentences."""

import re
import unicodedata
import zlib
from collections.abc import Iterable


def listed(parts: Iterable[object], last: str = "and") -> str:
    *most, final = [str(part) for part in parts] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def plural(name: str) -> str:
    """Near enough for a bestiary."""
    for ending, many in (("s", "s"), ("folk", "folk"), ("men", "men"), ("man", "men"), ("olf", "olves"), ("x", "xes")):
        if name.endswith(ending):
            return name.removesuffix(ending) + many
    return f"{name[:-1]}ies" if name.endswith("y") and name[-2:-1] not in "aeiou" else f"{name}s"


def so_many(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity}"


def an(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def sentence(text: str) -> str:
    """With a capital, for one that starts with a name such as "the common hoard"."""
    return text[:1].upper() + text[1:]


def lowered(name: str) -> str:
    """For the middle of a sentence: "the spear", and yet "the Spear of the Telchines"."""
    return name.lower() if name[1:].islower() else name


def quoted(text: str) -> str:
    return f"“{text}”"


def folded(text: str) -> str:
    """The text without case, accents or extra spaces, for comparing names."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def printable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", text)


def digest(text: str) -> str:
    """Eight letters by which a page can name some words without carrying them."""
    return f"{zlib.crc32(text.encode()):08x}"
