"""The real window, under what a desktop does to it: other layouts, signals and no OpenGL."""

import signal

import numpy as np
import pytest

from maps import file
from maps.tiles import Tile
from tests.patience import PATIENCE_S

W, S, Z, DIGIT_2, LEFT_CTRL = 25, 39, 52, 11, 37  # X11's codes for these places.
ON_THE_ISLAND = (474, 320), (534, 220)


def walls(path):
    return int(np.sum(file.load(path).grid == Tile.WALL))


def draw_wall(desktop, at):
    """Returns once it is on screen."""
    before = desktop.screenshot().getpixel(at)
    desktop.xdo("key", DIGIT_2, "mousemove", *at, "click", 1, "mousemove", 640, 600)
    desktop.wait_for(lambda: np.abs(np.subtract(desktop.screenshot().getpixel(at), before)).sum() > 30)


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_unsaved_work_outlives_a_signal(desktop, ending):
    game = desktop.start("edit")
    draw_wall(desktop, ON_THE_ISLAND[0])
    game.send_signal(getattr(signal, ending))
    assert game.wait(PATIENCE_S) == 0
    assert [walls(path) for path in desktop.home.glob("autosave/*.toml")] == [4]


@pytest.mark.parametrize(("layout", "undo_key"), [("ru", Z), ("fr", W)])
def test_the_editor_s_shortcuts_work_on_other_layouts(desktop, layout, undo_key):
    game = desktop.start("edit")
    desktop.use_layout(layout)
    for at in ON_THE_ISLAND:
        draw_wall(desktop, at)
    desktop.xdo("keydown", LEFT_CTRL, "key", undo_key, "key", S, "keyup", LEFT_CTRL, "key", "Return")
    [saved] = desktop.wait_for(lambda: list(desktop.home.glob("maps/*.toml")))
    assert (walls(saved), game.poll()) == (4, None)


def test_a_machine_without_opengl_3_3_is_told_so(desktop):
    desktop.processes.env["MESA_GL_VERSION_OVERRIDE"] = "2.1"
    result = desktop.processes.run("spellbrink")
    [line] = result.stderr.splitlines()
    assert (result.returncode, "needs OpenGL 3.3" in line) == (1, True)


def test_a_crash_keeps_unsaved_work_and_says_where_its_log_is(desktop):
    """The fault is planted in the handler of the wheel."""
    plant = "import client.editor.screen as editor; editor.EditorScreen.on_scroll = lambda *_: 1 / 0"
    with (desktop.home / "said.txt").open("w") as said:
        game = desktop.start("-c", f"{plant}; from client.cli import app; app(['edit'])", command="python", stderr=said)
    draw_wall(desktop, ON_THE_ISLAND[0])
    desktop.xdo("click", 4)
    assert game.wait(PATIENCE_S) == 1
    [log] = desktop.home.glob("crashes/*")
    assert "ZeroDivisionError" in log.read_text()
    assert (desktop.home / "said.txt").read_text().endswith(f"The details are in {log}\n")
    assert [walls(path) for path in desktop.home.glob("autosave/*.toml")] == [4]
