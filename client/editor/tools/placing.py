"""The tools that place, drag and delete things. A new kind of thing needs only a subclass of `Placing`."""

import math
from typing import Any, Generic, cast

from client.editor import overlays
from client.editor.tools.tool import Pointer, Tool
from client.editor.workbench import Workbench
from client.render.colours import INK, WHITE, Colour, faded
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps import picture
from maps.editing import things
from maps.editing.geometry import shift
from maps.editing.things import Kind, Thing
from maps.model import Arena, Heart

_GRAB_TILES = 0.75
SMALLEST_MARK_UNITS = 4


class Placing(Tool, Generic[Thing]):
    kind: Kind[Thing]
    reach_tiles = 0
    """How far beyond its extent a thing may be drawn."""
    _held: tuple[Arena, Thing, Pointer] | None = None

    def new(self, at: Pointer) -> Thing:
        raise NotImplementedError

    def styled(self, bench: Workbench, thing: Thing) -> Thing:
        """A new thing, with whatever the options bar has set."""
        return thing

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Thing, number: int) -> None:
        raise NotImplementedError

    def press(self, bench: Workbench, at: Pointer) -> None:
        self._held = None
        thing = self._under(bench.arena, at)
        if at.secondary:
            if thing is not None:
                bench.history.shown = things.remove(bench.arena, self.kind, thing, bench.symmetry)
        elif bench.arena.contains(*at.spot) or thing is not None:
            if thing is None or self.kind.single:
                thing = self.styled(bench, self.new(at))
                bench.history.shown = things.place(bench.arena, self.kind, thing, bench.symmetry)
            self._held = bench.history.shown, thing, at

    def drag(self, bench: Workbench, at: Pointer) -> None:
        if self._held is None:
            return
        arena, thing, start = self._held
        if self.kind.single:
            bench.history.shown = things.place(bench.history.shown, self.kind, self.new(at))
        else:
            right, down = at.spot[0] - start.spot[0], at.spot[1] - start.spot[1]
            bench.history.shown = things.drag(arena, self.kind, thing, right, down, bench.symmetry)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        arena = bench.history.shown
        thing = None if self.kind.single else self._under(arena, at)
        for index, twin in enumerate(things.twins(arena, self.kind, thing or self.new(at), bench.symmetry)):
            colour = overlays.FAINT if index else overlays.BRIGHT
            shapes.ring(twin.x + 0.5, twin.y + 0.5, 0.85 if thing else 0.5, 2 * bench.viewport.unit_tiles, colour)

    def draw_things(self, bench: Workbench, stage: Stage) -> None:
        in_view = overlays.in_view(bench).grown(self.reach_tiles)
        for number, thing in enumerate(self.kind.on(bench.history.shown)):
            left, top, right, bottom = self.kind.extent(thing)
            if left <= in_view.last[0] and right >= in_view.left and top <= in_view.last[1] and bottom >= in_view.top:
                self.draw_thing(bench, stage, thing, number)

    def _under(self, arena: Arena, at: Pointer) -> Thing | None:
        gaps = {thing: math.hypot(thing.x + 0.5 - at.x, thing.y + 0.5 - at.y) for thing in self.kind.on(arena)}
        return min((thing for thing in gaps if gaps[thing] < self._radius(thing)), key=gaps.__getitem__, default=None)

    def _radius(self, thing: Thing) -> float:
        """How near the pointer must be to pick it up."""
        return _GRAB_TILES


class Tuning(Placing[Thing]):
    """For things with options. The options bar tunes the selected one, and a new one copies the last selected."""

    first: Thing
    """The options to start from."""

    def selected(self, bench: Workbench) -> Thing | None:
        return self._selected_on(bench, bench.history.shown)

    def template(self, bench: Workbench) -> Thing:
        return self.selected(bench) or bench.templates.get(self.kind.word, self.first)

    def styled(self, bench: Workbench, thing: Thing) -> Thing:
        template: Any = self.template(bench)
        return cast(Thing, template._replace(x=thing.x, y=thing.y))

    def tune(self, bench: Workbench, tuned: Thing) -> None:
        if tuned != self.template(bench):
            bench.templates[self.kind.word] = tuned
            if thing := self._selected_on(bench, bench.arena):
                arena = things.replace(bench.arena, self.kind, thing, tuned, bench.symmetry)
                bench.tune(f"Tune {self.kind.word}", arena)

    def select(self, bench: Workbench, thing: Thing) -> None:
        if thing in (shown := self.kind.on(bench.history.shown)):
            bench.selected[self.kind.word] = shown.index(thing)
        else:
            bench.selected.pop(self.kind.word, None)

    def deselect(self, bench: Workbench) -> None:
        bench.templates[self.kind.word] = self.template(bench)
        bench.selected.pop(self.kind.word, None)

    def press(self, bench: Workbench, at: Pointer) -> None:
        self.deselect(bench)
        super().press(bench, at)
        self.drag(bench, at)

    def drag(self, bench: Workbench, at: Pointer) -> None:
        super().drag(bench, at)
        if self._held is not None:
            _, thing, start = self._held
            self.select(bench, self.kind.moved(thing, shift(at.spot[0] - start.spot[0], at.spot[1] - start.spot[1])))

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        if thing := self.selected(bench):
            unit = bench.viewport.unit_tiles
            radius = max(self._radius(thing), 8 * unit)
            shapes.ring(thing.x + 0.5, thing.y + 0.5, radius, 2.5 * unit, overlays.SELECTED)

    def _selected_on(self, bench: Workbench, arena: Arena) -> Thing | None:
        placed = self.kind.on(arena)
        index = bench.selected.get(self.kind.word, len(placed))
        return placed[index] if index < len(placed) else None


class HeartPlacing(Placing[Heart]):
    kind = things.HEART

    def new(self, at: Pointer) -> Heart:
        return Heart(round(2 * at.x - 1) / 2, round(2 * at.y - 1) / 2)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Heart, number: int) -> None:
        _draw_heart(bench, stage.shapes, thing, WHITE, picture.HEART_COLOUR)

    def draw_things(self, bench: Workbench, stage: Stage) -> None:
        """Where none is set, a pale heart shows where the island shrinks to."""
        super().draw_things(bench, stage)
        if bench.history.shown.heart is None and bench.arena.heart is None and (cells := bench.heart_cells):
            x, y = (sum(along) / len(cells) for along in zip(*cells, strict=True))
            together = all(math.dist(cell, (x, y)) < 1 for cell in cells)
            for heart in [Heart(x, y)] if together else [Heart(*cell) for cell in cells]:
                _draw_heart(bench, stage.shapes, heart, faded(INK, 0.5), (214, 150, 186))


def _draw_heart(bench: Workbench, shapes: Shapes, heart: Heart, edge: Colour, fill: Colour) -> None:
    size = max(0.42, 1.5 * SMALLEST_MARK_UNITS * bench.viewport.unit_tiles)
    x, y = heart.x + 0.5, heart.y + 0.5
    for colour, grown in (edge, 0.16 * size), (fill, 0):
        half = size / 2 + grown
        shapes.rect(x - half, y + 0.1 * size - half, 2 * half, 2 * half, colour, angle=math.pi / 4)
        for side in -1, 1:
            shapes.circle(x + side * 0.354 * size, y - 0.254 * size, half, colour)
