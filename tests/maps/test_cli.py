import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from maps import catalog, file, picture
from maps.cli import app
from maps.features import Light
from maps.model import Arena, Heart
from maps.tiles import Tile


def run(*args):
    result = CliRunner().invoke(app, [str(arg) for arg in args])
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result


def test_list_gives_the_bundled_maps_and_then_your_own(drawn):
    mine = catalog.keep_copy(drawn("S.S", name="Duel"))
    assert json.loads(run("list", "--json").stdout) == {"maps": catalog.bundled_names(), "own": [str(mine)]}
    lines = run("list").stdout.splitlines()
    assert {"brink", "caldera", "maelstrom"} <= set(lines[:-1])
    assert lines[-1].startswith("duel ")


def test_check_counts_what_a_map_has(tmp_path, drawn):
    file.save(drawn("S*+S #~__"), tmp_path / "map.toml")
    result = run("check", tmp_path / "map.toml", "--json")
    tiles = {"floor": 2, "wall": 1, "brittle": 1, "ice": 1, "lava": 1, "void": 2}
    assert json.loads(result.stdout) == {
        "width": 4,
        "height": 2,
        "tiles": tiles,
        "spawns": 2,
        "team_spawns": {},
        "goals": {},
        "modes": ["rounds", "teams", "deathmatch", "crown", "gauntlet"],
        "problems": [],
        "warnings": [],
    }
    assert result.exit_code == 0


def test_check_and_render_show_teams_and_goals():
    lines = run("check", "pitch").stdout.splitlines()
    assert lines[2:4] == ["team spawns: 4 amber, 4 azure", "goals: 1 amber, 1 azure"]
    assert lines[4].startswith("modes: ball, ")
    arena = catalog.playable("pitch")
    image = picture.render(arena, 16)
    for thing in arena.spawns:
        assert image.getpixel((16 * thing.x + 24, 16 * thing.y + 24)) == picture.TEAM_COLOURS[thing.team]
    for thing in arena.goals:
        assert image.getpixel((16 * thing.x + 16, 16 * thing.y + 24)) == picture.TEAM_COLOURS[thing.team]


def test_check_fails_an_unplayable_map(tmp_path, drawn):
    file.save(drawn("S.."), tmp_path / "map.toml")
    result = run("check", tmp_path / "map.toml")
    assert result.exit_code == 1
    assert "too few spawns" in result.stdout


def test_check_prints_json_even_for_a_damaged_map(tmp_path):
    (tmp_path / "map.toml").write_text('format = 1\ngrid = ".?"')
    command = Path(sys.executable).with_name("spellbrink-map")
    result = subprocess.run([command, "check", tmp_path / "map.toml", "--json"], capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "line 2: '?' is not a tile" in json.loads(result.stdout)["problems"][0]


def test_render_draws_each_thing_where_it_is(tmp_path, drawn):
    file.save(drawn("S.*_# ...._", heart=Heart(1, 1)), tmp_path / "map.toml")
    assert run("render", tmp_path / "map.toml", "-o", tmp_path / "map.png").exit_code == 0
    with Image.open(tmp_path / "map.png") as image:
        tile_px = image.width // 7
        spots = (0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (1, 1)
        seen = [image.getpixel((int((x + 1.5) * tile_px), int((y + 1.5) * tile_px))) for x, y in spots]
    tiles = [picture.COLOURS[tile] for tile in (Tile.FLOOR, Tile.ICE, Tile.VOID, Tile.WALL)]
    assert seen == [picture.SPAWN_COLOUR, *tiles, picture.HEART_COLOUR]


def test_render_replaces_a_file_only_by_force(tmp_path):
    (tmp_path / "map.png").write_bytes(b"precious")
    refused = run("render", "brink", "-o", tmp_path / "map.png")
    assert (refused.exit_code, (tmp_path / "map.png").read_bytes()) == (1, b"precious")
    assert "--force" in refused.output
    assert run("render", "brink", "-o", tmp_path / "map.png", "--force").exit_code == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "output", "cause"), [("nowhere", "a.png", "nowhere"), ("brink", "a.toml", ".png")])
def test_render_refuses_bad_input_in_one_line(tmp_path, name, output, cause):
    result = run("render", name, "-o", tmp_path / output)
    [line] = result.output.splitlines()
    assert (result.exit_code, cause in line, (tmp_path / output).exists()) == (1, True, False)


def test_a_picture_shows_a_light_and_the_shadow_of_a_wall():
    row = bytes([Tile.FLOOR] * 7 + [Tile.WALL] + [Tile.FLOOR] * 3)
    arena = Arena(width=11, height=5, tiles=row * 5, lights=[Light(5, 2, "ff0000")])
    reds = [picture.render(arena, 10).getpixel((10 * x + 15, 35))[0] for x in (1, 9)]
    assert reds[0] > reds[1] + 20


def test_check_fails_a_script_that_does_not_compile_with_its_line(tmp_path, drawn):
    file.save(drawn("S.S", script="x = 1\nif x then"), tmp_path / "a.toml")
    result = CliRunner().invoke(app, ["check", str(tmp_path / "a.toml")])
    assert (result.exit_code, "problem: script line 2: 'end' expected" in result.output) == (1, True)
