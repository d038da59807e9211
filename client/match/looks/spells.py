"""The entities of a fight, each drawn by its spell's `Look`."""

from math import hypot

from client.match import looks
from client.match.animations import Animations
from client.match.colours import colour_of
from client.match.looks.look import LIGHT_TILES, Look, Sight
from client.play.game import Frame, Game
from client.render.colours import Colour, packed
from client.render.shapes import FRAME, Stamp
from client.render.sightlines import SOURCE
from shared.sim.entity import Form
from shared.sim.terrain import Terrain
from shared.sim.world import World
from shared.wire.messages import RoomState
from shared.wire.snapshot import EntityRow

_FULL_TRAILS = 18
_WORN = Form.WORN  # Looking a member up on its enum is slow for a hundred spells a frame.
_PLACE_BYTES = 8
"""A stamp's frame and a light both begin with x and y."""

_Plain = tuple[Stamp, bytes]
"""All that `Look.draw` gives but the place: the stamp, and the rest of the light."""
_NOT_PLAIN: _Plain = (), b""


class SpellLooks:
    def __init__(self, animations: Animations, game: Game) -> None:
        self._rng, self._stage, self._game = animations.rng, animations.stage, game
        self._looks = [looks.look_of(spell) for spell in game.book.spells]
        self._hinting = {code for code, look in enumerate(self._looks) if _overrides(look, "draw_ready")}
        self._frame = Frame()
        self._room: RoomState | None = None
        self._palette = game.palette
        self._casters: dict[int, tuple[Colour, float]] = {}
        """Each one's colour and size."""
        self._plain: dict[tuple[int, int], _Plain] = {}
        """By spell and owner."""

    def advance(self, frame: Frame, terrain: Terrain, elapsed_s: float) -> None:
        game, self._frame, rows = self._game, frame, frame.entities
        if game.room is not self._room or game.palette is not self._palette:
            self._room, self._palette, self._casters, self._plain = game.room, game.palette, {}, {}
        if len(rows) > _FULL_TRAILS:  # In a crowd, full trails would hide the spells and cost too much.
            first = int(self._rng.random() * len(rows))
            rows = (rows + rows)[first : first + _FULL_TRAILS]
        for row in rows:
            self._looks[row.spell].trail(self._stage, self._sight_of(row, terrain), elapsed_s)

    def _sight_of(self, row: EntityRow, terrain: Terrain) -> Sight:
        game, owner = self._game, row.owner
        if owner not in self._casters:
            self._casters[owner] = colour_of(game, owner), game.stats_of(owner).size
        colour, size = self._casters[owner]
        return Sight(row, game.book.spells[row.spell], self._frame.wizards.get(owner), colour, terrain, size)

    def draw_hints(self, world: World) -> None:
        """For the wizards of the predicting world."""
        for wizard in world.wizards.values():
            for spell, ready_tick in zip(wizard.spells, wizard.ready_ticks, strict=True):
                if spell and spell.code in self._hinting and ready_tick <= world.tick:
                    self._looks[spell.code].draw_ready(self._stage, world, wizard, spell)

    def draw(self, terrain: Terrain) -> None:
        """There can be a hundred plain bolts, so for those this does what `Look.draw` would, with no call."""
        shapes, lights, pack = self._stage.shapes.rows, self._stage.lights.rows, FRAME.pack
        for row in self._frame.entities:
            _, spell, owner, form, x, y, vx, vy, _ = row
            stamp, light = self._plain.get((spell, owner)) or self._work_out(spell, owner)
            if light and form is not _WORN and (speed := hypot(vx, vy)):
                frame = pack(x, y, vx / speed - 1, vy / speed)
                shapes += frame.join(stamp)
                lights += frame[:_PLACE_BYTES] + light
            elif form is not _WORN:
                self._looks[spell].draw(self._stage, self._sight_of(row, terrain))
            elif wearer := self._frame.wizards.get(owner):
                self._looks[spell].draw_worn(self._stage, self._sight_of(row, terrain), wearer)

    def _work_out(self, spell: int, owner: int) -> _Plain:
        look, plain = self._looks[spell], _NOT_PLAIN
        if not (_overrides(look, "draw") or _overrides(look, "flying_angle")):
            light = SOURCE.pack(0, 0, LIGHT_TILES, look.brightness, packed(look.colour))
            plain = look.in_flight(colour_of(self._game, owner)), light[_PLACE_BYTES:]
        self._plain[spell, owner] = plain
        return plain


def _overrides(look: Look, method: str) -> bool:
    return getattr(type(look), method) is not getattr(Look, method)
