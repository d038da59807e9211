"""The parts of Tiled's files that matter to a map. XML is first put into the shape that Tiled's JSON has."""

import re
from typing import Annotated, Any, Literal, TypeVar
from xml.etree.ElementTree import Element

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from maps.importing.sources import MAX_JSON_BRACKETS, Allowance, parse_json, parse_xml
from shared.base.errors import UserError
from shared.base.text import first_fault

MAX_LAYERS = 1024
MAX_OBJECTS = 20_000

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_OPENS_AS_XML = re.compile(rb"[^<{[]*<")


def _by_name(properties: object) -> object:
    """Before Tiled 1.2 they were a table already."""
    if isinstance(properties, list):
        properties = {str(item.get("name")): item.get("value") for item in properties if isinstance(item, dict)}
    return {name.lower(): value for name, value in properties.items()} if isinstance(properties, dict) else properties


def _with_ids(tiles: object) -> object:
    """Before Tiled 1.2 a tile's id was its key."""
    if isinstance(tiles, dict):
        return [tile | {"id": key} for key, tile in tiles.items() if isinstance(tile, dict)]
    return tiles


Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True, default_factory=list)]
Properties = Annotated[dict[str, Any], BeforeValidator(_by_name), Field(default_factory=dict)]
Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Tiles = Annotated[int, Field(ge=-(2**31), lt=2**31)]
Count = Annotated[int, Field(ge=0, lt=2**32)]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class Classed(Part):
    type: str = ""

    @model_validator(mode="before")
    @classmethod
    def _class_is_type(cls, fields: object) -> object:
        """Tiled 1.9 alone calls it `class`."""
        return fields | {"type": fields["class"]} if isinstance(fields, dict) and fields.get("class") else fields


class Corner(Part):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Classed):
    name: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Count = 0
    visible: bool = True
    template: str = ""
    ellipse: bool = False
    text: Any = None
    polygon: Many[Corner]
    polyline: Many[Corner]
    properties: Properties


class Collisions(Part):
    objects: Annotated[Many[MapObject], Field(max_length=MAX_OBJECTS)]


class Terrain(Part):
    name: str = ""


class WangTile(Part):
    tileid: Count
    wangid: Any = ""


class WangSet(Part):
    """Tiled's terrain brush. A tile's `wangid` lists the colours of its sides and corners, counted from 1."""

    colors: Many[Terrain]
    wangtiles: Many[WangTile]


class TileInfo(Classed):
    id: Count
    terrain: Any = ""
    """Before Tiled 1.5: the terrains of its corners, counted from 0."""
    properties: Properties
    objectgroup: Collisions | None = None
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0


class Tileset(Part):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    tileoffset: Corner | None = None
    objectalignment: str = ""
    image: str = ""
    transparentcolor: str = ""
    margin: Count = 0
    spacing: Count = 0
    tiles: Annotated[Many[TileInfo], BeforeValidator(_with_ids)]
    terrains: Many[Terrain]
    wangsets: Many[WangSet]
    tileproperties: dict[str, Annotated[dict[str, Any], BeforeValidator(_by_name)]] = {}
    """By the tile's id, as JSON had them before Tiled 1.2."""


class Template(Part):
    object: MapObject
    tileset: Tileset | None = None


class Chunk(Part):
    x: Tiles = 0
    y: Tiles = 0
    width: Count = 0
    height: Count = 0
    data: Any = None


class Layer(Chunk):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    name: str = ""
    layer_class: str = Field("", alias="class")
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    properties: Properties
    chunks: Many[Chunk]
    objects: Annotated[Many[MapObject], Field(max_length=MAX_OBJECTS)]
    layers: Annotated[Many["Layer"], Field(max_length=MAX_LAYERS)]


class TiledMap(Part):
    orientation: str
    width: Count = 0
    height: Count = 0
    tilewidth: Annotated[Count, Field(ge=1)]
    tileheight: Annotated[Count, Field(ge=1)]
    infinite: bool = False
    tilesets: Many[Tileset]
    layers: Annotated[Many[Layer], Field(max_length=MAX_LAYERS)]
    properties: Properties


Document = TypeVar("Document", TiledMap, Tileset, Template)
_WORDS = {TiledMap: "map", Tileset: "tileset", Template: "template"}


def parse(content: bytes, document: type[Document]) -> Document:
    """XML or JSON, under any file name, as in Tiled. The first bracket tells which."""
    word = _WORDS[document]
    if not _OPENS_AS_XML.match(content):
        fields = parse_json(content)
        found = fields.get("type", word) if isinstance(fields, dict) else "list"
    else:
        root = parse_xml(content)
        parts = Allowance(MAX_JSON_BRACKETS, f"it has more than the limit of {MAX_JSON_BRACKETS:,} objects and points")
        fields, found = _fields(root, parts), root.tag
    if found != word:
        raise UserError(f"this is not a Tiled {word}, but a '{str(found)[:40]}'")
    try:
        return document.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"this is not a Tiled {word}, or it is damaged: {first_fault(error)}") from error


def _fields(element: Element, parts: Allowance) -> dict[str, Any]:
    parts.spend(1)
    fields: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {}
    for child in element:
        match child.tag:
            case "objectgroup" if element.tag == "tile":
                fields["objectgroup"] = _fields(child, parts)
            case "image" if element.tag in ("tile", "tileset"):
                fields |= {"image": child.get("source", ""), "transparentcolor": child.get("trans", "")}
                fields |= {f"image{side}": child.get(side, 0) for side in ("width", "height")}
            case "ellipse" | "text":
                fields[child.tag] = True
            case "tileoffset":
                fields["tileoffset"] = child.attrib
            case tag if tag in _LAYER_TYPES:
                lists.setdefault("layers", []).append(_fields(child, parts) | {"type": _LAYER_TYPES[tag]})
            case "tileset" | "object" if element.tag == "template":
                fields[child.tag] = _fields(child, parts)
            case "terraintypes" | "wangsets":
                fields |= _fields(child, parts)
            case "wangcolor":
                lists.setdefault("colors", []).append(_fields(child, parts))
            case "tileset" | "object" | "tile" | "terrain" | "wangset" | "wangtile":
                lists.setdefault(f"{child.tag}s", []).append(_fields(child, parts))
            case "properties":
                fields["properties"] = {item.get("name", ""): item.get("value", item.text or "") for item in child}
            case "polygon" | "polyline":
                pairs = child.get("points", "").split(maxsplit=MAX_JSON_BRACKETS)
                parts.spend(len(pairs))
                fields[child.tag] = [dict(zip("xy", pair.split(",", 2), strict=False)) for pair in pairs]
            case "data":
                parts.spend(len(child.findall("chunk")))
                fields |= {"encoding": child.get("encoding", "csv"), "compression": child.get("compression", "")}
                lists["chunks"] = [{**chunk.attrib, "data": _data(chunk)} for chunk in child.findall("chunk")]
                fields["data"] = None if lists["chunks"] else _data(child)
    return fields | lists


def _data(element: Element) -> str:
    """The oldest form, with an element for each tile, comes out as CSV."""
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile")) or element.text or ""
