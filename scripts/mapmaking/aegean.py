"""What the geodata does not say about the Aegean. All model-labelled; positions are (latitude, longitude)."""

NAME = "The Aegean"
CREDIT = (
    "Places from Pleiades (pleiades.stoa.org), © Ancient World Mapping Center and Institute for the Study of the "
    "Ancient World, CC BY 3.0 (creativecommons.org/licenses/by/3.0/us/); selected, renamed and rounded. "
    "Made with Natural Earth. Elevation: NOAA GLOBE v.1. Woods, marsh, roads and the keyed sites of Crete are invented."
)
START = (35.74, 25.16)

# Kept open to ships, however little of their hexes is water.
CHANNELS = {
    "Hellespont": [(40.01, 26.17), (40.05, 26.3), (40.14, 26.39), (40.21, 26.42), (40.33, 26.62), (40.44, 26.77)],
    "Bosporus": [(40.97, 28.99), (41.1, 29.06), (41.26, 29.15)],
    "Euripus": [(38.6, 23.5), (38.46, 23.58), (38.37, 23.65), (38.35, 23.8), (38.32, 24.0), (38.2, 24.1)],
    "Mouth of the Gulf of Corinth": [(38.25, 21.6), (38.31, 21.77), (38.36, 21.9), (38.32, 22.1)],
    "Mouth of the Gulf of Pagasai": [(39.22, 23.0), (39.07, 23.01), (39.04, 23.1), (39.08, 23.3)],
    "Mouth of the Ambracian Gulf": [(38.93, 20.68), (38.95, 20.78), (38.97, 20.95)],
}

# Where each name is written, and its rank.
WATERS = {
    "Aegean Sea": (38.72, 25.1, 1),
    "Ionian Sea": (36.9, 20.45, 1),
    "Sea of Crete": (36.0, 24.6, 1),
    "Libyan Sea": (34.45, 23.3, 1),
    "Thracian Sea": (40.33, 24.95, 2),
    "Myrtoan Sea": (36.95, 23.7, 2),
    "Ikarian Sea": (37.3, 26.05, 2),
    "Karpathian Sea": (35.95, 26.55, 2),
    "Lycian Sea": (35.6, 29.0, 2),
    "Propontis": (40.76, 28.25, 2),
    "Black Sea": (41.36, 29.55, 2),
    "Thermaic Gulf": (39.98, 23.0, 2),
    "Hellespont": (40.21, 26.42, 2),
    "Bosporus": (41.1, 29.06, 2),
    "Euripus": (38.46, 23.58, 3),
    "Gulf of Corinth": (38.2, 22.55, 3),
    "Saronic Gulf": (37.62, 23.75, 3),
    "Argolic Gulf": (37.25, 22.95, 3),
    "Laconian Gulf": (36.55, 22.7, 3),
    "Messenian Gulf": (36.72, 22.1, 3),
    "Gulf of Pagasai": (39.22, 23.0, 3),
    "Ambracian Gulf": (38.97, 20.95, 3),
    "Strymonic Gulf": (40.6, 24.0, 3),
    "Keramic Gulf": (36.9, 27.75, 3),
}

# A point on each river of the geodata whose ancient name is certain.
RIVERS = {
    "Acheloos": (38.45, 21.2),
    "Aoos": (40.35, 19.95),
    "Axios": (41.0, 22.56),
    "Haliakmon": (40.4, 22.15),
    "Hebros": (41.2, 26.32),
    "Hermos": (38.55, 28.1),
    "Kaystros": (38.12, 27.7),
    "Maeander": (37.85, 28.1),
    "Makestos": (39.8, 28.17),
    "Nestos": (41.1, 24.73),
    "Peneios": (39.75, 22.45),
    "Strymon": (41.0, 23.5),
}

# Rivers of the epics that are too small for the geodata: rough courses, from source to mouth.
SKETCHED_RIVERS = {
    "Alpheios": [(37.38, 22.13), (37.5, 22.0), (37.6, 21.82), (37.63, 21.63), (37.6, 21.42)],
    "Eurotas": [(37.27, 22.3), (37.08, 22.44), (36.95, 22.56), (36.78, 22.69)],
    "Scamander": [(39.76, 26.8), (39.8, 26.6), (39.8, 26.36), (39.92, 26.24), (40.02, 26.2)],
    "Spercheios": [(38.94, 21.95), (38.93, 22.2), (38.86, 22.42), (38.86, 22.75)],
}

DRAINED_LAKES = {"Lake Kopais"}
# Each is on the map already, as a water or an island.
LEFT_OUT = {"Delos (sanctuary)", "Euripus", "Kynthos"}

# Otherwise palaces and islands of several hexes have rank 2, and the rest rank 3.
_FIRST = """Athens, Crete, Iolkos, Ithaca, Knossos, Lemnos, Lesbos, Miletus, Mount Olympus, Mycenae, Pylos, Rhodes,
    Thebes, Thera, Troy"""
_SECOND = """Aegina, Argos, Aulis, Cape Malea, Cape Tainaron, Corinth, Delos, Delphi, Dodona, Ephesus, Halikarnassos,
    Kalydon, Mount Athos, Mount Ida (Crete), Mount Ida (Troad), Mount Parnassus, Mount Pelion, Mount Taygetos,
    Mykonos, Old Smyrna, Olympia, Salamis, Sardis, Sparta, Tenedos, Xanthos, Astypalaia, Gavdos, Siphnos, Skiathos,
    Maroneia, Torone, Trikka, Zeleia, Beycesultan"""
_THIRD = "Agios Vasileios, Galatas, Petras"
RANKS = {name.strip(): rank for rank, names in enumerate((_FIRST, _SECOND, _THIRD), 1) for name in names.split(",")}

# Invented: the towns that each road joins.
ROADS = [
    ("Kydonia", "Aptera", "Tylissos", "Knossos", "Lyktos", "Malia", "Gournia", "Petras", "Palaikastro", "Zakros"),
    ("Knossos", "Galatas", "Gortyn", "Phaistos", "Kommos"),
    ("Pylos", "Sparta", "Tegea", "Argos", "Mycenae", "Corinth", "Eleusis", "Athens", "Thorikos"),
    ("Mycenae", "Tiryns", "Troizen"),
    ("Eleusis", "Thebes", "Orchomenos", "Delphi"),
    ("Thebes", "Aulis"),
    ("Orchomenos", "Thermopylae", "Iolkos"),
    ("Troy", "Abydos"),
]
