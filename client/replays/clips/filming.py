"""Draws a clip's pictures."""

from collections.abc import Iterator

from PIL import Image

from client.replays.clips.order import ClipOrder
from client.replays.director import Director, usual_subject
from client.replays.hud import ReplayHud
from client.replays.showing import Showing
from client.replays.viewpoint import Viewpoint
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from shared.replay.reader import Replay
from shared.sim.units import TICK_HZ

_VIEW_TILES = 18
"""Closer than in a match, since a clip is small."""
_RUN_UP_S = 1.5
"""It is played from this long before, unseen, so that its first picture has its trails and sparks."""


class _ClipScreen(Screen):
    def __init__(self, window: GameWindow, showing: Showing, hud: ReplayHud) -> None:
        super().__init__(window)
        self._showing, self._hud = showing, hud

    def draw_world(self) -> None:
        self._showing.scene.draw()

    def build(self, ui: Ui) -> None:
        self._hud.draw(ui, is_whole=False)


def pictures_of(
    window: GameWindow, replay: Replay, order: ClipOrder, frame_s: float, count: int
) -> Iterator[Image.Image]:
    showing, run_up = Showing(window, replay, replay.book), int(min(_RUN_UP_S, order.from_s) / frame_s)
    showing.seek((order.from_s - run_up * frame_s) * TICK_HZ)
    viewpoint = order.viewpoint or Viewpoint(usual_subject(showing.game), _VIEW_TILES)
    director = Director(window.stage.camera, showing.game, viewpoint)
    hud = ReplayHud(window, replay, showing)
    window.show_view(_ClipScreen(window, showing, hud))
    for number in range(run_up + count):
        director.update(showing.advance(frame_s if number else 0), frame_s)
        hud.update()
        if number >= run_up:
            yield window.capture()
