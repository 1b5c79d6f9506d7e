"""What the higher apps add to a campaign. Each registers here in its `AppConfig.ready`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from campaign.rules.box import Proposal
from campaign.rules.house_rules import SEASON_DAYS, HouseRule
from campaign.rules.spans import Finder, Target
from campaign.rules.spots import Mark
from campaign.rules.tables import ShippedTable

if TYPE_CHECKING:
    from campaign.models import Campaign, Member, User
    from campaign.play.context import Play


@dataclass(frozen=True)
class Founding:
    campaign: "Campaign"
    map: str = ""  # one of `maps`; blank for the game's usual one
    seed: int = 0  # for a map that is generated


@dataclass(frozen=True)
class Days:
    """Time that is passing."""

    count: int = 1
    resting: bool = False  # whole days of doing nothing
    fed_ashore: bool = False
    feasting: bool = False
    night_told: bool = False  # those ashore have had their night's food and healing settled, or have gone without
    watched: bool = False  # their encounters have been rolled for, which may have cut them to one

    @property
    def is_a_stay(self) -> bool:
        """Whether they pass together, with nothing rolled for each."""
        return self.count > 1 or self.watched


@dataclass(frozen=True)
class Interruption:
    """Something that comes in the middle of a stay."""

    after: int  # days
    come: Callable[[], None]  # run once those have passed


@dataclass(frozen=True)
class Due:
    day: int
    text: str
    page: str = ""
    reminder: str = ""
    secret: bool = False
    soon: str = ""  # when, if that is later today
    every: int = 0  # days, if it comes round


@dataclass(frozen=True)
class Found:
    """Something that a search turned up, or that the referee has prepared."""

    kind: str
    title: str
    text: str
    page: str  # a route's name
    uid: str = ""  # its argument, if it takes one
    query: str = ""  # what follows the address
    where: str = ""  # in words
    tags: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()  # of its hex, in each spelling that finds it


DEMO_DAYS = 24

house_rules: dict[str, HouseRule] = {SEASON_DAYS.key: SEASON_DAYS}
# Apps that ship roll tables.
table_apps: list[str] = []
# Given a game, each gives tables that are too many to copy into every new campaign.
tables_on_demand: list[Callable[[str], Mapping[str, ShippedTable]]] = []
# The maps that a new campaign may start on, by key.
maps: dict[str, str] = {}
# Copy shipped prep into a new campaign.
on_new_campaign: list[Callable[[Founding], None]] = []
# Set the opening scene.
on_beginning: list[Callable[["Play"], None]] = []
# Name what must not be left open while time passes, such as a fight. Each gives "" if it has nothing.
left_open: list[Callable[["Play"], str]] = []
# Refuse days that cannot pass. They change nothing, and run before anyone is asked anything.
checks_on_days: list[Callable[["Play", Days], None]] = []
# Given the length of a stay, roll for each of its days until something comes.
watches: list[Callable[["Play", int], Interruption | None]] = []
# Run whenever the clock is about to move, by however little, and given the time that it will show.
on_time_passing: list[Callable[["Play", int], None]] = []
# Run once it has.
on_time_passed: list[Callable[["Play"], None]] = []
# Told of each roll that is judged, as its line is written.
on_check: list[Callable[["Play", Any], None]] = []
# Run before whole days pass, so that what they tell belongs to the day that is ending.
on_days_passing: list[Callable[["Play", Days], None]] = []
# Run at the dawn that they end in.
on_new_day: list[Callable[["Play"], None]] = []
# Given the id of a ship or a party: its name and its rowers, or None if it is not this app's.
crews: list[Callable[["Play", str], tuple[str, int] | None]] = []
# Clear what holds for one evening only.
on_session_end: list[Callable[["Play"], None]] = []
# Run when an action's own work is done, and may add to it.
on_performed: list[Callable[["Play"], None]] = []
# Told of each entry once it is written, inside its transaction.
on_entry: list[Callable[["Play"], None]] = []
# For each ruleset: given a referee, perhaps a player, and a number of days, play a campaign and give its referee.
demos: dict[str, Callable[["User", "User | None", int], "Member"]] = {}
# Given the troupe, and how many sessions it has ended.
between_demo_sessions: list[Callable[[Any, int], None]] = []
# Given the troupe, which has played all but its last scene.
after_demo: list[Callable[[Any], None]] = []
# What a seat may know is coming.
coming_due: list[Callable[[Any], list[Due]]] = []  # given a `Seat`, which actions may not import
# Given a `Seat`, all that it may know of besides the chronicle. The search picks from it.
searchable: list[Callable[[Any], Iterable[Found]]] = []
# Given a `Seat`: live text's finders of the names that it may follow, and of what a referee may tap.
link_finders: list[Callable[[Any], Iterable[Finder]]] = []
tap_finders: list[Callable[[Any], Iterable[Finder]]] = []
# Find the hex numbers in a text that is being saved, whatever map they are on.
hex_finders: list[Finder] = []
# Given a `Seat` and a query of pages' ids: those of the pages that it may read.
page_readers: list[Callable[[Any, Any], Iterable[Target]]] = []
# Given a referee's `Seat`: what they have prepared, apart from what was shipped.
prepared: list[Callable[[Any], Iterable[Found]]] = []
# Given a referee's `Seat` and a page's id: what has become of the hoards and bands in its texts, by spot.
spot_marks: list[Callable[[Any, str], Mapping[str, Mark]]] = []
# Given a table that was rolled, the result, whether in secret, and who says it: says whether it has told of it.
on_table_rolled: list[Callable[["Play", Any, str, bool, str], bool]] = []
# Given a `Seat` and what was typed into the box: what it could mean.
box_readers: list[Callable[[Any, str], Iterable[Proposal]]] = []
# Given the referee's request: what the table's template needs to draw an app's scenes.
on_the_table: list[Callable[[Any], Mapping[str, Any]]] = []
# Once the database is ready: each takes up what was left waiting when the server last stopped.
on_serving: list[Callable[[], None]] = []
