"""The tool that lays a mover's path and reshapes it."""

import functools
import itertools
import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from client.editor import overlays
from client.editor.tools.placing import Tuning
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.match.looks import props
from client.render.colours import INK, WHITE, Colour, faded
from client.render.shapes import Point, Shapes
from client.render.stage import Stage
from maps import paths, picture
from maps.editing import things
from maps.features import Mover, Waypoint
from maps.model import Arena
from shared.base.errors import UserError

MOST_POINTS = 64

_GRAB_UNITS = 10
_CURVE_STRIDE = 3
_SHORTEST_SPLIT_TILES = 2.5


class _Grip(NamedTuple):
    mover: Mover
    part: Literal["point", "gap", "curve"]
    number: int = 0
    """Of the point or, for a gap, of the point that would fill it."""


class Movers(Tuning[Mover]):
    """While a mover with an open path is selected, a click on bare ground adds a point to it."""

    kind, first, reach_tiles = things.MOVERS, Mover((Waypoint(0, 0),)), 12
    _gripped: tuple[Arena, _Grip, Pointer] | None = None
    _closing = False

    def press(self, bench: Workbench, at: Pointer) -> None:
        self._gripped, self._closing = None, False
        selected, grip = self.selected(bench), self._grip(bench, at)
        if at.secondary:
            self._delete(bench, grip)
            return
        if grip is None and not bench.arena.contains(*at.spot):
            self.deselect(bench)
            return

        point = _point(bench, at)
        if grip is None and (selected is None or selected.closed):
            grip = _Grip(self.template(bench)._replace(path=(point,), closed=False), "point")
            bench.history.shown = things.place(bench.arena, self.kind, grip.mover, bench.symmetry)
        elif selected is not None and (grip is None or grip.part == "gap"):
            index = len(selected.path) if grip is None else grip.number
            grip = _Grip(_with_point(selected, index, point), "point", index)
            bench.history.shown = things.replace(bench.arena, self.kind, selected, grip.mover, bench.symmetry)
        elif selected is not None:
            self._closing = grip == _Grip(selected, "point", 0) and len(selected.path) > 2
        assert grip is not None
        self._gripped = bench.history.shown, grip, at
        self.select(bench, grip.mover)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        if self._gripped is None:
            return
        arena, (mover, part, index), start = self._gripped
        if part == "curve":
            changed = things.slid(arena, self.kind, mover, at.spot[0] - start.spot[0], at.spot[1] - start.spot[1])
        elif at.place == start.place:
            changed = mover
        else:
            changed = mover._replace(path=(*mover.path[:index], _point(bench, at), *mover.path[index + 1 :]))
        self._closing &= changed == mover
        bench.history.shown = things.replace(arena, self.kind, mover, changed, bench.symmetry)
        self.select(bench, changed)

    def release(self, bench: Workbench, at: Pointer) -> None:
        if self._closing and (mover := self.selected(bench)):
            closed = mover._replace(closed=True)
            bench.history.shown = things.replace(bench.arena, self.kind, mover, closed, bench.symmetry)
        super().release(bench, at)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Mover, number: int) -> None:
        _draw_curve(stage.marks, thing, 2 * bench.viewport.unit_tiles, faded(picture.MOVER_COLOUR, 0.8))
        props.draw_mover(stage, thing, stage.time_s)

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        unit, selected = bench.viewport.unit_tiles, self.selected(bench)
        for mover in bench.history.shown.movers:
            for x, y in mover.path:
                shapes.circle(x + 0.5, y + 0.5, 4.5 * unit, picture.MOVER_COLOUR, outline=INK, outline_width=unit)
        if selected is None:
            return
        _draw_curve(shapes, selected, 2 * unit, WHITE)
        for x, y in _gaps(selected.path, selected.closed).values():
            shapes.circle(x, y, 6.5 * unit, INK)
            shapes.line(x - 3 * unit, y, x + 3 * unit, y, 1.5 * unit, WHITE)
            shapes.line(x, y - 3 * unit, x, y + 3 * unit, 1.5 * unit, WHITE)
        for index, (x, y) in enumerate(selected.path):
            colour = WHITE if index else overlays.SELECTED
            shapes.circle(x + 0.5, y + 0.5, 7 * unit, colour, outline=INK, outline_width=1.5 * unit)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        """Shows what a click would take hold of, or the path that it would make."""
        if stroking:
            return
        unit, grip, selected = bench.viewport.unit_tiles, self._grip(bench, at), self.selected(bench)
        if grip is None:
            point = _point(bench, at)
            mover = (
                selected._replace(path=(*selected.path, point)) if selected and not selected.closed else Mover((point,))
            )
            for index, twin in enumerate(dict.fromkeys(things.twins(bench.arena, self.kind, mover, bench.symmetry))):
                colour = overlays.FAINT if index else overlays.BRIGHT
                _draw_curve(shapes, twin, unit, overlays.FAINT)
                shapes.ring(twin.path[-1].x + 0.5, twin.path[-1].y + 0.5, 8 * unit, 2 * unit, colour)
        elif grip.part == "curve":
            _draw_curve(shapes, grip.mover, 4 * unit, overlays.FAINT)
        else:
            shapes.ring(*_place_of(grip), 12 * unit, 2 * unit, overlays.BRIGHT)

    def _delete(self, bench: Workbench, grip: _Grip | None) -> None:
        self.deselect(bench)
        if grip is None:
            return
        mover, part, index = grip
        if part == "point" and len(mover.path) > 1:
            shorter = mover._replace(path=mover.path[:index] + mover.path[index + 1 :])
            bench.history.shown = things.replace(bench.arena, self.kind, mover, shorter, bench.symmetry)
            self.select(bench, shorter)
        else:
            bench.history.shown = things.remove(bench.arena, self.kind, mover, bench.symmetry)

    def _grip(self, bench: Workbench, at: Pointer) -> _Grip | None:
        """Points come before curves. While a path is being laid no other can be gripped, so that it may cross them."""
        selected, reach = self.selected(bench), max(_GRAB_UNITS * bench.viewport.unit_tiles, 0.35)
        movers = [selected] if selected else []
        if selected is None or selected.closed:
            movers += bench.arena.movers
        handles = [_Grip(mover, "point", index) for mover in movers for index in range(len(mover.path))]
        if selected:
            handles += [_Grip(selected, "gap", index) for index in _gaps(selected.path, selected.closed)]
        on_handles = {grip: math.dist(_place_of(grip), (at.x, at.y)) for grip in handles}
        on_curves = {
            _Grip(mover, "curve"): float(np.abs(_samples(mover.path, mover.closed) - complex(at.x, at.y)).min())
            for mover in movers
        }
        for distances in on_handles, on_curves:
            nearest = min(distances, key=distances.__getitem__, default=None)
            if nearest is not None and distances[nearest] < reach:
                return nearest
        return None


def _point(bench: Workbench, at: Pointer) -> Waypoint:
    return Waypoint(*things.whole(bench.arena).nearest(*at.place))


def _with_point(mover: Mover, index: int, point: Waypoint) -> Mover:
    if len(mover.path) >= MOST_POINTS:
        raise UserError(f"a path holds at most {MOST_POINTS} points")
    return mover._replace(path=(*mover.path[:index], point, *mover.path[index:]))


def _place_of(grip: _Grip) -> Point:
    if grip.part == "gap":
        return _gaps(grip.mover.path, grip.mover.closed)[grip.number]
    x, y = grip.mover.path[grip.number]
    return x + 0.5, y + 0.5


@functools.lru_cache(maxsize=32)
def _samples(path: tuple[Waypoint, ...], closed: bool) -> NDArray[np.complex128]:
    """Points of the curve, a fifth of a tile apart."""
    way = paths.track(path, closed)
    along = np.arange(0, way.distances[-1] + 0.2, 0.2)
    return np.asarray(np.interp(along, way.distances, [complex(*point) for point in way.points]))


@functools.lru_cache(maxsize=2)
def _gaps(path: tuple[Waypoint, ...], closed: bool) -> dict[int, Point]:
    """Where a point can go in between two others, by the index that it would get."""
    curve, gaps = _samples(path, closed), {}
    knots = [complex(x + 0.5, y + 0.5) for x, y in (path + path[:1] if closed and len(path) > 2 else path)]
    for index, (before, after) in enumerate(itertools.pairwise(knots), start=1):
        if abs(after - before) >= _SHORTEST_SPLIT_TILES:
            middle = curve[np.abs(curve - (before + after) / 2).argmin()]
            gaps[index] = float(middle.real), float(middle.imag)
    return gaps


def _draw_curve(shapes: Shapes, mover: Mover, width: float, colour: Colour) -> None:
    points = paths.track(mover.path, mover.closed).points
    shapes.polyline([*points[:-1:_CURVE_STRIDE], points[-1]], width, colour)
