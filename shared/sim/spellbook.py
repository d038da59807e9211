"""The tuning, spells, charms and kinds of thing, read from TOML. Every client that joins is sent the result."""

import functools
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import first_fault, plain
from shared.sim.charms import AnyCharm
from shared.sim.charms.casts import CastingCharm
from shared.sim.charms.charm import MAX_CHARMS, Charm, Dealing
from shared.sim.effects import AnySpell
from shared.sim.spell import LEVELS, Spell
from shared.sim.things import AnyKind
from shared.sim.things.thing import MAX_KINDS, Kind
from shared.sim.tuning import Gold, Table, Tuning

MAX_SPELLS = 128

_FOLDER = Path(__file__).parent
ANY_CHARM = TypeAdapter[Charm](AnyCharm)
ANY_SPELL = TypeAdapter[Spell](AnySpell)
ANY_KIND = TypeAdapter[Kind](AnyKind)
_SPELL_KEYS_THAT_THINGS_LACK = ("name", "summary", "slot", "effect", "speed_tiles_per_s", "lasts_s", "windup_s")
_FIRST_SPELLS = frozenset(
    [
        "firebolt",
        "blink",
        "ram",
        "swap",
        "lightning",
        "seeker",
        "boomerang",
        "ricochet",
        "mirror",
        "anchor",
        "bulwark",
        "gravity",
        "tether",
        "frost",
        "nova",
        "meteor",
        "boulder",
        "mine",
    ]
)
"""No house rules are older than these. Any other standard key may have been a host's before it was ours."""

KindT = TypeVar("KindT", bound=Kind)


class Spellbook(Table):
    tuning: Tuning
    gold: Gold
    spells: Annotated[tuple[AnySpell, ...], Field(min_length=1, max_length=MAX_SPELLS * LEVELS)]
    """Each spell at each of its levels. A spell's code is its index here."""
    things: Annotated[tuple[AnyKind, ...], Field(max_length=MAX_KINDS)]
    charms: Annotated[tuple[AnyCharm, ...], Field(max_length=MAX_CHARMS)]
    dealing: Dealing

    @model_validator(mode="after")
    def _codes_are_indices(self) -> Self:
        for code, spell in enumerate(self.spells):
            first = self.spells[code - code % LEVELS]
            if (spell.code, spell.level, spell.key, spell.slot) != (code, code % LEVELS + 1, first.key, first.slot):
                raise ValueError(f"the levels of '{first.key}' do not belong together")
        if len(self.spells) % LEVELS:
            raise ValueError(f"every spell has {LEVELS} levels")
        if any(kind.code != code for code, kind in enumerate(self.things)):
            raise ValueError("a kind of thing's code is its place in the list")
        for code, charm in enumerate(self.charms):
            if charm.code != code:
                raise ValueError("a charm's code is its place in the list")
            if isinstance(charm, CastingCharm) and charm.spell and charm.spell not in self.by_key:
                raise ValueError(f"charms.{charm.key}: there is no spell '{charm.spell}'")
        return self

    @functools.cached_property
    def by_key(self) -> dict[str, Spell]:
        """Each spell at its first level."""
        return {spell.key: spell for spell in self.spells[::LEVELS]}

    def kind(self, key: str, behaviour: type[KindT]) -> KindT:
        """For one of the standard book's things, whose behaviour no host can change."""
        return next(kind for kind in self.things if kind.key == key and isinstance(kind, behaviour))

    def charm(self, key: str) -> Charm:
        return next(charm for charm in self.charms if charm.key == key)

    def spell(self, key: str, level: int = 1) -> Spell:
        return self.spells[self.by_key[key].code + level - 1]


@functools.cache
def _standard_tables() -> dict[str, Any]:
    return read_toml(_FOLDER / "spells.toml") | read_toml(_FOLDER / "charms.toml")


@functools.cache
def standard() -> Spellbook:
    return _build(_standard_tables())


def with_overrides(path: Path) -> Spellbook:
    """The standard book, with the keys that a host's file gives."""
    changes = read_toml(path)
    try:
        return _build(_merged(_making_way_for(changes), _with_things_apart(changes)))
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _making_way_for(changes: dict[str, Any]) -> dict[str, Any]:
    """The standard tables, less any later spell under whose key a host has one of another effect."""
    tables, theirs = _standard_tables(), changes.get("spells")
    spells = dict(tables["spells"])
    for key, table in theirs.items() if isinstance(theirs, dict) else ():
        is_later = key in spells and key not in _FIRST_SPELLS
        if is_later and isinstance(table, dict) and table.get("effect", spells[key]["effect"]) != spells[key]["effect"]:
            spells[key] = {}
    return tables | {"spells": spells}


def _with_things_apart(changes: dict[str, Any]) -> dict[str, Any]:
    """House rules may list the crate and the pickup among the spells, with a spell's keys and levels."""
    spells, things = changes.get("spells"), {}
    for key in ("crate", "pickup"):
        if isinstance(spells, dict) and isinstance(spells.get(key), dict):
            things[key] = {
                "returns_s" if field == "cooldown_s" else field: value[0]
                if isinstance(value, list) and value
                else value
                for field, value in spells.pop(key).items()
                if field not in _SPELL_KEYS_THAT_THINGS_LACK and (key, field) != ("pickup", "cooldown_s")
            }
    return _merged({"things": things}, changes)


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
    things = [_kind_of(key, table, code) for code, (key, table) in enumerate(document["things"].items())]
    if len(document["charms"]) > MAX_CHARMS:
        raise UserError(f"charms: there may be at most {MAX_CHARMS}")
    charms = [_charm_of(key, table, code) for code, (key, table) in enumerate(document["charms"].items())]
    try:
        return Spellbook.model_validate(document | {"spells": spells, "things": things, "charms": charms})
    except ValidationError as error:
        raise UserError(first_fault(error)) from error


def _kind_of(key: str, table: dict[str, Any], code: int) -> Kind:
    where, known = f"things.{plain(key)[:40]}", _standard_tables()["things"]
    if key not in known:
        raise UserError(f"{where}: there is no such thing; there are {', '.join(known)}")
    if table["behaviour"] != known[key]["behaviour"]:
        raise UserError(f"{where}.behaviour cannot be changed")
    try:
        return ANY_KIND.validate_python(table | {"key": key, "code": code})
    except ValidationError as error:
        raise UserError(f"{where}: {first_fault(error, skip=1)}") from error


def _charm_of(key: str, table: object, code: int) -> Charm:
    where = f"charms.{plain(key)[:40]}"
    if not isinstance(table, dict):
        raise UserError(f"{where} must be a table")
    if taken := table.keys() & {"key", "code"}:
        raise UserError(f"{where}: unknown key '{min(taken)}'")
    try:
        return ANY_CHARM.validate_python(table | {"key": key, "code": code})
    except ValidationError as error:
        raise UserError(f"{where}: {first_fault(error, skip=1)}") from error


def _spell_at(level: int, key: str, table: object, code: int) -> Spell:
    """In a spell's table, a list gives a value for each level."""
    where = f"spells.{plain(key)[:40]}"
    if not isinstance(table, dict):
        raise UserError(f"{where} must be a table")
    fields: dict[str, Any] = {"key": key, "level": level, "code": code}
    for field, value in table.items():
        if field in fields:
            raise UserError(f"{where}: unknown key '{field}'")
        if isinstance(value, list) and len(value) != LEVELS:
            raise UserError(f"{where}.{field}: give one value, or a list of {LEVELS}, one for each level")
        fields[field] = value[level - 1] if isinstance(value, list) else value
    try:
        return ANY_SPELL.validate_python(fields)
    except ValidationError as error:
        raise UserError(f"{where}: {first_fault(error, skip=1)}") from error
