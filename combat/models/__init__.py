from combat.models.bestiary import Foe
from combat.models.combatant import Combatant
from combat.models.field import Field
from combat.models.fights import Band, Fight, Fighter
from combat.models.set_pieces import SetPiece

__all__ = ["Band", "Combatant", "Field", "Fight", "Fighter", "Foe", "SetPiece"]
