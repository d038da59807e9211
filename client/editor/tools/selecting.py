"""The tool that selects a box, moves it, and lays down what is being pasted."""

import math

from client.editor import overlays
from client.editor.tools.tool import Pointer, Tool
from client.editor.workbench import Workbench
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps.editing.geometry import Box, Spot
from maps.editing.selection import Floating, chosen_box
from maps.editing.symmetry import Symmetry


class Select(Tool):
    _start: Spot = 0, 0
    _moving: Floating | None = None
    _verb = "Move"
    _dragged = False
    _hovering: Floating | None = None

    def hover(self, bench: Workbench, at: Pointer) -> None:
        pasted = _pasted(bench, at)
        if pasted is not None and (pasted != self._hovering or bench.history.shown is bench.arena):
            bench.history.shown, self._hovering = pasted.laid(), pasted

    def press(self, bench: Workbench, at: Pointer) -> None:
        marquee = bench.marquee
        self._start, self._dragged = at.spot, False
        self._moving, self._verb = _pasted(bench, at), "Paste"
        if at.secondary:
            self._moving = None
            marquee.drop()
        elif self._moving is None and marquee.box is not None and marquee.box.contains(*at.spot):
            self._moving, self._verb = marquee.lifted(bench.symmetry), "Move"
            if self._moving is not None and self._moving.symmetry is Symmetry.NONE is not bench.symmetry:
                bench.say("This selection overlaps its own twin, so it moves alone")
        elif self._moving is None:
            marquee.choose(None)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        self._dragged = True
        if moved := self._moved(at):
            bench.history.shown, bench.marquee.box = moved.laid(), moved.box
        else:
            bench.marquee.choose(chosen_box(bench.arena, self._start, at.spot))

    def release(self, bench: Workbench, at: Pointer) -> None:
        if (moved := self._moved(at)) and (self._dragged or self._verb == "Paste"):
            bench.marquee.lay(self._verb, moved)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        if stroking and bench.marquee.box is not None:
            overlays.draw_measure(bench, shapes, bench.marquee.box, at.x, at.y)
        elif pasted := _pasted(bench, at):
            overlays.draw_box(bench, shapes, pasted.box, overlays.BRIGHT)
        else:
            overlays.draw_box(bench, shapes, Box(*at.spot, 1, 1), overlays.FAINT)

    def draw_things(self, bench: Workbench, stage: Stage) -> None:
        if bench.marquee.box is not None:
            overlays.draw_box(bench, stage.shapes, bench.marquee.box, overlays.SELECTED, fill_alpha=0.13)

    def _moved(self, at: Pointer) -> Floating | None:
        if self._moving is None:
            return None
        return self._moving.moved(at.spot[0] - self._start[0], at.spot[1] - self._start[1])


def _pasted(bench: Workbench, at: Pointer) -> Floating | None:
    piece = bench.marquee.pasting
    if piece is None:
        return None
    corner = math.floor(at.x - (piece.width - 1) / 2), math.floor(at.y - (piece.height - 1) / 2)
    return Floating(bench.arena, piece, corner, bench.symmetry)
