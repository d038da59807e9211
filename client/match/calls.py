"""Spots what deserves a call: several kills at once, a streak or its end, a save from the lava, and your own death.

It goes by what this client is shown, so a server sends nothing for it and fog leaks nothing through it.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from client.match.colours import is_you, label_of
from client.match.obituary import as_text, obituary
from client.play.game import Frame, Game
from maps.tiles import GROUND, Tile
from shared.sim.events import AT_ONCE_S, WizardDied
from shared.sim.terrain import Terrain
from shared.sim.units import NOBODY
from shared.sim.wizard import LOW_HEALTH
from shared.wire.messages import Phase

SAVE_FROM_S = 1.0
"""Less time off the floor than this is only a stumble."""
_AT_ONCE = {2: "Double kill!", 3: "Triple kill!"}
_MORE_AT_ONCE = "Landslide!"
_STREAKS = {3: "On a roll!", 5: "Unstoppable!", 8: "Legendary!"}


class Call(NamedTuple):
    kind: Literal["kills", "streak", "save", "death"]
    wizard: int
    """Whom it is about."""
    title: str
    detail: str


@dataclass
class _Swim:
    health: float
    """Its health when it left the floor."""
    ground: int
    seconds: float = 0


class Caller:
    def __init__(self, streaks: Mapping[int, int] | None = None) -> None:
        self._now_s = 0.0
        self._phase: Phase | None = None
        self._streaks = Counter(streaks)
        """Kills since each one's last death. A streak goes on from round to round."""
        self._kills_s: dict[int, list[float]] = {}
        self._swims: dict[int, _Swim] = {}

    def watch(self, game: Game, frame: Frame, elapsed_s: float) -> list[Call]:
        """The one that matters most comes last."""
        self._now_s += elapsed_s
        before, self._phase = self._phase, game.room.phase if game.room else None
        if before == "warmup" or self._phase == "warmup":
            self._streaks.clear()
        if frame.new_world:
            self._kills_s.clear()
            self._swims.clear()
        for gone in self._streaks.keys() - game.seats.keys():
            del self._streaks[gone]
        calls = self._saves(game, game.terrain, frame, elapsed_s) if game.terrain and self._phase == "fight" else []
        for event in frame.events:
            if type(event) is WizardDied:
                calls += self._on_death(game, event)
        return sorted(calls, key=lambda call: game.is_mine(call.wizard))

    def _on_death(self, game: Game, death: WizardDied) -> list[Call]:
        calls, killer, ended = [], death.killer, self._streaks.pop(death.wizard, 0)
        if killer != NOBODY and self._phase != "warmup":
            who = label_of(game, killer)
            recent = [then_s for then_s in self._kills_s.get(killer, ()) if self._now_s - then_s <= AT_ONCE_S]
            self._kills_s[killer] = [*recent, self._now_s]
            self._streaks[killer] += 1
            if ended >= min(_STREAKS):
                whose = "your" if is_you(game, death.wizard) else f"{label_of(game, death.wizard)}'s"
                calls.append(Call("streak", killer, "Streak ended!", f"{who} stopped {whose} run of {ended}"))
            if recent:
                title = _AT_ONCE.get(len(recent) + 1, _MORE_AT_ONCE)
                calls.append(Call("kills", killer, title, f"{who} got {len(recent) + 1} at once"))
            elif (streak := self._streaks[killer]) in _STREAKS:
                calls.append(Call("streak", killer, _STREAKS[streak], f"{who} got {streak} without dying"))
        if game.is_mine(death.wizard):
            calls.append(Call("death", death.wizard, "", as_text(obituary(game, death))))
        return calls

    def _saves(self, game: Game, terrain: Terrain, frame: Frame, elapsed_s: float) -> list[Call]:
        """Another's save is called only if it was a narrow one."""
        calls, swims, self._swims = [], self._swims, {}
        for row in frame.wizards.values():
            ground, swim = terrain.at(row.x, row.y), swims.get(row.id)
            if ground not in GROUND:
                swim = self._swims[row.id] = swim or _Swim(row.health, ground)
                swim.seconds += elapsed_s
                swim.ground = ground if ground == Tile.VOID else swim.ground
            elif swim and swim.seconds >= SAVE_FROM_S and 0 < row.health < swim.health:
                is_narrow = row.health <= LOW_HEALTH
                if is_narrow or game.is_mine(row.id):
                    place = "void" if swim.ground == Tile.VOID else "lava"
                    detail = f"{label_of(game, row.id)} got out of the {place} with {max(1, round(row.health))} health"
                    calls.append(Call("save", row.id, "By a thread!" if is_narrow else "Saved!", detail))
        return calls
