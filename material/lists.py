"""The lists that can be brought in and taken out. Each row is checked by the admin's own form for it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from django import forms

from campaign.models import Campaign, Origin
from campaign.models.named import Named
from campaign.rules.refusal import RefusalError
from campaign.rules.rulesets import RULESETS
from campaign.rules.words import folded, listed
from characters.admin import HirelingForm, PriceForm
from characters.models import Hireling, Price
from characters.rules.goods import Kind
from characters.rules.money import read_amount
from characters.rules.rulesets import HERO_RULES
from combat.admin import FoeForm
from combat.models import Foe
from material.rules.files import Source
from material.rules.grids import heading
from material.rules.limits import at_line
from material.rules.lists import Record, Shape, read_list
from voyages.admin import VesselForm
from voyages.models import Vessel
from voyages.rules.rulesets import VOYAGE_RULES

_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x", "✓"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)
_WORN_ON = {
    "head": r"helm|\bcap\b|coif",
    "chest": "cuirass|corse?let|thorax|breastplate|jerkin",
    "body": "",  # in a game where that is all that armour covers
    "arm": "brace|armguard|gauntlet",
    "leg": "greave",
}
NOT_WORN = "goods"  # an answer to what it covers
_SPELLINGS = {"armor": "armour", "men": "man", "human": "man", "animal": "beast"}


@dataclass(frozen=True)
class Alteration:
    row: Any  # as it would be saved
    added: bool
    changes: list[tuple[str, str, str]]  # each field's label, what it holds, and what it would
    _: KW_ONLY
    number: int = 0  # among the file's rows
    cells: Mapping[str, str] = field(default_factory=dict)  # those that can be corrected, as they would be
    asks: bool = False  # it is armour, and the file does not say what it covers


Fixes = Mapping[int, Mapping[str, str]]  # the referee's corrections to each row's cells, or its `out`


@dataclass(frozen=True)
class Listing:
    title: str
    model: Any
    form: type[forms.ModelForm]
    fields: Callable[[str], Sequence[str]]  # in a game
    money: str = ""
    great: bool = False

    @property
    def in_the_admin(self) -> str:
        return f"admin:{self.model._meta.app_label}_{self.model._meta.model_name}_changelist"

    def shape(self, rules: str) -> Shape:
        coinage = HERO_RULES[rules].coinage
        labels = {name: str(self.model._meta.get_field(name).verbose_name) for name in self.fields(rules)}
        return Shape(labels, coinage, self.money, coinage.great_unit if self.great else None)

    def rows(self, campaign: Campaign) -> Iterator[list[object]]:
        shape = self.shape(campaign.rules)
        yield list(shape.labels)
        yield from (list(_written(row, shape).values()) for row in self.model.objects.filter(campaign=campaign))

    def cells(self, row: Any, rules: str) -> dict[str, Any]:
        return _written(row, self.shape(rules))

    def alterations(self, campaign: Campaign, source: Source, fixes: Fixes | None = None) -> list[Alteration]:
        """One for each row of the file that is not left out. A column that the file lacks is left as it is."""
        shape, alter = self.shape(campaign.rules), self.alterer(campaign, source)
        held = {folded(row.name): row for row in self.model.objects.filter(campaign=campaign)}
        found, names = [], set()
        for number, read in enumerate(read_list(source, shape)):
            fix = (fixes or {}).get(number, {})
            if fix.get("out"):
                continue
            record = _corrected(read, fix, shape)
            name = folded(record.cells["name"])
            if name in names:
                raise at_line(record.line, f"“{record.cells['name'][:40]}” is on another line too.")
            names.add(name)
            found.append(replace(alter(record, held.get(name)), number=number))
        return found

    def alterer(self, campaign: Campaign, source: Source) -> Callable[[Record, Any], Alteration]:
        """What a record would do to a row, or to a new one if it is given None."""
        shape = self.shape(campaign.rules)
        form: Any = forms.modelform_factory(self.model, self.form, list(shape.labels))
        form.rules = campaign.rules

        def alter(record: Record, old: Any) -> Alteration:
            if not old and self.money and record.amount is None:
                raise at_line(record.line, f"“{record.cells['name'][:40]}” is new, so it needs a {self.money}.")
            if not old and "hd" in shape.labels and "hd" not in record.cells and record.cells.get("kind") != "god":
                raise at_line(record.line, f"“{record.cells['name'][:40]}” is new, and the file has no column for HD.")
            return _altered(source, old or self.model(campaign=campaign), record, shape, form)

        return alter

    def save(self, alterations: list[Alteration]) -> None:
        changed = [each.row for each in alterations if each.changes and not each.added]
        added = [each.row for each in alterations if each.added]
        for row in added:
            if isinstance(row, Named):  # a bulk insert does not call `save`
                row.remember_name()
        self.model.objects.bulk_create(added)
        for row in changed:
            row.save()


def _written(row: Any, shape: Shape) -> dict[str, Any]:
    def cell(name: str) -> object:
        value = getattr(row, name)
        if name == shape.money:
            return shape.coinage.price(value)
        return ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else value

    return {name: cell(name) for name in shape.labels}


def _corrected(record: Record, fix: Mapping[str, str], shape: Shape) -> Record:
    cells = record.cells | {name: " ".join(cell.split()) for name, cell in fix.items() if name in shape.labels}
    if not cells["name"]:
        raise at_line(record.line, "this row has no name.")
    if fix.get("covers") == NOT_WORN:
        cells |= {"covers": "", "kind": Kind.GOODS}
    try:
        amount = read_amount(fix[shape.money], shape.unit, shape.coinage) if shape.money in fix else record.amount
    except RefusalError as refusal:
        raise at_line(record.line, refusal) from None
    return replace(record, cells=cells, amount=amount)


def _altered(source: Source, row: Any, record: Record, shape: Shape, form: Any) -> Alteration:
    added, before = row._state.adding, _written(row, shape)
    data = dict(before)
    for name in shape.labels:
        field = row._meta.get_field(name)
        if name == shape.money and record.amount is not None:
            data[name] = shape.coinage.price(record.amount)
        elif name in record.cells and (added or name != "name"):
            data[name] = _value(source, record, field, data[name])
        elif added and name == "kind" and (record.section or not data[name]):
            data[name] = record.section or field.choices[0][0]
    if not added and {k: str(v) for k, v in data.items()} == {k: str(v) for k, v in before.items()}:
        return Alteration(row, False, [])
    asks = added and data.get("kind") == Kind.ARMOUR and not data.get("covers")
    if asks:
        _cover(source, record, data, HERO_RULES[form.rules].covers)
    flags = {name: value == "yes" for name, value in data.items() if isinstance(getattr(row, name), bool)}
    checked = form(data | flags, instance=row)
    for name, errors in checked.errors.items():
        raise at_line(record.line, f"{record.cells['name'][:40]}, {shape.labels.get(name, 'as a whole')}: {errors[0]}")
    after = _written(row, shape)
    changes = [
        (shape.labels[n], str(before[n]), str(after[n])) for n in before if before[n] != after[n] and n != "name"
    ]
    if changes:
        row.origin = Origin.HOUSE
    cells = {name: str(after[name]) for name in after if name == "name" or before[name] != after[name]}
    if asks:
        cells = {name: cell for name, cell in cells.items() if name not in ("kind", "covers")}
    return Alteration(row, added, changes, cells=cells, asks=asks)


def _cover(source: Source, record: Record, data: dict[str, Any], parts: Collection[str]) -> None:
    """New armour whose file does not say what it covers. Its name may say, and otherwise it cannot be worn yet."""
    name = folded(record.cells["name"])
    named = (part for part in parts if re.search(_WORN_ON.get(part, part), name))
    data["covers"] = next(named, "")
    if data["covers"]:
        source.warn(f"Line {record.line}: “{record.cells['name'][:40]}” was taken to cover the {data['covers']}.")
    else:
        data["kind"] = Kind.GOODS
        source.warn(
            f"Line {record.line}: “{record.cells['name'][:40]}” comes in as goods, unless you say what it covers."
        )


def _value(source: Source, record: Record, field: Any, otherwise: object) -> object:
    cell = record.cells[field.name]
    if field.get_internal_type() == "BooleanField":
        if folded(cell) not in _YES_OR_NO:
            raise at_line(record.line, f"{field.verbose_name} is “yes” or “no”, not “{cell[:40]}”.")
        return "yes" if _YES_OR_NO[folded(cell)] else "no"
    if field.choices and cell:
        word, keys = _SPELLINGS.get(heading(cell), heading(cell)), [key for key, _ in field.choices]
        if found := next((key for key in keys if word in (key, f"{key}s")), None):
            return found
        if field.name != "kind":
            return cell
        source.warn(f"“{cell[:40]}” is not one of the kinds, and was left out. They are {listed(keys)}.")
        return otherwise or keys[0]
    if "Integer" in field.get_internal_type():
        number = re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)|,0+$", "", cell.replace("−", "-"))
        return number if number not in ("", "-", "–", "—") else field.get_default() if field.has_default() else ""
    if field.name == "note" and len(cell) > field.max_length:
        source.warn(f"Line {record.line}: the note was cut to {field.max_length} characters.")
        return cell[: field.max_length - 1] + "…"
    return otherwise if field.choices and not field.blank else cell


def _vessel_fields(rules: str) -> list[str]:
    crew = "most_marines", "fewest_hands", "most_hands"
    return ["name", *VOYAGE_RULES[rules].vessel_numbers, "river_speed", "cargo", *crew, "value", "traits"]


def _foe_fields(rules: str) -> list[str]:
    wounds = ["cripple", "sever", "critical"] * RULESETS[rules].offers("locations")
    magic = ["magic"] if RULESETS[rules].offers("magic") else []
    arms = ["gear", "hide", "natural", "natural_traits"]
    return ["name", "kind", "hd", "hp_bonus", "traits", *arms, *wounds, "note", *magic]


_PRICE = "name", "price", "kind", "bundle", "covers", "material", "absorbs", "dodge", "sacrifices", "traits", "note"
_HIRELING = "name", "wage", "takes_share", "rows", "fights_as"
LISTS = {
    "prices": Listing("Prices", Price, PriceForm, lambda rules: _PRICE, "price"),
    "vessels": Listing("Vessels", Vessel, VesselForm, _vessel_fields, "value", great=True),
    "hirelings": Listing("Hirelings and mercenaries", Hireling, HirelingForm, lambda rules: _HIRELING, "wage"),
    "foes": Listing("Foes", Foe, FoeForm, _foe_fields),
}
