"""Damaged files give a map or a one-line refusal. For a long run, add `--hypothesis-profile long`."""

import io
import re
import struct
import tracemalloc
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from maps import file
from maps.checks import problems
from maps.importing import import_map
from shared.base.errors import UserError

MOST_BYTES = 100_000_000

TOML = b'''format = 1
name = "Ford"
modes = ["rounds"]
grid = """
..#+
*~_.
"""
spawns = [{ x = 0, y = 0 }, { x = 1, y = 0 }]
heart = { x = 0.5, y = 0 }
lights = [{ x = 1, y = 1, color = "ff0000", radius = 3 }]
[[movers]]
path = [{ x = 0, y = 0 }, { x = 2, y = 1 }]
'''
TMX = b"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" infinite="0">
<properties><property name="modes" value="teams"/><property name="ambient" value="#ff102030"/></properties>
<tileset firstgid="1" objectalignment="top"><tile id="1" class="wall"/></tileset>
<tileset firstgid="4" tilewidth="32" tileheight="16"><tileoffset x="1" y="2"/><tile id="0" terrain="0,0,0,1">
<objectgroup><object x="1" width="30" height="9" rotation="3"><ellipse/></object></objectgroup></tile></tileset>
<layer name="Collision" visible="0" width="2" height="1"><data encoding="csv">4,5</data></layer>
<layer name="c" width="2" height="1"><data encoding="csv">4,2147483652</data></layer>
<objectgroup name="walls"><object gid="4" y="16" width="8" height="8"/><object x="1" width="2" height="30"/>
<object name="player" x="20" y="20"/><object><polyline points="0,0 9,9"/></object></objectgroup>
<tileset firstgid="9" source="a.tsx"/>
<group name="ice" offsetx="16" visible="1">
<layer name="a" width="2" height="2"><data encoding="csv">1,2,0,1</data></layer></group>
<layer name="b" width="1" height="1"><data encoding="base64" compression="zlib">eJxjZGBgAAAACAAC</data></layer>
<layer name="spawns"><data><chunk x="0" y="1" width="1" height="1"><tile gid="1"/></chunk></data></layer>
<objectgroup name="lights"><object gid="1" x="8" y="8" width="4" height="4" rotation="30" template="a.tx">
<properties><property name="radius" value="4"/></properties></object>
<object type="mover" x="8" y="8"><polygon points="0,0 8,0 8,8"/></object></objectgroup></map>"""
TMJ = b"""{"type": "map", "orientation": "orthogonal", "infinite": true, "tilewidth": 16, "tileheight": 16,
"properties": [{"name": "name", "value": "Ford"}, {"name": "shrink_seconds", "value": 30}],
"tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "wall"}]}],
"layers": [{"type": "tilelayer", "name": "a", "offsety": 3,
"chunks": [{"x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 2, 1, 1]}]},
{"type": "tilelayer", "encoding": "base64", "compression": "zstd",
"chunks": [{"x": 0, "y": 0, "width": 1, "height": 1, "data": "KLUv/SAEIQAAAQAAAA=="}]},
{"type": "objectgroup", "objects": [{"type": "zone", "name": "hill", "x": -32, "y": 0, "width": 16, "height": 16},
{"type": "light", "x": 1, "y": 1, "properties": [{"name": "color", "value": "#ff0000"}]}]}]}"""
SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="i" width="60mm" height="200" viewBox="0 0 8 8">
<style>.a { fill: none; stroke: red }</style><defs><path id="p" d="M1 1C2 3 4 1 6 6"/></defs>
<g i:groupmode="layer" i:label="floor" transform="rotate(3) scale(1.1)"><rect x="1" width="90%" height="6" rx="1"/>
<path id="q" style="fill-rule:evenodd" d="M0 0h3v3A1 2 30 1 0 1 1q1 1 2 2t1 1z"/><use href="#q" x="2"/>
<svg x="1" width="2" height="2" viewBox="0 0 1 1"><polygon class="a" stroke-width="0.5" points="0,0 1,0 1,1"/></svg></g>
<g i:groupmode="layer" i:label="obstacles"><circle r="1" movementPath="p" speed="2"/><line x2="4" stroke="red"/></g>
<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width="1" height="0.5"/></clipPath>
<mask id="m"><circle r="3" fill="url(#g)" stroke="rgb(9,9,9)"/></mask><symbol id="s" viewBox="0 0 2 2">
<linearGradient id="g"><stop stop-color="#fff" stop-opacity="0.9"/></linearGradient>
<rect width="0.2" height="2"/></symbol>
<g id="Collision" opacity="0.8" clip-path="url(#c)" mask="url(#m)"><use href="#s" width="4" height="4"/></g>
<g i:groupmode="layer" i:label="lights"><ellipse cx="2" cy="2" rx="1" ry="2" fill="#123"/></g></svg>"""
SEEDS = {".toml": TOML, ".tmx": TMX, ".tmj": TMJ, ".svg": SVG}

_TOKEN = re.compile(rb'"[^"\s]*"|-?[\d.]+|\w+|\s+|.', re.DOTALL)
_EXTREMES = [
    b"0",
    b"-1",
    b"257",
    b"4294967296",
    b"1e308",
    b"1e999",
    b"1e-320",
    b"nan",
    b"NaN",
    b"9" * 5000,
    b"",
    b"5em",
]
_ODDITIES = [
    *_EXTREMES,
    *(b'"%s"' % word for word in _EXTREMES),
    b"null",
    b"true",
    b"[]",
    b"{}",
    b"[[1]]",
    rb'"\ud800"',
]


@st.composite
def damaged(draw, original):
    tokens = _TOKEN.findall(original)
    values = [at for at, token in enumerate(tokens) if re.match(rb'["\d-]', token)]
    places = st.sampled_from(values) | st.integers(0, len(tokens) - 1)
    others = st.sampled_from(_ODDITIES) | st.sampled_from([tokens[at] for at in values]) | st.binary(max_size=3)
    for at, other in draw(st.lists(st.tuples(places, others), min_size=1, max_size=3)):
        tokens[at] = other
    return b"".join(tokens)


@st.composite
def damaged_png(draw):
    """Checksums are mended, or no damage would get past them."""
    content = io.BytesIO()
    mode = draw(st.sampled_from(["1", "L", "P", "RGB", "RGBA", "I;16"]))
    clear = {} if mode == "RGBA" else {"transparency": (1, 2, 3) if mode == "RGB" else 1}
    Image.new(mode, (3, 2)).save(content, "PNG", **clear)
    rest, chunks = content.getvalue()[8:], []
    while rest:
        end = 8 + int.from_bytes(rest[:4])
        chunks.append(bytearray(rest[4:end]))
        rest = rest[end + 4 :]
    names = st.sampled_from([b"tRNS", b"PLTE", b"acTL", b"fcTL", b"fdAT", b"iCCP", b"zTXt", b"IHDR", b"IDAT", b"gAMA"])
    for name, body in draw(st.lists(st.tuples(names, st.binary(max_size=30)), max_size=2)):
        chunks.insert(draw(st.integers(0, len(chunks))), bytearray(name + body))
    for chunk in draw(st.lists(st.sampled_from(chunks), max_size=2)):
        chunk[draw(st.integers(0, len(chunk) - 1))] = draw(st.integers(0, 255))
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def read(path, content):
    path.write_bytes(content)
    return file.load(path) if path.suffix == ".toml" else import_map(path).arena


@pytest.mark.parametrize("suffix", SEEDS)
def test_the_undamaged_files_read(tmp_path, suffix):
    assert read(tmp_path / f"a{suffix}", SEEDS[suffix]).lights


@pytest.mark.filterwarnings("ignore:Invalid APNG")
@pytest.mark.parametrize("suffix", [*SEEDS, ".png"])
def test_a_damaged_file_gives_a_map_that_can_be_saved_or_a_refusal_in_bounded_memory(tmp_path, suffix):
    @given(damaged_png() if suffix == ".png" else damaged(SEEDS[suffix]))
    def check(content):
        tracemalloc.start()
        try:
            arena = read(tmp_path / f"a{suffix}", content)
        except UserError as error:
            assert len(str(error)) < 1500  # noqa: PT017
        else:
            problems(arena)
            assert file.parse(file.dump(arena)) == arena
        finally:
            _, peak_bytes = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        assert peak_bytes < MOST_BYTES

    check()
