"""The client's own work in a frame of a match, and whether its memory and GL objects stay flat. Needs no display.

python -m benchmarks.frame
"""

import gc
import math
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

os.environ.update(ARCADE_HEADLESS="True", PYGLET_DEBUG_GL="0")  # These are read as arcade is imported.

from benchmarks.cost import vast_brink
from benchmarks.own_work import OwnWork
from client import launch
from client.match.screen import MatchScreen
from client.screens.menu import MenuScreen
from client.window import GameWindow
from maps import catalog
from maps.model import Arena
from shared.sim.effects.bolt import FlyingBolt
from shared.sim.world import World
from shared.wire.local import LocalPlan
from shared.wire.messages import SetReady
from tests.client.pads import Pad
from tests.seeded_network import Network
from tests.staged import Staged

FRAMES = 600
TRIPS = 20


def frame_costs(window: GameWindow, watch: OwnWork, arena: Arena, wizards: int, projectiles: int, pads: int = 0) -> str:
    network = Network([arena], settings={"bots": wizards, "mode": "deathmatch"}, room_size=16, quick_start=True)
    match, rng = Staged(network, window), Random(0)
    players = [Pad(window.gamepads) for _ in range(pads)]
    for pad in players:
        pad.tap("a")
    match.play(4)
    assert len(match.game.mine) == 1 + pads
    costs, entities, particles = [], [], []
    for _ in range(FRAMES):
        _keep_busy(network.room.match.world, projectiles, rng)
        for pad in players:
            _play_on(pad, rng)
        network.run(1 / 60)
        began = watch.now_ms()
        match.update(1 / 60)
        match.screen.on_draw()
        costs.append(watch.now_ms() - began)
        entities.append(len(match.screen.frame.entities))
        particles.append(window.stage.particles.count)
        window.ctx.finish()
    for pad in players:
        pad.unplug()
    p99 = statistics.quantiles(costs, n=100)[98]
    counts = f"{statistics.median(entities):.0f} | {statistics.median(particles):.0f}"
    return f"{counts} | {statistics.median(costs):.2f} ms | {p99:.1f} ms"


def _play_on(pad: Pad, rng: Random) -> None:
    """It turns and changes its spells about twice a second, which also keeps the camera zooming."""
    if rng.random() < 1 / 30:
        pad.set(**{stick: rng.randint(-100, 100) for stick in ("leftx", "lefty", "rightx", "righty")})
        pad.set(righttrigger=100, **{button: rng.random() < 0.3 for button in ("x", "leftshoulder", "rightshoulder")})


def _keep_busy(world: World, projectiles: int, rng: Random) -> None:
    wizards = list(world.wizards.values())
    for wizard in wizards:
        wizard.health = 100
    while len(world.entities) < projectiles:
        bolt = FlyingBolt(world.book.spell("firebolt"), rng.choice(wizards))
        bolt.head(rng.uniform(0, math.tau))
        bolt.owner = wizards[0].id  # Or most would shoot each other down at once.
        world.add_entity(bolt)
        bolt.spared = set(range(16)) if rng.random() < 0.8 else bolt.spared


def footprint(window: GameWindow) -> str:
    gc.collect()
    window.ctx.gc()
    stats = window.ctx.stats
    kinds = stats.texture, stats.buffer, stats.framebuffer, stats.program, stats.vertex_array
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return f"{pages * os.sysconf('SC_PAGE_SIZE') / 1e6:.0f} MB, {sum(made - freed for made, freed in kinds)} GL objects"


def rounds(window: GameWindow) -> list[str]:
    network = Network(settings={"bots": 8, "rounds": 21})
    match, marks = Staged(network, window), []
    while len(marks) <= TRIPS:
        if match.game.room.phase in ("warmup", "shop"):
            match.send(SetReady())
        match.play(1, frame_s=1 / 20)
        match.screen.on_draw()
        window.ctx.gc()
        match.datagrams_up.clear()
        match.datagrams_down.clear()
        if match.game.room.round > len(marks):
            marks.append(footprint(window))
    return marks


def trips(window: GameWindow) -> list[str]:
    marks = []
    for _ in range(TRIPS + 1):
        menu = MenuScreen(window)
        launch.play_local(window, LocalPlan(maps=launch.every_map()), menu.back)
        frames_in_match = 0
        while frames_in_match < 10:
            time.sleep(0.02)
            window.current_view.on_update(0.02)
            window.current_view.on_draw()
            frames_in_match += isinstance(window.current_view, MatchScreen)
        menu.back()
        window.current_view.on_draw()
        marks.append(footprint(window))
    return marks


def main() -> None:
    window, watch = GameWindow(visible=False), OwnWork()
    window.ctx.framebuffer(color_attachments=[window.ctx.texture((1280, 720))]).use()
    brink = catalog.playable(catalog.DEFAULT)
    print("| Match | Spells | Particles | Median | p99 |\n| --- | --- | --- | --- | --- |")
    print(f"| 8 wizards | {frame_costs(window, watch, brink, 8, 0)} |")
    print(f"| 16 wizards, 100 projectiles | {frame_costs(window, watch, brink, 16, 100)} |")
    print(f"| The same, with four on the couch | {frame_costs(window, watch, brink, 16, 100, pads=3)} |")
    print(f"| The same, on a 256×256 map | {frame_costs(window, watch, vast_brink(), 16, 100)} |")
    print(f"| And with four on the couch | {frame_costs(window, watch, vast_brink(), 16, 100, pads=3)} |")
    if "--frames-only" not in sys.argv:
        for name, marks in (("Rounds", rounds(window)), ("Trips through the menu", trips(window))):
            print(f"{name}: after 2, {marks[2]}; after 10, {marks[10]}; after {TRIPS}, {marks[TRIPS]}")
    window.hide_view()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SPELLBRINK_HOME=home, SPELLBRINK_LAN="0")
        main()
