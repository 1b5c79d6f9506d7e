"""The money of the other games."""

from characters.rules.money import Coinage, Pile

OBOL = 8  # chalkoi
DRACHMA = 6 * OBOL
STATER = 20 * DRACHMA


def hacksilver(amount: int) -> str:
    return f"{amount:,} sp".replace("-", "−")


def drachmae(amount: int) -> str:
    whole, rest = divmod(abs(amount), DRACHMA)
    parts = zip((whole, *divmod(rest, OBOL)), ("dr", "ob", "ch"), strict=True)
    return "−" * (amount < 0) + (" ".join(f"{count:,} {coin}" for count, coin in parts if count) or "0 dr")


def staters(amount: int) -> str:
    return f"{amount // STATER:,} stater{'s' * (abs(amount) != STATER)}".replace("-", "−")


def _named(size: int, pile: str, words: str) -> dict[str, tuple[int, str]]:
    return dict.fromkeys(words.split(), (size, pile))


HACKSILVER = Coinage(
    piles={"silver": Pile("Hacksilver", 1, hacksilver)},
    units=_named(1, "silver", "sp hacksilver silver"),
    least="sp",
    examples="15, or 1,200 sp",
    great_unit=1,
    great_label="sp",
    great=hacksilver,
    most=100_000_000,
)
DRACHMAE = Coinage(
    piles={"gold": Pile("Staters", STATER, staters, whole=True), "silver": Pile("Drachmae", DRACHMA, drachmae)},
    units={
        **_named(1, "silver", "ch chalkos chalkous chalkoi"),
        **_named(OBOL, "silver", "ob obol obols"),
        **_named(DRACHMA, "silver", "dr drachma drachmae drachmas drachmai"),
        **_named(100 * DRACHMA, "silver", "mina minae minas"),
        **_named(6000 * DRACHMA, "silver", "talent talents"),
        **_named(STATER, "gold", "stater staters"),
        **_named(2 * STATER, "gold", "daric darics"),
    },
    least="chalkoi",
    examples="50, 3 dr 2 ob, 2 minae or 5 staters",
    great_unit=DRACHMA,
    great_label="drachmae",
    great=drachmae,
    most=100_000_000 * DRACHMA,
)
