import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import catalog
from maps.checks import problems, warnings
from maps.features import Bumper, Crate, Mover, Pickup, Zone
from maps.model import Cell, Heart
from maps.regions import numbered
from maps.shrinking import CRACK_TILES, LAVA_TILES, heart_cells, shrinking
from maps.spawns import starting_cells
from maps.tiles import GROUND, Tile


@pytest.mark.parametrize(
    ("picture", "fields", "message", "spot"),
    [
        ("S..", {}, "too few spawns: it has 1", None),
        ("..#", {"spawns": [(0, 0), (2, 0)]}, "spawn at 2,0 is in a wall", (2, 0)),
        ("..~", {"spawns": [(0, 0), (2, 0)]}, "spawn at 2,0 is on lava", (2, 0)),
        (".._", {"spawns": [(0, 0), (2, 0)]}, "spawn at 2,0 is in the void", (2, 0)),
        ("...", {"spawns": [(0, 0), (9, 0)]}, "spawn at 9,0 is outside the grid", (9, 0)),
        ("...", {"spawns": [(1, 0), (1, 0)]}, "2 spawns share the tile 1,0", (1, 0)),
        ("S#S.S", {}, "spawn at 0,0 is cut off", (0, 0)),
        ("S.S~S", {}, "spawn at 4,0 is cut off", (4, 0)),
        ("SS# ##S", {}, "spawn at 2,1 is cut off", (2, 1)),
        ("SS#.", {"heart": Heart(3, 0)}, "heart at 3,0 cannot be reached", (3, 0)),
        ("SS#.", {"heart": Heart(2, 0)}, "heart at 2,0 cannot be reached", (2, 0)),
        ("SS..", {"heart": Heart(9, 9)}, "heart at 9,9 cannot be reached", (9, 9)),
        ("SS#.###", {}, "heart at 3,0 cannot be reached", (3, 0)),
    ],
)
def test_each_problem_names_its_spot(drawn, picture, fields, message, spot):
    [problem] = problems(drawn(picture, **fields))
    assert message in problem.message
    assert problem.spot == spot


def test_ice_and_brittle_walls_cut_nobody_off(drawn):
    assert problems(drawn("S*+.S")) == []


@pytest.mark.parametrize("seed", range(5))
def test_regions_are_those_that_a_plain_flood_finds(seed):
    mask = np.random.default_rng(seed).random((30, 41)) < 0.6
    regions = numbered(mask)
    left = {(y, x) for y, x in np.argwhere(mask).tolist()}
    assert not regions[~mask].any()
    while left:
        flooded = [left.pop()]
        for y, x in flooded:
            near = left & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)}
            left -= near
            flooded += near
        assert sorted(flooded) == [(y, x) for y, x in np.argwhere(regions == regions[flooded[0]]).tolist()]


def test_without_a_heart_the_middle_tiles_go_last(drawn):
    assert heart_cells(drawn("... ... ...")) == [(1, 1)]
    assert heart_cells(drawn(".... ....")) == [(1, 0), (2, 0), (1, 1), (2, 1)]


def test_tiles_go_in_order_of_walking_distance(drawn):
    # The tile across the wall is two from the heart as a bolt flies, but the longest walk away.
    arena = drawn(".... ###. ....", heart=Heart(0, 0))
    ground = [index for index in shrinking(arena).order if arena.tiles[index] == Tile.FLOOR]
    assert ground == [8, 9, 10, 11, 7, 3, 2, 1, 0]


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(data=st.data())
def test_no_ground_is_cracked_at_first_and_nothing_is_left_at_last(arenas, data):
    arena = data.draw(arenas)
    plan = shrinking(arena)
    assert sorted(plan.order) == [index for index, tile in enumerate(arena.tiles) if tile != Tile.VOID]
    for index in plan.order:
        assert plan.front(1) + LAVA_TILES < plan.distances[index] < math.inf
        assert arena.tiles[index] == Tile.LAVA or plan.distances[index] + CRACK_TILES < plan.front(0)


@pytest.mark.parametrize("name", catalog.bundled_names())
def test_shrinking_strands_nobody_on_a_bundled_map(name):
    arena = catalog.playable(name)
    distances = np.reshape(shrinking(arena).distances, arena.grid.shape)
    walkable = np.isin(arena.grid, [*GROUND, Tile.BRITTLE])
    for front in np.unique(distances[walkable]):
        left = walkable & (distances <= front)
        assert len(np.unique(numbered(left)[left])) == 1


def test_maelstrom_gives_every_spawn_the_same_walk_to_the_heart():
    arena = catalog.playable("maelstrom")
    walks = [shrinking(arena).distances[y * arena.width + x] for x, y in arena.spawn_cells]
    assert max(walks) - min(walks) < 0.25


def test_extra_wizards_start_apart_on_the_spawns_own_ground(drawn):
    arena = drawn("S......~... .......~... ......S~...")
    cells = starting_cells(arena, 6)
    assert cells[:2] == arena.spawn_cells
    assert len(set(cells)) == 6
    assert all(cell.x < 7 for cell in cells)


def test_a_tiny_map_still_starts_everyone(drawn):
    cells = starting_cells(drawn("SS"), 5)
    assert len(cells) == 5
    assert set(cells) == {Cell(0, 0), Cell(1, 0)}


YARD = "S....#+_ ........ ........ S......."


@pytest.mark.parametrize(
    ("fields", "message", "spot"),
    [
        ({"crates": [Crate(5, 0)]}, "the crate at 5,0 is in a wall", (5, 0)),
        ({"pickups": [Pickup(4.6, 0)]}, "the pickup at 5,0 is in a wall", (5, 0)),
        ({"pickups": [Pickup(7, 0)]}, "the pickup at 7,0 is in the void", (7, 0)),
        ({"bumpers": [Bumper(20, 1)]}, "the bumper at 20,1 is outside the grid", (20, 1)),
        ({"bumpers": [Bumper(2, 0, radius=1.7)]}, "the spawn at 0,0 is inside a bumper", (0, 0)),
        ({"crates": [Crate(0, 3)]}, "the spawn at 0,3 is under a crate", (0, 3)),
        ({"movers": [Mover([(6, 3), (1, 3)])]}, "the spawn at 0,3 is in a mover's way", (0, 3)),
        ({"movers": [Mover([(3, 0)], shape="box", width=6)]}, "the spawn at 0,0 is in a mover's way", (0, 0)),
        ({"movers": [Mover([(6, 2), (9, 2)])]}, "a mover's point at 9,2 is outside the grid", (9, 2)),
        ({"zones": [Zone(9, 9, name="far")]}, "the zone far is outside the grid", (9, 9)),
    ],
)
def test_a_thing_out_of_place_is_a_warning_that_keeps_nobody_from_playing(drawn, fields, message, spot):
    arena = drawn(YARD, **fields)
    assert [(warning.message, warning.spot) for warning in warnings(arena)] == [(message, spot)]
    assert problems(arena) == []


def test_a_pickup_may_hide_in_a_brittle_wall_and_things_may_stand_near_a_spawn(drawn):
    movers = [Mover([(2, 0), (2, 3)], shape="box", width=3, height=8)]
    assert warnings(drawn(YARD, pickups=[Pickup(6, 0)], crates=[Crate(1, 0)], movers=movers)) == []
