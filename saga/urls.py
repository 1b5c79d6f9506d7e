from django.urls import path

from saga.views import paper, plans, portraits, reading, screen, sharing

# These are also open by the share link.
story = [
    ("voyage/history/", reading.history, "history"),
    ("saga/recaps/", reading.recaps, "recaps"),
    ("saga/recaps/<uid:uid>/", reading.recap, "recap"),
    ("saga/boasts/", reading.wall, "wall"),
    ("saga/ransoms/", reading.ransom_ledger, "ransom-ledger"),
    ("saga/heroes/", reading.hall, "hall"),
    ("saga/heroes/<uid:uid>/", reading.hero_saga, "hero-saga"),
    ("saga/charts/", reading.charts, "charts"),
    ("paper/map.svg", paper.map_file, "map-file"),
    ("paper/saga.html", paper.book, "book"),
]

urlpatterns = [
    *(path(route, view, name=name) for route, view, name in story),
    path("chronicle/", reading.chronicle, name="chronicle"),
    path("saga/heroes/<uid:uid>/portrait.webp", portraits.portrait, name="portrait"),
    path("saga/heroes/<uid:uid>/portrait/", portraits.set_portrait, name="set-portrait"),
    path("game-night.ics", plans.game_night_file, name="game-night-file"),
    path("offline/", paper.offline_copy, name="offline-copy"),
    path("screen/", screen.screen, name="screen"),
    path("saga/missed/", reading.missed, name="missed"),
    path("saga/sharing/", sharing.sharing, name="sharing"),
    path("saga/sharing/link/", sharing.set_share_link, name="set-share-link"),
    path("saga/sharing/discord/", sharing.set_webhook, name="set-webhook"),
    path("paper/heroes/<uid:uid>/", paper.paper_sheet, name="paper-sheet"),
    path("paper/ships/", paper.paper_ships, name="paper-ships"),
    path("paper/ledger-<uid:uid>.csv", paper.ledger_file, name="ledger-file"),
    path("paper/ransoms.csv", paper.ransoms_file, name="ransoms-file"),
]
