"""The tools for spawns and goals, which can belong to a team."""

import math

from client.characters import poses
from client.characters.arena import draw_body, draw_shadow
from client.characters.outfit import Outfit
from client.editor import overlays
from client.editor.tools.areas import Areas
from client.editor.tools.placing import SMALLEST_MARK_UNITS, Tuning
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.render.colours import INK, WHITE, WIZARD_COLOURS, Colour
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps.editing import things
from maps.editing.geometry import Box
from maps.features import TEAM_NAMES, Goal, Spawn
from shared.sim.units import WIZARD_RADIUS
from shared.wire.costume import STARTING_HATS

_NO_TEAM: Colour = (170, 168, 186)


class Spawns(Tuning[Spawn]):
    kind, first = things.SPAWNS, Spawn(0, 0)

    def new(self, at: Pointer) -> Spawn:
        return Spawn(*at.spot)

    def draw_cursor(self, bench: Workbench, shapes: Shapes, at: Pointer, *, stroking: bool) -> None:
        """Writes under each spawn how far it is to the heart on foot. On a fair map that is much the same for all."""
        super().draw_cursor(bench, shapes, at, stroking=stroking)
        arena, unit = bench.history.shown, bench.viewport.unit_tiles
        walks = bench.shrinking.distances
        for x, y in things.within(things.whole(arena), arena.spawn_cells):
            walk = f"{walks[y * arena.width + x]:.1f}"
            shapes.text(walk, x + 0.5, y + 1.3 + 8 * unit, 13 * unit, WHITE, bold=True, outline=INK)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Spawn, number: int) -> None:
        arena, x, y = bench.history.shown, thing.x + 0.5, thing.y + 0.5
        unit = bench.viewport.unit_tiles
        if thing.team_number is not None:
            colour = WIZARD_COLOURS[thing.team_number]
            overlays.draw_box(bench, stage.marks, Box(*thing.cell, 1, 1), colour, fill_alpha=0.35)
        elif any(spawn.team for spawn in arena.spawns):
            colour = _NO_TEAM
        else:
            colour = WIZARD_COLOURS[number % len(WIZARD_COLOURS)]
        dot_tiles = SMALLEST_MARK_UNITS * unit
        if dot_tiles > WIZARD_RADIUS:
            stage.shapes.circle(x, y, dot_tiles, colour, outline=INK, outline_width=dot_tiles / 4)
        else:
            facing = math.atan2(arena.height / 2 - y, arena.width / 2 - x)
            stance = poses.stance("idle", gaze=(math.cos(facing), math.sin(facing)))
            draw_shadow(stage.marks, x, y, 1, colour, is_mine=False)
            draw_body(stage.shapes, x, y, 1, Outfit(colour, STARTING_HATS[number % len(STARTING_HATS)]), stance)


class Goals(Areas[Goal]):
    kind, first = things.GOALS, Goal(0, 0, 1, 1, TEAM_NAMES[0])

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Goal, number: int) -> None:
        colour, middle = WIZARD_COLOURS[thing.team_number], (thing.x + thing.width / 2, thing.y + thing.height / 2)
        overlays.draw_box(bench, stage.marks, things.box_of(thing), colour, fill_alpha=0.3)
        size = 13 * bench.viewport.unit_tiles
        stage.overlay.text(thing.team.capitalize(), *middle, size, colour, bold=True, outline=INK)
