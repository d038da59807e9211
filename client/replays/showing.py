"""A reel on the stage, through the match's own scene and sounds. The viewer, the last kill and clips share it."""

from client.audio.match_sounds import MatchSounds
from client.match.scene import Scene
from client.palette import palette
from client.play.game import Frame
from client.replays.playback import Playback
from client.window import GameWindow
from shared.replay.moment import Reel
from shared.sim.spellbook import Spellbook

FASTEST_HEARD = 2
"""Any faster, and the sounds are only a din."""


class Showing:
    def __init__(self, window: GameWindow, reel: Reel, book: Spellbook, *, says_you: bool = False) -> None:
        """Without `says_you`, whoever recorded it goes by their name, since it may be anyone who watches."""
        self.playback = Playback(reel, book, says_you=says_you)
        self.game = self.playback.game
        self.game.palette = palette(colour_blind=window.settings.colour_blind)
        self.frame = Frame()
        self.scene = Scene(window.stage, self.game)
        self._window = window
        self._sounds: MatchSounds | None = None

    def seek(self, tick: float) -> None:
        self.playback.seek(tick)
        self._sounds = None  # Or it would sound the fanfare of whatever phase this is.

    def advance(self, seconds: float, speed: float = 1) -> Frame:
        """It moves the stage on too, so that sparks and lava keep the replay's pace."""
        window, played_s = self._window, seconds * speed
        window.stage.advance(played_s)
        self.scene.animations.suit(window.settings)
        if not played_s:
            self.scene.animations.stop_shaking()
        self.frame = frame = self.playback.advance(played_s)
        self.scene.advance(frame, played_s)
        if speed > FASTEST_HEARD:
            self._sounds = None
        elif played_s:
            self._sounds = self._sounds or MatchSounds(window.audio, self.game)
            self._sounds.update(frame, window.stage.camera.x, window.stage.camera.y, played_s)
        return frame
