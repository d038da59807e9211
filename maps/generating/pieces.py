"""Chunks: small maps that are joined at their doors. A side is a door if its middle three tiles are ground."""

import functools
from dataclasses import dataclass
from pathlib import Path

from maps import file
from maps.editing.geometry import Spot
from maps.model import Arena
from maps.regions import numbered, tiles_of
from maps.tiles import GROUND, PASSABLE
from shared.base import storage
from shared.base.errors import UserError

SIDE = 11
MIDDLE = SIDE // 2
MAX_OWN = 200
DIRECTIONS: tuple[Spot, ...] = (1, 0), (0, 1), (-1, 0), (0, -1)

_BUNDLED = Path(__file__).parent / "bundled"


@dataclass(frozen=True)
class Piece:
    arena: Arena
    doors: frozenset[Spot]
    """The directions in which it opens."""
    open_middle: bool
    """Whether it can hold the map's heart."""


def piece_of(arena: Arena) -> Piece:
    if (arena.width, arena.height) != (SIDE, SIDE):
        raise UserError(f"a chunk is {SIDE}×{SIDE} tiles, but this is {arena.width}×{arena.height}")
    doors = frozenset(
        (right, down)
        for right, down in DIRECTIONS
        if all(
            arena.tile(MIDDLE * (1 + right) + down * n, MIDDLE * (1 + down) + right * n) in GROUND for n in (-1, 0, 1)
        )
    )
    if not doors:
        raise UserError("this chunk has no door; lay floor or ice on the middle three tiles of a side")
    regions = numbered(tiles_of(arena, PASSABLE))
    reached = {int(regions[MIDDLE * (1 + down), MIDDLE * (1 + right)]) for right, down in doors}
    if len(reached) > 1:
        raise UserError("there is no way between this chunk's doors over floor, ice or brittle walls")
    return Piece(arena, doors, arena.tile(MIDDLE, MIDDLE) in GROUND and regions[MIDDLE, MIDDLE] in reached)


@functools.cache
def bundled() -> tuple[Piece, ...]:
    return _load(_files(_BUNDLED))


def own_folder() -> Path:
    return storage.home() / "chunks"


def own(folder: Path | None = None) -> tuple[Piece, ...]:
    """The usual folder may be missing, but one that is asked for must hold chunks."""
    paths = _files(folder or own_folder())
    if folder is not None and not paths:
        raise UserError(f"{folder} is not a folder with .toml chunks in it")
    if len(paths) > MAX_OWN:
        raise UserError(f"{paths[0].parent} has {len(paths)} chunks, and the limit is {MAX_OWN}")
    return _load(paths)


def _files(folder: Path) -> list[Path]:
    """In the same order on every system, since the order decides what a seed gives."""
    found = (path for path in folder.glob("[!.]*") if path.suffix.lower() == ".toml" and path.is_file())
    return sorted(found, key=lambda path: path.name)


def _load(paths: list[Path]) -> tuple[Piece, ...]:
    pieces = []
    for path in paths:
        arena = file.load(path)
        try:
            pieces.append(piece_of(arena))
        except UserError as error:
            raise UserError(f"{path}: {error}") from error
    return tuple(pieces)
