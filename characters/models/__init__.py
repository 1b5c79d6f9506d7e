from characters.models.accounts import Debt, Posting
from characters.models.boasts import Advance, Boast, Raise
from characters.models.effects import Effect, ReadyEffect
from characters.models.followers import Follower, Hireling
from characters.models.funerals import Entrant, Funeral, Victory
from characters.models.goods import Holder, Item, Price
from characters.models.hauls import Haul
from characters.models.heroes import Character, Language, Notes
from characters.models.markets import Deal
from characters.models.notebook import Acquaintance, Clue
from characters.models.ransoms import Captive, Payment
from characters.models.relics import ReadyRelic, Relic
from characters.models.rumours import Promise, Rumour
from characters.models.spells import DailyUse, Lore, Means, Spell, Undertaking
from characters.models.wards import Ward

__all__ = [
    "Acquaintance",
    "Advance",
    "Boast",
    "Captive",
    "Character",
    "Clue",
    "DailyUse",
    "Deal",
    "Debt",
    "Effect",
    "Entrant",
    "Follower",
    "Funeral",
    "Haul",
    "Hireling",
    "Holder",
    "Item",
    "Language",
    "Lore",
    "Means",
    "Notes",
    "Payment",
    "Posting",
    "Price",
    "Promise",
    "Raise",
    "ReadyEffect",
    "ReadyRelic",
    "Relic",
    "Rumour",
    "Spell",
    "Undertaking",
    "Victory",
    "Ward",
]
