"""The tools for conveyors and teleporters, which look as they do in a match."""

import math

from client.editor import overlays
from client.editor.tools.areas import Areas
from client.editor.tools.placing import Tuning
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.match.looks import ways
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps.editing import things
from maps.editing.geometry import Spot
from maps.features import Conveyor, Direction, Teleporter
from maps.model import Arena
from maps.tiles import GROUND

_GRAB_TILES = 0.9
_USUAL_LEAP_TILES = 4


class Conveyors(Areas[Conveyor]):
    kind, first = things.CONVEYORS, Conveyor(0, 0)

    def drawn(self, area: Conveyor, start: Spot, end: Spot) -> Conveyor:
        """A new one runs the way that it is dragged, along its longer side."""
        right, down = end[0] - start[0], end[1] - start[1]
        if abs(right) == abs(down):
            return area
        level: Direction = "right" if right > 0 else "left"
        upright: Direction = "down" if down > 0 else "up"
        return area._replace(direction=level if abs(right) > abs(down) else upright)

    def draw_things(self, bench: Workbench, stage: Stage) -> None:
        arena = bench.history.shown
        ways.draw_conveyors(stage, arena, lambda at: "sound" if arena.tile(*at) in GROUND else "gone", stage.time_s)
        super().draw_things(bench, stage)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Conveyor, number: int) -> None:
        """Its frame shows even where it has no ground to run on."""
        overlays.draw_box(bench, stage.marks, things.box_of(thing), (255, 206, 84, 90))


class Teleporters(Tuning[Teleporter]):
    kind, first, reach_tiles = things.TELEPORTERS, Teleporter(0, 0, 0, 0), 1
    _end = 1
    """The pad that is being dragged."""

    def press(self, bench: Workbench, at: Pointer) -> None:
        self.deselect(bench)
        self._held = None
        pair, self._end = self._pad_under(bench.arena, at) or (None, 1)
        if at.secondary:
            if pair is not None:
                bench.history.shown = things.remove(bench.arena, self.kind, pair, bench.symmetry)
        elif pair is not None:
            self._held = bench.arena, pair, at
            self.select(bench, pair)
        elif bench.arena.contains(*at.spot):
            self._held = bench.arena, Teleporter(*at.spot, *at.spot, self.template(bench).both_ways), at
            self.drag(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        if self._held is None:
            return
        arena, pair, start = self._held
        ends: list[Spot] = list(pair.ends)
        (x, y), fixed = ends[self._end], ends[1 - self._end]
        moved = _on_the_map(arena, x + at.spot[0] - start.spot[0], y + at.spot[1] - start.spot[1])
        is_new = pair not in arena.teleporters
        if math.dist(moved, fixed) < 2:
            moved = _a_leap_from(arena, fixed) if is_new else (x, y)
        ends[self._end] = moved
        changed = Teleporter(*ends[0], *ends[1], pair.both_ways)
        if is_new:
            bench.history.shown = things.place(arena, self.kind, changed, bench.symmetry)
        else:
            bench.history.shown = things.replace(arena, self.kind, pair, changed, bench.symmetry)
        self.select(bench, changed)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Teleporter, number: int) -> None:
        for end in 0, 1:
            ways.draw_pad(stage, thing, number, end)
        ways.draw_link(stage, thing, number, 0, strength=1)

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        for x, y in pair.ends if (pair := self.selected(bench)) else ():
            shapes.ring(x + 0.5, y + 0.5, 1.25, 2.5 * bench.viewport.unit_tiles, overlays.SELECTED)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        if found := self._pad_under(bench.history.shown, at):
            x, y = found[0].ends[found[1]]
            shapes.ring(x + 0.5, y + 0.5, 1.1, 2 * bench.viewport.unit_tiles, overlays.BRIGHT)
        else:
            overlays.draw_brush_tip(bench, shapes, at.spot, 1)

    def _pad_under(self, arena: Arena, at: Pointer) -> tuple[Teleporter, int] | None:
        gaps = {
            (pair, end): math.hypot(pad.x + 0.5 - at.x, pad.y + 0.5 - at.y)
            for pair in arena.teleporters
            for end, pad in enumerate(pair.ends)
        }
        return min((pad for pad in gaps if gaps[pad] < _GRAB_TILES), key=gaps.__getitem__, default=None)


def _on_the_map(arena: Arena, x: int, y: int) -> Spot:
    return min(max(x, 0), arena.width - 1), min(max(y, 0), arena.height - 1)


def _a_leap_from(arena: Arena, spot: Spot) -> Spot:
    """Where a click with no drag puts the second pad: a little towards the middle."""
    x, y = spot
    return _on_the_map(arena, x + (_USUAL_LEAP_TILES if x < arena.width / 2 else -_USUAL_LEAP_TILES), y)
