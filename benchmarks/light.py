"""What light and ground cost. Run `python -m benchmarks.light`; it needs no display.

"CPU" counts every thread of this process, so on a software rasteriser it is what one core alone would take, whatever
else the machine is doing. "Own work" is the main thread's CPU time outside OpenGL's calls.
"""

import math
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from typing import NamedTuple

os.environ.update(ARCADE_HEADLESS="True", PYGLET_DEBUG_GL="0")  # These are read as arcade is imported.

from benchmarks.own_work import OwnWork
from client.characters import arena as wizards
from client.characters import poses
from client.characters.outfit import Outfit
from client.launch import play_local
from client.match.screen import MatchScreen
from client.render.colours import WIZARD_COLOURS
from client.render.stage import Quality, Stage
from client.window import GameWindow
from maps import catalog, file
from maps.editing import edits
from maps.features import Light
from maps.model import MAX_SIDE, Arena
from maps.shrinking import shrinking
from maps.tiles import Tile
from shared.wire.costume import HATS
from shared.wire.local import LocalPlan, local_room

BAKE_BUDGET_MS, FRAME_BUDGET_MS = 250, 1000 / 30

_FRAMES, _BAKES = 150, 5


class Cost(NamedTuple):
    wall_ms: float
    cpu_ms: float
    own_ms: float


def cost(window: GameWindow, watch: OwnWork, work: Callable[[int], None], times: int) -> Cost:
    """The medians, with the GPU's part finished each time."""
    samples = []
    for number in range(times):
        start = 1000 * time.perf_counter(), 1000 * time.process_time(), watch.now_ms()
        work(number)
        window.ctx.finish()
        end = 1000 * time.perf_counter(), 1000 * time.process_time(), watch.now_ms()
        samples.append([after - before for before, after in zip(start, end, strict=True)])
    return Cost(*(statistics.median(column) for column in zip(*samples, strict=True)))


def lit_island(side: int, radius: float, seed: int = 0) -> Arena:
    """With 150 lights, and a wall on one tile in twenty."""
    rng, arena = random.Random(seed), edits.island(side, side)
    tiles = bytes(Tile.WALL if tile == Tile.FLOOR and rng.random() < 0.05 else tile for tile in arena.tiles)
    floor = [index for index, tile in enumerate(tiles) if tile == Tile.FLOOR]
    lights = [Light(index % side, index // side, rng.randbytes(3).hex(), radius) for index in rng.sample(floor, 150)]
    return arena.changed(tiles=tiles, lights=lights)


def showing(stage: Stage, *arenas: Arena) -> Callable[[int], None]:
    for arena in arenas:
        stage.show(arena)  # So that the order of shrinking, which the match has anyway, is cached.
    return lambda number: stage.show(arenas[number % len(arenas)])


def fighting(stage: Stage, arena: Arena, quality: Quality, *, fog: bool = False) -> Callable[[int], None]:
    """Eight wizards with a bolt each and its trail, scorch marks, a moving camera and a shrinking island."""
    stage.set_quality(quality)
    stage.show(arena)
    order, middle_x, middle_y = shrinking(arena), arena.width / 2, arena.height / 2
    trappings = [wizards.Trappings(colour, 1, "Wizard", is_mine=False) for colour in WIZARD_COLOURS]

    def frame(number: int) -> None:
        stage.advance(1 / 30)
        stage.camera.x = middle_x + 2 * math.sin(number / 20)
        eyes = []
        for seat, colour in enumerate(WIZARD_COLOURS[:8]):
            angle = number / 40 + seat * math.tau / 8
            x, y = middle_x + 7 * math.cos(angle), middle_y + 7 * math.sin(angle)
            eyes.append((x, y))
            stage.lights.add(x, y, 3, colour, 0.3)
            trappings[seat].draw_shadow(stage.marks, x, y)
            wizards.draw_body(stage.shapes, x, y, 1, Outfit(colour, HATS[seat]), poses.stance("walk", number / 30))
            trappings[seat].draw_aim(stage.shapes, x, y, angle)
            trappings[seat].draw_tag(stage.overlay, x, y, 100, 100, 1)
            x, y = middle_x + 4 * math.cos(4 * angle + seat), middle_y + 4 * math.sin(4 * angle + seat)
            stage.lights.add(x, y, 4, colour)
            stage.particles.trail(x, y, x + 0.6, y, colour)
            if number % 54 == 6 * seat:
                stage.scorch(x, y, 0.8)
        if fog:
            stage.fog.see_from(eyes)
        stage.draw(order.front(number / 30 / 90))

    return frame


def matching(window: GameWindow, arena: Arena) -> Callable[[int], None]:
    """A whole frame of a real match of eight, with its panels. The server shares the cores, but is not counted."""
    window.stage.set_quality("low")
    play_local(window, LocalPlan(maps=[file.dump(arena).decode()], room=local_room(bots=8), quick_start=True), sys.exit)
    last_s = time.perf_counter()

    def frame(_: int) -> None:
        nonlocal last_s
        elapsed_s, last_s = time.perf_counter() - last_s, time.perf_counter()
        assert window.current_view
        window.current_view.on_update(elapsed_s)
        window.current_view.on_draw()

    while not (isinstance(window.current_view, MatchScreen) and window.current_view.frame.wizards):
        frame(0)
    return frame


def main() -> int:
    window, watch = GameWindow(visible=False), OwnWork()
    stage, brink, large = window.stage, catalog.playable("brink"), lit_island(MAX_SIDE, 8)
    window.ctx.framebuffer(color_attachments=[window.ctx.texture((1280, 720))]).use()
    print(window.ctx.info.RENDERER)
    within_budget = True

    def report(label: str, work: Callable[[int], None], times: int, budget_ms: float = math.inf) -> None:
        nonlocal within_budget
        wall_ms, cpu_ms, own_ms = cost(window, watch, work, times)
        print(f"{label:42} wall {wall_ms:6.1f} ms   CPU {cpu_ms:6.1f}   own work {own_ms:5.2f}")
        # A busy machine stretches the wall time, and several cores shorten it.
        within_budget &= min(wall_ms, cpu_ms) < budget_ms

    for side, radius in (64, 8), (MAX_SIDE, 8), (MAX_SIDE, 24):
        work = showing(stage, lit_island(side, radius), lit_island(side, radius, seed=1))
        report(f"Bake 150 lights of radius {radius}, {side}×{side}", work, _BAKES, BAKE_BUDGET_MS)
    report("A new round, 256×256", showing(stage, large), _BAKES)
    report("Stage, low, brink", fighting(stage, brink, "low"), _FRAMES)
    report("Stage, low, brink, fog with eight eyes", fighting(stage, brink, "low", fog=True), _FRAMES)
    report("Stage, low, 256×256", fighting(stage, large, "low"), _FRAMES)
    report("Stage, high, brink", fighting(stage, brink, "high"), _FRAMES)
    report("A real match, low, brink", matching(window, brink), 2 * _FRAMES, FRAME_BUDGET_MS)
    window.hide_view()
    return 0 if within_budget else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SPELLBRINK_HOME=home, SPELLBRINK_LAN="0")
        sys.exit(main())
