"""A zipped folder of Markdown, as Obsidian keeps one."""

import re
import unicodedata
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from campaign.rules.links import split_names
from campaign.rules.refusal import RefusalError
from campaign.rules.words import counted, folded, listed, printable
from material.rules import notes
from material.rules.books import Book
from material.rules.files import Source, open_file
from material.rules.formats import unzipped
from material.rules.keys import KeyEntry, KeyPicture, entry_called, read_sections
from material.rules.limits import UNPACKED, LimitError, Progress, no_larger
from material.rules.own_notes import FindPicture, read_own_note
from voyages.rules.numbering import read_number

NOTES = (".md", ".markdown", ".txt")
_KINDS = {
    "person": "person|people|npcs?|characters?",
    "faction": "factions?|organi[sz]ations?|groups?",
    "god": "gods?|goddess(?:es)?|deit(?:y|ies)",
    "place": "places?|locations?|regions?",
}
# Front matter that is Obsidian's own business, or that has a field of its own.
_UNSHOWN = {
    "tags",
    "tag",
    "aliases",
    "alias",
    "hex",
    "kind",
    "type",
    "cssclasses",
    "cssclass",
    "publish",
    "created",
    "updated",
    "modified",
}


def read_vault(content: bytes, source: Source, code_page: str, progress: Progress) -> Book:
    book = Book(source)
    with unzipped(content) as packed:
        files = {path: part for part in packed.infolist() if _is_wanted(path := _path(part))}
        written = sorted(path for path in files if path.lower().endswith(NOTES))
        if not written:
            held = listed(sorted({PurePosixPath(path).suffix[:10] for path in files} - {""})[:5]) or "nothing"
            raise RefusalError(f"That zip has no Markdown in it, only {held}. Unpack it, and bring in each file.")
        no_larger(sum(files[path].file_size for path in written), UNPACKED, "has more text")
        shelf = _Pictures(content, files, source)
        names = {folded(notes.stem_of(path)): entry_called(notes.stem_of(path)) for path in written}
        for number, path in enumerate(written, 1):
            progress("Reading note", number, len(written))
            try:
                note = _opened(packed.read(files[path]), path, source, code_page)
                add_note(book, note, path, partial(shelf.find, path), names)
            except LimitError:
                raise
            except RefusalError as refusal:
                source.warn(f"“{path[-80:]}” was left out: {refusal}")
    if unread := sorted(set(files) - set(written) - shelf.used):
        source.warn(f"Left out, since no note shows them: {counted(len(unread), 'file')}, such as “{unread[0][-80:]}”.")
    return book


def add_note(book: Book, note: Source, path: str, find: FindPicture, others: dict[str, KeyEntry] | None = None) -> None:
    """`others` are the vault's notes by their files' names. A note that comes alone has none."""
    try:
        matter, body = notes.parted(note.text)
    except RefusalError as refusal:
        book.source.warn(f"“{path[-80:]}”: {refusal}, so that was kept as text.")
        matter, body = {}, note.text.removeprefix("---")
    if "naus" in matter:
        read_own_note(book, notes.stem_of(path), matter, body, find)
        return

    def name_of(stem: str) -> str:
        other = (others or {}).get(folded(stem)) or entry_called(stem)
        return other.name or other.number

    note.text = notes.as_plain_markdown(re.sub("[\xa0\u2000-\u200a\u202f]", " ", body), name_of)
    for entry in _entries(note, path, matter, is_alone=others is None):
        entry.lines = [notes.with_comments_last(notes.without_pictures(entry.text, partial(_take, entry, find)))]
        if entry.text or entry.hex or entry.pictures or others is not None:
            book.add(entry)


def _entries(note: Source, path: str, matter: dict[str, Any], is_alone: bool) -> list[KeyEntry]:
    """A note is one entry, unless it keys hexes of its own."""
    sections = read_sections(note) if note.text.strip() else []
    keyed = [each for each in sections if each.hex]
    entry = entry_called(PurePosixPath(path).stem)
    if number := read_number(written := notes.words(matter.get("hex"))):
        entry.hex, entry.lettered = number, bool(re.search("^[a-z]{1,2}[- ]?[0-9]", written, re.I))
    is_its_title = len(keyed) == 1 and keyed[0] is sections[0] and entry.hex in (None, keyed[0].hex)
    others = [
        f"{name.capitalize()}: {said}"
        for name in matter
        if name not in _UNSHOWN and (said := notes.words(matter[name]))
    ]
    is_a_book = len(keyed) > 1 or (is_alone and not entry.hex and (not matter or (keyed and not is_its_title)))
    if is_a_book:
        sections += [KeyEntry(None, note.name, others, is_aside=True)] if others else []
        for each in sections:
            each.facts = {"tags": _names(matter, "tags", "tag")} if "tags" in matter else {}
        return sections
    if is_its_title:
        entry.hex, entry.lettered, entry.name = keyed[0].hex, keyed[0].lettered, keyed[0].name or entry.name
    title, _, rest = note.text.strip().partition("\n")
    is_titled = re.match(r"#+ ", title) and (is_its_title or folded(title.strip("# ")) == folded(entry.name))
    entry.lines = [rest if is_titled else note.text, "", *others]
    entry.facts = {"tags": _names(matter, "tags", "tag"), "secret_names": _names(matter, "aliases", "alias")}
    hints = [notes.words(matter.get(name)) for name in ("kind", "type")]
    hints += [*split_names(entry.facts["tags"]), *reversed(PurePosixPath(path).parent.parts)]
    kinds = (kind for hint in hints for kind, words in _KINDS.items() if re.fullmatch(words, hint, re.I))
    entry.facts["kind"] = hints[0].lower() or hints[1].lower() if entry.hex else next(kinds, "")
    return [entry]


def _names(matter: dict[str, Any], *keys: str) -> str:
    return ", ".join(split_names(",".join(notes.words(matter.get(key)) for key in keys)))


def _take(entry: KeyEntry, find: FindPicture, file: str, caption: str) -> bool:
    if picture := find(file, caption):
        entry.pictures.append(picture)
    return bool(picture)


def _opened(content: bytes, path: str, source: Source, code_page: str) -> Source:
    if not content.strip():
        return Source(PurePosixPath(path).stem)
    note = open_file(content, path, code_page)
    if note.guessed:
        source.guessed = note.guessed
    for warning in note.warnings:
        source.warn(f"“{path[-80:]}”: {warning}")
    return note


def _path(part: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, with each accent apart from its letter."""
    path = part.filename
    with suppress(UnicodeError):
        path = path if part.flag_bits & 0x800 else path.encode("cp437").decode()
    return unicodedata.normalize("NFC", printable(path)).replace("\\", "/")


def _is_wanted(path: str) -> bool:
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.split("/"))
    return not (is_hidden or path.endswith(("/", ".excalidraw.md")))


class _Pictures:
    """A note names a picture by as much of its path as tells it from the others."""

    def __init__(self, content: bytes, files: dict[str, zipfile.ZipInfo], source: Source) -> None:
        self.content, self.files, self.source = content, files, source
        self.used: set[str] = set()
        self.by_name: dict[str, list[str]] = {}
        for path in sorted(files, key=len):
            self.by_name.setdefault(folded(PurePosixPath(path).name), []).append(path)

    def find(self, note: str, file: str, caption: str) -> KeyPicture | None:
        tail = folded(re.sub(r"^(?:\.*/)+", "", file))
        paths = [path for path in self.by_name.get(tail.rpartition("/")[2], ()) if folded(path).endswith(tail)]
        if not paths:
            self.source.warn(f"“{note[-80:]}” shows “{file[-80:]}”, which is not in the zip.")
            return None
        path = next((each for each in paths if each.startswith(note.rpartition("/")[0])), paths[0])
        self.used.add(path)
        return KeyPicture(PurePosixPath(path).name, partial(self._read, path), caption)

    def _read(self, path: str) -> bytes:
        with unzipped(self.content) as packed:
            return packed.read(self.files[path].filename)
