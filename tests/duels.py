"""Small worlds for rule tests."""

from maps.model import Arena, Cell
from maps.tiles import Tile
from shared.sim import spellbook
from shared.sim.inputs import Input
from shared.sim.units import ticks
from shared.sim.world import World

BOOK = spellbook.standard()


def arena(width=60, height=30, paint=None, **fields):
    """All floor, but for `paint`, which gives the tiles of some cells."""
    tiles = bytearray([Tile.FLOOR] * (width * height))
    for (x, y), tile in (paint or {}).items():
        tiles[y * width + x] = tile
    fields.setdefault("spawns", (Cell(2, 2), Cell(width - 3, height - 3)))
    return Arena(width=width, height=height, tiles=bytes(tiles), **fields)


def column(x, tile=Tile.WALL, height=30):
    return {(x, y): tile for y in range(height)}


def region(left, right, tile, height=30):
    return {(x, y): tile for x in range(left, right) for y in range(height)}


class Duel:
    def __init__(self, paint=None, **fields):
        self.world = World(arena(paint=paint, **fields), BOOK)
        self.events = []
        self.held = {}

    def wizard(self, x, y=15.5, team=None):
        number = len(self.held)
        self.held[number] = Input()
        return self.world.add_wizard(number, number if team is None else team, x, y)

    def walk(self, wizard, dx, dy=0):
        self.held[wizard.id] = Input.of((dx, dy))

    def cast(self, wizard, key, at=None, level=1):
        """Presses the spell's button for one tick, and keeps the aim."""
        spell = BOOK.spell(key, level)
        wizard.spells[spell.slot_index] = spell
        x, y = (at.x, at.y) if hasattr(at, "x") else at or (wizard.x + 1, wizard.y)
        aim = Input.of(aim=(x - wizard.x, y - wizard.y))
        self.held[wizard.id] = self.held[wizard.id]._replace(aim_x=aim.aim_x, aim_y=aim.aim_y)
        pressed = self.held[wizard.id]._replace(buttons=1 << spell.slot_index)
        self.events += self.world.step(self.held | {wizard.id: pressed})
        return spell

    def push(self, wizard, owner, vx, vy=0):
        wizard.add_push(owner.id, vx, vy, BOOK.tuning.push_decay_per_s)

    def run(self, seconds):
        for _ in range(ticks(seconds)):
            self.events += self.world.step(self.held)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
