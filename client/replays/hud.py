"""The match's own HUD, over a replay: all of it that is not about what the player can do."""

from collections import Counter

from client.match.hud import banner, scores
from client.match.hud.arrows import draw_arrows
from client.match.hud.commentary import Commentary
from client.match.hud.objective import draw_objective
from client.match.hud.podium.podium import draw_results
from client.match.hud.twists import draw_twists
from client.replays.showing import FASTEST_HEARD, Showing
from client.ui.kit import Ui
from client.window import GameWindow
from shared.replay.reader import Replay
from shared.sim.units import TICK_S


class ReplayHud:
    def __init__(self, window: GameWindow, replay: Replay, showing: Showing) -> None:
        self._window, self._marks, self._showing, self._game = window, replay.marks, showing, showing.game
        self._now_s = 0.0
        self._start_afresh()

    def update(self, speed: float = 1) -> None:
        """After each `Showing.advance`."""
        frame, now_s = self._showing.frame, self._showing.playback.tick * TICK_S
        if frame.new_world:
            self._start_afresh()
        played_s, self._now_s = now_s - self._now_s, now_s
        self._commentary.update(frame, now_s, played_s, is_heard=speed <= FASTEST_HEARD)

    def draw(self, ui: Ui, *, is_whole: bool) -> None:
        """A clip is too small for the whole of it."""
        game, room = self._game, self._game.room
        assert room
        if room.phase == "podium":
            draw_results(ui, game, room, poses={})
            return
        if is_whole:
            draw_arrows(ui, self._window.stage.camera, game, self._showing.frame, room.display)
            scores.draw_corner_scores(ui, game, room)
            draw_twists(ui, game, room)
        banner.draw_banner(ui, game, room)
        draw_objective(ui, game, room)
        self._commentary.draw(ui, room)

    def _start_afresh(self) -> None:
        """Streaks run on from round to round, so after a jump they are counted from the marks."""
        tick, streaks = self._showing.playback.tick, Counter[str | None]()
        for mark in self._marks:
            if mark.kind == "death" and mark.tick <= tick:
                streaks[mark.text] = 0
                streaks[mark.killer] += 1
        by_id = {seat.id: streaks[seat.name] for seat in self._game.seats.values()}
        self._commentary, self._now_s = Commentary(self._window.audio, self._game, by_id), tick * TICK_S
