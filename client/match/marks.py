"""What the rules have drawn in the world: areas on the ground, labels over wizards, and fireworks for a score."""

import cmath
import functools
import itertools
import math

from client.characters.arena import over_the_name
from client.match.animations import Animations
from client.match.colours import NEUTRAL, colour_of, colour_of_side
from client.match.looks.look import Pen
from client.play.game import Frame, Game
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.stage import Stage
from maps.editing.geometry import Box
from shared.sim.units import NOBODY
from shared.wire.display import Area, Display, Way
from shared.wire.messages import Highlight

_Edge = tuple[float, float, float, float]
_ROOMY_TILES = 5


def draw_display(stage: Stage, game: Game, frame: Frame, display: Display) -> None:
    for label, side, pieces, edges in _shapes_of(display.areas):
        colour = colour_of_side(game, side)
        for piece in pieces:
            stage.marks.rect(*piece, faded(colour, 0.25))
        for width, ink in ((0.24, faded(INK, 0.7)), (0.13, mix(colour, WHITE, 0.35))):
            for edge in edges:
                stage.marks.line(*edge, width, ink)
        x, y, across, down = max(pieces, key=lambda piece: piece[2] * piece[3])
        stage.lights.add(x + across / 2, y + down / 2, min(8, max(across, down)) + 1, colour, 0.5)
        if label:
            stage.overlay.text(label, *_place_of_label(pieces), 0.6, mix(colour, WHITE, 0.3), bold=True, outline=INK)
    for marker in display.markers:
        if marker.on == "wizard" and (wizard := frame.wizards.get(marker.id)):
            top = over_the_name(wizard.y, game.stats_of(wizard.id).size) - 0.35
            stage.marks.ring(wizard.x, wizard.y, 1.15, 0.12, NEUTRAL)
            stage.overlay.ngon(wizard.x, top, 0.32, 3, NEUTRAL, angle=math.pi / 2, outline=INK, outline_width=0.06)
            stage.overlay.text(marker.label, wizard.x, top - 0.6, 0.6, NEUTRAL, bold=True, outline=INK)
        elif marker.on == "thing" and marker.label:
            for thing in (it for it in frame.things if it.id == marker.id and it.carrier == NOBODY):
                ink = mix(colour_of_side(game, marker.side), WHITE, 0.3)
                stage.overlay.text(marker.label, thing.x, thing.y + 1.5, 0.6, ink, bold=True, outline=INK)
    for way in display.ways:
        if game.is_mine(way.wizard) and (wizard := frame.wizards.get(way.wizard)):
            _draw_way(stage, way, complex(wizard.x, wizard.y), colour_of(game, way.wizard))


def _place_of_label(pieces: list[_Edge]) -> tuple[float, float]:
    """Inside a shape that is roomy enough, and otherwise over it."""
    left, right = min(x for x, _, _, _ in pieces), max(x + across for x, _, across, _ in pieces)
    top, bottom = min(y for _, y, _, _ in pieces), max(y + down for _, y, _, down in pieces)
    is_roomy = min(right - left, bottom - top) >= _ROOMY_TILES
    return (left + right) / 2, (top + bottom) / 2 - 1.2 if is_roomy else top - 0.7


def side_of_thing(game: Game, thing_id: int) -> int | None:
    markers = game.room.display.markers if game.room else ()
    return next((marker.side for marker in markers if (marker.on, marker.id) == ("thing", thing_id)), None)


def _draw_way(stage: Stage, way: Way, wizard: complex, colour: Colour) -> None:
    """Chevrons lead from the wizard towards a ring at the place."""
    gap, beat = complex(way.x, way.y) - wizard, 0.5 if stage.calm else stage.time_s * 1.5 % 1
    bright = mix(colour, WHITE, 0.5)
    stage.marks.ring(way.x, way.y, 0.7 + 0.7 * beat, 0.12, faded(bright, 1 - beat))
    pen = Pen(wizard.real, wizard.imag, 1, cmath.phase(gap))
    for ahead in 1.9, 2.35:
        if ahead < abs(gap) - 0.5:
            chevron = [pen(ahead - 0.3, -0.33), pen(ahead, 0), pen(ahead - 0.3, 0.33)]
            stage.shapes.polyline(chevron, 0.26, INK)
            stage.shapes.polyline(chevron, 0.14, bright)
    if way.label:
        stage.overlay.text(way.label, wizard.real, wizard.imag + 1.25, 0.5, bright, bold=True, outline=INK)


def celebrate(animations: Animations, game: Game, highlight: Highlight) -> None:
    if highlight.place is None:
        return
    (x, y), colour = highlight.place, colour_of_side(game, highlight.side)
    if not highlight.grand:
        animations.shockwave(x, y, 2.6, colour, 0.5)
        return
    for sparks, speed in ((colour, 16), (WHITE, 11), (colour, 7)):
        animations.stage.particles.burst(x, y, sparks, 90, speed_tiles_per_s=speed, life_s=1.6, size_tiles=0.3)
    animations.shockwave(x, y, 9, colour, 0.9)
    animations.shockwave(x, y, 4, WHITE, 0.5)
    animations.shake(0.4)


@functools.lru_cache(maxsize=4)
def _shapes_of(areas: tuple[Area, ...]) -> list[tuple[str, int | None, list[_Edge], list[_Edge]]]:
    """For each group of like areas that touch: rectangles that cover it without overlapping, and its outline."""
    groups: list[list[Area]] = []
    for area in areas:
        joined = [group for group in groups if any(_are_one(area, other) for other in group)]
        groups = [group for group in groups if group not in joined] + [[area, *itertools.chain(*joined)]]
    return [(group[0].label, group[0].side, *_union(group)) for group in groups]


def _are_one(one: Area, other: Area) -> bool:
    is_alike = (one.label, one.side) == (other.label, other.side)
    return is_alike and Box(*one[:4]).grown(1).overlap(Box(*other[:4])) is not None


def _union(areas: list[Area]) -> tuple[list[_Edge], list[_Edge]]:
    """The areas' sides cut the plane into cells, each of which is wholly inside or wholly outside."""
    xs = sorted({x for area in areas for x in (area.x, area.x + area.width)})
    ys = sorted({y for area in areas for y in (area.y, area.y + area.height)})
    inside = {
        (column, row)
        for area in areas
        for column in range(xs.index(area.x), xs.index(area.x + area.width))
        for row in range(ys.index(area.y), ys.index(area.y + area.height))
    }
    pieces: list[_Edge] = []
    edges: list[_Edge] = []
    for column, row in sorted(inside):
        left, top, right, bottom = xs[column], ys[row], xs[column + 1], ys[row + 1]
        pieces.append((left, top, right - left, bottom - top))
        sides = {
            (column - 1, row): (left, top, left, bottom),
            (column + 1, row): (right, top, right, bottom),
            (column, row - 1): (left, top, right, top),
            (column, row + 1): (left, bottom, right, bottom),
        }
        edges += [side for beyond, side in sides.items() if beyond not in inside]
    return pieces, edges
