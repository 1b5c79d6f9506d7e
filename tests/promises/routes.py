"""Every route, and who it is for. A new route fails the promises until it is here."""

from functools import partial

from django.urls import URLResolver, get_resolver, reverse

from campaign.admin.site import site

READ, WRITE, BOTH = {"GET"}, {"POST"}, {"GET", "POST"}
REFEREES = {"referee"}
PLAYERS = REFEREES | {"player"}
MEMBERS = PLAYERS | {"spectator"}


def nothing(w):
    return ()


# Inside a campaign: roles, methods, and the rest of the address.
CAMPAIGN_ROUTES = {
    "home": (MEMBERS, READ, nothing),
    "table": (REFEREES, READ, nothing),
    "chronicle": (MEMBERS, READ, nothing),
    "house-rules": (MEMBERS, READ, nothing),
    "rules": (MEMBERS, READ, nothing),
    "members": (MEMBERS, READ, nothing),
    "reseat": (REFEREES, WRITE, lambda w: [w.friend]),
    "invite": (REFEREES, WRITE, nothing),
    "revoke": (REFEREES, WRITE, lambda w: [w.invitation]),
    "leave": (MEMBERS, WRITE, nothing),
    "keeping": (REFEREES, READ, nothing),
    "export": (REFEREES, WRITE, nothing),
    "archive": (REFEREES, WRITE, nothing),
    "delete-campaign": (REFEREES, WRITE, nothing),
    "view-as": (REFEREES, WRITE, nothing),
    "own-dice": (PLAYERS, WRITE, nothing),
    "mark-read": (PLAYERS, WRITE, nothing),
    "box": (MEMBERS, READ, nothing),
    "screen": (MEMBERS, READ, nothing),
    "do": (PLAYERS, WRITE, lambda w: ["write-note"]),
    "answer": (PLAYERS, WRITE, lambda w: [w.pause]),
    "again": (REFEREES, BOTH, lambda w: [w.roll]),
    "result": (PLAYERS, READ, lambda w: [w.roll]),
    "counter": (MEMBERS, READ, nothing),
    "my-hero": (MEMBERS, READ, nothing),
    "heroes": (MEMBERS, READ, nothing),
    "hero": (MEMBERS, READ, lambda w: [w.arete]),
    "hero-details": (MEMBERS, READ, lambda w: [w.arete]),
    "shop": (MEMBERS, READ, lambda w: [w.arete]),
    "boasts": (MEMBERS, READ, nothing),
    "ransoms": (MEMBERS, READ, nothing),
    "holdings": (MEMBERS, READ, nothing),
    "ledger": (MEMBERS, READ, lambda w: [w.arete.holder]),
    "trade": (MEMBERS, READ, nothing),
    "followers": (MEMBERS, READ, nothing),
    "funerals": (MEMBERS, READ, nothing),
    "calendar": (MEMBERS, READ, nothing),
    "notebook": (MEMBERS, READ, nothing),
    "acquaintance": (MEMBERS, READ, lambda w: [w.noted]),
    "larder": (MEMBERS, READ, nothing),
    "fight": (MEMBERS, READ, nothing),
    "odds": (PLAYERS, READ, nothing),
    "deadly": (REFEREES, READ, nothing),
    "voyage": (MEMBERS, READ, nothing),
    "helm": (MEMBERS, READ, nothing),
    "search": (MEMBERS, READ, nothing),
    "tapped": (REFEREES, READ, nothing),
    "names": (PLAYERS, READ, nothing),
    "prepared": (REFEREES, READ, nothing),
    "rumours": (MEMBERS, READ, nothing),
    "picture": (MEMBERS, READ, lambda w: [w.picture]),
    "add-picture": (REFEREES, WRITE, nothing),
    "magic": (MEMBERS, READ, nothing),
    "relic": (REFEREES, READ, lambda w: [w.relic]),
    "mysteries": (MEMBERS, READ, nothing),
    "plan": (MEMBERS, READ, nothing),
    "hex": (MEMBERS, READ, nothing),
    "ships": (MEMBERS, READ, nothing),
    "take-up": (REFEREES, READ, nothing),
    "sea-fight": (MEMBERS, READ, nothing),
    "history": (MEMBERS, READ, nothing),
    "missed": (MEMBERS, READ, nothing),
    "recaps": (MEMBERS, READ, nothing),
    "recap": (MEMBERS, READ, lambda w: [w.evening]),
    "wall": (MEMBERS, READ, nothing),
    "ransom-ledger": (MEMBERS, READ, nothing),
    "hall": (MEMBERS, READ, nothing),
    "hero-saga": (MEMBERS, READ, lambda w: [w.arete]),
    "charts": (MEMBERS, READ, nothing),
    "portrait": (MEMBERS, READ, lambda w: [w.arete]),
    "set-portrait": (PLAYERS, WRITE, lambda w: [w.arete]),
    "game-night-file": (MEMBERS, READ, nothing),
    "offline-copy": ({"player"}, READ, nothing),
    "sharing": (MEMBERS, READ, nothing),
    "set-share-link": (REFEREES, WRITE, nothing),
    "set-webhook": (REFEREES, WRITE, nothing),
    "paper-sheet": (MEMBERS, READ, lambda w: [w.arete]),
    "paper-ships": (MEMBERS, READ, nothing),
    "map-file": (MEMBERS, READ, nothing),
    "book": (MEMBERS, READ, nothing),
    "ledger-file": (MEMBERS, READ, lambda w: [w.arete.holder]),
    "ransoms-file": (MEMBERS, READ, nothing),
    "material": (REFEREES, BOTH, nothing),
    "preview": (REFEREES, BOTH, lambda w: [w.upload]),
    "progress": (REFEREES, READ, nothing),
    "vault-file": (REFEREES, READ, nothing),
    "list-file": (REFEREES, READ, lambda w: ["prices"]),
    "tables-file": (REFEREES, READ, nothing),
    "table-file": (REFEREES, READ, lambda w: [w.omens]),
    "table-tool": (REFEREES, WRITE, lambda w: [w.omens]),
    "maps": (REFEREES, READ, nothing),
    "map-editor": (REFEREES, READ, lambda w: [w.isle]),
    "text-mapper-file": (REFEREES, READ, lambda w: [w.isle]),
}

# Outside any campaign: who it is for, and the rest of the address.
SITE_ROUTES = {
    "health": ("anyone", nothing),
    "worker": ("anyone", nothing),
    "login": ("anyone", nothing),
    "join": ("anyone", lambda w: [w.invitation.token]),
    "first-account": ("anyone", lambda w: ["not-the-token"]),
    "reset": ("anyone", lambda w: ["MQ", "not-the-token"]),
    "logout": ("signed in", nothing),
    "campaigns": ("signed in", nothing),
    "import-campaign": ("signed in", nothing),
    "close-account": ("signed in", nothing),
    "add-demo": ("signed in", nothing),
    "change-password": ("signed in", nothing),
    "accounts": ("owner", nothing),
}

# Files, which are not pages.
TESTED_APART = ("picture", "portrait", "vault-file", "game-night-file")

# Open to whoever has the share link.
SHARED = (
    "history",
    "recaps",
    "recap",
    "wall",
    "ransom-ledger",
    "hall",
    "hero-saga",
    "charts",
    "map-file",
    "book",
    "feed",
)


def shared_arguments(token, name, w):
    rest = CAMPAIGN_ROUTES[name][2](w) if name in CAMPAIGN_ROUTES else ()
    return [token, *(each.uid for each in rest)]


def shared_address(token, name, w):
    return reverse(f"shared:{name}", args=shared_arguments(token, name, w))


SITE_ROUTES |= {f"shared:{name}": ("anyone", partial(shared_arguments, "no-such-link", name)) for name in SHARED}
ADMIN_MODELS = list(site._registry)
ADMIN_VIEWS = ("changelist", "add", "change", "history", "delete")


def all_routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from all_routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}"


def pages(w, role):
    """The address of everything that this role can read."""
    readable = (name for name, (roles, methods, _) in CAMPAIGN_ROUTES.items() if role in roles and "GET" in methods)
    readable = (name for name in readable if name not in TESTED_APART)
    more = [w.url("hero", hero) for hero in (w.halia, w.unmade, w.boaster)]
    more += [f"{w.url(name)}?place={place}" for name, place in (("plan", "6062"), ("hex", "6066"), ("hex", "2030"))]
    more += [f"{w.url('search')}?q=e", f"{w.url('chronicle')}?hero={w.arete.uid}&place=Knossos"]
    more += [f"{w.url('hex')}?place=6271", f"{w.url('voyage')}?hex=6271&from=6066"]
    more += [f"{w.url('box')}?brief&q={words}" for words in ("ly", "the+reef", "2030", "2+pirates")]
    more += [f"{w.url('deadly')}?piece={w.chest.uid}"] if role in REFEREES else []
    more += [f"{w.url('names')}?q={begun}" for begun in ("l", "t") if role in PLAYERS]
    return [w.url(name, *CAMPAIGN_ROUTES[name][2](w)) for name in readable] + more
