import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import catalog, file
from maps.checks import problems
from maps.editing import edits, figures, things
from maps.editing.geometry import FLIP_ACROSS, FLIP_DOWN, TURN_LEFT, TURN_RIGHT, Box, shift
from maps.editing.history import History
from maps.editing.selection import copied, lift
from maps.editing.symmetry import Symmetry, symmetry_of
from maps.editing.things import HEART, SPAWNS
from maps.features import Crate, Mover, Spawn, Waypoint, Zone
from maps.model import Heart
from maps.regions import numbered
from maps.tiles import Tile
from shared.base.errors import UserError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)

spots = st.tuples(st.integers(-3, 12), st.integers(-3, 12))
boxes = st.builds(Box.between, spots, spots)
symmetries = st.sampled_from(Symmetry)
turns = st.sampled_from([FLIP_ACROSS, FLIP_DOWN, TURN_LEFT, TURN_RIGHT])


def symmetric_edit(draw, arena, symmetry):
    """Any edit that keeps a symmetry."""
    tile, start, end, box = draw(st.sampled_from(Tile)), draw(spots), draw(spots), draw(boxes)
    size = draw(st.integers(1, 4))
    spawn = draw(st.sampled_from(arena.spawns)) if arena.spawns else Spawn(0, 0)
    choices = [
        lambda: edits.paint(arena, figures.line(arena, start, end, size), tile, symmetry),
        lambda: edits.paint(arena, figures.rectangle(arena, box, size), tile, symmetry),
        lambda: edits.paint(arena, figures.ellipse(arena, box, size), tile, symmetry),
        lambda: edits.paint(arena, figures.patch(arena, start), tile, symmetry),
        lambda: edits.erase(arena, figures.line(arena, start, end, size), start, symmetry),
        lambda: edits.stamp(arena, copied(edits.reframe(arena, box)), start, symmetry),
        lambda: edits.rim(arena),
        lambda: things.place(arena, SPAWNS, Spawn(*start), symmetry),
        lambda: things.remove(arena, SPAWNS, spawn, symmetry),
        lambda: things.drag(arena, SPAWNS, spawn, end[0] - spawn.x, end[1] - spawn.y, symmetry),
    ]
    with contextlib.suppress(UserError):  # Too many spawns.
        return draw(st.sampled_from(choices))()
    return arena


def thing_edit(draw, arena):
    kind, symmetry = draw(st.sampled_from(things.KINDS)), draw(symmetries)
    if not kind.on(arena):
        return arena
    thing, step = draw(st.sampled_from(kind.on(arena))), draw(spots)
    choices = [
        lambda: things.place(arena, kind, kind.moved(thing, shift(*step)), symmetry),
        lambda: things.drag(arena, kind, thing, *step, symmetry),
        lambda: things.replace(arena, kind, thing, things.slid(arena, kind, thing, *step), symmetry),
        lambda: things.remove(arena, kind, thing, symmetry),
    ]
    return draw(st.sampled_from(choices))()


def any_edit(draw, arena):
    choices = [
        lambda: thing_edit(draw, arena),
        lambda: arena.changed(fog=not arena.fog, script=draw(st.text(max_size=9))),
        lambda: symmetric_edit(draw, arena, draw(symmetries)),
        lambda: edits.reframe(arena, draw(boxes)),
        lambda: edits.turn(arena, draw(turns)),
        lambda: lift(arena, draw(boxes), draw(symmetries)).moved(*draw(spots)).turned(draw(turns)).laid(),
        lambda: things.place(arena, HEART, Heart(*(along / 2 for along in draw(spots)))),
        lambda: arena.changed(name=draw(st.text(max_size=9)), shrink_seconds=draw(st.integers(0, 99))),
    ]
    with contextlib.suppress(UserError):
        return draw(st.sampled_from(choices))()
    return arena


@seeded
@given(data=st.data())
def test_any_sequence_of_edits_undone_gives_the_first_map(furnished_arenas, data):
    history = History(data.draw(furnished_arenas))
    files = [file.dump(history.settled)]
    for _ in range(data.draw(st.integers(1, 10))):
        history.commit("Edit", any_edit(data.draw, history.settled))
        if file.dump(history.settled) != files[-1]:
            files.append(file.dump(history.settled))
    for earlier in reversed(files[:-1]):
        history.undo()
        assert file.dump(history.settled) == earlier
    assert not history.can_undo
    for later in files[1:]:
        history.redo()
        assert file.dump(history.settled) == later
    assert not history.can_redo


@seeded
@given(st.integers(1, 10), st.integers(1, 10), symmetries, st.data())
def test_symmetry_holds_for_tiles_and_spawns_on_odd_and_even_sizes(width, height, symmetry, data):
    arena = edits.blank(width, width if symmetry is Symmetry.FOUR_TURNS else height)
    for _ in range(6):
        arena = symmetric_edit(data.draw, arena, symmetry)
    marked = arena.grid.copy()
    for x, y in arena.spawn_cells:
        marked[y, x] += 100
    twins = {
        Symmetry.NONE: [],
        Symmetry.ACROSS: [np.fliplr(marked)],
        Symmetry.DOWN: [np.flipud(marked)],
        Symmetry.BOTH: [np.fliplr(marked), np.flipud(marked)],
        Symmetry.TWO_TURNS: [np.rot90(marked, 2)],
        Symmetry.FOUR_TURNS: [np.rot90(marked)],
    }
    assert all(np.array_equal(marked, twin) for twin in twins[symmetry])


@pytest.mark.parametrize(
    ("symmetry", "picture"),
    [
        (Symmetry.ACROSS, "_#_#_ _____ _____"),
        (Symmetry.DOWN, "_#__ ____ ____ _#__"),
        (Symmetry.BOTH, "_#_ ___ _#_"),
        (Symmetry.TWO_TURNS, "_#__ ____ __#_"),
        (Symmetry.FOUR_TURNS, "_#__ ___# #___ __#_"),
        (Symmetry.FOUR_TURNS, "_#_#_ _____ _#_#_"),
        pytest.param(Symmetry.FOUR_TURNS, "_#___ ___#_ #____ __#__", id="odd by even"),
    ],
)
def test_one_dab_lands_on_each_twin(drawn, symmetry, picture):
    blank = edits.blank(drawn(picture).width, drawn(picture).height)
    assert edits.paint(blank, figures.line(blank, (1, 0), (1, 0)), Tile.WALL, symmetry) == drawn(picture)


def test_an_opened_map_suggests_the_symmetry_that_it_has(drawn):
    assert symmetry_of(catalog.playable("brink")) is Symmetry.BOTH
    assert symmetry_of(catalog.playable("maelstrom")) is Symmetry.FOUR_TURNS
    assert symmetry_of(drawn("#.. ...")) is Symmetry.NONE


def test_a_new_edit_ends_the_redo_and_an_empty_one_does_not(drawn):
    history = History(drawn("."))
    history.commit("Brush", drawn("#"))
    assert history.undo() == "Brush"
    history.commit("Brush", drawn("."))
    assert history.can_redo
    history.commit("Brush", drawn("*"))
    assert not history.can_redo


@pytest.mark.parametrize(
    ("figure", "picture"),
    [
        (lambda arena: figures.line(arena, (-9, -9), (2, 2)), "#___ _#__ __#_"),
        (lambda arena: figures.line(arena, (0, 0), (1, 0), 2), "###_ ###_ ____"),
        (lambda arena: figures.line(arena, (1, 1), (1, 1), 3), "_#_ ### _#_"),
        (lambda arena: figures.rectangle(arena, Box(0, 0, 4, 3), 1), "####_ #__#_ ####_"),
        (lambda arena: figures.ellipse(arena, Box(0, 0, 5, 5), 1), "_###_ #___# #___# #___# _###_"),
        (lambda arena: figures.ellipse(arena, Box(0, 0, 4, 4)), "_##_ #### #### _##_"),
    ],
)
def test_figures_cover_what_they_should(drawn, figure, picture):
    blank = edits.blank(drawn(picture).width, drawn(picture).height)
    assert edits.paint(blank, figure(blank), Tile.WALL) == drawn(picture)


@seeded
@given(st.integers(1, 40), st.integers(1, 40), st.integers(1, 4))
def test_an_ellipse_spans_its_box_and_its_outline_holds_a_fill(width, height, thickness):
    arena, box = edits.blank(width + 2, height + 2), Box(1, 1, width, height)
    filled, outline = figures.ellipse(arena, box), figures.ellipse(arena, box, thickness)
    assert edits.used_box(edits.paint(arena, outline, Tile.WALL)) == box
    regions = numbered(~outline)
    assert not (filled & (regions == regions[0, 0])).any()


def test_a_fill_does_not_leak_through_corners(drawn):
    arena = drawn("..#. .#.. #...")
    assert edits.paint(arena, figures.patch(arena, (0, 0)), Tile.ICE) == drawn("**#. *#.. #...")


def test_the_eraser_takes_walls_off_the_floor_or_else_everything(drawn):
    arena = drawn("#S+~.")
    stroke = figures.line(arena, (0, 0), (3, 0))
    assert edits.erase(arena, stroke, (0, 0)) == drawn(".S.~.")
    assert edits.erase(arena, stroke, (3, 0)) == drawn("____.")


def test_a_moved_piece_takes_its_things_and_leaves_its_surroundings(drawn):
    arena = drawn("..... .#S.. .....", heart=Heart(2, 1))
    assert lift(arena, Box(1, 1, 2, 1)).moved(2, 1).laid() == drawn("..... ..... ...#S", heart=Heart(4, 2))


def test_a_moved_piece_moves_its_twin_but_not_the_heart_under_that(drawn):
    arena = drawn("#....# ......", heart=Heart(5, 0))
    assert lift(arena, Box(0, 0, 1, 1), Symmetry.ACROSS).moved(1, 1).laid() == drawn("...... .#..#.", heart=Heart(5, 0))


def test_four_quarter_turns_bring_a_piece_back(drawn):
    floating = turned = lift(drawn("..... .#S.. ....."), Box(1, 1, 2, 1))
    for _ in range(4):
        turned = turned.turned(TURN_RIGHT)
    assert turned == floating


def test_turning_a_map_turns_its_things(drawn):
    arena = drawn("#S* ...", heart=Heart(1.5, 1))
    assert edits.turn(arena, TURN_RIGHT) == drawn(".# .S .*", heart=Heart(0, 1.5))
    assert edits.turn(arena, FLIP_ACROSS) == drawn("*S# ...", heart=Heart(0.5, 1))


def test_resizing_shifts_things_and_drops_those_cut_off(drawn):
    arena = drawn("S.S", heart=Heart(1, 0), name="Kept")
    assert edits.reframe(arena, Box(-1, -1, 3, 2)) == drawn("___ _S.", heart=Heart(2, 1), name="Kept")


def test_dragging_a_spawn_off_the_axis_splits_it(drawn):
    assert set(things.drag(drawn("..S.."), SPAWNS, Spawn(2, 0), 1, 0, Symmetry.ACROSS).spawn_cells) == {(1, 0), (3, 0)}


def test_a_65th_spawn_is_refused(drawn):
    with pytest.raises(UserError, match="at most 64 spawns"):
        things.place(drawn("S" * 64 + "."), SPAWNS, Spawn(64, 0))


@pytest.mark.parametrize("size", [(12, 12), (32, 28), (31, 40), (256, 256)])
def test_a_new_island_can_be_played_by_eight_at_once(size):
    assert (problems(edits.island(*size)), len(edits.island(*size).spawns)) == ([], 8)


RAM = Mover((Waypoint(1, 1), Waypoint(6, 2)), shape="box", width=3, height=1)
YARD = edits.blank(8, 6).changed(movers=[RAM], zones=[Zone(4, 3, 3, 2, "pen")], crates=[Crate(7, 0)])


def test_a_quarter_turn_swaps_the_sides_of_a_box_mover_and_of_a_zone_but_not_a_diameter():
    turned = edits.turn(YARD.changed(movers=[RAM, RAM._replace(shape="round")]), TURN_RIGHT)
    assert turned.movers[0] == Mover((Waypoint(4, 1), Waypoint(3, 6)), shape="box", width=1, height=3)
    assert turned.movers[1].width == 3
    assert (turned.zones, turned.crates) == ((Zone(1, 4, 2, 3, "pen"),), (Crate(5, 7),))


@seeded
@given(data=st.data())
def test_four_turns_of_a_map_bring_back_everything_that_is_on_it(furnished_arenas, data):
    arena = data.draw(furnished_arenas)
    turned = arena = edits.reframe(arena, things.whole(arena))
    turn = data.draw(turns)
    for _ in range(4):
        turned = edits.turn(turned, turn)
    assert turned == arena


def test_resizing_stops_a_path_at_the_edge_crops_a_zone_and_can_say_so():
    box = Box(2, 0, 4, 6)
    cut = edits.reframe(YARD, box)
    assert (cut.movers, cut.zones, cut.crates) == ((), (Zone(2, 3, 2, 2, "pen"),), ())
    assert things.cut_off(YARD, box) == "1 mover, 1 crate and 1 zone"
    assert edits.reframe(YARD, Box(2, 0, 6, 6)).movers[0].path == ((0, 1), (4, 2))


@pytest.mark.parametrize("symmetry", [Symmetry.NONE, Symmetry.ACROSS])
def test_a_selection_leaves_whole_what_is_only_partly_in_it(symmetry):
    arena = YARD.changed(zones=[Zone(2, 3, 4, 2)])
    floating = lift(arena, Box(0, 0, 4, 6), symmetry)
    assert (floating.piece.movers, floating.piece.zones) == ((), ())
    assert (floating.under.movers, floating.under.zones) == (arena.movers, arena.zones)


def test_the_eraser_takes_a_mover_only_with_all_of_its_ground():
    assert edits.erase(YARD, figures.line(YARD, (1, 1), (1, 1)), (1, 1)).movers == (RAM,)
    assert edits.erase(YARD, figures.rectangle(YARD, Box(1, 1, 6, 2)), (1, 1)).movers == ()


@pytest.mark.parametrize(("width", "growth"), [(8, 2), (253, 1), (256, 0)])
def test_a_map_that_is_land_to_its_edges_grows_for_its_rim_once_and_within_the_limit(width, growth):
    land = edits.blank(width, 6).changed(tiles=bytes([Tile.FLOOR]) * (width * 6), spawns=(Spawn(0, 0),))
    rimmed = edits.rim(edits.with_room_for_a_rim(land))
    assert (rimmed.height, rimmed.spawn_cells) == (6 + 2 * growth, ((growth, growth),))
    assert list(rimmed.grid[3]) == [Tile.LAVA] * growth + [Tile.FLOOR] * width + [Tile.LAVA] * growth
    assert edits.with_room_for_a_rim(rimmed) == rimmed
