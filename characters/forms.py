"""Fields that name a hero, goods or an amount."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q

from campaign.forms.fields import ManyOffered, Offered, Row, SeatedField
from campaign.models import Member
from campaign.rules.refusal import RefusalError
from characters.models import Character, Holder, Item
from characters.rules import money
from characters.rules.rulesets import HERO_RULES, HeroRules

DRAFT = Q(state=Character.State.DRAFT)
ALIVE = Q(state=Character.State.ALIVE)
FINISHED = ~DRAFT
# Goods cannot reach a hero who is still being made: they would slip past the two talents.
IN_PLAY = ~Q(character__state=Character.State.DRAFT) & ~Q(kind=Holder.Kind.LOST)
DEPARTED = Q(character__state__in=(Character.State.DEAD, Character.State.RETIRED))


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


def offered(label: str, among: Callable[[HeroRules], Any], many: bool = False, **options: Any) -> Offered:
    return (ManyOffered if many else Offered)(label, lambda key: among(HERO_RULES[key]), **options)


class Amount(SeatedField):
    """A value as people write it. A bare number is in the game's usual unit, or its `great` one. Blank is nothing."""

    coinage = money.TALENTS

    def __init__(self, label: str, great: bool = False, required: bool = False, **options: Any) -> None:
        super().__init__(label=label, required=required, **options)
        self.great = great

    @property
    def unit(self) -> int:
        return self.coinage.great_unit if self.great else self.coinage.unit

    def seat(self, member: Member) -> None:
        self.coinage = HERO_RULES[member.campaign.rules].coinage

    def clean(self, value: Any) -> int:
        written = super().clean(str(value or "").strip())
        try:
            return money.read_amount(written, self.unit, self.coinage) if written else 0
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None

    def prepare_value(self, value: Any) -> Any:
        return money.figure(value, self.unit) if isinstance(value, int) else value


class AmountOrBlank(Amount):
    """For a box where blank means "as listed" or "all of it", and so is not 0. Blank is None."""

    def clean(self, value: Any) -> Any:
        return super().clean(value) if str(value or "").strip() else None


class Pile(Amount):
    """So much of one kind of wealth. Four silver may be worth a gold, but they are not one."""

    def __init__(self, key: str, label: str = "") -> None:
        super().__init__(label)
        self.key = key

    @property
    def unit(self) -> int:
        return self.coinage.piles[self.key].unit

    def seat(self, member: Member) -> None:
        super().seat(member)
        if pile := self.coinage.piles.get(self.key):
            self.label = self.label or pile.label
        else:
            self.widget = forms.HiddenInput()

    def clean(self, value: Any) -> int:
        piles = self.coinage.piles
        if self.key not in piles:
            if str(value or "").strip():
                raise ValidationError("This game has no such money.")
            return 0
        if others := self.coinage.piles_named(str(value or "")) - {self.key}:
            raise ValidationError(
                f"This box is for {piles[self.key].label.lower()}, not {piles[min(others)].label.lower()}."
            )
        amount = super().clean(value)
        if piles[self.key].whole and amount % self.unit:
            raise ValidationError(f"{piles[self.key].label} come whole.")
        return amount // self.unit if self.key == "cattle" else amount


class PileOrBlank(AmountOrBlank, Pile):
    """A pile whose blank is None."""


def wealth_fields(kind: type[Pile] = Pile) -> dict[str, Any]:
    return {key: kind(key) for key in ("cattle", "gold", "silver")}
