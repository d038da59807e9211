"""The round's last kill, goal or crowning, close and in slow motion.

It is shown by each client alone, and the server does not wait for it. It fills the pause after the round, and runs past
that by at most a twentieth of the round's length, so it can make no match more than 5% longer.
"""

import math

from client.match.colours import colour_of, colour_of_side
from client.match.hud import banner
from client.match.obituary import as_text, obituary
from client.play.game import Frame, Game
from client.render.camera import DEFAULT_VIEW_TILES
from client.render.colours import INK, Colour, faded
from client.replays.climax import Climax
from client.replays.showing import Showing
from client.ui import theme
from client.ui.kit import Ui
from client.window import GameWindow
from shared.replay.moment import ShortReel
from shared.sim.units import NOBODY, TICK_S
from shared.wire.messages import Highlight

LONGEST_S = 4.0
MOST_OVERRUN_SHARE = 0.05

_SLOWEST, _FASTEST = 0.4, 1.0
_CLOSE_TILES, _MOST_TILES = 11.0, 18.0
_EASE_S = 0.3
_HAT_TILES = 0.8
"""A wizard stands above its place, so the camera looks this much higher."""
_BAR_HEIGHT = 64


def seconds_allowed(round_s: float, pause_left_s: float) -> float:
    """`round_s` counts from the countdown to the end of the pause."""
    return min(LONGEST_S, pause_left_s + MOST_OVERRUN_SHARE * round_s)


class LastKill:
    def __init__(self, window: GameWindow, live: Game, climax: Climax, seconds: float) -> None:
        self.shown_s, self._seconds = 0.0, seconds
        self._window, self._climax = window, climax
        self._showing = Showing(window, ShortReel(climax.moments), live.book, says_you=True)
        self._shots = climax.shots()
        played_s = sum(shot.last_tick - shot.first_tick for shot in self._shots) * TICK_S
        self._speed = min(max(played_s / seconds, _SLOWEST), _FASTEST)
        assert live.room
        self._verdict = banner.winners_line(live, live.room, banner.prize_of_round(live))
        self._x, self._y, self._view_tiles = *climax.place, DEFAULT_VIEW_TILES
        self._showing.seek(self._shots[0].first_tick)
        self.advance(0)

    @property
    def is_over(self) -> bool:
        return self.shown_s >= self._seconds or not self._shots

    def end(self) -> None:
        self._seconds = 0

    def advance(self, seconds: float) -> None:
        self.shown_s += seconds
        if self._showing.playback.tick >= self._shots[0].last_tick:
            self._shots.pop(0)
            if not self._shots:
                return
            self._showing.seek(self._shots[0].first_tick)
        self._aim_camera(self._showing.advance(seconds, self._speed), seconds)

    def draw_world(self) -> None:
        self._showing.scene.draw()

    def build(self, ui: Ui) -> None:
        ui.navigable = False  # Or the arrows and Tab would not skip.
        top, bottom = (ui.area.place(ui.area.width, _BAR_HEIGHT, down=down) for down in (0, 1))
        for bar in (top, bottom):
            ui.shapes.rect(*bar, faded(INK, 0.88))
        line, colour = self._verdict
        ui.label(top, line, size=36, colour=colour, bold=True, align="centre")
        ui.label(top.inset(24, 0), "Replay", size=20, colour=theme.ACCENT, bold=True)
        ui.label(bottom.inset(24, 0), "Any key skips", size=16, colour=theme.MUTED, align="right")
        words, colour = self._caption()
        ui.label(bottom.inset(220, 0), words, size=24, colour=colour, bold=True, align="centre")

    def _caption(self) -> tuple[str, Colour]:
        game, what = self._showing.game, self._climax.what
        if isinstance(what, Highlight):
            return f"{what.title} {what.detail}", colour_of_side(game, what.side)
        words = as_text(obituary(game, what))
        return words, colour_of(game, what.wizard if what.killer == NOBODY else what.killer)

    def _aim_camera(self, frame: Frame, seconds: float) -> None:
        """With reduced motion it stands still, as far away as in the fight."""
        if not self._window.settings.reduced_motion:
            x, y, view_tiles = self._framing_of(frame)
            share = 1 if frame.new_world else 1 - math.exp(-seconds / _EASE_S)
            self._x += (x - self._x) * share
            self._y += (y - self._y) * share
            self._view_tiles += (view_tiles - self._view_tiles) * share
        camera = self._window.stage.camera
        camera.x, camera.y, camera.view_tiles = self._x, self._y - _HAT_TILES, self._view_tiles
        camera.is_zooming, camera.lettering_view_tiles = True, _MOST_TILES

    def _framing_of(self, frame: Frame) -> tuple[float, float, float]:
        """The victim, with the killer if they are near. For a score, whatever the rules have marked."""
        death, room = self._climax.death, self._showing.game.room
        marked = {marker.id for marker in room.display.markers if marker.on == "thing"} if room else ()
        subject = (
            frame.wizards.get(death.wizard) if death else next((it for it in frame.things if it.id in marked), None)
        )
        x, y = (subject.x, subject.y) if subject else self._climax.place
        killer = frame.wizards.get(death.killer) if death else None
        needed = max(abs(killer.y - y) + 9.5, (abs(killer.x - x) + 6) * 9 / 16) if killer else math.inf
        if killer and needed < _MOST_TILES:
            return (x + killer.x) / 2, (y + killer.y) / 2, max(needed, _CLOSE_TILES)
        return x, y, _CLOSE_TILES
