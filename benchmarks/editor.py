"""What editing the largest map costs. Run `python -m benchmarks.editor`; it needs no display.

"Own work" is the main thread's CPU time outside OpenGL's calls, from the mouse events to the end of the frame.
"""

import math
import os
import statistics
import sys
import tempfile
from pathlib import Path

os.environ.update(ARCADE_HEADLESS="True", PYGLET_DEBUG_GL="0")  # These are read as arcade is imported.

import arcade
import numpy as np

from benchmarks.own_work import OwnWork
from client.editor.screen import EditorScreen
from client.window import GameWindow
from maps import file
from maps.editing import edits
from maps.editing.symmetry import Symmetry
from maps.model import MAX_SIDE, Arena
from maps.tiles import Tile

STROKE_BUDGET_MS, FILL_BUDGET_MS = 4, 100

_LEFT = arcade.MOUSE_BUTTON_LEFT
_FRAMES, _DRAGS_A_FRAME, _FILLS = 120, 2, 9


def open_editor(window: GameWindow, arena: Arena, home: Path) -> EditorScreen:
    file.save(arena, home / "large.toml")
    editor = EditorScreen(window, str(home / "large.toml"))
    window.show_view(editor)
    editor.bench.symmetry = Symmetry.FOUR_TURNS
    frame(editor)
    return editor


def frame(editor: EditorScreen) -> None:
    editor.on_update(1 / 60)
    editor.on_draw()
    editor.window.ctx.finish()


def stroke_ms(editor: EditorScreen, watch: OwnWork) -> list[float]:
    """Each frame of one long spiral with a wide brush. The last holds the release, with its undo step and checks."""
    editor.bench.brush_size = 9
    editor.on_mouse_press(560, 340, _LEFT, 0)
    costs = []
    for number in range(_FRAMES):
        start_ms = watch.now_ms()
        for drag in range(_DRAGS_A_FRAME):
            step = number * _DRAGS_A_FRAME + drag
            radius = 20 + step / 2
            x, y = round(540 + radius * math.cos(step / 12)), round(330 + radius * math.sin(step / 12))
            editor.on_mouse_drag(x, y, 0, 0, _LEFT, 0)
        if number == _FRAMES - 1:
            editor.on_mouse_release(x, y, _LEFT, 0)
        frame(editor)
        costs.append(watch.now_ms() - start_ms)
    assert editor.bench.history.can_undo, "the stroke painted nothing"
    return costs


def fill_ms(editor: EditorScreen, watch: OwnWork) -> list[float]:
    editor.on_key_press(arcade.key.F, 0)
    editor.bench.tile = Tile.ICE
    x, y = map(round, editor.bench.viewport.camera.to_screen(128.5, 128.5))
    costs = []
    for _ in range(_FILLS):
        start_ms = watch.now_ms()
        editor.on_mouse_press(x, y, _LEFT, 0)
        editor.on_mouse_release(x, y, _LEFT, 0)
        frame(editor)
        costs.append(watch.now_ms() - start_ms)
        assert editor.bench.arena.tiles.count(Tile.ICE) > MAX_SIDE**2 / 2, "the fill missed"
        editor.bench.history.undo()
    return costs


def main() -> int:
    island = edits.island(MAX_SIDE, MAX_SIDE)
    floor = island.changed(tiles=bytes([Tile.FLOOR]) * MAX_SIDE**2)
    winding = floor.grid.copy()
    winding[1:, 1::4] = winding[:-1, 3::4] = np.uint8(Tile.WALL)

    window, watch = GameWindow(visible=False), OwnWork()
    within_budget = True
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPELLBRINK_HOME"] = home
        for label, arena, zoom, measure, budget_ms in (
            ("Stroke, whole map in view", island, 1, stroke_ms, STROKE_BUDGET_MS),
            ("Stroke, zoomed in", island, 10, stroke_ms, STROKE_BUDGET_MS),
            ("Fill, open floor", floor, 1, fill_ms, FILL_BUDGET_MS),
            ("Fill, one winding corridor", floor.changed(tiles=winding.tobytes()), 1, fill_ms, FILL_BUDGET_MS),
        ):
            editor = open_editor(window, arena, Path(home))
            if zoom != 1:
                editor.bench.viewport.zoom(zoom)
            costs = measure(editor, watch)
            median, p95 = statistics.median(costs), float(np.percentile(costs, 95))
            print(f"{label:28} median {median:5.1f} ms   p95 {p95:5.1f}   worst {max(costs):5.1f}   budget {budget_ms}")
            within_budget &= median < budget_ms
    return 0 if within_budget else 1


if __name__ == "__main__":
    sys.exit(main())
