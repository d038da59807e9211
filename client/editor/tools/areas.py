"""What the tools for zones, goals and conveyors share: they draw, move, resize and delete rectangles of tiles."""

import itertools
import math

from client.editor import overlays
from client.editor.tools.placing import Tuning
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.render.colours import INK, WHITE
from client.render.shapes import Point, Shapes
from maps.editing import things
from maps.editing.geometry import Box, Spot
from maps.editing.things import Area, box_of, with_box
from maps.features import Conveyor, Goal, Zone
from maps.model import Arena

_GRAB_UNITS = 9


class Areas(Tuning[Area]):
    _anchor: Spot | None = None
    """The corner that stays while the opposite one is dragged."""
    _is_new = False
    """Whether this stroke made the rectangle."""

    def press(self, bench: Workbench, at: Pointer) -> None:
        area, self._anchor = self.selected(bench), self._anchor_for(bench, at)
        if self._anchor is None or at.secondary:
            area = self._under(bench.arena, at)
        self.deselect(bench)
        self._held, self._is_new = None, False
        if at.secondary:
            if area is not None:
                bench.history.shown = things.remove(bench.arena, self.kind, area, bench.symmetry)
            return
        if area is None or (at.shift and self._anchor is None):
            if not bench.arena.contains(*at.spot):
                return
            area, self._anchor, self._is_new = with_box(self.template(bench), Box(*at.spot, 1, 1)), at.spot, True
            bench.history.shown = things.place(bench.arena, self.kind, area, bench.symmetry)
        self._held = bench.history.shown, area, at
        self.select(bench, area)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        if self._held is None:
            return
        arena, area, start = self._held
        if self._anchor is None:
            changed = things.slid(arena, self.kind, area, at.spot[0] - start.spot[0], at.spot[1] - start.spot[1])
        else:
            box = Box.between(self._anchor, at.spot).overlap(things.whole(arena))
            changed = with_box(area, box) if box else area
            if self._is_new:
                changed = self.drawn(changed, self._anchor, at.spot)
        bench.history.shown = things.replace(arena, self.kind, area, changed, bench.symmetry)
        self.select(bench, changed)

    def drawn(self, area: Area, start: Spot, end: Spot) -> Area:
        """A new one, as the stroke that is making it would have it."""
        return area

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        if area := self.selected(bench):
            unit = bench.viewport.unit_tiles
            overlays.draw_box(bench, shapes, box_of(area), overlays.SELECTED)
            for corner, _ in _corners(area):
                shapes.circle(*corner, 5 * unit, WHITE, outline=INK, outline_width=1.5 * unit)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        if stroking:
            if area := self.selected(bench):
                overlays.draw_measure(bench, shapes, box_of(area), at.x, at.y)
        elif not at.shift and (area := self._under(bench.arena, at)):
            overlays.draw_box(bench, shapes, box_of(area), overlays.FAINT)
        else:
            overlays.draw_brush_tip(bench, shapes, at.spot, 1)

    def _anchor_for(self, bench: Workbench, at: Pointer) -> Spot | None:
        area, reach = self.selected(bench), min(_GRAB_UNITS * bench.viewport.unit_tiles, 0.6)
        corners = _corners(area) if area else []
        return next((opposite for corner, opposite in corners if math.dist(corner, (at.x, at.y)) < reach), None)

    def _under(self, arena: Arena, at: Pointer) -> Area | None:
        """The smallest, so that one inside another can be reached."""
        around = (area for area in self.kind.on(arena) if box_of(area).contains(*at.spot))
        return min(around, key=lambda area: area.width * area.height, default=None)


def _corners(area: Zone | Goal | Conveyor) -> list[tuple[Point, Spot]]:
    """Each corner, with the tile in the opposite one."""
    right, bottom = box_of(area).last
    sides = itertools.product([(area.x, right), (right + 1, area.x)], [(area.y, bottom), (bottom + 1, area.y)])
    return [((x, y), (far_x, far_y)) for (x, far_x), (y, far_y) in sides]
