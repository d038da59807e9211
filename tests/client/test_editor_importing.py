import threading
import time

import pytest
from arcade import key
from PIL import Image

from client.editor import shortcuts
from client.editor.dialogs import generating
from client.editor.screen import EditorScreen
from maps import catalog
from maps.generating import generate
from maps.importing import import_map
from maps.tiles import Tile
from tests.patience import PATIENCE_S


@pytest.fixture
def editor(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = EditorScreen(user.window, "brink")
    user.window.show_view(editor)
    yield editor
    editor.bench.document.discard_autosave()


def open_dialog(editor):
    editor.ui.run(editor.build)
    return editor.ui.input.open_dialog


def settled(editor):
    deadline = time.monotonic() + PATIENCE_S
    while open_dialog(editor) and editor.bench.dialog.preview.busy:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return editor.bench.dialog.preview


def fill_in(user, field, text):
    user.click(field)
    user.press(*shortcuts.chord("Ctrl+A"))
    user.type(text)


def test_the_generated_map_that_is_shown_opens_as_unsaved_work(user, editor):
    user.click("Generate")
    first = settled(editor).made
    user.click("Roll again")
    assert settled(editor).made != first
    user.click("Style", across=0.9)
    fill_in(user, "Any number", "12")
    fill_in(user, "For eight wizards", "3")
    assert "from 24 to 256" in str(settled(editor).error)
    user.type("0")
    settled(editor)
    user.click("Edit this map")
    assert editor.bench.arena == generate("dungeon", 12, 30)
    assert (editor.bench.document.unsaved, editor.bench.document.path) == (True, None)


def test_unsaved_work_is_asked_about_before_another_map_replaces_it(user, editor):
    editor.bench.history.commit("Details", edited := editor.bench.arena.changed(name="Mine"))
    user.click("Generate")
    settled(editor)
    user.click("Edit this map")
    assert open_dialog(editor) == "Save your changes?"
    user.click("Cancel")
    assert editor.bench.arena == edited


def test_the_window_answers_while_a_map_is_being_made(user, editor, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(generating, "generate", lambda *arguments: released.wait(30) and generate(*arguments))
    user.click("Generate")
    user.click("Edit this map")
    assert (open_dialog(editor), editor.bench.dialog.preview.busy) == ("Generate a map", True)
    user.press(key.ESCAPE)
    released.set()
    assert (open_dialog(editor), editor.bench.arena.name) == (None, "Brink")


def test_the_guess_at_an_unknown_colour_can_be_changed(user, editor, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (9, 7), "#abcdef").save(tmp_path / "art" / "sketch.png")
    user.click("Import")
    for row in "art/", "sketch.png":
        user.click(row)
        user.click("Next")
    assert settled(editor).error is None
    for _ in "as guessed", "wall":
        user.click("#ABCDEF", across=0.9)
        settled(editor)
    user.click("Edit this map")
    assert (editor.bench.arena.name, editor.bench.arena.tiles) == ("sketch", bytes([Tile.WALL]) * 63)


def test_a_layer_is_assigned_and_a_missing_file_loses_nothing(user, editor, tmp_path):
    (tmp_path / "a.svg").write_text('<svg width="64" height="32"><g id="Base"><rect width="64" height="32"/></g></svg>')
    user.click("Import")
    fill_in(user, "Or the path of a file or folder", "b.svg")
    user.press(key.ENTER)
    assert "cannot read" in str(settled(editor).error)
    user.click("Another file")
    fill_in(user, "Or the path of a file or folder", "a.svg")
    user.press(key.ENTER)
    settled(editor)
    for _ in range(2):
        user.click("“Base”", across=0.9)
    assert settled(editor).made.arena.tiles == bytes([Tile.WALL]) * 2
    assert editor.bench.arena.name == "Brink"


def test_a_drawings_colours_and_scale_are_chosen_and_a_choice_that_lapses_is_no_error(user, editor, tmp_path):
    shapes = '<rect width="192" height="128" fill="#c8c8c8"/><g id="Top"><rect width="64" height="64"/></g>'
    (tmp_path / "a.svg").write_text(f'<svg width="192" height="128">{shapes}</svg>')
    user.click("Import")
    fill_in(user, "Or the path of a file or folder", "a.svg")
    user.press(key.ENTER)
    assert settled(editor).made.arena.tiles.count(Tile.WALL) == 4
    user.click("Colours")
    for _ in range(3):
        user.click("#000000", across=0.9)
    fill_in(user, "As found", "16")
    assert settled(editor).made.arena.tiles.count(Tile.BRITTLE) == 16
    user.click("Layers")
    user.click("“Top”")
    user.press(key.LEFT)
    user.press(key.LEFT)
    assert settled(editor).made.arena.tiles == bytes([Tile.FLOOR]) * 96


def test_export_asks_before_it_replaces_a_file(user, editor):
    path = catalog.own_path("Brink").with_suffix(".tmj")
    path.parent.mkdir()
    path.write_text("precious")
    user.click("Export")
    user.click("Export")
    assert (open_dialog(editor), path.read_text()) == ("Replace the file?", "precious")
    user.click("Replace")
    assert import_map(path).arena == editor.bench.arena
