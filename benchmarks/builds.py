"""What the costliest legal builds cost: 16 wizards who cannot die, each holding every key. Needs no display.

python -m benchmarks.builds [WORD]...
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from random import Random
from typing import NamedTuple

os.environ.update(ARCADE_HEADLESS="True", PYGLET_DEBUG_GL="0")  # These are read as arcade is imported.

from pyglet import gl

from benchmarks.own_work import OwnWork
from client.window import GameWindow
from maps import catalog
from maps.tiles import Tile
from server.match.match import Match
from shared.sim.inputs import Input
from shared.sim.spell import LEVELS, SLOTS
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import Hello
from tests.seeded_network import Network, Player, Weather
from tests.staged import Staged

FRAMES = 480


class Build(NamedTuple):
    arena: str
    spells: str
    charms: str
    twists: str


_SHOTS = "scatter ram ricochet anchor frost boulder"
_FLIGHTS = "trident halo splinter bank_shot homeward needle hound snowball echo spite"
_BLASTS = "repeater blink lightning orbit gravity meteor"
_REACTIONS = "trident wildfire starfall arc parting_gift echo quickstep slam frostbite spite"
BUILDS = {
    "No charms or twists": Build("brink", _SHOTS, "", ""),
    "Most shots": Build("brink", _SHOTS, _FLIGHTS, "quick_recharge"),
    "Most shots, among walls": Build("pinball", _SHOTS, _FLIGHTS, "quick_recharge"),
    "Most shots, in fog": Build("crypt", _SHOTS, _FLIGHTS, "quick_recharge fog"),
    "Most blasts and lava": Build("brink", _BLASTS, _REACTIONS, "quick_recharge meteor_rain double_push ice giants"),
}


class _Windowless(Player):
    def _frame(self) -> None:
        """It only plays, since 15 more predictions would make the run slow and change nothing that is measured."""
        if self.link.welcome:
            self.link.pacer.steer((self.intent,), self.clock)
            self.link.take_news()


def costs(window: GameWindow, watch: OwnWork, build: Build) -> str:
    settings = {"mode": "deathmatch", "twists": tuple(build.twists.split())}
    network = Network([catalog.playable(build.arena)], settings=settings, room_size=MAX_WIZARDS, quick_start=True)
    staged, rng = Staged(network, window), Random(0)
    others = [_Windowless(network, Hello(), Weather(), 1, {}) for _ in range(MAX_WIZARDS - 1)]
    match = network.room.match
    staged.play_until(lambda: match.phase == "fight", frame_s=0.1)
    staged.screen.hud.chat.lines.clear()  # Of who has joined.
    staged.screen.on_draw()
    for seat in match.seats.values():
        seat.spells = [match.book.spell(key, LEVELS) for key in build.spells.split()]
        seat.charms = [match.book.charm(key) for key in build.charms.split()]
        match.referee.enter(seat)
    for slot in SLOTS:
        staged.screen.controls.press(slot)
    turns_ms, tick = list[float](), network.hub.tick

    def timed_tick(now: float) -> None:
        before, began = network.room.tick, time.thread_time()
        tick(now)
        if network.room.tick != before:
            turns_ms.append(1000 * (time.thread_time() - began))

    network.hub.tick = timed_tick  # type: ignore[method-assign]
    gc.collect()
    gc.freeze()  # Or a tick would pay for sweeping 16 clients and a window, which no server holds.
    frames_ms, entities, sizes = [], [], []
    for frame in range(FRAMES):
        _keep_in_play(match)
        if frame % 20 == 0:
            for other in others:
                move, aim = (rng.uniform(-1, 1), rng.uniform(-1, 1)), (rng.gauss(0, 5), rng.gauss(0, 5))
                other.intent = Input.of(move, aim, 0b111111)
        for player in (staged, *others):
            player.datagrams_down.clear()
        network.run(1 / 60)
        sizes.append(max(sum(map(len, player.datagrams_down)) for player in (staged, *others)))
        began = watch.now_ms()
        staged.update(1 / 60)
        staged.screen.on_draw()
        frames_ms.append(watch.now_ms() - began)
        window.ctx.finish()
        entities.append(len(match.world.entities))
    snapshots = [size for size in sizes if size]
    cells = f"{statistics.median(entities):.0f} / {max(entities)}", _times(turns_ms), _times(frames_ms)
    return f"{' | '.join(cells)} | {statistics.median(snapshots):.0f} / {max(snapshots)} B"


def _keep_in_play(match: Match) -> None:
    """Whoever is thrown into the void is put straight back, with its cooldowns as they are."""
    for seat in match.seats.values():
        wizard = match.world.wizards.get(seat.id)
        if wizard:
            wizard.health = 100
            if wizard.ground == Tile.VOID:
                x, y = match.island.hosted_map.starts[seat.id]
                match.island.move(seat, (x + 0.5, y + 0.5))


def _times(costs_ms: list[float]) -> str:
    return f"{statistics.median(costs_ms):.1f} / {statistics.quantiles(costs_ms, n=100)[98]:.1f} ms"


def main() -> None:
    window, watch = GameWindow(visible=False), OwnWork()
    window.ctx.framebuffer(color_attachments=[window.ctx.texture((1280, 720))]).use()
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)  # Filling pixels is slow in software, and its time is not counted anyway.
    print("| Build | Entities, median / most | Tick, median / p99 | Frame, median / p99 | Snapshot, median / most |")
    print("| --- | --- | --- | --- | --- |")
    for name, build in BUILDS.items():
        if any(word in name for word in sys.argv[1:] or [""]):
            print(f"| {name} | {costs(window, watch, build)} |", flush=True)
    window.hide_view()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SPELLBRINK_HOME=home, SPELLBRINK_LAN="0")
        main()
