import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from maps import file
from maps.checks import problems
from maps.cli import app
from maps.editing import edits
from maps.editing.geometry import Box
from maps.editing.symmetry import Symmetry, symmetry_of
from maps.features import Light, Mover
from maps.generating import MAX_SIZE, MIN_SIZE, STYLES, dungeon, generate, moods, pieces
from maps.generating.plan import MIRRORED, ROTATED, Plan, opened, shrunk
from maps.regions import numbered, tiles_of
from maps.shrinking import shrinking
from maps.spawns import FAIR_TILES
from maps.tiles import GROUND, PASSABLE, Tile
from shared.base.errors import UserError

seeds = st.integers(-(2**63), 2**63)
sizes = st.none() | st.integers(MIN_SIZE, 60)


def assert_sound(arena):
    assert problems(arena) == []
    assert len(set(numbered(tiles_of(arena, PASSABLE))[tiles_of(arena, GROUND)])) == 1
    walks = [shrinking(arena).distances[y * arena.width + x] for x, y in arena.spawn_cells]
    assert len(walks) == 8
    assert max(walks) - min(walks) <= FAIR_TILES
    assert all(arena.tile(x + dx, y + dy) in GROUND for x, y in arena.spawn_cells for dx, dy in pieces.DIRECTIONS)
    assert all((arena.lights, arena.decals, Tile.LAVA in arena.tiles))

    side = round(2 * arena.heart.x) + 1
    symmetry = symmetry_of(edits.reframe(arena, Box(0, 0, side, side)))
    assert symmetry in (Symmetry.BOTH, Symmetry.FOUR_TURNS)
    assert {light._replace(x=side - 1 - light.x, y=side - 1 - light.y) for light in arena.lights} == set(arena.lights)
    assert all(arena.tile(int(light.x), int(light.y)) != Tile.WALL for light in arena.lights)


@pytest.mark.parametrize("style", STYLES)
@given(seed=seeds, size=sizes)
def test_any_seed_gives_a_connected_symmetric_map_with_fair_spawns_and_lights(style, seed, size):
    arena = generate(style, seed, size)
    assert arena.width == arena.height
    assert arena.width == size if size else 28 <= arena.width <= 40
    assert_sound(arena)


@pytest.mark.parametrize("size", [MIN_SIZE, MAX_SIZE])
@pytest.mark.parametrize("style", STYLES)
def test_the_smallest_and_largest_maps_are_sound_and_can_be_saved(style, size):
    arena = generate(style, 1, size)
    assert_sound(arena)
    assert file.parse(file.dump(arena)) == arena


def test_a_seed_gives_the_same_map_in_another_process_and_other_seeds_do_not():
    code = "import pickle, sys; from maps.generating import *\n"
    code += "pickle.dump([generate(s, 7) for s in STYLES], sys.stdout.buffer)"
    theirs = pickle.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert theirs == [generate(style, 7) for style in STYLES]
    assert len({generate(style, seed).tiles for style in STYLES for seed in (7, -7, 8)}) == 9


@given(seed=seeds, size=sizes)
def test_all_of_a_dungeon_is_reached_by_ways_three_tiles_wide(seed, size):
    ground = tiles_of(generate("dungeon", seed, size), GROUND)
    assert numbered(shrunk(ground))[shrunk(ground)].std() == 0
    assert np.array_equal(opened(ground), ground)


@pytest.mark.parametrize("turns", [MIRRORED, ROTATED])
def test_a_large_dungeon_has_many_rooms_but_at_most_fifty(turns):
    plan = Plan(MAX_SIZE, turns, moods.TORCH, ())
    rooms, _ = dungeon.lay_out(plan, Random(3))
    assert 30 <= sum(len(plan.copies(room)) for room in rooms) <= 50


def test_your_own_chunks_are_used_with_their_lights_but_only_when_passed(drawn):
    rink = drawn(" ".join(["*" * 11] * 11), lights=[Light(5, 5, "123456")], movers=[Mover(((2, 2), (8, 2), (200, 2)))])
    pieces.own_folder().mkdir(parents=True)
    file.save(rink, pieces.own_folder() / "rink.toml")
    arena = generate("chunks", 1, 60, pieces.own())
    placed = [light for light in arena.lights if light.color == "123456"]
    assert placed
    assert all((arena.grid[int(y) - 3 : int(y) + 4, int(x) - 3 : int(x) + 4] == Tile.ICE).all() for x, y, *_ in placed)
    assert "123456" not in {light.color for light in generate("chunks", 1, 60).lights}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["..."], "11×11"),
        (["#" * 11] * 11, "no door"),
        (["#" * 11] * 4 + [".....#....."] * 3 + ["#" * 11] * 4, "no way"),
    ],
)
def test_a_bad_chunk_is_refused_with_its_file(tmp_path, drawn, rows, cause):
    file.save(drawn(" ".join(rows)), tmp_path / "bad.toml")
    with pytest.raises(UserError, match=rf"bad\.toml.*{cause}"):
        pieces.own(tmp_path)


def test_the_command_writes_the_seeds_map_and_replaces_nothing_without_force(tmp_path):
    arguments = ["generate", "--style", "Dungeon", "--size", "30", "-o", str(tmp_path / "a.toml"), "--seed"]
    assert CliRunner().invoke(app, [*arguments, "4"]).exit_code == 0
    assert CliRunner().invoke(app, [*arguments, "5"]).exit_code == 1
    assert file.load(tmp_path / "a.toml") == generate("dungeon", 4, 30)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--style maze", "not a style"),
        ("--size 257", "from 24 to 256"),
        ("--style chunks --chunks none", "not a folder"),
    ],
)
def test_the_command_refuses_bad_options_in_one_line(tmp_path, options, cause):
    result = CliRunner().invoke(app, ["generate", "-o", str(tmp_path / "a.toml"), *options.split()])
    [line] = result.output.splitlines()
    assert (result.exit_code, cause in line, (tmp_path / "a.toml").exists()) == (1, True, False)
