"""What symmetry does with teams, and with twins that would be in each other's way."""

import pytest

from maps.editing import edits, things
from maps.editing.geometry import FLIP_ACROSS, TURN_RIGHT, Box
from maps.editing.selection import lift
from maps.editing.symmetry import Symmetry
from maps.editing.things import GOALS, MOVERS, SPAWNS
from maps.features import Goal, Mover, Spawn, Waypoint

SQUARE = edits.blank(20, 20)


def teams(arena):
    return {spawn.cell: spawn.team for spawn in arena.spawns}


@pytest.mark.parametrize(
    ("symmetry", "twins"),
    [
        (Symmetry.ACROSS, {(17, 7): "azure"}),
        (Symmetry.DOWN, {(2, 12): "azure"}),
        (Symmetry.TWO_TURNS, {(17, 12): "azure"}),
        (Symmetry.BOTH, {(17, 7): "azure", (2, 12): "amber", (17, 12): "azure"}),
        (Symmetry.FOUR_TURNS, {(12, 2): "violet", (17, 12): "azure", (7, 17): "jade"}),
    ],
)
def test_a_twin_on_the_other_side_is_the_other_teams_and_any_of_them_takes_all_away(symmetry, twins):
    arena = things.place(SQUARE, SPAWNS, Spawn(2, 7, "amber"), symmetry)
    assert teams(arena) == {(2, 7): "amber"} | twins
    assert all(things.remove(arena, SPAWNS, spawn, symmetry) == SQUARE for spawn in arena.spawns)


def test_mirroring_both_ways_keeps_to_the_sides_that_the_teams_already_have():
    arena = things.place(SQUARE, GOALS, Goal(7, 0, 6, 2, "violet"), Symmetry.BOTH)
    assert arena.goals == (Goal(7, 0, 6, 2, "violet"), Goal(7, 18, 6, 2, "jade"))
    arena = things.place(arena, SPAWNS, Spawn(2, 7, "violet"), Symmetry.BOTH)
    assert teams(arena) == {(2, 7): "violet", (17, 7): "violet", (2, 12): "jade", (17, 12): "jade"}


def test_a_moved_selection_keeps_its_teams_even_when_it_holds_them_all():
    arena = things.place(SQUARE, SPAWNS, Spawn(2, 7, "amber"), Symmetry.BOTH)
    moved = lift(arena, Box(2, 7, 1, 1), Symmetry.BOTH).moved(5, -6).laid()
    assert teams(moved) == {(7, 1): "amber", (7, 18): "amber", (12, 1): "azure", (12, 18): "azure"}


def test_one_tile_never_gets_two_spawns():
    arena = things.place(edits.blank(5, 1), SPAWNS, Spawn(2, 0, "amber"), Symmetry.ACROSS)
    assert arena.spawns == (Spawn(2, 0, "amber"),)
    arena = things.place(arena.changed(spawns=[Spawn(4, 0)]), SPAWNS, Spawn(0, 0, "amber"), Symmetry.ACROSS)
    assert teams(arena) == {(0, 0): "amber", (4, 0): "azure"}


def test_turning_and_resizing_a_map_keep_each_things_team():
    arena = SQUARE.changed(spawns=[Spawn(2, 7, "amber")], goals=[Goal(0, 7, 2, 6, "amber")])
    assert edits.turn(arena, FLIP_ACROSS).spawns == (Spawn(17, 7, "amber"),)
    assert edits.turn(arena, TURN_RIGHT).goals == (Goal(7, 0, 6, 2, "amber"),)
    assert edits.reframe(arena, Box(1, 0, 19, 20)).goals == (Goal(0, 7, 1, 6, "amber"),)
    assert things.cut_off(arena, Box(1, 0, 19, 20)) == "1 goal"


def mover(*points, closed=False):
    return Mover(tuple(Waypoint(*point) for point in points), closed)


@pytest.mark.parametrize(
    ("drawn_mover", "symmetry", "count"),
    [
        pytest.param(mover((2, 3), (17, 3)), Symmetry.ACROSS, 1, id="straight across"),
        pytest.param(mover((2, 3), (11, 8)), Symmetry.ACROSS, 1, id="just across"),
        pytest.param(mover((9.5, 2), (14, 6), (9.5, 9), (5, 6), closed=True), Symmetry.ACROSS, 1, id="a loop"),
        pytest.param(mover((2, 3), (17, 3)), Symmetry.BOTH, 2, id="across one line of two"),
        pytest.param(mover((2, 3), (17, 16)), Symmetry.TWO_TURNS, 1, id="through the pivot"),
        pytest.param(mover((2, 3), (17, 3)), Symmetry.TWO_TURNS, 2, id="past the pivot"),
        pytest.param(mover((2, 3), (9, 3), (9, 8)), Symmetry.DOWN, 2, id="on one side"),
    ],
)
def test_a_mover_gets_no_twin_that_it_would_pass_through(drawn_mover, symmetry, count):
    placed = things.place(SQUARE, MOVERS, drawn_mover, symmetry)
    pasted = edits.stamp(SQUARE, SQUARE.changed(movers=[drawn_mover]), (0, 0), symmetry)
    assert (len(placed.movers), placed.movers[0], pasted.movers) == (count, drawn_mover, placed.movers)


def test_a_path_that_is_drawn_back_from_across_the_line_has_its_twin_again():
    short, long = mover((2, 3), (6, 3)), mover((2, 3), (15, 3))
    arena = things.place(SQUARE, MOVERS, short, Symmetry.ACROSS)
    crossing = things.replace(arena, MOVERS, short, long, Symmetry.ACROSS)
    assert crossing.movers == (long,)
    assert things.replace(crossing, MOVERS, long, short, Symmetry.ACROSS) == arena


def test_tuning_one_of_two_crossing_movers_in_an_older_map_keeps_the_other():
    there, back = mover((2, 3), (17, 3)), mover((17, 3), (2, 3))
    faster = there._replace(speed=5)
    tuned = things.replace(SQUARE.changed(movers=[there, back]), MOVERS, there, faster, Symmetry.ACROSS)
    assert tuned.movers == (faster, back)
