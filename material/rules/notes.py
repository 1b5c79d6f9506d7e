"""One of Obsidian's notes: its front matter, and the marks that it adds to Markdown."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import yaml

from campaign.rules.refusal import RefusalError
from campaign.rules.words import printable

LONGEST_FRONT_MATTER = 200_000
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".gif", ".svg", ".bmp", ".avif", ".emf", ".wmf", ".tiff")

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_EMBED = re.compile(
    r"!\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]|!\[([^\[\]\n]{0,300})\]\(<?([^()<>\n]{1,300})>?\)"
)
_LINK = re.compile(r"!?\[\[([^\[\]|#\n\\]{0,300})(#[^\[\]|\n\\]{0,300})?(?:(\\?\|)([^\[\]\n]{0,300}))?\]\]")
_FILE_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(<?([^():\n]{1,300}?)\.md(?:#[^()\n]{0,200})?>?\)")
_CALLOUT = re.compile(r"^((?:> ?){1,9})\[!([\w-]+)\][+-]?[ \t]*(.*)$", re.M)


def parted(text: str) -> tuple[dict[str, Any], str]:
    """Its front matter, in which every value is text, and its body. Prose between two rules is body."""
    found = _FRONT_MATTER.match(text[:LONGEST_FRONT_MATTER])
    if not (found and re.match(r"\s*(?:[\w -]{1,40}:|$)", found[1])):
        return {}, text
    try:
        matter = yaml.load(found[1], yaml.BaseLoader)  # any other loader makes a number of the hex 0205
    except (yaml.YAMLError, RecursionError):
        raise RefusalError("its front matter is not YAML that Naus can read") from None
    names = matter.items() if isinstance(matter, dict) else ()
    return {str(name).lower(): value for name, value in names}, text[found.end() :]


def with_front_matter(matter: Mapping[str, Any], body: str) -> str:
    written = yaml.safe_dump(dict(matter), allow_unicode=True, sort_keys=False, width=10**6)
    return f"---\n{written}---\n{body}\n"


def words(value: object) -> str:
    """A value of front matter as text. A list has commas between its items."""
    items = value if isinstance(value, list) else [value]
    text = ", ".join(item for item in items[:1000] if isinstance(item, str))
    return printable(text.encode(errors="replace").decode()).strip()


def records(value: object) -> list[dict[str, Any]]:
    """A value of front matter that should be a list of mappings."""
    return [item for item in value[:1000] if isinstance(item, dict)] if isinstance(value, list) else []


def without_pictures(text: str, take: Callable[[str, str], bool]) -> str:
    """`take` is given each picture's file and caption, and says whether it has it."""

    def taken(embed: re.Match[str]) -> str:
        file = embed[1] or unquote(embed[4].partition(' "')[0])
        caption = re.sub(r"(?:^|\|)[0-9]+(?:x[0-9]+)?$", "", embed[2] or embed[3] or "")  # a size is no caption
        return "\x00" if file.lower().strip().endswith(PICTURES) and take(file.strip(), caption) else embed[0]

    return re.sub(r"(?m)^\x00+[ \t]*(?:\n+|$)|\x00", "", _EMBED.sub(taken, text)).strip()


def as_plain_markdown(text: str, name_of: Callable[[str], str]) -> str:
    """`name_of` gives the name that a note has as a page, from that of its file."""

    def link(found: re.Match[str]) -> str:
        file, heading, bar, shown = found.groups("")
        if file.lower().strip().endswith(PICTURES):
            return found[0]
        name = name_of(stem_of(file)) if file.strip() else ""
        if not name:
            return shown or heading.lstrip("#^")
        return f"[[{name}{bar}{shown}]]" if shown else f"[[{name}]]"

    text = _FILE_LINK.sub(lambda found: f"[[{unquote(found[2])}|{found[1]}]]", text)
    text = _CALLOUT.sub(lambda found: f"{found[1]}**{found[3].strip('* ') or found[2].capitalize()}**", text)
    text = re.sub(r"(?m) \^[\w-]{1,40}$", "", re.sub(r"==(\S[^=\n]{0,500})==", r"**\1**", text))
    return _LINK.sub(link, text)


def with_comments_last(text: str) -> str:
    """As code, in which nothing is live, and apart, so that no paragraph is revealed with one inside it."""
    pieces = text.split("%%")
    if len(pieces) % 2 == 0:  # the last is never closed, so it is no comment
        pieces[-2:] = ["%%".join(pieces[-2:])]
    comments = (" ".join(comment.replace("`", "'").split()) for comment in pieces[1::2])
    return "\n\n".join(["".join(pieces[::2]).strip(), *(f"Comment: `{each}`" for each in comments if each)]).strip()


def stem_of(path: str) -> str:
    return PurePosixPath(path.strip()).name.removesuffix(".md")
