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
_LAVA, _HELD = Tile.LAVA, Status.HELD  # Looking a member up on its enum is slow for each wizard in each frame.


class _Actor:
    """What does not change from frame to frame is looked up only when the room or the palette does."""

    __slots__ = ("colour", "has_won", "outfit", "size", "trappings", "walk_tiles_per_s")

    def __init__(self, game: Game, wizard_id: int) -> None:
        room, stats = game.room, game.stats_of(wizard_id)
        self.outfit: Outfit = outfit_of(game, wizard_id)
        self.colour, self.size = self.outfit.colour, stats.size
        self.walk_tiles_per_s = max(game.book.tuning.walk_tiles_per_s * stats.speed, 0.1)
        label = label_of(game, wizard_id)
        self.trappings = arena.Trappings(self.colour, self.size, label, is_mine=game.is_mine(wizard_id))
        self.has_won = room is not None and room.phase in ("aftermath", "podium") and wizard_id in room.winners


class WizardLooks:
    def __init__(self, animations: Animations, game: Game, muted: Container[str]) -> None:
        self.puppets: dict[int, Puppet] = {}
        self._animations, self._stage, self._game, self._muted = animations, animations.stage, game, muted
        self._room: RoomState | None = None
        self._palette = game.palette
        self._actors: dict[int, _Actor] = {}
        self._cast: list[tuple[float, int, WizardRow, Puppet, _Actor]] = []
        """From the back: by y, and then by id."""

    def advance(self, frame: Frame, terrain: Terrain, elapsed_s: float) -> None:
        game = self._game
        if game.room is not self._room or game.palette is not self._palette:
            self._room, self._palette, self._actors = game.room, game.palette, {}
        before = {} if frame.new_world else self.puppets
        if before.keys() != frame.wizards.keys() or frame.new_world:
            self.puppets = {number: before.get(number) or Puppet(row) for number, row in frame.wizards.items()}
        for event in frame.events:
            self._act(event, frame)
        is_in_play, is_calm = is_anyone_free(frame), self._stage.calm
        self._cast = []
        for number, row in frame.wizards.items():
            (_, x, y, _, _, statuses), actor, puppet = row, self._actor(number), self.puppets[number]
            ground = terrain.at(x, y)
            self._leave_traces(puppet.row, x, y, ground, actor.colour, elapsed_s)
            is_stunned = is_in_play and statuses != 0 and row.has(_HELD)
            puppet.advance(row, Setting(ground, actor.walk_tiles_per_s, actor.has_won, is_stunned, is_calm), elapsed_s)
            self._cast.append((y, number, row, puppet, actor))
        self._cast.sort()

    def draw(self) -> None:
        """The bodies go one after another, so that they are one draw call."""
        stage, brightness, text_scale = self._stage, self._animations.brightness, self._stage.text_scale
        for _, _, row, puppet, actor in self._cast:
            (_, x, y, _, health, statuses), flash = row, puppet.flash * brightness
            finish = finish_under(row, actor.colour) if statuses else PLAIN
            finish = Finish(finish.dye, finish.opacity, flash) if flash else finish
            stage.lights.add(x, y, 3, actor.colour, 0.3 + 0.6 * flash)
            actor.trappings.draw_shadow(stage.marks, x, y)
            arena.draw_body(stage.shapes, x, y, actor.size, actor.outfit, puppet.stance, finish)
            actor.trappings.draw_tag(stage.overlay, x, y, health, puppet.lagging_health, text_scale)
        for _, _, (_, x, y, facing, _, _), _, actor in self._cast:
            actor.trappings.draw_aim(stage.shapes, x, y, facing)
        for _, _, row, puppet, actor in self._cast:
            if row.statuses:
                draw_statuses(stage, row, actor.size)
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

    def _leave_traces(
        self, before: WizardRow, x: float, y: float, ground: int, colour: Colour, elapsed_s: float
    ) -> None:
        if _SLIDING_TILES_PER_S * elapsed_s < math.hypot(x - before.x, y - before.y) < 2:
            self._stage.particles.trail(before.x, before.y, x, y, colour, per_tile=7)
        if ground == _LAVA and self._animations.rng.random() < elapsed_s * 25:
            self._stage.particles.burst(x, y, _EMBER, 2, speed_tiles_per_s=3.5, direction=-math.pi / 2, spread=1.6)


def is_anyone_free(frame: Frame) -> bool:
    """In a countdown everyone is held. Otherwise, one who is held has been stunned."""
    return any(not wizard.has(_HELD) for wizard in frame.wizards.values())
