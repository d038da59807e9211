"""Puts a frame of the game on the stage."""

import math
from collections.abc import Container

from client.match import looks, marks
from client.match.animations import Animations
from client.match.colours import colour_of, colour_of_side, label_of, outfit_of
from client.match.controls import Controls
from client.match.looks import props, ways
from client.match.looks.charms import CharmLooks
from client.match.looks.spells import SpellLooks
from client.match.looks.things import Pose, look_of_thing
from client.match.looks.wizards import WizardLooks
from client.play.game import Frame, Game
from client.render.colours import WHITE, Colour, faded, mix
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from maps.tiles import SOLID, Tile
from shared.sim.events import (
    Bumped,
    Event,
    SpellCast,
    SpellLanded,
    SpellTurned,
    Teleported,
    ThingHit,
    TileChanged,
    WizardDied,
    WizardHit,
)
from shared.sim.terrain import Terrain
from shared.sim.things.bouncing import Bouncing
from shared.sim.things.haunting import Blowing, Haunting
from shared.sim.units import NOBODY
from shared.wire.snapshot import ThingRow

_FLASH_S = 0.2
_TRAILING_THING_TILES_PER_S = 8
_RUBBLE: Colour = (176, 132, 100)


class Scene:
    def __init__(self, stage: Stage, game: Game, muted: Container[str] = frozenset()) -> None:
        """`muted` holds the names of those whose emotes are not shown. It is not copied, so later changes count."""
        self.animations = Animations(stage)
        self.wizards = WizardLooks(self.animations, game, muted)
        self._stage, self._game = stage, game
        self._frame = Frame()
        self._spells = SpellLooks(self.animations, game)
        self._charms = CharmLooks(self.animations, game)
        self._bumps: dict[int, float] = {}
        self._eyes: list[tuple[float, float]] = []

    def advance(self, frame: Frame, elapsed_s: float, *, is_hidden: bool = False) -> None:
        """While a screen hides it, it only keeps up with what would last."""
        terrain = self._game.terrain
        if terrain is None:
            return
        if frame.new_world:
            self._stage.show(terrain.arena, bytes(terrain.unshrunk))
            self._eyes = []
            self.animations.clear()
        self.animations.advance(elapsed_s)
        self._bumps = {number: left - elapsed_s / _FLASH_S for number, left in self._bumps.items() if left > 0}
        if not is_hidden:
            self.wizards.advance(frame, terrain, elapsed_s)
        for row in frame.things:
            if math.hypot(row.vx, row.vy) > _TRAILING_THING_TILES_PER_S:
                colour, back_s = look_of_thing(self._game.book.things[row.kind].key).colour, min(elapsed_s, 0.05)
                self._stage.particles.trail(
                    row.x - row.vx * back_s, row.y - row.vy * back_s, row.x, row.y, colour, per_tile=6
                )
        self._frame = frame
        self._lay_fog(terrain)
        for event in frame.events:
            self._show(event)
        self._charms.advance(frame)
        for highlight in frame.highlights:
            marks.celebrate(self.animations, self._game, highlight)
        if not is_hidden:
            self._spells.advance(frame, terrain, elapsed_s)

    def mark_intent(self, wizard_id: int, controls: Controls) -> None:
        """Where a click sent you, and where a gamepad aims, since neither has a pointer on it."""
        if (me := self._frame.body(wizard_id)) is None:
            return
        if controls.destination:
            self._stage.marks.ring(*controls.destination, 0.3, 0.07, faded(WHITE, 0.7))
        if controls.on_pad:
            right, down = controls.aim
            dots = stamp_of(_line_of_aim, colour_of(self._game, wizard_id), round(math.hypot(right, down), 2))
            self._stage.overlay.stamp(dots, me.x, me.y, math.atan2(down, right))

    def draw(self) -> None:
        stage, game, terrain = self._stage, self._game, self._game.terrain
        if terrain is None:
            stage.draw_background()
            return
        ways.draw_in_a_match(stage, terrain, self._frame.world_s, map(self._frame.wizards.get, game.mine.values()))
        if game.room:
            marks.draw_display(stage, game, self._frame, game.room.display)
        self._draw_blocks(terrain)
        self._draw_things(in_front=False)
        self.wizards.draw()
        self._draw_things(in_front=True)
        if game.prediction:
            self._spells.draw_hints(game.prediction.world)
        self._spells.draw(terrain)
        self._charms.draw(self._frame)
        self.animations.draw()

        camera = stage.camera
        steady, (dx, dy) = (camera.x, camera.y), self.animations.shake_offset()
        camera.x, camera.y = camera.x + dx, camera.y + dy
        stage.draw(terrain.front if terrain.progress else None)
        camera.x, camera.y = steady

    def _lay_fog(self, terrain: Terrain) -> None:
        """As on the server, a team that is all dead goes on seeing from where it fell."""
        game, me = self._game, self._game.seats.get(self._game.me)
        if not (game.room and game.room.fogged and me):
            self._stage.fog.off()
            return
        team = [seat.id for seat in game.room.seats if seat.team == me.sees_as]
        living = [(row.x, row.y) for member in team if (row := self._frame.wizards.get(member))]
        self._eyes = living or self._eyes
        self._stage.fog.see_from(self._eyes, terrain.sight.range_tiles)

    def _draw_blocks(self, terrain: Terrain) -> None:
        arena, stage = terrain.arena, self._stage
        for mover in arena.movers:
            props.draw_track(stage, mover)
            props.draw_mover(stage, mover, self._frame.world_s)
        for number, bumper in enumerate(arena.bumpers):
            if not terrain.has_crumbled(bumper.x + 0.5, bumper.y + 0.5):
                props.draw_bumper(stage, bumper, max(0, self._bumps.get(number, 0)))

    def _draw_things(self, *, in_front: bool) -> None:
        game, frame = self._game, self._frame
        for row in frame.things:
            kind, at = game.book.things[row.kind], frame.wizards.get(row.carrier)
            if (look := look_of_thing(kind.key)).is_in_front is not in_front:
                continue
            pose = Pose(row.x, row.y, getattr(kind, "radius_tiles", 0.5), complex(row.vx, row.vy), due=self._due(row))
            if row.carrier != NOBODY:
                pose = pose._replace(
                    carried=True, outfit=outfit_of(game, row.carrier), name=label_of(game, row.carrier)
                )
            if at and isinstance(kind, Bouncing):
                pose = pose._replace(x=at.x, y=at.y, carrier_size=game.stats_of(at.id).size)
            if (side := marks.side_of_thing(game, row.id)) is not None:
                pose = pose._replace(side_colour=colour_of_side(game, side))
            look.draw(self._stage, pose)

    def _due(self, row: ThingRow) -> float:
        kind, prediction = self._game.book.things[row.kind], self._game.prediction
        if isinstance(kind, Blowing):
            return min(1, self._game.thing_age_s(row.id) / kind.warning_s)
        if prediction and isinstance(kind, Haunting) and self._game.is_mine(row.carrier):
            return min(1, prediction.things.since_own_thing_s(row.carrier) / kind.puff_every_s)
        return 1

    def _show(self, event: Event) -> None:
        game, stage, animations = self._game, self._stage, self.animations
        match event:
            case SpellCast():
                spell = game.book.spells[event.spell]
                looks.look_of(spell).cast(animations, event, spell, colour_of(game, event.wizard))
            case SpellLanded():
                spell = game.book.spells[event.spell]
                looks.look_of(spell).land(animations, event, spell)
            case SpellTurned():
                stage.particles.burst(event.x, event.y, WHITE, 8)
                animations.shockwave(event.x, event.y, 0.6, looks.look_of(game.book.spells[event.spell]).colour, 0.2)
            case WizardHit() if wizard := self._frame.wizards.get(event.wizard):
                stage.particles.burst(wizard.x, wizard.y, colour_of(game, wizard.id), 14, speed_tiles_per_s=6)
                animations.shake(0.25 if game.is_mine(wizard.id) else 0.1 if game.is_mine(event.owner) else 0.03)
                if event.damage:
                    animations.number(wizard.x, wizard.y, str(event.damage), colour_of(game, event.owner))
            case WizardDied():
                animations.shake(0.4 if game.is_mine(event.wizard) else 0.12)
            case ThingHit():
                look_of_thing(game.book.things[event.kind].key).hit(animations, event.x, event.y)
            case Teleported():
                ways.flash(animations, event)
            case Bumped():
                self._bumps[event.bumper] = 1
                animations.shockwave(event.x, event.y, 1.8, props.BUMPER_COLOUR)
            case TileChanged():
                stage.island.set_tile(event.x, event.y, Tile(event.tile))
                stage.particles.burst(event.x + 0.5, event.y + 0.5, _RUBBLE, 8 if event.tile in SOLID else 4)


def _line_of_aim(shapes: Shapes, colour: Colour, length: float) -> None:
    ink = faded(mix(colour, WHITE, 0.3), 0.8)
    for step in range(2, 9):
        shapes.ring(length * step / 8, 0, 0.3 if step == 8 else 0.06, 0.07, ink)
