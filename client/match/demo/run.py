"""One run of a demo's script, in a world of its own. It needs no window."""

import functools
import math

import numpy as np

from client.match.demo.scripts import SHOWN, Cast, Script, Walk, script_for
from client.play.game import Frame
from maps.model import Arena, Cell
from maps.tiles import Tile
from shared.sim.charms.charm import Charm
from shared.sim.charms.worn import put_on
from shared.sim.entity import Form
from shared.sim.geometry import Point
from shared.sim.inputs import Input
from shared.sim.spell import Spell
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_S, ticks
from shared.sim.wizard import Wizard
from shared.sim.world import World
from shared.wire.snapshot import entity_rows, wizard_rows

_MIDDLE_X, _MIDDLE_Y = 12, 7
MIDDLE = _MIDDLE_X + 0.5, _MIDDLE_Y + 0.5
_SHORE_TILES = 4
_ARRIVED_TILES = 0.15


class Run:
    def __init__(self, book: Spellbook, shown: Spell | Charm) -> None:
        self.script = script_for(shown)
        self.world = World(_arena_for(self.script), book)
        self.time_s = 0.0
        self._shown = shown
        for number, place in enumerate(self.script.places):
            self.world.add_wizard(number, min(number, 1), *_in_world(place))
        for wizard, health in zip(self.world.wizards.values(), self.script.healths, strict=False):
            wizard.health = health
        if isinstance(shown, Charm):
            put_on(self.world.wizards[0], [shown])

    def advance(self, elapsed_s: float) -> Frame:
        self.time_s += elapsed_s
        world, frame = self.world, Frame(world_s=self.time_s)
        while world.tick * TICK_S < self.time_s:
            frame.events += world.step({number: self._input_of(wizard) for number, wizard in world.wizards.items()})
        frame.wizards = wizard_rows(world)
        frame.entities = [row for row in entity_rows(world) if row.form is not Form.WORN or row.owner in world.wizards]
        return frame

    def _input_of(self, wizard: Wizard) -> Input:
        """With nothing else to do, it watches the other side, and climbs out of the lava."""
        tick = self.world.tick
        aim: Point | int = 0 if wizard.id else 1
        goal, buttons = None, 0
        for cue in self.script.cues:
            if cue.wizard != wizard.id or ticks(cue.at_s) > tick:
                continue
            if isinstance(cue, Walk):
                goal = _in_world(cue.to)
            elif spell := self._spell_of(cue):
                if tick == ticks(cue.at_s):
                    wizard.spells[spell.slot_index], wizard.ready_ticks[spell.slot_index] = spell, 0
                if tick <= ticks(cue.at_s + cue.held_s + spell.windup_s):
                    aim, buttons = cue.aim, 1 << spell.slot_index
        if wizard.x > _MIDDLE_X + _SHORE_TILES - 0.7 and self.time_s > self.script.still_s + 0.6:
            goal = _MIDDLE_X, wizard.y
        target = self.world.wizards.get(aim, wizard) if isinstance(aim, int) else None
        aim_x, aim_y = (target.x, target.y) if target else _in_world(aim) if isinstance(aim, tuple) else MIDDLE
        return Input.of(_towards(wizard, goal), (aim_x - wizard.x, aim_y - wizard.y), buttons)

    def _spell_of(self, cue: Cast) -> Spell | None:
        if cue.spell == SHOWN and isinstance(self._shown, Spell):
            return self._shown
        return self.world.book.by_key.get(cue.spell)


def _in_world(place: Point) -> Point:
    return MIDDLE[0] + place[0], MIDDLE[1] + place[1]


def _towards(wizard: Wizard, goal: Point | None) -> Point:
    if goal is None or (distance := math.dist(goal, (wizard.x, wizard.y))) < _ARRIVED_TILES:
        return 0, 0
    return (goal[0] - wizard.x) / distance, (goal[1] - wizard.y) / distance


@functools.cache
def _arena_for(script: Script) -> Arena:
    grid = np.full((2 * _MIDDLE_Y + 1, 2 * _MIDDLE_X + 1), Tile.FLOOR, np.uint8)
    grid[:, _MIDDLE_X + _SHORE_TILES :] = Tile.LAVA
    for tile, left, top, right, bottom in script.patches:
        grid[_MIDDLE_Y + top : _MIDDLE_Y + bottom + 1, _MIDDLE_X + left : _MIDDLE_X + right + 1] = tile
    height, width = grid.shape
    return Arena(width=width, height=height, tiles=grid.tobytes(), spawns=(Cell(1, 1), Cell(1, 3)), shrink_seconds=0)
