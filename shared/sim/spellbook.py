"""The tuning and the spells, read from TOML. The server sends the result to every client that joins."""

import functools
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import first_fault, plain
from shared.sim.effects import AnySpell
from shared.sim.spell import LEVELS, Spell
from shared.sim.tuning import Gold, Table, Tuning

MAX_SPELLS = 30

_PROPS = ("crate", "pickup")
_STANDARD = Path(__file__).parent / "spells.toml"
_SPELL = TypeAdapter[Spell](AnySpell)


class Spellbook(Table):
    tuning: Tuning
    gold: Gold
    spells: Annotated[tuple[AnySpell, ...], Field(min_length=1, max_length=MAX_SPELLS * LEVELS)]
    """Each spell at each of its levels. A spell's code is its index here."""

    @model_validator(mode="after")
    def _codes_are_indices(self) -> Self:
        for code, spell in enumerate(self.spells):
            first = self.spells[code - code % LEVELS]
            if (spell.code, spell.level, spell.key, spell.slot) != (code, code % LEVELS + 1, first.key, first.slot):
                raise ValueError(f"the levels of '{first.key}' do not belong together")
        if len(self.spells) % LEVELS:
            raise ValueError(f"every spell has {LEVELS} levels")
        return self

    @functools.cached_property
    def by_key(self) -> dict[str, Spell]:
        """Each spell that wizards can have, at its first level."""
        return {spell.key: spell for spell in self.spells[::LEVELS] if spell.for_sale}

    def prop(self, key: str) -> Spell | None:
        return next((spell for spell in self.spells if spell.key == key and not spell.for_sale), None)

    def spell(self, key: str, level: int = 1) -> Spell:
        return self.spells[self.by_key[key].code + level - 1]


@functools.cache
def standard() -> Spellbook:
    return _build(read_toml(_STANDARD))


def with_overrides(path: Path) -> Spellbook:
    """The standard book, with the keys that a host's file gives."""
    changes = read_toml(path)
    try:
        return _build(_merged(read_toml(_STANDARD), changes))
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(base.get(key), dict) and not isinstance(value, dict):
            raise UserError(f"'{key}' must be a table")
        merged[key] = _merged(base[key], value) if isinstance(base.get(key), dict) else value
    return merged


def _build(document: dict[str, Any]) -> Spellbook:
    tables = document["spells"]
    if len(tables) > MAX_SPELLS:
        raise UserError(f"spells: there may be at most {MAX_SPELLS}")
    spells = [
        _spell_at(level, key, table, code=index * LEVELS + level - 1)
        for index, (key, table) in enumerate(tables.items())
        for level in range(1, LEVELS + 1)
    ]
    try:
        return Spellbook.model_validate(document | {"spells": spells})
    except ValidationError as error:
        raise UserError(first_fault(error)) from error


def _spell_at(level: int, key: str, table: object, code: int) -> Spell:
    """In a spell's table, a list gives a value for each level."""
    where = f"spells.{plain(key)[:40]}"
    if not isinstance(table, dict):
        raise UserError(f"{where} must be a table")
    fields: dict[str, Any] = {"key": key, "level": level, "code": code, "for_sale": key not in _PROPS}
    for field, value in table.items():
        if field in fields:
            raise UserError(f"{where}: unknown key '{field}'")
        if isinstance(value, list) and len(value) != LEVELS:
            raise UserError(f"{where}.{field}: give one value, or a list of {LEVELS}, one for each level")
        fields[field] = value[level - 1] if isinstance(value, list) else value
    try:
        return _SPELL.validate_python(fields)
    except ValidationError as error:
        raise UserError(f"{where}: {first_fault(error, skip=1)}") from error
