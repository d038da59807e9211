"""Rows of numbers, stored a named column at a time. A reader takes the columns that it knows, so more can be added.

Rows are ordered by id and then by moment, and each number is stored as its difference from the one before. So a wizard
who stands still, or a bolt that flies straight, becomes a run of like bytes, which packs to almost nothing.
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shared.replay.chunks import DamageError

Numbers = NDArray[np.int64]


class Column(NamedTuple):
    low: int
    high: int
    """Both as stored. What is written is held to them, and what is read must keep to them."""
    steps: float = 1
    """How many make 1. With any other than 1, the row has a float."""
    wraps: bool = False
    none: int | None = None
    """A number that stands for nothing. A file that is older than the column has this in it, or else 0."""
    read_as: Callable[[int], object] | None = None


class Table(NamedTuple):
    row: Any
    """The NamedTuple that the game uses. Its fields are found by name, so their order is no part of the format."""
    most_rows: int
    """In one moment."""
    columns: Mapping[str, Column]


class TableWriter:
    """`add` is all that a frame or a tick pays for."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._values, self._moments = array("d"), array("q")

    @property
    def has_rows(self) -> bool:
        return bool(self._moments)

    def add(self, moment: int, rows: Sequence[tuple[Any, ...]]) -> int:
        """Gives how many numbers that made."""
        rows = rows[: self._table.most_rows]
        values = list(chain.from_iterable(rows))
        self._values.fromlist(values)
        self._moments.fromlist([moment] * len(rows))
        return len(values) + len(rows)

    def stored(self) -> dict[str, bytes]:
        fields, moments = self._table.row._fields, np.array(self._moments)
        values = np.array(self._values).reshape(len(moments), len(fields))
        order = np.argsort(values[:, fields.index("id")], kind="stable") if "id" in fields else slice(None)
        stored = {"moment": packed_column(moments[order])}
        for name, column in self._table.columns.items():
            numbers = np.rint(values[order, fields.index(name)] * column.steps)
            numbers = numbers % (column.high + 1) if column.wraps else numbers.clip(column.low, column.high)
            stored[name] = packed_column(numbers.astype(np.int64))
        return stored


def read_rows(name: str, table: Table, stored: object, moments: int, below: Mapping[str, int]) -> list[list[Any]]:
    """The rows of each moment. `below` has further bounds, by a column's name, such as the number of spells."""
    if stored is None:
        return [[] for _ in range(moments)]
    if not isinstance(stored, dict):
        raise DamageError(f"'{name}' is not a table")
    when = _unpacked(f"{name}.moment", stored.get("moment"), 0, moments - 1)
    counts = np.bincount(when, minlength=moments)
    if counts.max() > table.most_rows:
        raise DamageError(f"a moment has too many rows in '{name}'")
    order, values = np.argsort(when, kind="stable"), []
    for field in table.row._fields:
        if (column := table.columns.get(field)) is None:
            values.append(repeat(table.row._field_defaults.get(field, 0), len(when)))
            continue
        packed = stored[field] if field in stored else packed_column(np.full(len(when), column.none or 0))
        numbers = _unpacked(f"{name}.{field}", packed, column.low, column.high)
        if field in below and (numbers[numbers != column.none] >= below[field]).any():
            raise DamageError(f"'{name}.{field}' is out of range")
        if len(numbers) != len(when):
            raise DamageError(f"the columns of '{name}' differ in length")
        listed = (numbers[order] if column.steps == 1 else numbers[order] / column.steps).tolist()
        values.append(map(column.read_as, listed) if column.read_as else listed)  # type: ignore[arg-type]
    rows = list(map(tuple.__new__, repeat(table.row), zip(*values, strict=True)))
    return [rows[start:end] for start, end in pairwise([0, *counts.cumsum().tolist()])]


def packed_column(numbers: Numbers) -> bytes:
    steps = np.diff(numbers, prepend=0)
    zigzag = (steps << 1 ^ steps >> 63).astype("<u4")
    return zigzag.view(np.uint8).reshape(-1, 4).T.tobytes()


def _unpacked(name: str, packed: object, low: int, high: int) -> Numbers:
    if not isinstance(packed, bytes) or len(packed) % 4:
        raise DamageError(f"'{name}' is not a column")
    zigzag = np.frombuffer(packed, np.uint8).reshape(4, -1).T.copy().view("<u4").ravel().astype(np.int64)
    numbers: Numbers = (zigzag >> 1 ^ -(zigzag & 1)).cumsum()
    if len(numbers) and not low <= numbers.min() <= numbers.max() <= high:
        raise DamageError(f"'{name}' is out of range")
    return numbers
