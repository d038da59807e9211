import json
import os
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from PIL import Image, ImageDraw, ImageFilter
from typer.testing import CliRunner

from maps import catalog, file
from maps.checks import problems
from maps.cli import app
from maps.importing import import_map
from maps.importing.kinds import Kind, kind_named
from maps.shrinking import shrinking
from maps.spawns import FAIR_TILES, with_spawns
from maps.tiles import GROUND, SYMBOLS, Tile
from shared.base.errors import UserError

COLOURS = {".": "007F0E", "#": "000000", "+": "FFD800", "*": "0026FF", "~": "FF0000", "_": "FFFFFF", "S": "FF00DC"}


def painted(picture):
    rows = picture.split()
    pixels = "".join(COLOURS.get(symbol, "ABCDEF") for row in rows for symbol in row)
    return Image.frombytes("RGB", (len(rows[0]), len(rows)), bytes.fromhex(pixels))


def raw_png(width, height, depth, colour_type, rows, clear=b""):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0))
    head += chunk(b"tRNS", clear) if clear else b""
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def run(*args):
    return CliRunner().invoke(app, [str(arg) for arg in args])


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_each_colour_is_a_kind(tmp_path, drawn, mode):
    picture = "S.#+ *~_S"
    painted(picture).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / "Ford.PNG")
    assert import_map(tmp_path / "Ford.PNG").arena == drawn(picture, name="Ford")


@pytest.mark.parametrize("mode", ["1", "L", "LA", "I;16"])
def test_black_and_white_read_in_any_grey_mode(tmp_path, mode):
    image = Image.fromarray(np.uint16([[0, 65535]])) if mode == "I;16" else painted("#_").convert(mode)
    image.save(tmp_path / "a.png")
    assert import_map(tmp_path / "a.png").arena.tiles == bytes([Tile.WALL, Tile.VOID])


@pytest.mark.parametrize(
    "content",
    [
        raw_png(2, 1, 8, 6, bytes.fromhex("00 000000ff 12345600")),
        raw_png(2, 1, 8, 2, bytes.fromhex("00 000000 123456"), bytes.fromhex("0012 0034 0056")),
        raw_png(2, 1, 16, 2, bytes.fromhex("00 000000000000 121234345656"), bytes.fromhex("1212 3434 5656")),
        raw_png(2, 1, 16, 0, bytes.fromhex("00 0000 1234"), bytes.fromhex("1234")),
        raw_png(2, 1, 4, 0, bytes.fromhex("00 05"), bytes.fromhex("0005")),
    ],
    ids=["alpha", "key", "16-bit key", "16-bit grey key", "4-bit grey key"],
)
def test_a_transparent_pixel_is_void_whatever_its_colour(tmp_path, content):
    (tmp_path / "a.png").write_bytes(content)
    assert import_map(tmp_path / "a.png").arena.tiles == bytes([Tile.WALL, Tile.VOID])


def test_a_stray_colour_is_the_nearest_in_the_picture_and_is_named_with_its_pixel(tmp_path):
    image = painted("S..~_ S...# .....")
    for spot, colour in {(2, 1): "808080", (1, 2): "0428F0", (4, 2): "FF90A0"}.items():
        image.putpixel(spot, tuple(bytes.fromhex(colour)))
    rows, told = imported_picture(tmp_path, image)
    assert (rows, "808080 at pixel 2,1, which is not the game's, is floor" in told) == ("...~_ ....# .*.._", True)
    assert imported_picture(tmp_path, image, "--color", "#808080=Walls")[0] == "...~_ ..#.# .*.._"


def test_another_colour_that_is_used_much_is_a_wall_unless_its_hue_says_more(tmp_path):
    image = painted("S....S ...... ......")
    ImageDraw.Draw(image).line((0, 1, 2, 1), "#8B5A2B")
    ImageDraw.Draw(image).line((3, 2, 5, 2), "#FF6A00")
    assert imported_picture(tmp_path, image)[0] == "...... ###... ...~~~"


def test_the_games_colours_are_known_after_a_slight_change_to_all_of_them(tmp_path):
    picture = "__~~ ..~# .*.+"
    image = painted(picture).point(lambda value: abs(value - 3))
    assert imported_picture(tmp_path, image)[0] == picture


def test_a_picture_whose_colours_all_have_a_kind_is_read_at_a_pixel_a_tile(tmp_path):
    assert imported_picture(tmp_path, painted("_" + "?" * 99), "--color", "ABCDEF=floor")[0] == "_" + "." * 99


def test_an_unplayable_draft_is_written_with_what_is_left_to_do(tmp_path):
    painted("S#S").save(tmp_path / "a.png")
    result = run("import", tmp_path / "a.png", "-o", tmp_path / "a.toml")
    assert (result.exit_code, "to do: the spawn at 2,0 is cut off" in result.stdout) == (0, True)
    assert run("import", tmp_path / "a.png", "-o", tmp_path / "a.toml").exit_code == 1
    report = json.loads(run("import", tmp_path / "a.png", "-o", tmp_path / "a.toml", "--force", "--json").stdout)
    assert (report["spawns"], report["tiles"]["wall"]) == (2, 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--color ABC=ice", "not a colour"),
        ("--color ABCDEF=mud", "not a kind"),
        ("--color ABCDEF", "equals sign"),
        ("--layer a=ice", "--layer does nothing for a PNG"),
        ("--area page", "--area does nothing for a PNG"),
        ("--color ABCDEF=ice", "no colour 'ABCDEF'"),
        ("--color 007F0E=ice --color 007f0e=lava", "cannot both hold"),
        ("--empty floor", "no tile of it is empty"),
        ("--empty spawn", "not a tile"),
        ("--tile 4-2=wall", "not a list of tiles"),
        ("--tile-size 0", "a tile's size is from"),
        ("--tile-size nan", "a tile's size is from"),
    ],
)
def test_a_bad_assignment_is_refused_in_one_line(tmp_path, options, cause):
    painted("S.S").save(tmp_path / "a.png")
    result = run("import", tmp_path / "a.png", "-o", tmp_path / "a.toml", *options.split())
    [line] = result.output.splitlines()
    assert (result.exit_code, cause in line) == (1, True)


def test_spawns_past_the_limit_are_left_out_and_counted(tmp_path):
    painted("S" * 70).save(tmp_path / "a.png")
    imported = import_map(tmp_path / "a.png")
    assert len(imported.arena.spawns) == 64
    assert imported.notes == ["left out: a spawn beyond the 64 that a map holds (6 times)"]


def imported_picture(tmp_path, image, *options):
    image.save(tmp_path / "a.png")
    result = run("import", tmp_path / "a.png", "-o", tmp_path / "a.toml", "--force", *options)
    assert result.exit_code == 0, result.output
    arena = file.load(tmp_path / "a.toml")
    return " ".join("".join(SYMBOLS[tile] for tile in row) for row in arena.grid), result.output


def enlarged(picture, times):
    image = painted(picture)
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def test_a_tile_size_takes_the_commonest_colour_of_each_square(tmp_path):
    image = enlarged("..#. .*~.", 16)
    ImageDraw.Draw(image).line((8, 0, 8, 31), "#ABCDEF")
    assert imported_picture(tmp_path, image, "--tile-size", "16")[0] == "..#. .*~."


def test_a_picture_too_large_for_a_map_is_read_by_its_squares_or_scaled(tmp_path):
    rows, told = imported_picture(tmp_path, enlarged("..#. .*~.", 100))
    assert (rows, "a tile is 100 px" in told, "--tile-size" in told) == ("..#. .*~.", True, True)
    image = enlarged("." * 39 + "#", 10)
    image.putpixel((0, 0), (0, 0, 0))
    assert imported_picture(tmp_path, image)[0] == "." * 39 + "#"
    refused = run("import", tmp_path / "a.png", "-o", tmp_path / "b.toml", "--tile-size", "1")
    assert ("400×10 tiles" in refused.output, "--tile-size 10" in refused.output) == (True, True)


def test_a_blurred_plan_in_other_colours_is_guessed_at_and_each_guess_can_be_changed(tmp_path):
    image = Image.new("RGB", (800, 800), "#d8c8a0")
    draw = ImageDraw.Draw(image)
    draw.rectangle((200, 200, 399, 399), "#504030")
    draw.rectangle((400, 400, 599, 599), "#f04010")
    image = image.filter(ImageFilter.GaussianBlur(3))
    rows, told = imported_picture(tmp_path, image)
    assert (rows.count("#"), rows.count("~"), rows.count(".")) == (100, 100, 1400)
    assert "the colour 504030 is wall; to change that: --color 504030=KIND" in told
    assert imported_picture(tmp_path, image, "--color", "514131=ice", "--tile-size", "200")[0] == ".... .*.. ..~. ...."


def test_thin_dark_lines_are_walls_but_a_grid_is_not(tmp_path):
    image = Image.new("RGB", (400, 400), "white")
    draw = ImageDraw.Draw(image)
    draw.line((110, 0, 110, 399), "black", 2)
    assert imported_picture(tmp_path, image, "--tile-size", "100")[0] == " ".join([".#.."] * 4)
    for x in 10, 210, 310:
        draw.line((x, 0, x, 399), "black", 2)
    assert "#" not in imported_picture(tmp_path, image, "--tile-size", "100")[0]


def test_a_wall_is_found_on_a_grid_and_in_a_coloured_ink(tmp_path):
    image = Image.new("RGB", (400, 400), "white")
    draw = ImageDraw.Draw(image)
    for x in 10, 110, 210, 310:
        draw.line((x, 0, x, 399), "black", 2)
    draw.line((150, 0, 150, 199), "maroon", 2)
    assert imported_picture(tmp_path, image, "--tile-size", "100")[0] == ".#.. .#.. .... ...."


def test_the_paper_round_a_plan_is_void(tmp_path):
    image = Image.new("RGB", (800, 800), "white")
    ImageDraw.Draw(image).rectangle((110, 110, 690, 690), outline="black", width=2)
    assert imported_picture(tmp_path, image)[0].split()[20] == "_" * 5 + "#" + "." * 28 + "#" + "_" * 5
    assert "_" not in imported_picture(tmp_path, image, "--color", "FFFFFF=floor")[0]


def test_a_huge_picture_is_refused_by_its_header(tmp_path):
    (tmp_path / "a.png").write_bytes(raw_png(60_000, 60_000, 8, 6, b""))
    with pytest.raises(UserError, match="60000×60000 pixels"):
        import_map(tmp_path / "a.png")


def test_a_picture_that_does_not_start_with_its_header_is_refused(tmp_path):
    content = raw_png(2, 1, 8, 0, bytes(3), bytes(2))
    (tmp_path / "a.png").write_bytes(content[:8] + content[33:47] + content[8:])
    with pytest.raises(UserError, match="not a PNG"):
        import_map(tmp_path / "a.png")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes among its files")
def test_a_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "a.png")
    with pytest.raises(UserError, match="not a regular file"):
        import_map(tmp_path / "a.png")


def test_kinds_match_in_any_case_and_number():
    names = "WALLS", " Ice", "Brittle walls", "lavas", "wallpaper"
    assert [*map(kind_named, names)] == [Kind.WALL, Kind.ICE, Kind.BRITTLE, Kind.LAVA, None]


def test_placed_spawns_are_fair_where_there_is_room():
    arena = with_spawns(catalog.playable("maelstrom").changed(spawns=()))
    walks = [shrinking(arena).distances[y * arena.width + x] for x, y in arena.spawn_cells]
    assert (len(walks), problems(arena)) == (8, [])
    assert max(walks) - min(walks) <= FAIR_TILES


def test_placing_spawns_changes_no_tile_and_makes_any_ground_playable(arenas):
    @given(arenas)
    def check(arena):
        placed = with_spawns(arena.changed(spawns=(), heart=None, modes=None))
        assert placed.tiles == arena.tiles
        assert bool(placed.spawns) == any(tile in GROUND for tile in arena.tiles)
        assert len(placed.spawns) < 2 or problems(placed) == []

    check()


def test_the_command_starts_without_the_importers_libraries():
    code = "import sys, maps.cli; sys.exit('svgelements' in sys.modules or 'zstandard' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
