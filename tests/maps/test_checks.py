import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import catalog
from maps.checks import problems, warnings
from maps.features import Bumper, Crate, Mover, Pickup, Teleporter, Zone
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
        regions = numbered(left)
        for x, y, to_x, to_y, _ in arena.teleporters:
            if left[y, x] and left[to_y, to_x]:
                regions[regions == regions[y, x]] = regions[to_y, to_x]
        assert len(np.unique(regions[left])) == 1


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


def test_islands_that_a_teleporter_joins_are_one_and_crumble_towards_its_pads(drawn):
    apart = drawn("S....~~~....S", heart=(0, 0))
    joined = apart.changed(teleporters=[Teleporter(2, 0, 10, 0)])
    assert ("cut off" in problems(apart)[0].message, problems(joined), warnings(joined)) == (True, [], [])
    assert shrinking(joined).distances[8:] == [5, 4, 3, 4, 5]


def test_a_one_way_teleporter_must_lead_towards_the_heart(drawn):
    rooms = drawn("S.~...~.S", heart=(4, 0))
    inwards = [Teleporter(1, 0, 3, 0, both_ways=False), Teleporter(7, 0, 5, 0, both_ways=False)]
    assert problems(rooms.changed(teleporters=inwards)) == []
    assert problems(rooms.changed(teleporters=[inwards[0], Teleporter(5, 0, 7, 0, both_ways=False)]))


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"teleporters": [(1, 0, 6, 0)]}, "the teleporter at 6,0 is in a wall"),
        ({"teleporters": [(1, 0, 20, 0)]}, "the teleporter at 20,0 is outside the grid"),
        ({"teleporters": [(1, 0, 2, 0)]}, "the teleporter at 1,0 leads no further than a step"),
        ({"teleporters": [(1, 0, 3, 0), (1, 0, 4, 0)]}, "2 teleporters start on the tile 1,0"),
        ({"teleporters": [(0, 0, 3, 0)]}, "the spawn at 0,0 is on a teleporter"),
        ({"conveyors": [(6, 0, 9, 9)]}, "the conveyor at 6,0 has no floor or ice under it"),
    ],
)
def test_a_misplaced_teleporter_or_conveyor_is_a_warning(drawn, fields, warning):
    arena = drawn("S....S#~", **fields)
    assert ([found.message for found in warnings(arena)], problems(arena)) == ([warning], [])


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("x = 1\nif x\n  found = true end", "script line 3: 'then' expected near 'found'. The line is: found = true"),
        ("\ufeffx = 1\r\nx = = 2\r\n", "script line 2: unexpected symbol near '='. The line is: x = = 2"),
        ("function f()\n", "script line 2: 'end' expected (to close 'function' at line 1) near <eof>."),
        ("x = " + "(" * 9999, "the script does not compile: C stack overflow"),
        ("x = '\x1b[2J\n", "script line 1: unfinished string near '' [2J'. The line is: x = ' [2J"),
    ],
)
def test_a_script_that_does_not_compile_is_a_problem_with_its_line(drawn, script, message):
    (problem,) = problems(drawn("S.S", script=script))
    assert problem.message.startswith(message)


def test_checking_a_script_runs_none_of_it(drawn):
    assert problems(drawn("S.S", script="while true do end")) == []


def test_a_game_needs_a_script(drawn):
    (problem,) = problems(drawn("S.S", game="Tag"))
    assert problem.message == "custom needs a script, to make the map's own game"
