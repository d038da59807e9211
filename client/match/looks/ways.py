"""A map's conveyors and teleporters. The editor draws them with these too."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable
from typing import Literal

import numpy as np

from client.match.animations import Animations
from client.match.looks.look import Pen
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from maps import picture
from maps.editing.edits import blank
from maps.editing.geometry import Box
from maps.features import STEPS, Conveyor, Teleporter
from maps.model import Arena
from maps.regions import belt_numbers
from maps.tiles import GROUND
from shared.sim.events import Teleported
from shared.sim.teleporters import is_working
from shared.sim.terrain import Terrain
from shared.sim.units import NOBODY
from shared.wire.snapshot import WizardRow

Ground = Literal["sound", "cracked", "gone"]
_Tile = tuple[int, int]

_BELT: Colour = (*picture.BELT_COLOUR, 232)
_SLAT: Colour = (74, 76, 104)
_RAIL: Colour = (150, 112, 58)
_RAIL_TILES = 0.1
_SHADES = 4
_ARROW: Colour = picture.ARROW_COLOUR
_FAST_ARROW: Colour = (110, 236, 255)
_FAST_TILES_PER_S = 4
"""Nobody can walk against a belt this fast, so it has another colour."""
_PAD_TILES = 0.9
_HINT_TILES = 4
_DEAD: Colour = (92, 90, 110)
_SCRIPTS: Colour = (214, 200, 255)


def draw_in_a_match(stage: Stage, terrain: Terrain, seconds: float, own: Iterable[WizardRow | None]) -> None:
    """A pad shows where it leads when one of this screen's own wizards is near it."""
    arena, places = terrain.arena, [(wizard.x - 0.5, wizard.y - 0.5) for wizard in own if wizard]
    draw_conveyors(stage, arena, functools.partial(_ground_of, terrain), seconds)
    for number, pair in enumerate(arena.teleporters):
        works = is_working(terrain, pair)
        for end, pad in enumerate(pair.ends):
            if terrain.at(*pad) in GROUND or works:
                draw_pad(stage, pair, number, end, works=works)
            gap = min((math.dist(pad, place) for place in places), default=math.inf)
            if works and gap < _HINT_TILES and (pair.both_ways or end == 0):
                draw_link(stage, pair, number, end, min(1, (_HINT_TILES - gap) / 1.5))


def draw_conveyors(stage: Stage, arena: Arena, ground_at: Callable[[_Tile], Ground], seconds: float) -> None:
    """Each lane in view is drawn in stretches, so that a belt cracks and goes as its floor does."""
    if not arena.conveyors:
        return
    view = stage.camera.projection().box(margin=1)
    for conveyor, lane in _lanes(arena.conveyors, arena.width, arena.height):
        if (seen := lane.overlap(view)) is None:
            continue
        tiles = itertools.product(range(seen.left, seen.left + seen.width), range(seen.top, seen.top + seen.height))
        for ground, group in itertools.groupby(tiles, ground_at):
            stretch = list(group)
            if ground == "sound":
                _draw_belt(stage, conveyor, stretch)
            if ground != "gone":
                _draw_arrows(stage, conveyor, stretch, 0.25 if stage.calm else seconds * conveyor.speed)


@functools.lru_cache(maxsize=2)
def _lanes(conveyors: tuple[Conveyor, ...], width: int, height: int) -> list[tuple[Conveyor, Box]]:
    """The unbroken rows or columns on which each conveyor counts, so that no tile is drawn twice."""
    numbers, lanes = belt_numbers(blank(width, height).changed(conveyors=conveyors)), []
    for number, conveyor in enumerate(conveyors, start=1):
        is_level = conveyor.direction in ("right", "left")
        own = (numbers if is_level else numbers.T) == number
        edges = np.argwhere(np.diff(own, prepend=False, append=False)).reshape(-1, 4)
        for line, start, _, end in edges.tolist():
            lanes.append((conveyor, Box(start, line, end - start, 1) if is_level else Box(line, start, 1, end - start)))
    return lanes


def _draw_belt(stage: Stage, conveyor: Conveyor, stretch: list[_Tile]) -> None:
    """With a rail along each side of the conveyor."""
    left, top, width, height = Box.between(stretch[0], stretch[-1])
    stage.marks.rect(left, top, width, height, _BELT)
    rails: list[tuple[float, float, float, float]]
    if conveyor.direction in ("right", "left"):
        rails = [(left, y, width, _RAIL_TILES) for y in (conveyor.y, conveyor.y + conveyor.height - _RAIL_TILES)]
    else:
        rails = [(x, top, _RAIL_TILES, height) for x in (conveyor.x, conveyor.x + conveyor.width - _RAIL_TILES)]
    for rail in rails:
        if left <= rail[0] < left + width and top <= rail[1] < top + height:
            stage.marks.rect(*rail, _RAIL)


def _draw_arrows(stage: Stage, conveyor: Conveyor, stretch: list[_Tile], travelled_tiles: float) -> None:
    """One mark on each tile. Those at the two ends fade in and out, and all between are one stamp."""
    dx, dy = STEPS[conveyor.direction]
    (column, row), last = stretch[0] if dx + dy > 0 else stretch[-1], len(stretch) - 1
    is_fast, angle = conveyor.speed >= _FAST_TILES_PER_S, math.atan2(dy, dx)
    phase, share = divmod(travelled_tiles - column * dx - row * dy, 1)
    for first, count in {0: 1, 1: last - 1, last: 1}.items() if last else [(0, 1)]:
        along = first + share
        showing = round(_SHADES * min(1, 3 * along, 3 * (last + 1 - along))) / _SHADES
        stamp = stamp_of(_marks, count, (int(phase) + first) % 2, is_fast, showing)
        stage.marks.stamp(stamp, column + 0.5 + dx * (along - 0.5), row + 0.5 + dy * (along - 0.5), angle)


def _marks(shapes: Shapes, count: int, parity: int, is_fast: bool, showing: float) -> None:
    """Arrows lie two tiles apart, with a slat between. Any closer, and a fast belt would seem to flicker."""
    ink = mix(picture.BELT_COLOUR, _FAST_ARROW if is_fast else _ARROW, 0.85 * showing)
    for x in range(count):
        if (x + parity) % 2:
            shapes.line(x, -0.34, x, 0.34, 0.08, faded(_SLAT, showing))
        else:
            shapes.polyline([(x - 0.13, -0.27), (x + 0.13, 0), (x - 0.13, 0.27)], 0.13, ink)


def _ground_of(terrain: Terrain, tile: _Tile) -> Ground:
    if terrain.at(*tile) not in GROUND:
        return "gone"
    return "cracked" if terrain.progress and terrain.is_doomed(*tile) else "sound"


def colour_of_pair(number: int) -> Colour:
    return _SCRIPTS if number == NOBODY else picture.TELEPORTER_COLOURS[number % len(picture.TELEPORTER_COLOURS)]


def draw_pad(stage: Stage, pair: Teleporter, number: int, end: int, *, works: bool = True) -> None:
    """The two pads of a pair have one colour and one sign. A pad that only lets out is hollow."""
    x, y = (along + 0.5 for along in pair.ends[end])
    marks, colour = stage.marks, colour_of_pair(number) if works else _DEAD
    takes_in, spin = works and (pair.both_ways or end == 0), 0 if stage.calm else stage.time_s
    marks.ngon(x, y, _PAD_TILES + 0.14, 8, (58, 54, 84), angle=math.pi / 8, outline=INK, outline_width=0.07)
    marks.circle(x, y, _PAD_TILES - 0.08, mix(colour, INK, 0.8), outline=colour, outline_width=0.07)
    if takes_in:
        marks.glow(x, y, _PAD_TILES + 0.3, colour, 0.55)
        for arm in range(3):
            inward = (spin * 0.6 + arm / 3) % 1
            start = spin * 2.4 + arm * math.tau / 3
            marks.arc(x, y, 0.76 - 0.4 * inward, 0.08, start, 2.4, faded(colour, math.sin(inward * math.pi)))
    _draw_sign(stage, Pen(x, y, 0.3, -math.pi / 2), number, mix(colour, WHITE, 0.6) if takes_in else colour)
    if works:
        stage.lights.add(x, y, 3.5, colour, 0.55 if takes_in else 0.25)


def _draw_sign(stage: Stage, pen: Pen, number: int, colour: Colour) -> None:
    """So that pairs can be told apart without colour."""
    sides, is_filled = (3, 4, 16, 5)[number % 4], number % 8 < 4
    angle = pen.angle + math.pi * (number >= 8) / sides
    stage.marks.ngon(
        pen.x, pen.y, pen.size, sides, colour if is_filled else None, angle=angle, outline=colour, outline_width=0.08
    )


def draw_link(stage: Stage, pair: Teleporter, number: int, start: int, strength: float) -> None:
    """Motes drift from one pad to the other, to show where it leads."""
    first, second = (complex(*pair.ends[end]) + 0.5 + 0.5j for end in (start, 1 - start))
    motes = min(40, max(2, round(abs(second - first) / 0.9)))
    drift = 0.5 if stage.calm else stage.time_s * 2.5 % 1
    for mote in range(motes):
        at = first + (second - first) * (mote + drift) / motes
        stage.shapes.circle(at.real, at.imag, 0.08, faded(colour_of_pair(number), 0.75 * strength))


def flash(animations: Animations, event: Teleported) -> None:
    colour = colour_of_pair(event.pair)
    animations.shockwave(event.x, event.y, 1.7, colour, 0.3)
    animations.stage.particles.burst(
        event.x, event.y, colour, 22, speed_tiles_per_s=5, direction=-math.pi / 2, spread=2
    )
