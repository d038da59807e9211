"""Charms in the fight: gems that circle their bearer, marks on its shots, and a flourish when one acts."""

import math
from typing import NamedTuple

from client.match.animations import Animations
from client.match.looks.emblems import colour_of_charm, draw_charm
from client.match.looks.look import Pen
from client.match.looks.wizards import is_anyone_free
from client.play.game import Frame, Game
from client.render.colours import INK, WHITE, Colour, faded
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from shared.sim.charms.flight import MOST_GROWTH, FlightCharm
from shared.sim.charms.reactions import RechargeCharm
from shared.sim.effects.bolt import FlyingSpell
from shared.sim.entity import Form
from shared.sim.events import CharmActed
from shared.sim.units import WIZARD_RADIUS
from shared.sim.wizard import Status
from shared.wire.messages import RoomState
from shared.wire.snapshot import EntityRow

# In a crowd, more than these would hide the spells and cost too much.
_MOST_MARKS = 24
_MOST_GEMS = 64
_MOST_FLOURISHES = 3
"""At once. Your own may go to twice as many."""
_FLOURISH_S = 0.8
_EDGE_TILES = 0.04


class _Bearer(NamedTuple):
    gems: tuple[Colour, ...]
    flights: list[tuple[FlightCharm, Colour]]


class CharmLooks:
    def __init__(self, animations: Animations, game: Game) -> None:
        self._animations, self._stage, self._game = animations, animations.stage, game
        self._room: RoomState | None = None
        self._bearers: dict[int, _Bearer] = {}
        self._flourishes_end_s: list[float] = []

    def advance(self, frame: Frame) -> None:
        game = self._game
        if game.room is not self._room:
            self._room, self._bearers = game.room, {}
            for number in game.seats:
                if worn := [(charm, colour_of_charm(charm)) for charm in game.charms_of(number)]:
                    flights = [(charm, colour) for charm, colour in worn if isinstance(charm, FlightCharm)]
                    self._bearers[number] = _Bearer(
                        tuple(colour for _, colour in worn[-_MOST_GEMS // len(game.seats) :]), flights
                    )
        now_s = self._stage.time_s
        shown_at: list[tuple[float, float]] = []
        for event in [event for event in frame.events if type(event) is CharmActed]:
            playing = self._flourishes_end_s = [end_s for end_s in self._flourishes_end_s if end_s > now_s]
            if len(playing) < _MOST_FLOURISHES * (2 if game.is_mine(event.wizard) else 1):
                playing.append(now_s + _FLOURISH_S)
                self._flourish(event, frame, aside_tiles=-shown_at.count((event.x, event.y)))
                shown_at.append((event.x, event.y))

    def draw(self, frame: Frame) -> None:
        if not self._bearers:
            return
        is_in_play = is_anyone_free(frame)
        for wizard in frame.wizards.values():
            size = self._game.stats_of(wizard.id).size
            reach = WIZARD_RADIUS * size + 0.4
            if bearer := self._bearers.get(wizard.id):
                self._draw_gems(wizard.x, wizard.y, reach, bearer.gems)
            if is_in_play and wizard.has(Status.HELD):
                for star in range(3):
                    x, y = Pen(0, 0, reach, self._stage.time_s * 9).polar(1, star / 3)
                    self._stage.overlay.cutout("star", wizard.x + x, wizard.y - 1.25 * size + y * 0.3, 0.03)
        self._mark_shots(frame)

    def _mark_shots(self, frame: Frame) -> None:
        """The newest first."""
        left, flights = _MOST_MARKS, {number: it.flights for number, it in self._bearers.items() if it.flights}
        for row in [row for row in reversed(frame.entities) if row.owner in flights]:
            spell = self._game.book.spells[row.spell]
            if left > 0 and row.form is Form.FLYING and isinstance(spell, FlyingSpell):
                left -= len(flights[row.owner])
                for charm, colour in flights[row.owner]:
                    if spell.slot in charm.slots:
                        _mark_shot(self._stage, row, spell, charm, colour)

    def _draw_gems(self, x: float, y: float, reach: float, gems: tuple[Colour, ...]) -> None:
        """They lie on the ground, so the body hides those that are behind it."""
        self._stage.marks.stamp(stamp_of(_ring_of_gems, reach, gems), x, y, self._stage.time_s * 1.3)

    def _flourish(self, event: CharmActed, frame: Frame, aside_tiles: float) -> None:
        """Its emblem pops up where it acted, and flies to the bearer if it gives something. Your own are larger."""
        charm, stage = self._game.book.charms[event.charm], self._stage
        radius, colour = 0.5 if self._game.is_mine(event.wizard) else 0.36, colour_of_charm(charm)
        gainer = frame.wizards.get(event.wizard) if isinstance(charm, RechargeCharm) else None
        dx, dy = (gainer.x - event.x, gainer.y - event.y) if gainer else (0, 0)
        self._animations.shockwave(event.x, event.y, 1.2, colour, 0.25)

        def draw(age: float) -> None:
            size = radius * min(1, 0.3 + age * 8, (1 - age) * 6 + 0.01)
            flown = min(1, age * 2)
            x, y = event.x + dx * flown - 1.2 + aside_tiles, event.y + dy * flown - 0.9 * age**0.5
            draw_charm(stage.overlay, x, y, size, charm)

        self._animations.add(_FLOURISH_S, draw)


def _ring_of_gems(shapes: Shapes, reach: float, gems: tuple[Colour, ...]) -> None:
    for place, colour in enumerate(gems):
        shapes.ngon(*Pen(0, 0, reach).polar(1, place / len(gems)), 0.19, 4, colour, outline=INK, outline_width=0.035)


def _mark_shot(stage: Stage, row: EntityRow, spell: FlyingSpell, charm: FlightCharm, colour: Colour) -> None:
    """By what the charm does, so that one a host has made up is marked too."""
    shapes, x, y = stage.shapes, row.x, row.y
    size = 0.35 + spell.radius_tiles
    if charm.growth_per_tile:
        gained = min(MOST_GROWTH - 1, charm.growth_per_tile * spell.range_tiles * row.age)
        shapes.circle(x, y, size * (0.6 + 1.6 * gained), faded(colour, 0.3), outline=WHITE, outline_width=0.05)
    if charm.shards:
        shapes.stamp(stamp_of(_shards, size, colour, charm.shards), x, y, stage.time_s * 2 * math.tau)
    marks = bool(charm.pierces), bool(charm.bounces), charm.returns, bool(charm.homing_degrees_per_s)
    if any(marks):
        shapes.stamp(stamp_of(_marks, size, colour, *marks), x, y, math.atan2(row.vy, row.vx))


def _shards(shapes: Shapes, size: float, colour: Colour, count: int) -> None:
    for shard in range(count):
        shapes.ngon(*Pen(0, 0, size).polar(1.3, shard / count), 0.2, 3, colour, angle=shard / count * math.tau)


def _marks(
    shapes: Shapes, size: float, colour: Colour, pierces: bool, bounces: bool, returns: bool, homes: bool
) -> None:
    pen = Pen(0, 0, size)
    if pierces:
        shapes.triangle(pen(2.6, 0), pen(0.8, -0.42), pen(0.8, 0.42), colour, outline=INK, outline_width=_EDGE_TILES)
    if bounces:
        shapes.ring(0, 0, size * 1.15, 0.1, colour)
    if returns:
        shapes.polyline([pen(-0.9, -1.1), pen(-1.8, 0), pen(-0.9, 1.1)], 0.13, colour)
    if homes:
        for side in (-1, 1):
            ear = pen(0.9, 0.45 * side), pen(-0.2, 0.5 * side), pen(-0.3, 1.6 * side)
            shapes.triangle(*ear, colour, outline=INK, outline_width=_EDGE_TILES)
