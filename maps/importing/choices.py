"""What the user decides about an import. Each choice is an option of `spellbrink-map import`."""

import math
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple, get_args

from maps.importing.kinds import Kind, kind_named
from shared.base.errors import UserError
from shared.base.text import plain

Area = Literal["page", "drawing"]
AREAS: tuple[Area, ...] = get_args(Area)
TILE_PX_RANGE = 0.001, 10_000

_MOST_TILES_IN_A_RANGE = 10_000


class Sort(StrEnum):
    """Each is the name of its option."""

    LAYER = "layer"
    """Whatever has a name: a layer, a group, a shape, an object or a class."""
    COLOUR = "color"
    TILE = "tile"
    EMPTY = "empty"
    """Where the file has nothing."""


class Part(NamedTuple):
    """A part of a file that can be given a kind."""

    sort: Sort
    name: str = ""

    @property
    def key(self) -> tuple[Sort, str]:
        return self.sort, plain(self.name[:200]).casefold()

    def option(self, kind: str = "KIND") -> str:
        """As it would be typed. The name may be a stranger's, so no shell may take it for a command."""
        value = kind if self.sort is Sort.EMPTY else f"{plain(self.name[:200])}={kind}"
        quoted = f'"{value}"' if re.fullmatch(r"[\w ().=-]+", value) else shlex.quote(value)
        return f"--{self.sort} " + (value if re.fullmatch(r"\w[\w.=-]*", value) else quoted)


EMPTY = Part(Sort.EMPTY)


def layer(name: str) -> Part:
    return Part(Sort.LAYER, name)


def colour(digits: str) -> Part:
    return Part(Sort.COLOUR, digits.upper())


def tile(number: int) -> Part:
    return Part(Sort.TILE, str(number))


@dataclass(frozen=True)
class Choices:
    kinds: Mapping[Part, Kind] = field(default_factory=dict)
    tile_px: float | None = None
    area: Area | None = None
    must_apply: bool = True
    """Whether a kind for something that the file lacks is an error."""

    def __post_init__(self) -> None:
        least, most = TILE_PX_RANGE
        if self.tile_px is not None and not (math.isfinite(self.tile_px) and least <= self.tile_px <= most):
            raise UserError(f"a tile's size is from {least} to {most:,} px, unlike {self.tile_px:g}")
        if EMPTY in self.kinds and self.kinds[EMPTY].tile is None:
            raise UserError(f"what is empty can only be filled with tiles, and {self.kinds[EMPTY]} is not a tile")

    def options(self) -> list[str]:
        """The names of those that are used."""
        others = {"--tile-size": self.tile_px, "--area": self.area}
        return [f"--{part.sort}" for part in self.kinds] + [name for name, value in others.items() if value]

    def has(self, sort: Sort) -> bool:
        return any(part.sort is sort for part in self.kinds)


def typed_kinds(
    layers: Iterable[str], colours: Iterable[str], tiles: Iterable[str], empty: str | None
) -> dict[Part, Kind]:
    """From the values of the options, each NAME=KIND."""
    pairs = [(layer(name), kind) for name, kind in map(_split, layers)]
    pairs += [(_typed_colour(name), kind) for name, kind in map(_split, colours)]
    pairs += [(tile(number), kind) for names, kind in map(_split, tiles) for number in _typed_numbers(names)]
    pairs += [] if empty is None else [(EMPTY, _typed_kind(empty))]
    first: dict[tuple[Sort, str], Kind] = {}
    for part, kind in pairs:
        if first.setdefault(part.key, kind) is not kind:
            raise UserError(f"{part.option(first[part.key])} and {part.option(kind)} cannot both hold")
    return dict(pairs)


def _split(typed: str) -> tuple[str, Kind]:
    """The name may itself hold an equals sign."""
    name, equals, word = typed.rpartition("=")
    if not equals:
        raise UserError(f"'{typed[:80]}' needs an equals sign and a kind, as in '{typed[:80]}=wall'")
    return name.strip(), _typed_kind(word)


def _typed_kind(word: str) -> Kind:
    if (kind := kind_named(word)) is None:
        raise UserError(f"'{word[:40]}' is not a kind; choose from {', '.join(Kind)}")
    return kind


def _typed_colour(typed: str) -> Part:
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", typed):
        raise UserError(f"'{typed[:40]}' is not a colour; give six hexadecimal digits, as in 007F0E=floor")
    return colour(typed.removeprefix("#"))


def _typed_numbers(typed: str) -> list[int]:
    numbers: list[int] = []
    for item in typed.split(","):
        span = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?\s*", item)
        listed = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
        if not 0 < len(listed) <= _MOST_TILES_IN_A_RANGE:
            raise UserError(f"'{typed[:40]}' is not a list of tiles; give their numbers, as in 4,10-12=wall")
        numbers += listed
    return numbers
