"""Discord's addresses and limits."""

import re
from collections.abc import Iterator

from campaign.rules.refusal import RefusalError

LONGEST = 2000
_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"(/webhooks/[0-9]{1,25}/[A-Za-z0-9_-]{1,150})/?(?:\?(?:wait=true&?)?(?:thread_id=([0-9]{1,25}))?)?"
)


def read_address(text: str) -> tuple[str, str]:
    """Its path, and its thread."""
    if not (found := _ADDRESS.fullmatch(text.strip())):
        raise RefusalError("That is not a Discord webhook. Its address begins https://discord.com/api/webhooks/.")
    return found[1], found[2] or ""


def as_text(words: str) -> str:
    """So that Markdown shows them as they are."""
    escaped = re.sub(r"([\\`*_~|<>\[\]#&])", r"\\\1", words)
    return re.sub(r"(?m)^(\s*)([-+=])", r"\1\\\2", re.sub(r"(?m)^(\s*[0-9]+)([.)])", r"\1\\\2", escaped))


def pieces(text: str) -> list[str]:
    """Each fits one message. Breaks fall between paragraphs if they can, and then between lines or words."""
    return [piece for piece in _pieces(text.strip()) if piece]


def _pieces(text: str) -> Iterator[str]:
    while _length(text) > LONGEST:
        head = text[:LONGEST]
        while _length(head) > LONGEST:
            head = head[: -((_length(head) - LONGEST + 1) // 2)]
        cut = next((at for gap in ("\n\n", "\n", " ") if (at := head.rfind(gap)) > len(head) // 2), len(head))
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    yield text


def _length(text: str) -> int:
    """An emoji counts as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
