from characters.models.boasts import Advance, Boast, Raise
from characters.models.goods import Holder, Item, Price
from characters.models.heroes import Character, Language, Notes
from characters.models.ransoms import Captive, Payment

__all__ = [
    "Advance",
    "Boast",
    "Captive",
    "Character",
    "Holder",
    "Item",
    "Language",
    "Notes",
    "Payment",
    "Price",
    "Raise",
]
