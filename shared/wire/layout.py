"""A row is declared once, as a NamedTuple whose annotations say how each field travels. This packs and unpacks it."""

import math
import struct
from collections.abc import Callable
from typing import Annotated, Any, Generic, NamedTuple, ParamSpec, TypeVar, get_type_hints

from shared.sim.events import SpellCode

FieldsT = ParamSpec("FieldsT")
RowT = TypeVar("RowT")


class Number(NamedTuple):
    """A little-endian integer. No two fields share a byte, so one that is too large cannot spill into another."""

    code: str
    """As the `struct` module has it."""
    steps: float | None = None
    """For a float: how many of them make 1."""
    zero: int = 0
    """What 0.0 travels as."""
    wraps: bool = False
    """Only its low bits travel."""

    def packing(self, name: str) -> str:
        # `floor` is far quicker than `round`.
        value = name if self.steps is None else f"floor({name} * {float(self.steps)} + {self.zero + 0.5})"
        return f"{value} & {256 ** struct.calcsize(self.code) - 1}" if self.wraps else value

    def unpacking(self, name: str) -> str:
        return name if self.steps is None else f"({name} - {self.zero}) / {self.steps}"


COORDINATE = Number("H", steps=128, zero=128 * 128)
"""From -128 to 384 tiles: room for the outskirts, and for a spell aimed out from there."""
VELOCITY = Number("h", steps=256)

Byte = Annotated[int, Number("B")]
Short = Annotated[int, Number("H")]
Long = Annotated[int, Number("Q")]
LowTick = Annotated[int, Number("H", wraps=True)]
Coordinate = Annotated[float, COORDINATE]
Velocity = Annotated[float, VELOCITY]
Angle = Annotated[float, Number("B", steps=256 / math.tau, zero=256, wraps=True)]

_SIMULATIONS_TYPES: dict[object, Number] = {int: Number("B"), float: COORDINATE, SpellCode: Number("H")}
"""Events are declared in the simulation, which knows nothing of the wire."""

_SOURCE = """
def pack({names}):
    try:
        return pack_struct({packed})
    except StructError as error:
        raise DoesNotFitError(f"{{row_type({names})}} does not fit its row: {{error}}") from error

def unpack_from(packed, offset):
    {unpacked_names}, = unpack_struct(packed, offset)
    return new_tuple(row_type, ({unpacked},))
"""


class DoesNotFitError(ValueError):
    """Our own bug: the game has outgrown a field."""


class Layout(Generic[FieldsT, RowT]):
    pack: Callable[FieldsT, bytes]
    """Takes the row's fields."""
    unpack_from: Callable[[bytes, int], RowT]
    """Takes bytes and an offset, and raises `struct.error` if they end too soon."""

    def __init__(self, kind: Callable[FieldsT, RowT], tag: int | None = None) -> None:
        """The tag, if there is one, is the row's first byte."""
        self.kind, self.tag = kind, tag
        self.fields = {
            name: _SIMULATIONS_TYPES.get(hint) or hint.__metadata__[0]
            for name, hint in get_type_hints(kind, include_extras=True).items()
        }
        tags = [] if tag is None else [str(tag)]
        self.struct = struct.Struct("<" + "B" * len(tags) + "".join(number.code for number in self.fields.values()))
        self.size = self.struct.size
        # These run for every row of every snapshot. So, as `dataclasses` does, write them out with no loop in them.
        source = _SOURCE.format(
            names=", ".join(self.fields),
            packed=", ".join([*tags, *(number.packing(name) for name, number in self.fields.items())]),
            unpacked_names=", ".join(["_"] * len(tags) + list(self.fields)),
            unpacked=", ".join(number.unpacking(name) for name, number in self.fields.items()),
        )
        scope: dict[str, Any] = {
            "row_type": kind,
            "pack_struct": self.struct.pack,
            "unpack_struct": self.struct.unpack_from,
            "floor": math.floor,
            "new_tuple": tuple.__new__,
            "StructError": struct.error,
            "DoesNotFitError": DoesNotFitError,
        }
        exec(source, scope)
        self.pack, self.unpack_from = scope["pack"], scope["unpack_from"]


def unwrapped(low_bits: int, near: int) -> int:
    """The number nearest to `near` that ends in these 16 bits."""
    return near + (low_bits - near + 0x8000 & 0xFFFF) - 0x8000
