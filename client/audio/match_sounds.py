"""What a match sounds like. It only reads the game."""

import math
from collections.abc import Container

from client.audio.engine import Audio
from client.audio.spell_sounds import cast_sound, landing_sound, thing_sound
from client.play.game import Frame, Game
from maps.tiles import GROUND, SOLID, Tile
from shared.sim.events import (
    Bumped,
    CharmActed,
    Emoted,
    EmoteKind,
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
from shared.sim.wizard import LOW_HEALTH, Status
from shared.wire.messages import RoomState, Said

_BURN_EVERY_S = 0.4
_HEARTBEAT_EVERY_S = 1.1
_CRUMBLE_EVERY_S = 0.9
_COUNTED_FROM_S = 3
_ROUND_FANFARE_S = 1.4
_PODIUM_FANFARE_S = 4.2
_MIRROR_REACH_TILES = 2


class MatchSounds:
    def __init__(self, audio: Audio, game: Game, muted: Container[str] = frozenset()) -> None:
        """`muted` holds speakers' names. It is not copied, so later changes count."""
        self._audio, self._game, self._muted = audio, game, muted
        self._listener = 0.0, 0.0
        self._room: RoomState | None = None
        self._count: int | None = None
        self._waits_s = {"burn": 0.0, "heartbeat": 0.0, "crumble": 0.0}
        self._melted = 0
        self._has_quaked = False
        self._terrain: Terrain | None = None
        self._tiles = bytearray()
        """The tiles before the next event. The game's own already show what came after."""

    def update(self, frame: Frame, listener_x: float, listener_y: float, elapsed_s: float) -> None:
        game = self._game
        self._listener = listener_x, listener_y
        if game.terrain and game.terrain is not self._terrain:
            self._terrain, self._tiles = game.terrain, bytearray(game.terrain.unshrunk)
            self._melted, self._has_quaked = game.terrain.melted, False
        for event in frame.events:
            self._hear(event, frame)
        for highlight in frame.highlights:
            self._audio.play("score" if highlight.grand else "turnover")
        if any(self._is_news(said) for said in frame.said):
            self._audio.play("chat")
        if game.room is None:
            return
        if self._room and game.room is not self._room:
            self._hear_phase(self._room, game.room)
            for wizard_id in game.mine.values():
                self._hear_purchase(self._room, wizard_id)
        self._room = game.room
        if not game.room.paused:
            self._hear_countdown(game.room)
            self._hear_danger(frame, game.room, elapsed_s)
            if self._terrain and self._terrain.melted != self._melted:
                self._hear_crumbling(self._terrain)

    def _hear(self, event: Event, frame: Frame) -> None:
        mine, spells = self._game.mine.values(), self._game.book.spells
        match event:
            case SpellCast() if event.wizard in mine:
                self._audio.play(cast_sound(spells[event.spell]))
            case SpellCast():
                self._play_at(cast_sound(spells[event.spell]), event.x, event.y)
            case SpellLanded():
                self._play_at(landing_sound(spells[event.spell]), event.x, event.y)
            case SpellTurned():
                self._play_at("reflect" if _is_at_a_mirror(event, frame) else "bounce", event.x, event.y)
            case ThingHit():
                self._play_at(thing_sound(self._game.book.things[event.kind].key), event.x, event.y)
            case CharmActed() if event.wizard in mine:
                self._audio.play("charm")
            case Teleported():
                self._play_at("teleporter", event.x, event.y)
            case Emoted() if (seat := self._game.seats.get(event.wizard)) and seat.name not in self._muted:
                if body := frame.body(seat.id):
                    self._play_at(f"emote_{EmoteKind(event.emote).name.lower()}", body.x, body.y)
            case Bumped():
                self._play_at("bumper", event.x, event.y)
            case WizardHit() if event.wizard in mine:
                self._audio.play("hurt")
            case WizardHit() if wizard := frame.wizards.get(event.wizard):
                self._play_at("hit", wizard.x, wizard.y)
            case WizardDied() if event.wizard in mine:
                self._audio.play("own_death")
            case WizardDied():
                self._play_at("death", event.x, event.y)
                if event.killer in mine:
                    self._audio.play("kill")
            case TileChanged() if (terrain := self._terrain) and event.x < terrain.width and event.y < terrain.height:
                index = event.y * terrain.width + event.x
                if self._tiles[index] in SOLID and event.tile not in SOLID:
                    self._play_at("wall_break", event.x + 0.5, event.y + 0.5)
                self._tiles[index] = event.tile

    def _play_at(self, name: str, x: float, y: float) -> None:
        self._audio.play_at(name, x - self._listener[0], y - self._listener[1])

    def _is_news(self, said: Said) -> bool:
        """A rival's line is not worth a chime."""
        seat = None if said.wizard is None else self._game.seats.get(said.wizard)
        return seat is not None and seat.holder.is_person and seat.id != self._game.me and seat.name not in self._muted

    def _hear_phase(self, before: RoomState, room: RoomState) -> None:
        if room.phase == before.phase:
            return
        playing = [seat.id for seat in room.seats if self._game.is_mine(seat.id) and seat.holder.plays]
        if room.phase == "fight":
            self._audio.play("go")
        elif room.phase == "podium":
            self._audio.hush_music(_PODIUM_FANFARE_S)
            self._audio.play("podium")
        elif room.phase == "aftermath" and playing:
            self._audio.hush_music(_ROUND_FANFARE_S)
            self._audio.play("round_won" if set(playing) & set(room.winners) else "round_lost")

    def _hear_purchase(self, before: RoomState, wizard_id: int) -> None:
        """A new match or warm-up also changes your spells, but the phase changes with it and you pay nothing."""
        game = self._game
        old, new = next((seat for seat in before.seats if seat.id == wizard_id), None), game.seats.get(wizard_id)
        if old and new and len(new.charms) > len(old.charms):
            self._audio.play("charm_kept")
        if not (old and new and game.room) or set(new.spells) <= set(old.spells):
            return
        if game.room.phase == before.phase or (new.gold < old.gold and game.room.phase != "warmup"):
            self._audio.play("purchase")

    def _hear_countdown(self, room: RoomState) -> None:
        left_s = self._game.seconds_left
        count = math.ceil(left_s) if room.phase == "countdown" and left_s else None
        if count and count != self._count and count <= _COUNTED_FROM_S:
            self._audio.play("tick")
        self._count = count

    def _hear_danger(self, frame: Frame, room: RoomState, elapsed_s: float) -> None:
        mine, terrain = [row for row in frame.wizards.values() if self._game.is_mine(row.id)], self._terrain
        self._waits_s = {name: wait_s - elapsed_s for name, wait_s in self._waits_s.items()}
        if terrain is None or room.phase not in ("warmup", "fight"):
            return
        if any(terrain.at(me.x, me.y) not in GROUND | SOLID for me in mine):
            self._repeat("burn", _BURN_EVERY_S)
        if any(0 < me.health <= LOW_HEALTH for me in mine):
            self._repeat("heartbeat", _HEARTBEAT_EVERY_S)

    def _hear_crumbling(self, terrain: Terrain) -> None:
        """From the nearest ground that has just melted, so that it tells which way the edge is closing in."""
        newly = terrain.shrinking.order[self._melted : terrain.melted]
        self._melted = terrain.melted
        if self._waits_s["crumble"] > 0:
            return
        spots = [(it % terrain.width + 0.5, it // terrain.width + 0.5) for it in newly if self._tiles[it] != Tile.LAVA]
        if spots:
            self._waits_s["crumble"] = _CRUMBLE_EVERY_S
            self._play_at("crumble", *min(spots, key=lambda spot: math.dist(spot, self._listener)))
            if not self._has_quaked:
                self._has_quaked = True
                self._audio.play("quake")

    def _repeat(self, name: str, every_s: float) -> None:
        if self._waits_s[name] <= 0:
            self._waits_s[name] = every_s
            self._audio.play(name)


def _is_at_a_mirror(event: SpellTurned, frame: Frame) -> bool:
    return any(
        wizard.has(Status.MIRRORED) and math.hypot(wizard.x - event.x, wizard.y - event.y) < _MIRROR_REACH_TILES
        for wizard in frame.wizards.values()
    )
