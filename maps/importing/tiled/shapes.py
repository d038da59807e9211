"""Where Tiled shows an object, and where a tile's collision shapes lie. Everything here is in pixels."""

import cmath
import math

import numpy as np

from maps.importing.raster import CIRCLE, Affine, Run, box, stretch
from maps.importing.tiled.documents import MapObject
from maps.importing.tiled.encodings import FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN
from maps.importing.tiled.palette import Facts


def placing(item: MapObject) -> Affine:
    """An object turns clockwise about its position."""
    turn = cmath.rect(1, math.radians(item.rotation))
    return Affine(turn, turn * 1j, complex(item.x, item.y))


def outline(item: MapObject, facts: Facts) -> Run:
    """A point has one point. `facts` are those of the object's tile, if it is one."""
    size = complex(item.width, item.height)
    corners = [complex(corner.x, corner.y) for corner in item.polygon or item.polyline]
    if corners:
        run = Run(np.array(corners + corners[:1] * bool(item.polygon)), closed=bool(item.polygon))
    elif item.gid:
        run = box(*_picture_box(item, facts))
    elif not size:
        run = Run(np.zeros(1, complex), closed=False)
    else:
        run = Run(stretch(size / 2, size / 2)(CIRCLE), closed=True) if item.ellipse else box(0, size)
    return placing(item).runs([run])[0]


def collisions_of_object(item: MapObject, facts: Facts) -> list[Run]:
    corner, size = _picture_box(item, facts)
    return placing(item).after(stretch(size, corner)).runs(_in_unit_square(facts, item.gid, size))


def collisions_of_tile(gid: int, facts: Facts, grid_px: complex) -> list[Run]:
    """From the top left of its cell. A tile larger than the grid's reaches up and to the right."""
    size = facts.size_px or grid_px
    shown = complex(size.imag, size.real) if gid & FLIPPED_DIAGONALLY else size
    corner = facts.offset_px + (grid_px.imag - shown.imag) * 1j
    return stretch(shown, corner).runs(_in_unit_square(facts, gid, size))


def _in_unit_square(facts: Facts, gid: int, usual_size: complex) -> list[Run]:
    """A tile that collides and has no shapes does so as a whole. The diagonal flip comes before the others."""
    size = facts.size_px or usual_size
    if not facts.shapes or not size.real * size.imag:
        return [box(0, 1 + 1j)]
    move = stretch(size).inverse()
    for bit, flip in (
        (FLIPPED_DIAGONALLY, Affine(1j, 1)),
        (FLIPPED_ACROSS, Affine(-1, 1j, 1)),
        (FLIPPED_DOWN, Affine(1, -1j, 1j)),
    ):
        move = flip.after(move) if gid & bit else move
    return move.runs([outline(shape, Facts()) for shape in facts.shapes])


def _picture_box(item: MapObject, facts: Facts) -> tuple[complex, complex]:
    """A tile object's corner and size. Its position is its bottom left, unless its tileset says otherwise."""
    own = facts.size_px
    size = complex(item.width or own.real, item.height or own.imag)
    alignment = "bottomleft" if facts.alignment in ("", "unspecified") else facts.alignment
    across = 0 if alignment.endswith("left") else 1 if alignment.endswith("right") else 0.5
    down = 0 if alignment.startswith("top") else 1 if alignment.startswith("bottom") else 0.5
    if own.real and own.imag:  # The tileset's offset is stretched with the picture.
        across, down = across - facts.offset_px.real / own.real, down - facts.offset_px.imag / own.imag
    return complex(-across * size.real, -down * size.imag), size
