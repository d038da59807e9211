"""The client's own work in a frame of each screen that hides the arena. Needs no display.

python -m benchmarks.screens
"""

import os
import statistics
import tempfile

os.environ.update(ARCADE_HEADLESS="True", PYGLET_DEBUG_GL="0")  # These are read as arcade is imported.

from benchmarks.own_work import OwnWork
from client.window import GameWindow
from maps import catalog
from shared.wire.messages import SetReady
from tests.matches import kill
from tests.seeded_network import Network
from tests.staged import Staged

WARM_FRAMES, FRAMES = 20, 60


def median_ms(staged: Staged, watch: OwnWork) -> float:
    costs = []
    for _ in range(WARM_FRAMES + FRAMES):
        staged.network.run(1 / 60)
        began = watch.now_ms()
        staged.update(1 / 60)
        staged.screen.on_draw()
        costs.append(watch.now_ms() - began)
        staged.window.ctx.finish()
    return statistics.median(costs[WARM_FRAMES:])


def win_a_round(staged: Staged) -> None:
    match = staged.network.room.match
    while match.phase != "fight":
        staged.send(SetReady())
        staged.play(0.5, 0.25)
    kill(match, *list(match.world.wizards)[1:], by=staged.game.me)
    staged.play_until(lambda: staged.screen.hud.full_screen, 0.25)
    staged.play(3, 0.25)


def costs_with(window: GameWindow, watch: OwnWork, wizards: int) -> list[float]:
    arenas = [catalog.playable(name) for name in catalog.bundled_names()]
    staged = Staged(Network(arenas, settings={"bots": wizards, "rounds": 2}, room_size=16, most_bots=16), window)
    staged.screen.hud.open("room")
    costs = [median_ms(staged, watch)]
    for _ in ("shop", "podium"):
        win_a_round(staged)
        costs.append(median_ms(staged, watch))
    return costs


def main() -> None:
    window, watch = GameWindow(visible=False), OwnWork()
    window.ctx.framebuffer(color_attachments=[window.ctx.texture((1280, 720))]).use()
    print("| Wizards | Room | Shop, with its demo | Podium |\n| --- | --- | --- | --- |")
    for wizards in (6, 16):
        print(f"| {wizards} | " + " | ".join(f"{cost:.1f} ms" for cost in costs_with(window, watch, wizards)) + " |")
    window.hide_view()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SPELLBRINK_HOME=home, SPELLBRINK_LAN="0")
        main()
