"""Short animations that an event sets off. They only read the game, and have their own random generator."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from client.render.colours import INK, WHITE, Colour, faded, mix
from client.render.shapes import Shapes, Stamp, stamp_of
from client.render.stage import Stage
from client.settings import Settings

_MOST_AT_ONCE = 48
_DIMMED_FLASH = 0.25
_STEPS = 20
"""Of a brief animation. Each is worked out once, and then used again."""
_SHAKE_FADE_S = 0.09
_MOST_SHAKE_TILES = 0.45


@dataclass(slots=True)
class _Animation:
    draw: Callable[[float], None]
    """Is given its age, from 0 to 1."""
    life_s: float
    age_s: float = 0


class Animations:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.rng = Random()
        self.shakes = True
        self.brightness = 1.0
        """Of flashes. It is turned down for those whom flashing harms."""
        self._playing: list[_Animation] = []
        self._shake_tiles = 0.0

    def suit(self, settings: Settings, *, may_shake: bool = True) -> None:
        self.shakes = may_shake and not settings.reduced_motion
        self.brightness = _DIMMED_FLASH if settings.reduced_flashing else 1

    def add(self, life_s: float, draw: Callable[[float], None]) -> None:
        self._playing = [*self._playing[-_MOST_AT_ONCE:], _Animation(draw, life_s)]

    def clear(self) -> None:
        self._playing.clear()

    def advance(self, elapsed_s: float) -> None:
        for animation in self._playing:
            animation.age_s += elapsed_s
        self._playing = [animation for animation in self._playing if animation.age_s < animation.life_s]
        self._shake_tiles *= math.exp(-elapsed_s / _SHAKE_FADE_S)

    def draw(self) -> None:
        for animation in self._playing:
            animation.draw(animation.age_s / animation.life_s)

    def shake(self, tiles: float) -> None:
        self._shake_tiles = min(_MOST_SHAKE_TILES, self._shake_tiles + tiles) if self.shakes else 0

    def stop_shaking(self) -> None:
        self._shake_tiles = 0

    def shake_offset(self) -> tuple[float, float]:
        angle = self.rng.uniform(0, math.tau)
        return math.cos(angle) * self._shake_tiles, math.sin(angle) * self._shake_tiles

    def shockwave(self, x: float, y: float, radius: float, colour: Colour, life_s: float = 0.35) -> None:
        def draw(age: float) -> None:
            reach = radius * (1 - (1 - age) ** 3) + 0.05
            self.stage.shapes.ring(x, y, reach, 0.05 + 0.12 * radius * (1 - age), _cooling(colour, int(age * _STEPS)))
            self.stage.lights.add(x, y, radius + 3, colour, 1.2 * (1 - age) * self.brightness)

        self.add(life_s, draw)

    def shatter(self, x: float, y: float, sides: int, colour: Colour) -> None:
        """A polygon that swells and fades, with a ray from each corner. With two sides, it is a slash."""
        turn, steps, stage = self.rng.uniform(0, math.tau), _shattering(sides, colour), self.stage

        def draw(age: float) -> None:
            stage.shapes.stamp(steps[int(age * _STEPS)], x, y, turn)
            stage.lights.add(x, y, 4, colour, (1 - age) * self.brightness)

        self.add(0.28, draw)

    def zigzag(self, start: tuple[float, float], end: tuple[float, float], colour: Colour) -> None:
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        length = math.hypot(dx, dy) or 1
        joints = max(2, round(length * 1.7))
        asides = [0, *(self.rng.uniform(-0.15, 0.5) * (-1) ** joint / length for joint in range(1, joints)), 0]
        points = [
            (x + dx * n / joints - dy * aside, y + dy * n / joints + dx * aside) for n, aside in enumerate(asides)
        ]

        def draw(age: float) -> None:
            self.stage.shapes.polyline(points, 0.55 * (1 - age) + 0.05, faded(colour, 0.55 * (1 - age)))
            self.stage.shapes.polyline(points, 0.2 * (1 - age) + 0.02, faded(WHITE, 1.6 * (1 - age)))
            for point in points[::3]:
                self.stage.lights.add(*point, 4, colour, 0.9 * (1 - age) * self.brightness)

        self.add(0.4, draw)

    def number(self, x: float, y: float, text: str, colour: Colour) -> None:
        drift = self.rng.uniform(-0.4, 0.4)

        def draw(age: float) -> None:
            alpha, risen = 3 * (1 - age), 1 - (1 - age) ** 2
            ink, edge = (colour, INK) if alpha > 1 else (faded(colour, alpha), faded(INK, alpha))
            self.stage.overlay.text(text, x + 0.8 + drift * age, y - 0.6 - risen, 0.6, ink, bold=True, outline=edge)

        self.add(0.8, draw)


@functools.lru_cache(maxsize=2048)
def _cooling(colour: Colour, step: int) -> Colour:
    """From white to the colour, and away."""
    return faded(mix(WHITE, colour, 2.5 * step / _STEPS), 1 - step / _STEPS)


@functools.lru_cache(maxsize=64)
def _shattering(sides: int, colour: Colour) -> list[Stamp]:
    return [stamp_of(_shards, sides, colour, step) for step in range(_STEPS + 1)]


def _shards(shapes: Shapes, sides: int, colour: Colour, step: int) -> None:
    age = step / _STEPS
    reach, ink, width = 0.3 + 0.8 * age**0.5, _cooling(colour, step), 0.16 - 0.12 * age
    if sides > 2:
        shapes.ngon(0, 0, reach, sides, None, outline=ink, outline_width=width)
    start = reach if sides > 2 else 0
    for ray in range(min(sides, 4)):
        dx, dy = math.cos(ray * math.tau / sides), math.sin(ray * math.tau / sides)
        shapes.line(dx * start, dy * start, dx * reach * 1.6, dy * reach * 1.6, width, ink)
