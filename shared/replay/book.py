"""The spells, charms and things of a replay. Nothing is simulated from them: they only say how to draw what was seen.

So they are read leniently. A number that this game does not know, or no longer allows, gives way to its own, and an
effect that it does not know is drawn as a plain one. A replay then outlasts any change of balance.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from shared.replay.chunks import DamageError
from shared.sim import spellbook
from shared.sim.spellbook import Spellbook
from shared.sim.tuning import Table

TableT = TypeVar("TableT", bound=Table)

_MOST = {"spells": 1024, "things": 256, "charms": 256}


def stored_book(book: Spellbook) -> dict[str, Any]:
    return book.model_dump(include={"tuning", *_MOST})


def read_book(stored: dict[str, Any]) -> Spellbook:
    for name, most in _MOST.items():
        tables = stored.get(name)
        if not isinstance(tables, list) or len(tables) > most or not all(isinstance(it, dict) for it in tables):
            raise DamageError(f"its {name} are not a list of at most {most} maps")
    if not stored["spells"]:
        raise DamageError("it has no spells")
    ours = spellbook.standard()
    theirs: dict[str, Any] = {
        "spells": _read_all(stored["spells"], spellbook.ANY_SPELL, ours.spells, "effect"),
        "things": _read_all(stored["things"], spellbook.ANY_KIND, ours.things, "behaviour"),
        "charms": _read_all(stored["charms"], spellbook.ANY_CHARM, ours.charms, "effect"),
        "tuning": _mended(tuning, ours.tuning) if isinstance(tuning := stored.get("tuning"), dict) else ours.tuning,
    }
    # Not through the book's own checks, which are for one that is to be played with.
    return Spellbook.model_construct(**_fields_of(ours) | theirs)


def _read_all(
    tables: list[dict[str, Any]], exactly: TypeAdapter[TableT], ours: Sequence[TableT], kind: str
) -> tuple[TableT, ...]:
    """`kind` names the field that says which class a table is for."""
    read = []
    for code, table in enumerate(tables):
        try:
            one = exactly.validate_python(table)
        except ValidationError:
            of_its_kind = [model for model in ours if getattr(model, kind) == table.get(kind)] or ours[:1]
            namesakes = (model for model in of_its_kind if vars(model)["key"] == table.get("key"))
            one = _mended(table, next(namesakes, of_its_kind[0]))
        read.append(one.model_copy(update={"code": code}))
    return tuple(read)


def _mended(table: dict[str, Any], model: TableT) -> TableT:
    """The model, with as many of the table's values as it can take."""
    fields = _fields_of(model)
    theirs = {name: value for name, value in table.items() if name in fields}
    while theirs:
        try:
            return model.model_validate(fields | theirs)
        except ValidationError as error:
            refused = {fault["loc"][0] for fault in error.errors() if fault["loc"]} & theirs.keys()
            theirs = {name: value for name, value in theirs.items() if refused and name not in refused}
    return model


def _fields_of(table: Table) -> dict[str, Any]:
    return {name: getattr(table, name) for name in type(table).model_fields}
