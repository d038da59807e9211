"""Turns Tiled's objects into spawns, lights and the other things on a map."""

import cmath
import math
import re

from maps.importing.draft import THINGS, Draft, details_of, quoted
from maps.importing.kinds import Kind, singular
from maps.importing.tiled.documents import MapObject, TiledMap
from maps.importing.tiled.encodings import GID_BITS
from maps.importing.tiled.layers import Shown
from maps.importing.tiled.references import Palette, References

_MOST_CORNERS = 65  # One more than a mover's path holds, so that a longer one is noticed.
_DETAILS = {"colour"} | {key for _, thing, _ in THINGS.values() for key in details_of(thing)}


class Objects:
    def __init__(self, tiled: TiledMap, palette: Palette, references: References, draft: Draft) -> None:
        self._tiled, self._palette, self._references, self._draft = tiled, palette, references, draft

    def add_layer(self, shown: Shown, left: int, top: int) -> None:
        """The map's corner is the tile (left, top) of Tiled's grid."""
        offset = shown.offset_px - complex(left * self._tiled.tilewidth, top * self._tiled.tileheight)
        for placed in shown.layer.objects:
            item, palette = self._whole(placed)
            own_class = item.type or palette.classes.get(item.gid & GID_BITS)
            word = singular(shown.assigned or own_class or shown.named or shown.layer.name)
            if not item.visible:
                self._draft.leave_out(f"a hidden object in the layer {quoted(shown.layer.name)}")
            elif word in THINGS:
                self._add(word, item, palette, offset)
            elif word != Kind.SKIP:
                called = f"of class {quoted(own_class)}" if own_class else "with no class"
                self._draft.leave_out(f"an object {called} in the layer {quoted(shown.layer.name)}")

    def _whole(self, placed: MapObject) -> tuple[MapObject, Palette]:
        """With what its template says, wherever the object itself says nothing."""
        found = self._references.template(placed.template) if placed.template else None
        if found is None:
            return placed, self._palette
        template, palette = found
        own = {key: getattr(placed, key) for key in placed.model_fields_set}
        own["type"] = placed.type or template.type
        own["properties"] = _details(template) | _details(placed)
        return template.model_copy(update=own), self._palette if placed.gid else palette

    def _add(self, word: str, item: MapObject, palette: Palette, offset: complex) -> None:
        tile_width, tile_height = self._tiled.tilewidth, self._tiled.tileheight
        details = _details(item)
        corners = [complex(corner.x, corner.y) for corner in (item.polygon or item.polyline)[:_MOST_CORNERS]]
        if word in ("zone", "goal"):
            spots = [complex(tile_width, tile_height) / 2]
            details |= {"width": round(item.width / tile_width), "height": round(item.height / tile_height)}
            details |= {"name": item.name} if item.name else {}
        elif word == "mover" and corners:
            spots = corners
            details.setdefault("closed", bool(item.polygon))
        elif corners:
            spots = [sum(corners) / len(corners)]
        else:
            across, down = _anchor(palette.alignment(item.gid & GID_BITS)) if item.gid else (0, 0)
            spots = [complex((0.5 - across) * item.width, (0.5 - down) * item.height)]

        turn = cmath.rect(1, math.radians(item.rotation))
        pixels = [offset + complex(item.x, item.y) + spot * turn for spot in spots]
        if (colour := details.get("color", details.get("colour"))) is not None:
            details["color"] = without_alpha(colour)
        self._draft.add(word, [(spot.real / tile_width, spot.imag / tile_height) for spot in pixels], details)


def without_alpha(colour: object) -> object:
    """Tiled writes #AARRGGBB."""
    return colour[3:] if isinstance(colour, str) and re.fullmatch(r"#[0-9a-fA-F]{8}", colour) else colour


def _details(item: MapObject) -> dict[str, object]:
    return {key: item.properties[key] for key in _DETAILS if key in item.properties}


def _anchor(alignment: str) -> tuple[float, float]:
    """Where in a tile object its position lies, as shares of its width and its height."""
    if alignment in ("", "unspecified"):
        return 0, 1
    across = 0 if alignment.endswith("left") else 1 if alignment.endswith("right") else 0.5
    return across, 0 if alignment.startswith("top") else 1 if alignment.startswith("bottom") else 0.5
