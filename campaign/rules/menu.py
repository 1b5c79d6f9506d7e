"""The menu: a few sections, each a row of tabs. The navigation, the tabs and the box are all drawn from this."""

from collections.abc import Callable
from dataclasses import dataclass, replace

EVERYONE = ("referee", "player", "spectator")
REFEREE, PLAYER, OTHERS = ("referee",), ("player",), ("player", "spectator")


@dataclass(frozen=True)
class Tab:
    route: str
    name: str
    also: tuple[str, ...] = ()  # the routes of the pages that lie under it
    roles: tuple[str, ...] = EVERYONE
    needs: str = ""  # a part of the game

    def covers(self, route: str) -> bool:
        return route == self.route or route in self.also


@dataclass(frozen=True)
class Section:
    name: str
    tabs: tuple[Tab, ...]  # it opens at the first
    icon: str
    key: str = ""
    at_the_thumb: tuple[str, ...] = ()  # the roles whose phones have it in the bar, and not under More

    def covers(self, route: str) -> bool:
        return any(tab.covers(route) for tab in self.tabs)


def _alone(tab: Tab, icon: str, key: str = "") -> Section:
    return Section(tab.name, (tab,), icon, key, at_the_thumb=EVERYONE)


SECTIONS = (
    _alone(Tab("home", "Home"), icon="house"),
    _alone(Tab("table", "Table", ("fight", "deadly", "sea-fight"), REFEREE), icon="layout-grid", key="t"),
    _alone(Tab("my-hero", "Sheet", ("hero", "hero-details", "shop"), PLAYER), icon="shield", key="t"),
    _alone(Tab("fight", "Fight", ("sea-fight",), OTHERS), icon="swords", key="f"),
    _alone(Tab("boasts", "Boasts", roles=OTHERS, needs="boasts"), icon="megaphone", key="b"),
    _alone(Tab("voyage", "Voyage", ("helm", "plan", "hex")), icon="sailboat", key="v"),
    Section(
        "Company",
        (
            Tab("heroes", "Heroes"),
            Tab("boasts", "Boasts", roles=REFEREE, needs="boasts"),
            Tab("holdings", "Holdings", ("ledger",)),
            Tab("trade", "Trade"),
            Tab("ransoms", "Ransoms"),
            Tab("ships", "Ships"),
            Tab("followers", "Followers"),
            Tab("funerals", "Funerals"),
        ),
        icon="users",
        at_the_thumb=REFEREE,
    ),
    Section(
        "Notebook",
        (
            Tab("notebook", "People and places", ("acquaintance",)),
            Tab("rumours", "Rumours and promises"),
            Tab("mysteries", "Mysteries"),
            Tab("magic", "Magic", ("relic",), needs="magic"),
            Tab("calendar", "Calendar"),
            Tab("prepared", "Prepared", roles=REFEREE),
        ),
        icon="notebook",
    ),
    Section(
        "Saga",
        (
            Tab("history", "The way so far"),
            Tab("chronicle", "Chronicle", ("missed",)),
            Tab("recaps", "Recaps", ("recap",)),
            Tab("hall", "Lives", ("hero-saga",)),
            Tab("wall", "Wall of boasts", needs="boasts"),
            Tab("ransom-ledger", "Ransom ledger"),
            Tab("charts", "Charts"),
            Tab("sharing", "Share and print", ("set-webhook",)),
        ),
        icon="scroll-text",
    ),
    Section("Rules", (Tab("rules", "Rules"), Tab("house-rules", "House rules")), icon="book-open"),
    Section(
        "Settings",
        (
            Tab("members", "Members"),
            Tab("material", "Your material", ("preview",), REFEREE),
            Tab("maps", "Maps", ("map-editor",), REFEREE),
            Tab("keeping", "Export and archive", roles=REFEREE),
        ),
        icon="settings",
    ),
)
# Pages that are in no section, and that the box still opens by name.
ELSEWHERE = (
    Tab("fight", "Fight", roles=REFEREE),
    Tab("sea-fight", "Sea fight"),
    Tab("screen", "The shared screen"),
)


def sections_for(role: str, offers: Callable[[str], bool]) -> list[Section]:
    narrowed = (
        replace(section, tabs=tuple(tab for tab in section.tabs if role in tab.roles and offers(tab.needs)))
        for section in SECTIONS
    )
    return [section for section in narrowed if section.tabs]


def pages_for(role: str, offers: Callable[[str], bool]) -> list[Tab]:
    in_sections = (tab for section in sections_for(role, offers) for tab in section.tabs)
    return [*in_sections, *(tab for tab in ELSEWHERE if role in tab.roles)]
