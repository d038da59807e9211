"""A reel on the stage, through the match's own scene, sounds and HUD. The viewer, the last kill and clips share it."""

from client.audio.match_sounds import MatchSounds
from client.match.hud import banner, scores
from client.match.hud.highlights import Highlights
from client.match.hud.kill_feed import KillFeed
from client.match.hud.objective import draw_objective
from client.match.scene import Scene
from client.palette import palette
from client.play.game import Frame
from client.replays.playback import Playback
from client.ui.kit import Ui
from client.window import GameWindow
from shared.replay.moment import Reel
from shared.sim.spellbook import Spellbook
from shared.sim.units import TICK_S

_FASTEST_HEARD = 2
"""Any faster, and the sounds are only a din."""


class Showing:
    def __init__(self, window: GameWindow, reel: Reel, book: Spellbook) -> None:
        self.playback = Playback(reel, book)
        self.game = self.playback.game
        self.game.palette = palette(colour_blind=window.settings.colour_blind)
        self.frame = Frame()
        self.scene = Scene(window.stage, self.game)
        self._window = window
        self._start_afresh()

    def seek(self, tick: float) -> None:
        self.playback.seek(tick)
        self._start_afresh()

    def advance(self, seconds: float, speed: float = 1) -> Frame:
        """It moves the stage on too, so that sparks and lava keep the replay's pace."""
        window, played_s = self._window, seconds * speed
        window.stage.advance(played_s)
        self.scene.animations.suit(window.settings)
        if not played_s:
            self.scene.animations.stop_shaking()
        self.frame = frame = self.playback.advance(played_s)
        self.scene.advance(frame, played_s)
        self._kill_feed.update(self.game, frame, self.playback.tick * TICK_S)
        self._highlights.update(frame, played_s)
        if speed > _FASTEST_HEARD:
            self._sounds = MatchSounds(window.audio, self.game)
        elif played_s:
            self._sounds.update(frame, window.stage.camera.x, window.stage.camera.y, played_s)
        return frame

    def draw_hud(self, ui: Ui, *, with_scores: bool) -> None:
        game, room = self.game, self.game.room
        assert room
        if room.phase == "podium":
            line, colour = banner.winners_line(game, room, "the match")
            ui.title(ui.area.place(1100, 70, down=0.02), line, size=52, colour=colour, align="centre")
            return
        if with_scores:
            scores.draw_corner_scores(ui, game, room)
        banner.draw_banner(ui, game, room)
        draw_objective(ui, game, room)
        if room.phase != "aftermath":
            self._highlights.draw(ui, game)
        self._kill_feed.draw(ui)

    def _start_afresh(self) -> None:
        self._kill_feed, self._highlights = KillFeed(), Highlights()
        self._sounds = MatchSounds(self._window.audio, self.game)
