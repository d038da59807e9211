import re
import sys
from pathlib import Path

import pytest
from arcade import key
from pyglet import gl

from client.editor import commands, screen, shortcuts, tools
from client.editor.screen import EditorScreen
from client.ui.screen import Screen
from maps import catalog, file, picture
from maps.editing import autosave, edits
from maps.editing.document import Document
from maps.editing.symmetry import Symmetry
from maps.model import Heart
from maps.tiles import Tile
from shared.base.errors import UserError
from tests.client.map_maker import FIELD, LEFT, RIGHT, maker

__all__ = ["maker"]


def test_a_quick_stroke_has_no_gaps_and_is_one_step(maker):
    maker.stroke((1, 1), (5, 1), (5, 3))
    assert maker.where(Tile.WALL) == {(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (5, 2), (5, 3)}
    drawn = maker.arena
    maker.keys("Ctrl+Z")
    assert maker.arena == FIELD
    maker.click("Redo")
    assert maker.arena == drawn


def test_escape_abandons_a_stroke(maker):
    maker.stroke((1, 1), (5, 1), release=False)
    maker.keys("Escape")
    maker.user.send("on_mouse_release", *maker.at(5, 1), LEFT, 0)
    assert (maker.arena, maker.bench.history.can_undo) == (FIELD, False)


@pytest.mark.parametrize(
    ("keys", "modifiers", "count"),
    [
        (["L"], 0, 5),
        (["R"], 0, 15),
        (["R"], key.MOD_SHIFT, 25),
        (["R", "U"], 0, 12),
        (["O"], 0, 11),
        (["F"], 0, 320),
    ],
)
def test_a_shape_is_where_the_drag_ends_and_not_where_it_has_been(maker, keys, modifiers, count):
    maker.keys("4", *keys)
    maker.stroke((2, 2), (12, 12), (6, 4), modifiers=modifiers)
    assert len(maker.where(Tile.ICE)) == count


def test_the_brush_grows_and_the_right_button_erases(maker):
    maker.keys("]", "]")
    maker.stroke((5, 5))
    assert maker.where(Tile.WALL) == {(5, 5), (4, 5), (6, 5), (5, 4), (5, 6)}
    maker.stroke((5, 5), button=RIGHT)
    assert maker.arena == FIELD
    maker.keys("[", "[", "[", "E")
    maker.stroke((5, 5))
    assert maker.where(Tile.VOID) == {(5, 5)}


def test_the_picker_takes_a_kind_and_goes_back_to_painting(maker):
    maker.keys("L", "I")
    maker.stroke((3, 3))
    assert (maker.bench.tile, maker.screen.editor.tool.label) == (Tile.FLOOR, "Line")
    maker.click("Lava")
    maker.stroke((3, 3), modifiers=key.MOD_ALT)
    assert (maker.bench.tile, maker.arena) == (Tile.FLOOR, FIELD)


def test_spawns_are_placed_dragged_and_deleted_with_their_twins(maker):
    maker.click("Mirror across")
    maker.keys("S")
    maker.stroke((3, 3))
    assert maker.arena.spawn_cells[2:] == ((3, 3), (16, 3))
    maker.stroke((16, 3), (15, 5))
    assert maker.arena.spawn_cells[2:] == ((4, 5), (15, 5))
    maker.stroke((4, 5), button=RIGHT)
    assert maker.arena == FIELD


def test_the_heart_can_lie_between_tiles_and_be_reset(maker):
    maker.keys("H")
    maker.stroke((8, 8), (3.5, 4))
    assert maker.arena.heart == Heart(3.5, 4)
    maker.stroke((3.5, 4), button=RIGHT)
    assert maker.arena.heart is None


def test_a_selection_keeps_what_it_rests_on_between_moves(maker):
    maker.stroke((2, 2), (3, 2))
    maker.keys("4")
    maker.stroke((8, 2))
    maker.keys("M")
    maker.stroke((2, 2), (3, 2))
    maker.stroke((2, 2), (8, 2))
    assert maker.where(Tile.ICE) == set()
    maker.keys("Down", "Z")
    assert (maker.where(Tile.WALL), maker.where(Tile.ICE)) == ({(8, 3), (8, 4)}, {(8, 2)})
    maker.keys("Delete")
    assert maker.where(Tile.WALL) == set()


def test_a_piece_is_flipped_and_pasted_into_another_map(maker):
    maker.stroke((2, 2))
    maker.keys("M")
    maker.stroke((2, 2), (4, 2))
    maker.keys("Ctrl+X", "Ctrl+N")
    maker.click("Start with an island")
    maker.click("Create")
    maker.click("No symmetry")
    maker.keys("Ctrl+V", "X")
    maker.stroke((10, 10))
    assert (maker.where(Tile.FLOOR), maker.where(Tile.WALL)) == ({(9, 10), (10, 10)}, {(11, 10)})


def test_zoom_keeps_the_spot_under_the_cursor_and_space_pans(maker):
    camera = maker.bench.viewport.camera
    before, tiles = camera.to_world(400, 300), camera.view_tiles
    maker.user.send("on_mouse_scroll", 400, 300, 0, 3)
    assert camera.view_tiles < tiles
    assert camera.to_world(400, 300) == pytest.approx(before, abs=0.05)
    maker.user.send("on_key_press", key.SPACE, 0)
    maker.user.drag((400, 300), (520, 350))
    assert camera.to_world(520, 350) == pytest.approx(before, abs=0.05)
    assert maker.arena == FIELD


def test_a_check_takes_you_to_the_spot_and_stops_the_playtest(maker, window):
    maker.stroke((19, 15))
    maker.click("the spawn at 19,15 is in a wall")
    assert maker.at(19, 15) == pytest.approx((564, 330), abs=2)
    maker.keys("F5")
    assert window.current_view is maker.screen
    assert "in a wall" in maker.bench.notice.text


def test_the_preview_crumbles_the_island_but_not_the_map(maker, window):
    def is_blue_at_a_corner():
        x, y = maker.at(1, 1)
        return window.capture().getpixel((x, window.height - y))[2] > 130

    maker.keys("4", "F")
    maker.stroke((5, 5))
    assert is_blue_at_a_corner()
    maker.keys("P")
    maker.click("Time into the round", across=0.75)
    assert not is_blue_at_a_corner()
    maker.keys("Escape")
    assert is_blue_at_a_corner()


def test_details_and_size_are_changed_and_undone(maker):
    maker.keys("F2")
    maker.type("Brook")
    maker.keys("Tab", "Tab")
    maker.keys("Shift+Tab")
    maker.type("Wren")
    maker.click("Suits teams")
    maker.click("Apply")
    assert maker.arena == FIELD.changed(
        name="Brook", author="Wren", modes=("rounds", "deathmatch", "crown", "gauntlet")
    )
    maker.keys("Ctrl+R")
    maker.type("257")
    maker.keys("Enter")
    assert maker.dialog() == "Resize the map"
    maker.keys("Ctrl+A")
    maker.type("24")
    maker.keys("Enter")
    assert (maker.arena.width, maker.arena.spawn_cells) == (24, ((2, 15), (21, 15)))
    maker.keys("Ctrl+Z", "Ctrl+Z")
    assert maker.arena == FIELD


def test_a_bundled_map_is_saved_as_a_copy(maker):
    maker.keys("Ctrl+O")
    maker.click("brink")
    maker.stroke((15, 12))
    maker.keys("Ctrl+S", "Enter")
    assert file.load(catalog.locate("my-brink")) == maker.arena != catalog.playable("brink")


def test_overwriting_asks_first_and_enter_is_the_safe_answer(maker):
    maker.keys("Ctrl+N", "Enter", "Ctrl+S")
    maker.type("../Field")
    maker.keys("Enter")
    assert maker.dialog() == "Replace the file?"
    maker.keys("Enter", "Enter")
    assert file.load(catalog.locate("field")) == FIELD
    maker.click("Replace")
    assert file.load(catalog.locate("field")) == maker.arena


@pytest.mark.parametrize(
    ("answer", "left", "saved"), [("Save", True, True), ("Discard", True, False), ("Cancel", False, False)]
)
def test_leaving_with_unsaved_work_asks_first(maker, answer, left, saved):
    maker.stroke((5, 5))
    maker.screen.update(30)
    maker.keys("Ctrl+W")
    assert not maker.left
    maker.click(answer)
    assert (maker.left, file.load(catalog.locate("field")) != FIELD) == (left, saved)
    assert len(list(autosave.folder().glob("*.toml"))) == (not left)


def test_a_failed_save_keeps_the_editor_and_the_work(maker, tmp_path):
    (tmp_path / "file").touch()
    maker.stroke((5, 5))
    maker.keys("Ctrl+Shift+S", "Tab")
    maker.type(str(tmp_path / "file" / "map"))
    maker.keys("Enter")
    assert (maker.dialog(), maker.bench.document.unsaved) == ("The map was not saved", True)


@pytest.mark.parametrize("playtesting", [False, True])
def test_closing_the_window_with_unsaved_work_asks_first(maker, window, monkeypatch, playtesting):
    monkeypatch.setattr(screen, "play_local", lambda window, *args, **options: window.show_view(Screen(window)))
    maker.stroke((5, 5))
    if playtesting:
        maker.keys("F5")
    maker.user.send("on_close")
    assert (window.closed, window.current_view, maker.dialog()) == (False, maker.screen, "Save your changes?")


def test_a_damaged_map_is_listed_and_refused(maker, window):
    catalog.own_path("broken").write_text("format = 9")
    with pytest.raises(UserError, match="needs a newer Spellbrink"):
        EditorScreen(window, "broken")
    maker.keys("Ctrl+O")
    maker.click("broken")
    assert (maker.dialog(), maker.arena) == ("Open a map", FIELD)


def test_the_open_dialog_has_thumbnails_and_pages(maker, window):
    for number in range(8):
        catalog.keep_copy(FIELD.changed(name=f"Rink {number}", tiles=bytes([Tile.ICE]) * 320))
    maker.keys("Ctrl+O")
    maker.click("Next page")
    x, y = maker.user.spot("rink-7", down=0.4)
    assert window.capture().getpixel((x, window.height - y)) == pytest.approx(picture.COLOURS[Tile.ICE], abs=30)
    maker.click("rink-7")
    assert maker.arena.name == "Rink 7"


@pytest.mark.parametrize(
    ("answer", "name", "kept"), [("Recover", "Lost", 1), ("Discard", "Field", 0), ("Later", "Field", 1)]
)
def test_abandoned_work_is_offered_at_the_start(maker, answer, name, kept):
    abandoned = autosave.Autosave()
    abandoned.write(FIELD.changed(name="Lost"), None)
    abandoned.release()
    maker.start("field")
    maker.click(answer)
    assert (maker.arena.name, len(list(autosave.folder().glob("*.toml")))) == (name, kept)


def test_only_what_is_on_screen_is_drawn(maker, window, monkeypatch):
    drawn, draw = [], gl.glDrawArraysInstanced

    def counting(mode, first, vertices, instances):
        drawn.append(instances)
        draw(mode, first, vertices, instances)

    monkeypatch.setattr(gl, "glDrawArraysInstanced", counting)
    counts = []
    for side in 100, 256:
        maker.bench.open_document(Document(edits.island(side, side).changed(spawns=())))
        maker.bench.viewport.go_to(side / 2, side / 2)
        drawn.clear()
        window.capture()
        counts.append(sum(drawn))
    assert counts[0] > 1000
    assert counts[1] == pytest.approx(counts[0], rel=0.05)


def test_every_tool_and_the_help_show_themselves(maker, window):
    maker.bench.symmetry = Symmetry.FOUR_TURNS
    pictures = set()
    for tool in tools.TOOLS:
        maker.keys(tool.keys)
        maker.stroke((4, 4), (7, 6), release=False)
        pictures.add(window.capture().tobytes())
        maker.keys("Escape")
    maker.keys("F1")
    pictures.add(window.capture().tobytes())
    maker.keys("F1")
    assert (len(pictures), maker.dialog()) == (len(tools.TOOLS) + 1, None)


def test_no_two_commands_share_a_key_and_the_manual_has_them_all():
    every = [command for group in commands.GROUPS.values() for command in group]
    assert len(commands.BY_CHORD) == sum(len(command.keys) for command in every)
    manual = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
    assert {command.keys[0] for command in every} <= set(re.findall(r"<kbd>(.+?)</kbd>", manual))


def test_caps_lock_changes_no_shortcut_and_a_mac_shows_cmd(monkeypatch):
    assert commands.BY_CHORD[shortcuts.pressed(key.Z, key.MOD_ACCEL | key.MOD_CAPSLOCK)] is commands.UNDO
    monkeypatch.setattr(sys, "platform", "darwin")
    assert shortcuts.shown("Ctrl+S") == "Cmd+S"
