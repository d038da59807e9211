"""What a map's tilesets say of each tile."""

import bisect
import re
from collections import Counter
from dataclasses import dataclass

from maps.importing import names
from maps.importing.kinds import WALLS, Kind
from maps.importing.names import Meaning, Role
from maps.importing.tiled.documents import MapObject, Terrain, TileInfo, Tileset


@dataclass(frozen=True)
class Facts:
    class_name: str = ""
    meaning: Meaning | None = None
    """Of its class, of a property, or of the terrain that most of it shows."""
    collides: bool | None = None
    shapes: tuple[MapObject, ...] = ()
    """From the collision editor, in pixels from the top left of the tile's picture."""
    size_px: complex = 0j
    offset_px: complex = 0j
    alignment: str = ""
    looks_like_wall: bool = False
    """By the name of its picture or its tileset."""


class Palette:
    """Tilesets as one run of tile numbers."""

    def __init__(self, tilesets: list[tuple[int, Tileset]]) -> None:
        ordered = sorted(tilesets, key=lambda pair: pair[0])
        self._firsts = [first for first, _ in ordered]
        self._tilesets = [tileset for _, tileset in ordered]
        self._described = [{tile.id: tile for tile in tileset.tiles} for tileset in self._tilesets]
        self._terrains = [_terrains(tileset) for tileset in self._tilesets]
        self._known: dict[tuple[int, int | None], Facts] = {}

    def origin(self, gid: int) -> tuple[Tileset, int, TileInfo | None] | None:
        """A tile's tileset, its number in that, and what the tileset says of it."""
        if (index := bisect.bisect_right(self._firsts, gid) - 1) < 0:
            return None
        number = gid - self._firsts[index]
        return self._tilesets[index], number, self._described[index].get(number)

    def facts(self, gid: int) -> Facts:
        index = bisect.bisect_right(self._firsts, gid) - 1
        if index < 0 or gid == 0:
            return Facts()
        tileset, number = self._tilesets[index], gid - self._firsts[index]
        described = self._described[index].get(number)
        terrain = self._terrains[index].get(number)
        key = index, number if described or terrain or str(number) in tileset.tileproperties else None
        if key not in self._known:
            self._known[key] = _facts(tileset, described or TileInfo.model_validate({"id": number}), terrain)
        return self._known[key]


def _facts(tileset: Tileset, tile: TileInfo, terrain: Meaning | None) -> Facts:
    properties = tileset.tileproperties.get(str(tile.id), {}) | tile.properties
    shapes = tuple(shape for shape in tile.objectgroup.objects if _blocks(shape)) if tile.objectgroup else ()
    picture = _only_meaning(tile.image or tileset.name or tileset.source)
    meaning = names.meaning(tile.type[:80]) or names.meant_by(properties) or terrain
    collides = names.collides(properties)
    if collides is None and (shapes or Role.COLLISION in (meaning, picture)):
        collides = True
    size_px = complex(tile.imagewidth or tileset.tilewidth, tile.imageheight or tileset.tileheight)
    offset_px = complex(tileset.tileoffset.x, tileset.tileoffset.y) if tileset.tileoffset else 0j
    is_wall = picture in WALLS or Role.SCENERY in (meaning, picture)
    return Facts(tile.type, meaning, collides, shapes, size_px, offset_px, tileset.objectalignment, is_wall)


def _terrains(tileset: Tileset) -> dict[int, Meaning | None]:
    listed = [(tile.id, tile.terrain, tileset.terrains, 0) for tile in tileset.tiles if tile.terrain]
    listed += [(tile.tileid, tile.wangid, wang.colors, 1) for wang in tileset.wangsets for tile in wang.wangtiles]
    return {number: _main_terrain(indices, terrains, first) for number, indices, terrains, first in listed}


def _main_terrain(indices: object, terrains: list[Terrain], first: int) -> Meaning | None:
    """The one at three or more of a tile's corners, if it is more than floor."""
    counts = Counter(int(digits) - first for digits in re.findall(r"(?<![-\w])[0-9]{1,3}\b", str(indices)[:60]))
    for index, count in counts.items():
        if count >= 3 and 0 <= index < len(terrains) and (meant := names.meaning(terrains[index].name[:80])):
            return None if meant is Kind.FLOOR else meant
    return None


def _blocks(shape: MapObject) -> bool:
    """The collision editor also serves for triggers, shadows and anchors."""
    meaning = names.meaning((shape.type or shape.name)[:80])
    is_marker = meaning in (Role.ACTOR, Role.DECORATION, Role.OVERHEAD) or names.collides(shape.properties) is False
    return bool(shape.width or shape.height or shape.polygon or shape.polyline) and not is_marker


def _only_meaning(path: str) -> Meaning | None:
    """What a file's name means, unless it says two things, as "walls_and_floors.png" does."""
    stem = re.split(r"[/\\]", path[-200:])[-1].partition(".")[0]
    meanings = {names.meaning(word) for word in names.words_of(stem)} - {None}
    return meanings.pop() if len(meanings) == 1 else None
