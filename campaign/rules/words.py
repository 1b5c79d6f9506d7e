"""Small helpers for sentences."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache

from inflex import Noun

_UNCHANGING = ("folk", "undead", "naus")  # plurals that the library does not know
_SINGULAR_S = re.compile(r"(?:[iou]s|ss|ops)$")  # aspis, Talos, naus: Greek, and not plural
_PEOPLES = re.compile(
    r"(?!Barbar|Guard|Magic|Music|Physic|Ruff|Civil)\w+(?:ian|aean|oan)s?\b"
    r"|(?:Trojan|Cretan|Spartan|Theban|Roman|Greek|Hittite|Argive|Saxon|Dane|Pict|Gael|Frank|Celt)s?\b"
)
_STUFF = {"armour", "mail", "oil", "wine", "honey", "grain", "water", "food", "bread", "bronze", "iron", "ammunition"}


def listed(parts: Iterable[object], last: str = "and") -> str:
    *most, final = [str(part) for part in parts] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or plural(one)}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


@lru_cache(maxsize=16_384)
def plural(name: str) -> str:
    """One that is plural already stays as it is."""
    return name if name.lower().endswith(_UNCHANGING) or not name.strip() else str(Noun(name).plural())


def is_plural(name: str) -> bool:
    return bool(name.strip()) and not _SINGULAR_S.search(name) and singular(name) != name


@lru_cache(maxsize=4096)
def singular(name: str) -> str:
    return name if _SINGULAR_S.search(name) or not name.strip() else str(Noun(name).singular())


def is_a_name(name: str) -> bool:
    """Of one thing, and not of a kind: "Spear of the Telchines", "Arachne's spindle" and "The Ram", but not "Spear"."""
    first, _, rest = name.partition(" ")
    is_someones = first[:1].isupper() and first.endswith(("'s", "’s"))
    return first.lower() == "the" or is_someones or rest != rest.lower()


def some(name: str, quantity: int) -> str:
    """Things in a sentence: "a sword", "3 torches", "lamp oil", "Arachne's spindle"."""
    thing = lowered(name)
    is_stuff = thing.rpartition(" ")[2] in _STUFF and " of " not in thing
    if is_stuff or is_a_name(name) or not name[:1].isalpha():
        return so_many(thing, quantity)
    if quantity != 1:
        return f"{quantity:,} {plural(thing)}"
    return thing if is_plural(thing) or re.match("an? ", thing) else an(thing)


def the(name: str) -> str:
    return name if name.lower().startswith("the ") else f"the {lowered(name)}"


def with_articles(text: str, kinds: Iterable[str], names: Iterable[str] = ()) -> str:
    """A sentence that was built from labels: "Arete struck Wolf" is "Arete struck the wolf". "Wolf 2" is left alone."""
    kinds = {kind for kind in kinds if kind in text} - set(names)
    if not kinds:
        return text
    longest_first = "|".join(map(re.escape, sorted({*kinds, *names}, key=len, reverse=True)))
    labels = re.compile(rf"(?<![Tt]he )(?<!\w)(?:{longest_first})(?!\w| [0-9]+\b(?! (?:HP|HD|gold|silver)))")

    def worded(found: re.Match[str]) -> str:
        if found[0] not in kinds:
            return found[0]
        begins_a_sentence = text[: found.start()].rstrip()[-1:] in ("", ".")
        return sentence(the(found[0])) if begins_a_sentence else the(found[0])

    return labels.sub(worded, text)


def with_small_articles(text: str) -> str:
    """For a sentence that was built from names: "She rammed The Gull" is "She rammed the Gull"."""
    return re.sub(r"“[^”]*”|(?<=[a-z] )The(?= [A-Z])", lambda found: "the" if found[0] == "The" else found[0], text)


def cut(text: str, longest: int) -> str:
    """Between words."""
    return text if len(text) <= longest else f"{text[:longest].rpartition(' ')[0].rstrip(',') or text[: longest - 1]}…"


def so_many(name: str, quantity: int) -> str:
    """For a list or a label. A sentence takes `some`."""
    return name if quantity == 1 else f"{name} ×{quantity}"


@lru_cache(maxsize=4096)
def an(noun: str) -> str:
    if noun.lower().startswith("the "):  # there is only one
        return f"the {noun[4:]}"
    return f"{Noun(noun).indef_article() if noun.strip() else 'a'} {noun}"


def one(kind: str) -> str:
    """Of a kind, however it is named: "a wolf", "a man of Thera", "one of the merfolk"."""
    if kind.lower().endswith(_UNCHANGING[:2]):
        return f"one of the {kind}"
    return an(singular(kind))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def sentence(text: str) -> str:
    """With a capital, for one that starts with a name such as "the common hoard"."""
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """With a full stop, for a sentence that ends in someone's own words."""
    text = " ".join(text.split())
    return text if not text or text.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{text}."


def lowered(name: str) -> str:
    """For the middle of a sentence: "the spear", and yet "the Spear of the Telchines"."""
    is_a_kind = name[1:].islower() and not is_a_name(name) and not _PEOPLES.match(name)
    return name.lower() if is_a_kind else name


def quoted(text: str) -> str:
    return f"“{text}”"


def folded(text: str) -> str:
    """The text without case, accents or extra spaces, for comparing names."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def printable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", text)


def digest(text: str) -> str:
    """Eight letters by which a page can name some words without carrying them."""
    return f"{zlib.crc32(text.encode()):08x}"
