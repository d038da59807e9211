"""The wizards of a fight: a puppet for each, and what is drawn under, on and over it."""

import math
from collections.abc import Container

from client.characters import arena, dyes
from client.characters.figure import PLAIN, Finish
from client.characters.outfit import Outfit
from client.characters.poses import EMOTE_POSES
from client.characters.puppet import EMOTE_S, Puppet, Setting
from client.match.animations import Animations
from client.match.colours import label_of, name_of, outfit_of
from client.match.looks import deaths
from client.match.looks.statuses import draw_statuses, finish_under
from client.play.game import Frame, Game
from client.render.colours import Colour
from maps.tiles import Tile
from shared.sim.events import Emoted, Event, SpellCast, WizardDied, WizardHit
from shared.sim.terrain import Terrain
from shared.sim.wizard import Status
from shared.wire.messages import RoomState
from shared.wire.snapshot import WizardRow

_SLIDING_TILES_PER_S = 5.5
_EMBER: Colour = (255, 170, 60)
_POP_S = 0.14


class _Actor:
    """What does not change from frame to frame is looked up only when the room or the palette does."""

    __slots__ = ("has_won", "is_mine", "label", "outfit", "size", "walk_tiles_per_s")

    def __init__(self, game: Game, wizard_id: int) -> None:
        room, stats = game.room, game.stats_of(wizard_id)
        self.outfit: Outfit = outfit_of(game, wizard_id)
        self.label = label_of(game, wizard_id)
        self.size = stats.size
        self.walk_tiles_per_s = max(game.book.tuning.walk_tiles_per_s * stats.speed, 0.1)
        self.is_mine = game.is_mine(wizard_id)
        self.has_won = room is not None and room.phase in ("aftermath", "podium") and wizard_id in room.winners


class WizardLooks:
    def __init__(self, animations: Animations, game: Game, muted: Container[str]) -> None:
        self.puppets: dict[int, Puppet] = {}
        self._animations, self._stage, self._game, self._muted = animations, animations.stage, game, muted
        self._room: RoomState | None = None
        self._palette = game.palette
        self._actors: dict[int, _Actor] = {}

    def advance(self, frame: Frame, terrain: Terrain, elapsed_s: float) -> None:
        game = self._game
        if game.room is not self._room or game.palette is not self._palette:
            self._room, self._palette, self._actors = game.room, game.palette, {}
        before = {} if frame.new_world else self.puppets
        self.puppets = {number: before.get(number) or Puppet(row) for number, row in frame.wizards.items()}
        for event in frame.events:
            self._act(event, frame)
        is_in_play, is_calm = is_anyone_free(frame), self._stage.calm
        for number, row in frame.wizards.items():
            actor, puppet, ground = self._actor(number), self.puppets[number], terrain.at(row.x, row.y)
            self._leave_traces(puppet.row, row, ground, actor.outfit.colour, elapsed_s)
            is_stunned = is_in_play and row.has(Status.HELD)
            puppet.advance(row, Setting(ground, actor.walk_tiles_per_s, actor.has_won, is_stunned, is_calm), elapsed_s)

    def draw(self) -> None:
        """From the back. The bodies go one after another, so that they are one draw call."""
        stage, brightness, text_scale = self._stage, self._animations.brightness, self._stage.text_scale
        puppets = sorted(self.puppets.values(), key=lambda puppet: puppet.row.y)
        cast = [(puppet, puppet.row, self._actor(puppet.row.id)) for puppet in puppets]
        for puppet, row, actor in cast:
            x, y, size, colour, flash = row.x, row.y, actor.size, actor.outfit.colour, puppet.flash * brightness
            finish = finish_under(row, colour) if row.statuses else PLAIN
            stage.lights.add(x, y, 3, colour, 0.3 + 0.6 * flash)
            arena.draw_shadow(stage.marks, x, y, size, colour, is_mine=actor.is_mine)
            finish = Finish(finish.dye, finish.opacity, flash) if flash else finish
            arena.draw_body(stage.shapes, x, y, size, actor.outfit, puppet.stance, finish)
            arena.draw_health_bar(stage.overlay, x, y, size, row.health, puppet.lagging_health)
            arena.draw_name(stage.overlay, x, y, size, actor.label, text_scale)
        for _, row, actor in cast:
            arena.draw_aim(
                stage.shapes, row.x, row.y, actor.size, row.facing, actor.outfit.colour, is_mine=actor.is_mine
            )
        for _, row, actor in cast:
            if row.statuses:
                draw_statuses(stage, row, actor.size)
        for puppet, row, actor in cast:
            if puppet.emote is not None:
                self._draw_bubble(row.x, row.y, actor.size, EMOTE_POSES[puppet.emote], puppet.emote_age_s)

    def _actor(self, wizard_id: int) -> _Actor:
        if wizard_id not in self._actors:
            self._actors[wizard_id] = _Actor(self._game, wizard_id)
        return self._actors[wizard_id]

    def _act(self, event: Event, frame: Frame) -> None:
        puppets = self.puppets
        match event:
            case SpellCast() if event.wizard in puppets:
                puppets[event.wizard].cast()
            case WizardHit() if event.wizard in puppets:
                puppets[event.wizard].flinch()
            case WizardDied():
                actor = self._actor(event.wizard)
                deaths.play(self._animations, event, actor.outfit, actor.size)
                if event.killer in puppets:
                    puppets[event.killer].gloat()
            case Emoted() if name_of(self._game, event.wizard) not in self._muted:
                if event.wizard in puppets:
                    puppets[event.wizard].show(event.emote)
                elif ghost := next((row for row in frame.things if row.carrier == event.wizard), None):
                    sign = EMOTE_POSES[event.emote]
                    self._animations.add(
                        EMOTE_S, lambda age: self._draw_bubble(ghost.x, ghost.y, 1, sign, age * EMOTE_S)
                    )

    def _draw_bubble(self, x: float, y: float, size: float, sign: str, age_s: float) -> None:
        grown = min(1, age_s / _POP_S, (EMOTE_S - age_s) / _POP_S)
        scale = arena.UNIT_TILES * 1.45 * (1 if self._stage.calm else grown + 0.25 * math.sin(math.pi * grown))
        x, y = x + 0.75 * size + 0.6, y - 1.15 * size
        self._stage.overlay.cutout("bubble", x, y, scale, dyes.cloth((255, 255, 255)))
        self._stage.overlay.cutout(f"sign_{sign}", x, y - 24.5 * scale, scale)

    def _leave_traces(self, before: WizardRow, row: WizardRow, ground: int, colour: Colour, elapsed_s: float) -> None:
        particles = self._stage.particles
        if _SLIDING_TILES_PER_S * elapsed_s < math.hypot(row.x - before.x, row.y - before.y) < 2:
            particles.trail(before.x, before.y, row.x, row.y, colour, per_tile=7)
        if ground == Tile.LAVA and self._animations.rng.random() < elapsed_s * 25:
            particles.burst(row.x, row.y, _EMBER, 2, speed_tiles_per_s=3.5, direction=-math.pi / 2, spread=1.6)


def is_anyone_free(frame: Frame) -> bool:
    """In a countdown everyone is held. Otherwise, one who is held has been stunned."""
    return any(not wizard.has(Status.HELD) for wizard in frame.wizards.values())
