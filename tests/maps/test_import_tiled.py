import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

from maps.features import Light
from maps.importing import import_map
from maps.importing.choices import Choices, typed_kinds
from maps.tiles import SYMBOLS
from shared.base.errors import UserError

CLASSES = '<tile id="1" class="Walls"/><tile id="2" type="ice"/><tile id="3" type="tree"/>'
TILESET = f'<tileset firstgid="1">{CLASSES}</tileset>'
FLIPPED = 0xF000_0000
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def layer(name, gids, more=""):
    return f'<layer name="{name}" width="3" height="2" {more}><data encoding="csv">\n{gids}\n</data></layer>'


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def rows(imported):
    return " ".join("".join(SYMBOLS[tile] for tile in row) for row in imported.arena.grid)


@pytest.fixture
def tmx(tmp_path):
    def read(body, layers=(), tiles=(), empty=None, head="", **attributes):
        usual = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
        text = " ".join(f'{key}="{value}"' for key, value in (usual | attributes).items())
        (tmp_path / "a.tmx").write_text(f"{head}<map {text}>{body}</map>", encoding="utf-8")
        return import_map(tmp_path / "a.tmx", Choices(typed_kinds(layers, (), tiles, empty)))

    return read


GIDS = [1, 2 | FLIPPED, 3, 0, 4, 2]


@pytest.mark.parametrize(
    "data",
    [
        f'<data encoding="csv">{",".join(map(str, GIDS))}</data>',
        "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS) + "</data>",
        *(f'<data encoding="base64" compression="{how}">\n {packed(GIDS, how)}\n</data>' for how in PACKERS),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding_of_tmx_reads_alike_flipped_or_not(tmx, data):
    assert rows(tmx(f'{TILESET}<layer name="a" width="3" height="2">{data}</layer>')) == ".#* _.#"


@pytest.mark.parametrize("how", [None, *PACKERS])
def test_every_encoding_of_json_reads_alike(tmp_path, how):
    data = {"data": GIDS} if how is None else {"data": packed(GIDS, how), "encoding": "base64", "compression": how}
    size = {"width": 3, "height": 2}
    document = size | {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8}
    document["tilesets"] = [{"firstgid": 1, "tiles": [{"id": 1, "class": "wall"}, {"id": 2, "type": "ICE"}]}]
    document["layers"] = [size | data | {"type": "tilelayer"}]
    (tmp_path / "a.tmj").write_text(json.dumps(document), encoding="utf-8-sig")
    assert rows(import_map(tmp_path / "a.tmj")) == ".#* _.#"


def test_xml_says_its_own_encoding_but_json_is_utf_8(tmp_path):
    body = '<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">{}</map>'
    (tmp_path / "a.tmx").write_text(body.format(layer("Ice", "1,1,1,0,0,0")), encoding="utf-16")
    assert rows(import_map(tmp_path / "a.tmx")) == "*** ___"
    (tmp_path / "a.tmj").write_text('{"type": "map"}', encoding="utf-16")
    with pytest.raises(UserError, match="line 1: this is not UTF-8"):
        import_map(tmp_path / "a.tmj")


def test_an_assignment_beats_a_class_which_beats_the_layers_name(tmx):
    body = TILESET + layer("Lava", "1,2,3,4,0,0")
    assert rows(tmx(body)) == "~#* ~__"
    assert rows(tmx(body, ["lava=brittle"])) == "+++ +__"
    with pytest.raises(UserError, match="no layer 'lave' with anything to import; it has 'Lava'"):
        tmx(body, ["lave=brittle"])


def test_later_layers_paint_over_earlier_ones_and_hidden_ones_are_skipped(tmx):
    imported = tmx(
        layer("Ground", "1,1,1,1,1,1")
        + f'<group name="Walls"><group name="inner">{layer("north", "1,1,0,0,0,0")}</group></group>'
        + layer("void", "0,1,0,0,0,0")
        + layer("ice", "1,1,1,1,1,1", 'visible="0"')
        + f'<group name="old" visible="0">{layer("lava", "1,1,1,1,1,1")}</group>'
    )
    assert rows(imported) == "#_. ..."
    assert imported.notes[:3] == [
        "left out: the hidden layer 'ice'; to change that: --layer ice=KIND",
        "left out: the hidden group 'old'; to change that: --layer old=KIND",
        "assumed: floor for 6 tiles of the layer 'Ground', by name; to change that: --layer Ground=KIND",
    ]


def test_an_infinite_map_is_cropped_and_its_objects_move_with_it(tmx):
    chunks = (
        '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="1">1,2</chunk>'
    )
    objects = '<objectgroup><object class="spawn" x="-8" y="-8"><point/></object></objectgroup>'
    imported = tmx(f'{TILESET}<layer><data encoding="csv">{chunks}</data></layer>{objects}', infinite=1)
    assert (rows(imported), imported.arena.spawn_cells) == (".__ _.#", ((0, 0),))


def test_offsets_add_up_through_groups(tmx):
    moved = '<group offsetx="16">' + layer("walls", "1,0,0,0,0,0", 'offsety="15"') + "</group>"
    assert rows(tmx(moved)) == "___ _#_"


def test_objects_come_along_by_their_class_their_tiles_their_template_or_their_layer(tmx, tmp_path):
    (tmp_path / "lamp.tx").write_text(
        '<template><object type="light"><properties><property name="Radius" value="5"/>'
        '<property name="color" value="#ff102030"/></properties></object></template>'
    )
    imported = tmx(
        '<tileset firstgid="1"><tile id="4" type="spawn"/></tileset>'
        + layer("floor", "1,1,1,1,1,1")
        + '<objectgroup name="Things"><object type="Spawn" x="0" y="0" width="16" height="16"/>'
        '<object gid="5" x="16" y="16" width="16" height="16"/><object type="chest" x="1" y="1"/>'
        '<object type="spawn" x="8" y="24" visible="0"/><object type="spawn" x="900" y="0"/>'
        '<object template="lamp.tx" x="24" y="24"><properties><property name="brightness" value="99"/></properties>'
        '</object></objectgroup><objectgroup name="spawns"><object x="48" y="16" width="16" height="16" rotation="90"/>'
        "</objectgroup>"
    )
    assert imported.arena.spawn_cells == ((0, 0), (1, 0), (2, 1))
    assert imported.arena.lights == (Light(1, 1, "102030", 5),)
    told = "\n".join(imported.notes)
    assert all(words in told for words in ("'chest'", "hidden object", "spawn outside", "light's brightness"))


def test_an_external_tileset_is_found_by_a_relative_path(tmx, tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "a.tsx").write_text(f"<tileset>{CLASSES}</tileset>")
    (tmp_path / "b.tsj").write_text('{"tiles": [{"id": 0, "type": "lava"}]}')
    sets = r'<tileset firstgid="1" source="sets\a.tsx"/><tileset firstgid="3" source="sets/../b.tsj"/>'
    assert rows(tmx(sets + layer("a", "1,2,3,4,0,0"))) == ".#~ .__"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{folder}/a.tsx", "only relative"),
        ("file:a.tsx", "only relative"),
        (r"C:\a.tsx", "only relative"),
        (".", "not a regular file"),
        ("large.tsx", "limit of 2 MB"),
        ("gone.tsx", "cannot read"),
    ],
)
def test_any_other_reference_is_left_out_and_named(tmx, tmp_path, source, cause):
    (tmp_path / "a.tsx").write_text(f"<tileset>{CLASSES}</tileset>")
    (tmp_path / "large.tsx").write_text(f"<tileset>{CLASSES}</tileset>" + " " * 2**21)
    imported = tmx(f'<tileset firstgid="1" source="{source.format(folder=tmp_path)}"/>' + layer("a", "2,0,0,0,0,0"))
    assert (rows(imported), cause in imported.notes[0]) == (".__ ___", True)


def zeros(how):
    data = f'<data encoding="base64" compression="{how}">{packed([0] * 99_999, how)}</data>'
    return f'<layer width="3" height="2">{data}</layer>'


FAR_APART = '<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="9000000" y="0" width="1" height="1">1</chunk>'
REFUSALS = {
    "'isometric'": (layer("a", "1,1,1,1,1,1"), {"orientation": "isometric"}),
    "no tiles": (layer("a", "0,0,0,0,0,0"), {}),
    "100000×2 tiles": ("", {"width": 100_000}),
    "9000001×1 tiles": (f'<layer><data encoding="csv">{FAR_APART}</data></layer>', {"infinite": 1}),
    "than the limit": ('<layer width="99999" height="99999"><data encoding="csv">1</data></layer>', {}),
    "holds more tiles": (zeros("zlib"), {}),
    "holds more tiles than": (zeros("zstd"), {}),
    "holds fewer tiles": (layer("a", "1,1"), {}),
    "layer 'a' are damaged": (layer("a", "1,1,x,1,1,1"), {}),
    "XML entities": ("&a;", {"head": '<!DOCTYPE map [<!ENTITY a "b">]>'}),
    "nested deeper": ("<group>" * 100 + "</group>" * 100, {}),
    "objects and points": (f'<objectgroup><object><polygon points="{"1,1 " * 200_000}"/></object></objectgroup>', {}),
    "not valid XML": ("<layer>", {}),
    "tilewidth": ("", {"tilewidth": 0}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_cannot_be_imported_is_refused_by_name(tmx, cause):
    body, attributes = REFUSALS[cause]
    with pytest.raises(UserError, match=cause):
        tmx(body, **attributes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("// A map", "not valid JSON"),
        ('{"type": "tileset"}', "not a Tiled map, but a 'tileset'"),
        ('{"orientation": "orthogonal", "tilewidth": 1, "tileheight": 1, "layers": [{"type": "tiles"}]}', "0.type"),
    ],
)
def test_json_that_is_no_map_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(UserError, match=cause):
        import_map(tmp_path / "a.json")


def test_the_doctype_of_an_old_tiled_is_harmless(tmx):
    assert rows(tmx(layer("ice", "1,0,0,0,0,0"), head='<!DOCTYPE map SYSTEM "map.dtd">')) == "*__ ___"
