"""Fields that name a hero, goods or an amount."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q

from campaign.forms.fields import Number, Row
from campaign.models import Member
from campaign.rules.refusal import RefusalError
from characters.models import Character, Holder, Item
from characters.rules import money

DRAFT = Q(state=Character.State.DRAFT)
ALIVE = Q(state=Character.State.ALIVE)
FINISHED = ~DRAFT
# Goods cannot reach a hero who is still being made: they would slip past the two talents.
IN_PLAY = ~Q(character__state=Character.State.DRAFT) & ~Q(kind=Holder.Kind.LOST)


def require_control(member: Member, hero: Character | None) -> None:
    """Whoever has no sheet is the referee's to speak for."""
    if not (hero.answers_to(member) if hero else member.is_referee):
        raise PermissionDenied(f"{hero} is someone else's hero." if hero else "That is for the referee to say.")


def require_keys(member: Member, holder: Holder) -> None:
    """Any player may handle the common hoard, a ship's hold, and what the dead have left."""
    if holder.kind == Holder.Kind.HERO and holder.character.state != Character.State.DEAD:
        require_control(member, holder.character)


class OwnHero(Row):
    def __init__(self, where: Q = ALIVE, label: str = "Hero", **options: Any) -> None:
        super().__init__(Character, label, where, **options)

    def validate(self, hero: Any) -> None:
        super().validate(hero)
        if hero:
            require_control(self.member, hero)


class OwnHolder(Row):
    def __init__(self, label: str = "Whose", **options: Any) -> None:
        super().__init__(Holder, label, IN_PLAY, **options)

    def validate(self, holder: Any) -> None:
        super().validate(holder)
        if holder:
            require_keys(self.member, holder)


class OwnItem(Row):
    def __init__(self, label: str = "Item", **options: Any) -> None:
        super().__init__(Item, label, ~Q(holder__kind=Holder.Kind.LOST), **options)

    def validate(self, item: Any) -> None:
        super().validate(item)
        if item:
            require_keys(self.member, item.holder)


class Amount(forms.Field):
    """A value as people write it. A bare number is so many `unit`; left blank it is nothing."""

    def __init__(self, label: str, unit: int = money.SILVER, required: bool = False, **options: Any) -> None:
        super().__init__(label=label, required=required, **options)
        self.unit = unit

    def clean(self, value: Any) -> int:
        written = super().clean(str(value or "").strip())
        try:
            return money.read_amount(written, self.unit) if written else 0
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None

    def prepare_value(self, value: Any) -> Any:
        return money.figure(value, self.unit) if isinstance(value, int) else value


class Metal(Amount):
    """A weight of one metal. Four silver are worth a gold, but they are not one."""

    def __init__(self, metal: str, label: str = "") -> None:
        super().__init__(label or metal.capitalize(), money.GOLD if metal == "gold" else money.SILVER)
        self.metal = metal

    def clean(self, value: Any) -> int:
        if (units := money.units_named(str(value or ""))) - {self.metal}:
            raise ValidationError(f"This box is for {self.metal}, not {min(units - {self.metal})}.")
        return super().clean(value)


def wealth_fields() -> dict[str, Any]:
    return {"cattle": Number("Cattle", 0, 1_000_000, default=0), "gold": Metal("gold"), "silver": Metal("silver")}
