"""The tools that change only how a map looks: lights, decals, and its theme and ambient light."""

from client.editor import overlays
from client.editor.tools.placing import Placing
from client.editor.tools.tool import Pointer, Tool
from client.editor.workbench import Workbench
from client.render.colours import faded, from_hex
from client.render.shapes import Shapes
from maps.editing import edits, figures, things
from maps.editing.geometry import Spot
from maps.features import Light
from maps.model import Arena


class Lights(Placing[Light]):
    """A new light is like the one last touched, which is the one that the options bar tunes."""

    kind = things.LIGHTS

    def touched(self, bench: Workbench) -> Light | None:
        """It is known by its place, so it stays chosen when a change to it is undone."""
        return _light_at(bench.history.shown, bench.touched_light)

    def model(self, bench: Workbench) -> Light:
        return self.touched(bench) or bench.light

    def tune(self, bench: Workbench, tuned: Light) -> None:
        bench.light = tuned
        if light := _light_at(bench.arena, bench.touched_light):
            bench.tune("Tune light", things.replace(bench.arena, self.kind, light, tuned, bench.symmetry))

    def let_go(self, bench: Workbench) -> None:
        bench.light, bench.touched_light = self.model(bench), None

    def new(self, at: Pointer) -> Light:
        x, y = (max(round(2 * along - 1) / 2, 0) for along in (at.x, at.y)) if at.shift else at.spot
        return Light(x, y)

    def styled(self, bench: Workbench, thing: Light) -> Light:
        return bench.light._replace(x=thing.x, y=thing.y)

    def press(self, bench: Workbench, at: Pointer) -> None:
        self.let_go(bench)
        super().press(bench, at)
        self.drag(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        super().drag(bench, at)
        if self._held is not None:
            _, bench.light, start = self._held
            bench.touched_light = bench.light.x + at.spot[0] - start.spot[0], bench.light.y + at.spot[1] - start.spot[1]

    def draw_things(self, bench: Workbench, shapes: Shapes) -> None:
        """The stage draws the crystals."""

    def draw_chosen(self, bench: Workbench, shapes: Shapes) -> None:
        if light := self.touched(bench):
            x, y, unit = light.x + 0.5, light.y + 0.5, bench.viewport.unit_tiles
            shapes.ring(x, y, max(0.7, 8 * unit), 2.5 * unit, overlays.SELECTED)
            overlays.draw_reach(bench, shapes, x, y, light.radius, faded(from_hex(light.color), 0.85))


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
        overlays.draw_nib(bench, shapes, at.spot, 1)


def _light_at(arena: Arena, place: tuple[float, float] | None) -> Light | None:
    return next((light for light in arena.lights if (light.x, light.y) == place), None)
