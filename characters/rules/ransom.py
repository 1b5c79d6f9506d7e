from campaign.rules.dice import Modifier, named
from characters.rules.money import GOLD

RANKS = {"": "Neither", "heir": "Male heir to a throne", "monarch": "Ruling monarch"}


def worth(hd: int, gold_worn: int, royal: bool, rank: str) -> tuple[Modifier, ...]:
    """A captive's opening price in cattle, item by item."""
    return named(
        (f"{hd} HD", hd),
        ("gold worn", gold_worn // GOLD),
        ("royal descent", 20 * royal),
        ("a male heir", 100 * (rank == "heir")),
        ("a ruling monarch", 200 * (rank == "monarch")),
    )


def owed(agreed: int | None, received: int) -> int:
    """Nothing, until a ransom is agreed."""
    return max((agreed or 0) - received, 0)
