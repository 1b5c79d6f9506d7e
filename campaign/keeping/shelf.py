"""The backups that Naus makes by itself, and how long it keeps them."""

import logging
import time
from collections.abc import Callable, Collection
from datetime import date
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaign.keeping.loading import run_naus

FIRST_LOOK, LOOK_EVERY = 60, 3600  # seconds
OTHERS_KEPT = 10  # of each other kind
_PERIODS: tuple[tuple[Callable[[date], object], int], ...] = (
    (lambda day: day, 7),
    (lambda day: day.isocalendar()[:2], 5),
    (lambda day: (day.year, day.month), 12),
    (lambda day: day.year, 100),
)


def shelf() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def place_for(occasion: str) -> Path:
    """Where to put the copy made before a migration, a restore or a deletion. The oldest of its kind make room."""
    for old in sorted(shelf().glob(f"{occasion}-*.naus"))[: 1 - OTHERS_KEPT]:
        old.unlink(missing_ok=True)
    return shelf() / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.naus"


def worth_keeping(days: Collection[date]) -> set[date]:
    """The last of each of the latest days, weeks, months and years that have one."""
    kept = set[date]()
    for period, count in _PERIODS:
        kept.update(list({period(day): day for day in sorted(days)}.values())[-count:])
    return kept


def back_up_today() -> None:
    path = shelf() / f"daily-{timezone.localdate()}.naus"
    if path.exists():
        return
    done = run_naus(["backup", "--force", str(path)])  # in another process, so that play is not slowed
    if done.returncode:
        raise OSError(done.stderr.strip())
    made = {
        date.fromisoformat(each.stem[6:]): each
        for each in shelf().glob("daily-[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].naus")
    }
    for day in made.keys() - worth_keeping(made):
        made[day].unlink(missing_ok=True)


def back_up_daily() -> None:
    """For a thread of the server."""
    time.sleep(FIRST_LOOK)
    while True:
        try:
            back_up_today()
        except (OSError, ValueError) as error:
            logging.getLogger(__name__).error("Today's backup failed, and will be tried again in an hour: %s", error)
        time.sleep(LOOK_EVERY)
