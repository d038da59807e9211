"""Writes a map as Tiled's JSON, with everything in it, so that it imports back whole."""

import io
import itertools
import json
import os
from pathlib import Path
from typing import Any

from PIL import Image

from maps import picture
from maps.editing.things import KINDS
from maps.features import Conveyor, Goal, Mover, Teleporter, Zone
from maps.importing.draft import DETAILS
from maps.model import Arena
from maps.tiles import Tile
from shared.base import storage
from shared.base.errors import UserError

SUFFIXES = ".tmj", ".json"
SHEET_NAME = "spellbrink-tiles.png"
TILE_PX = 32

# A tile's number in Tiled is then its own: void is 0, which is no tile.
_DRAWN = [tile for tile in Tile if tile != Tile.VOID]
_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def export(arena: Arena, path: Path) -> None:
    """Also writes the picture that Tiled draws the tiles with, unless a file of that name is there."""
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"the export is Tiled's JSON, so its name must end in .tmj or .json, unlike {path}")
    storage.save(path, json.dumps(_document(arena), separators=(", ", ":")).encode() + b"\n", private=False)
    if not os.path.lexists(sheet := path.with_name(SHEET_NAME)):
        storage.save(sheet, _sheet(), private=False)


def _document(arena: Arena) -> dict[str, Any]:
    size = {"width": arena.width, "height": arena.height}
    tile_size = {"tilewidth": TILE_PX, "tileheight": TILE_PX}
    layers: list[dict[str, Any]] = [{"type": "tilelayer", "name": "Tiles", **size, "data": list(arena.tiles)}]
    object_ids = itertools.count(1)
    for kind in KINDS:
        things = kind.on(arena)
        if things or kind.word in ("spawn", "light"):
            objects = [{"id": next(object_ids), "type": kind.word, **_object(thing)} for thing in things]
            layers.append({"type": "objectgroup", "name": kind.field.title(), "draworder": "index", "objects": objects})
    tileset = {
        "firstgid": 1,
        "name": "Spellbrink",
        **tile_size,
        "image": SHEET_NAME,
        "imagewidth": TILE_PX * len(_DRAWN),
        "imageheight": TILE_PX,
        "columns": len(_DRAWN),
        "tilecount": len(_DRAWN),
        "margin": 0,
        "spacing": 0,
        "tiles": [{"id": index, "type": tile.word} for index, tile in enumerate(_DRAWN)],
    }
    details = {field: getattr(arena, field) for field in DETAILS} | {"modes": ", ".join(arena.modes or ())}
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        **tile_size,
        "backgroundcolor": "#" + bytes(picture.COLOURS[Tile.VOID]).hex(),
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(object_ids),
        "properties": _properties(details),
        "tilesets": [tileset],
        "layers": [{"id": number, **shown, **layer} for number, layer in enumerate(layers, start=1)],
    }


def _object(thing: Any) -> dict[str, Any]:
    details = {key: getattr(thing, key) for key in thing._field_defaults}
    item = {"name": "", "x": (thing.x + 0.5) * TILE_PX, "y": (thing.y + 0.5) * TILE_PX, "width": 0, "height": 0}
    if isinstance(thing, Zone):
        box = {key: getattr(thing, key) * TILE_PX for key in ("x", "y", "width", "height")}
        item, details = box | {"name": thing.name}, {}
    elif isinstance(thing, Goal | Conveyor):
        item = {key: getattr(thing, key) * TILE_PX for key in ("x", "y", "width", "height")}
        details = {key: getattr(thing, key) for key in thing._fields[4:]}
    elif isinstance(thing, Teleporter):
        item["polyline"] = [{"x": (x - thing.x) * TILE_PX, "y": (y - thing.y) * TILE_PX} for x, y in thing.ends]
    elif isinstance(thing, Mover):
        corners = [{"x": (x - thing.x) * TILE_PX, "y": (y - thing.y) * TILE_PX} for x, y in thing.path]
        item["polygon" if details.pop("closed") else "polyline"] = corners
    else:
        item["point"] = True
    return item | {"rotation": 0, "visible": True, "properties": _properties(details)}


def _properties(values: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "type": "color", "value": f"#ff{value}"}
        if name in ("color", "ambient")
        else {"name": name, "type": _PROPERTY_TYPES[type(value)], "value": value}
        for name, value in values.items()
        if value is not None
    ]


def _sheet() -> bytes:
    sheet, content = Image.new("RGB", (TILE_PX * len(_DRAWN), TILE_PX)), io.BytesIO()
    for index, tile in enumerate(_DRAWN):
        alone = picture.render(Arena(width=1, height=1, tiles=bytes([tile])), TILE_PX)
        sheet.paste(alone.crop((TILE_PX, TILE_PX, 2 * TILE_PX, 2 * TILE_PX)), (index * TILE_PX, 0))
    sheet.save(content, "PNG")
    return content.getvalue()
