"""How much may be brought in at once. Each limit is checked by counting, before the slow work."""

from collections.abc import Callable

from campaign.rules.refusal import RefusalError

MB = 1024 * 1024
LARGEST = 16 * MB
UNPACKED = 64 * MB
LARGEST_PDF = 200 * MB
LARGEST_ZIP = 64 * MB  # a vault, or a Word file
UNPACKED_ZIP = 256 * MB
MOST_PAGES = 2000
MOST_FILES = 20_000  # in a zip
MOST_KEY_LINES = 400_000
MOST_PICTURES = 300
DEEPEST = 64
MOST_ROWS = 10_000  # of one table or list
MOST_TABLES = 500
MOST_LINES = 50_000  # of a file of tables
MOST_COLUMNS = 100
MOST_CELLS = 1_000_000
MOST_HEXES = 100_000
MOST_WORK = 10_000_000  # sums, to find what all a file's dice can show
LONGEST_LINE = 100_000
LONGEST_RESULT = 2000

# Told what is being done, how many of them are done, and how many there are.
Progress = Callable[[str, int, int], None]


def unwatched(doing: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody is watching."""


class LimitError(RefusalError):
    """There is too much, so nothing more of the file is read."""


def at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise LimitError(f"That has {count:,} {what}, and the limit is {most:,}.")


def at_line(line: int, cause: object) -> RefusalError:
    return RefusalError(f"Line {line}: {cause}")


def no_larger(size: int, most: int, verb: str = "is larger") -> None:
    if size > most:
        raise LimitError(f"That {verb} than {most // MB} MB, which is the limit.")
