"""The tools that change only how a map looks: lights, decals, and its theme and ambient light."""

from client.editor import overlays
from client.editor.tools.placing import Tuning
from client.editor.tools.tool import Pointer, Tool
from client.editor.workbench import Workbench
from client.render.colours import faded, from_hex
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps.editing import edits, figures, things
from maps.editing.geometry import Spot
from maps.features import Light


class Lights(Tuning[Light]):
    kind, first = things.LIGHTS, Light(0, 0)

    def new(self, at: Pointer) -> Light:
        return Light(*at.place)

    def draw_things(self, bench: Workbench, stage: Stage) -> None:
        """The stage draws the lamps."""

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        super().draw_selected(bench, shapes)
        if light := self.selected(bench):
            colour = faded(from_hex(light.color), 0.85)
            overlays.draw_reach(bench, shapes, light.x + 0.5, light.y + 0.5, light.radius, colour)


class Decals(Tool):
    _last: Spot = 0, 0

    def press(self, bench: Workbench, at: Pointer) -> None:
        self._last = at.spot
        self.drag(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        shown = bench.history.shown
        if at.spot != self._last or shown is bench.arena:
            covered, self._last = figures.line(shown, self._last, at.spot, 1), at.spot
            bench.history.shown = edits.decorate(shown, covered, None if at.secondary else bench.decal, bench.symmetry)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        overlays.draw_brush_tip(bench, shapes, at.spot, 1)
