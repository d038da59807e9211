"""What is said about a fight as it goes: highlights, the kill feed and calls. A replay shows the same."""

from collections.abc import Mapping

from client.audio.engine import Audio
from client.match.hud.calls import Calls
from client.match.hud.highlights import Highlights
from client.match.hud.kill_feed import KillFeed
from client.play.game import Frame, Game
from client.ui.kit import Ui
from shared.wire.messages import RoomState


class Commentary:
    def __init__(self, audio: Audio, game: Game, streaks: Mapping[int, int] | None = None) -> None:
        """`streaks` are for a replay that begins in mid-match."""
        self.highlights, self.kill_feed, self.calls = Highlights(), KillFeed(), Calls(audio, streaks)
        self._game = game

    def update(self, frame: Frame, now: float, elapsed_s: float, *, is_heard: bool = True) -> None:
        self.highlights.update(frame, elapsed_s)
        self.kill_feed.update(self._game, frame, now)
        self.calls.update(self._game, frame, elapsed_s, is_heard=is_heard)

    def draw(self, ui: Ui, room: RoomState) -> None:
        if room.phase != "aftermath":
            self.highlights.draw(ui, self._game)
        self.kill_feed.draw(ui, self._game, room)
        self.calls.draw(ui, self._game)
