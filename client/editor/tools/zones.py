"""The tool that marks the rectangles that a script knows by name."""

import itertools
import math
import re

from client.editor import overlays
from client.editor.dialogs.form import Form
from client.editor.tools.placing import Tuning
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.render.colours import INK, WHITE, faded
from client.render.shapes import Point, Shapes
from client.render.stage import Stage
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.editing import things
from maps.editing.geometry import Box, Spot
from maps.editing.things import box_of
from maps.features import Zone
from maps.model import Arena
from maps.picture import ZONE_COLOUR
from shared.base.errors import UserError

_LONGEST_NAME = 24
_GRAB_UNITS = 9


class Zones(Tuning[Zone]):
    kind, first = things.ZONES, Zone(0, 0)
    _anchor: Spot | None = None
    """The corner that stays while the opposite one is dragged."""
    _is_new = False

    def press(self, bench: Workbench, at: Pointer) -> None:
        zone, self._anchor = self.touched(bench), self._anchor_for(bench, at)
        if self._anchor is None or at.secondary:
            zone = self._under(bench.arena, at)
        self.deselect(bench)
        self._held, self._is_new = None, False
        if at.secondary:
            if zone is not None:
                bench.history.shown = things.remove(bench.arena, self.kind, zone, bench.symmetry)
            return
        if zone is None or (at.shift and self._anchor is None):
            if not bench.arena.contains(*at.spot):
                return
            zone, self._anchor, self._is_new = Zone(*at.spot, 1, 1, self.model(bench).name), at.spot, True
            bench.history.shown = things.place(bench.arena, self.kind, zone, bench.symmetry)
        self._held = bench.history.shown, zone, at
        self.touch(bench, zone)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        if self._held is None:
            return
        arena, zone, start = self._held
        if self._anchor is None:
            changed = things.slid(arena, self.kind, zone, at.spot[0] - start.spot[0], at.spot[1] - start.spot[1])
        else:
            box = Box.between(self._anchor, at.spot).overlap(things.whole(arena))
            changed = Zone(*box, zone.name) if box else zone
        bench.history.shown = things.replace(arena, self.kind, zone, changed, bench.symmetry)
        self.touch(bench, changed)

    def release(self, bench: Workbench, at: Pointer) -> None:
        super().release(bench, at)
        if self._is_new:
            Naming(bench, self).open()

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Zone, number: int) -> None:
        unit = bench.viewport.unit_tiles
        overlays.draw_box(bench, stage.marks, box_of(thing), faded(ZONE_COLOUR, 0.8), fill_alpha=0.1)
        corner = thing.x + 4 * unit, thing.y + 10 * unit
        stage.overlay.text(thing.name, *corner, 13 * unit, ZONE_COLOUR, bold=True, align="left", outline=INK)

    def draw_chosen(self, bench: Workbench, shapes: Shapes) -> None:
        if zone := self.touched(bench):
            unit = bench.viewport.unit_tiles
            overlays.draw_box(bench, shapes, box_of(zone), overlays.SELECTED)
            for corner, _ in _corners(zone):
                shapes.circle(*corner, 5 * unit, WHITE, outline=INK, outline_width=1.5 * unit)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        if stroking:
            if zone := self.touched(bench):
                overlays.draw_measure(bench, shapes, box_of(zone), at.x, at.y)
        elif not at.shift and (zone := self._under(bench.arena, at)):
            overlays.draw_box(bench, shapes, box_of(zone), overlays.FAINT)
        else:
            overlays.draw_nib(bench, shapes, at.spot, 1)

    def _anchor_for(self, bench: Workbench, at: Pointer) -> Spot | None:
        zone, reach = self.touched(bench), min(_GRAB_UNITS * bench.viewport.unit_tiles, 0.6)
        corners = _corners(zone) if zone else []
        return next((opposite for corner, opposite in corners if math.dist(corner, (at.x, at.y)) < reach), None)

    def _under(self, arena: Arena, at: Pointer) -> Zone | None:
        """The smallest, so that one inside another can be reached."""
        around = (zone for zone in arena.zones if box_of(zone).contains(*at.spot))
        return min(around, key=lambda zone: zone.width * zone.height, default=None)


class Naming(Form):
    title, verb = "Name the zone", "Apply"
    body_height = theme.ROW_HEIGHT

    def __init__(self, bench: Workbench, tool: Zones) -> None:
        super().__init__(bench)
        self._tool = tool
        self._name = TextField(tool.model(bench).name, max_length=_LONGEST_NAME)

    def build(self, ui: Ui, body: Rect) -> None:
        self.field(ui, body, "Name", self._name)

    def remark(self) -> str:
        return f'The script will know it as "{self._word()}". Rectangles that share a name are one zone.'

    def accept(self) -> None:
        if not re.fullmatch(rf"[a-z0-9_]{{1,{_LONGEST_NAME}}}", self._word()):
            raise UserError("a zone's name is made of the letters a to z, digits and underscores")
        self._tool.tune(self.bench, self._tool.model(self.bench)._replace(name=self._word()))
        self.bench.finish_tuning()

    def _word(self) -> str:
        return "_".join(self._name.text.lower().split())


def _corners(zone: Zone) -> list[tuple[Point, Spot]]:
    """Each corner, with the tile in the opposite one."""
    right, bottom = box_of(zone).last
    sides = itertools.product([(zone.x, right), (right + 1, zone.x)], [(zone.y, bottom), (bottom + 1, zone.y)])
    return [((x, y), (far_x, far_y)) for (x, far_x), (y, far_y) in sides]
