"""From the drawings to one picture of distance fields, and a table of the pieces in it."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from svgelements import SVG, Color, Group, Matrix, Shape

from client.characters.dyes import shade_of
from client.render.colours import Colour
from client.render.cutouts import INLAYS, REACH_UNITS, Give, Piece
from scripts.art.cutouts.fields import Field, Grid, Outline, outline_of

_WIDTH_TEXELS = 1024
_MOST_SHADE_UNITS = 4.6


class _Drawn(NamedTuple):
    piece: Piece
    """Not yet placed in the picture."""
    texels: Image.Image


def _colour_of(shape: Shape) -> Colour:
    paint: Color = shape.stroke if shape.fill.value is None else shape.fill
    return paint.red, paint.green, paint.blue


def _shadow_on(outline: Outline, grid: Grid) -> Field:
    """What the shape no longer covers once it is moved towards the light."""
    depth = min(_MOST_SHADE_UNITS, 0.2 * min(np.ptp(line[:, 0]) for line in outline.lines))
    return -grid.distances(outline.moved(depth, -0.5 * depth))


def _draw(element: Group | Shape, origin: Matrix) -> _Drawn:
    classes = element.values["attributes"].get("class", "").split()
    base, *painted = element if isinstance(element, Group) else [element]
    outline = outline_of(base).moved(-origin.e, -origin.f)
    grid = Grid.round(outline)
    inlays: dict[Colour, Field] = {}
    if "shaded" in classes:
        inlays[shade_of(_colour_of(base))] = _shadow_on(outline, grid)
    for shape in painted:
        field = grid.distances(outline_of(shape).moved(-origin.e, -origin.f))
        inlays[_colour_of(shape)] = np.minimum(field, inlays.get(_colour_of(shape), field))
    if len(inlays) > INLAYS:
        raise SystemExit(f"A piece near ({origin.e:g}, {origin.f:g}) has more than {INLAYS} colours painted on it.")
    edge = grid.distances(outline)
    # Far outside the piece an inlay never shows, and a plain field there makes a smaller file.
    fields = [edge, *(np.where(edge < REACH_UNITS / 2, field, REACH_UNITS) for field in inlays.values())]
    fields += [np.full_like(edge, REACH_UNITS)] * (INLAYS - len(inlays))
    texels = np.round(127.5 - 127.5 * np.stack(fields, axis=-1) / REACH_UNITS).astype(np.uint8)
    colours = _colour_of(base), *inlays
    give = Give.SOFT if "soft" in classes else Give.RIDING if "riding" in classes else Give.RIGID
    piece = Piece(0, 0, grid.width, grid.height, grid.left, grid.top, colours, "bare" not in classes, give)
    return _Drawn(piece, Image.fromarray(texels))


def _pack(drawn: list[_Drawn]) -> tuple[list[Piece], Image.Image]:
    """On shelves, the tallest first."""
    pieces = [it.piece for it in drawn]
    u = v = shelf = 0
    for index, piece in sorted(enumerate(pieces), key=lambda pair: -pair[1].height):
        if u + piece.width > _WIDTH_TEXELS:
            u, v, shelf = 0, v + shelf, 0
        pieces[index] = piece._replace(u=u, v=v)
        u, shelf = u + piece.width, max(shelf, piece.height)
    picture = Image.new("RGBA", (_WIDTH_TEXELS, v + shelf))
    for piece, it in zip(pieces, drawn, strict=True):
        picture.paste(it.texels, (piece.u, piece.v))
    return pieces, picture


def bake() -> tuple[str, Image.Image]:
    """The table of pieces, as JSON, and the picture."""
    names, drawn = [], []
    for path in sorted(Path(__file__).parent.glob("*.svg")):
        for cutout in SVG.parse(path):
            names += [cutout.id] * len(cutout)
            drawn += [_draw(element, Matrix(cutout.values["transform"])) for element in cutout]
    pieces, picture = _pack(drawn)
    rows = (json.dumps([name, *piece]) for name, piece in zip(names, pieces, strict=True))
    return "[\n" + ",\n".join(rows) + "\n]\n", picture
