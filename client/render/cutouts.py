"""Vector drawings that stay sharp at any size. `scripts/art/cutouts` makes them, as fields of distances to their edges.

A cutout is a stack of pieces. A piece is one quad: a shape, its outline, and up to three inlays painted on it, each in
a channel of the picture. Colours are not in the picture, so a `Dye` can change any of them.
"""

import functools
import json
import struct
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import arcade

from client.render.colours import Colour, packed
from client.render.gpu import ASSETS, Shader, bind, load_texture
from client.render.instances import Instances

PICTURE, TABLE = ASSETS / "cutouts.png", ASSETS / "cutouts.json"
TEXELS_A_UNIT = 2.5
REACH_UNITS = 4.0
"""The furthest from an edge that the picture can tell. Both are in cutouts.glsl too."""
INLAYS = 3
OUTLINE: Colour = (26, 16, 48)

Dye = Callable[[Colour], Colour]
"""From a colour in the drawing to the one on screen. Its results are kept, so use the same one again."""

POSING = struct.Struct("4f4f15f")
"""x, y, opacity and how far it has turned white; where its x and y axes point; the limbs of a wizard's `Stance`."""
PLACING = struct.Struct("4f4f60x")
"""The same for a cutout that is no part of a wizard."""
_PIECE = struct.Struct("4f3f4f4s4s4s4s4s")


class Joint(NamedTuple):
    """How a cutout hangs on a wizard. figure.glsl works out its place from this and the limbs."""

    number: int = 0
    """As in figure.glsl. With 0, it stays where it is put."""
    roam_x: float = 0
    """How far a part of the face goes towards the gaze."""
    roam_y: float = 0
    drop: float = 0
    """Where it rests, below the middle of the head."""


_LOOSE = Joint()


class Give(IntEnum):
    """What a piece does when its cutout bends. As in cutouts.vert.glsl."""

    RIGID = 0
    SOFT = 1
    RIDING = 2


class Piece(NamedTuple):
    u: int
    v: int
    width: int
    height: int
    left: int
    """In texels from the cutout's origin."""
    top: int
    colours: tuple[Colour, ...]
    """The shape's, then its inlays'."""
    is_outlined: bool
    give: int


def undyed(colour: Colour) -> Colour:
    return colour


@functools.cache
def pieces_by_name() -> dict[str, list[Piece]]:
    cutouts: dict[str, list[Piece]] = {}
    for name, *fields in json.loads(TABLE.read_text()):
        piece = Piece(*fields)
        cutouts.setdefault(name, []).append(
            piece._replace(colours=tuple((it[0], it[1], it[2]) for it in piece.colours))
        )
    return cutouts


@functools.lru_cache(maxsize=2048)
def row_ends(name: str, dye: Dye, joint: Joint = _LOOSE) -> tuple[bytes, ...]:
    """Joined by a packed `PLACING` or `POSING`, these are the cutout's rows. So any number of pieces costs one call."""
    ends = [b""]
    for piece in pieces_by_name()[name]:
        colours = [packed(dye(colour)) for colour in piece.colours]
        colours += colours[:1] * (1 + INLAYS - len(colours))
        outline = packed(dye(OUTLINE) if piece.is_outlined else None)
        ends.append(_PIECE.pack(*piece[:6], piece.give, *joint, *colours, outline))
    return tuple(ends)


class Cutouts:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._texture = load_texture(ctx, PICTURE.name)
        self._shader = Shader(ctx, "cutouts")
        limbs = {"in_body": "4f", "in_cloth": "4f", "in_gaze_and_hand": "4f", "in_staff": "3f"}
        colours = dict.fromkeys(("in_fill", "in_first", "in_second", "in_third", "in_outline"), "4f1")
        self._instances = Instances(
            ctx, in_place="4f", in_axes="4f", **limbs, in_patch="4f", in_corner="3f", in_joint="4f", **colours
        )

    def draw(self, rows: bytearray) -> None:
        bind(self._texture, "cutouts")
        self._instances.fill_from(rows, 0, len(rows))
        self._instances.draw(self._shader)


@functools.cache
def cutouts_of(ctx: arcade.ArcadeContext) -> Cutouts:
    return Cutouts(ctx)
