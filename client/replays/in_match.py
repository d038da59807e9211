"""All that replays do during a match: record it, show each round's last kill, and keep ten seconds for a clip."""

from collections import deque
from collections.abc import Iterable

from client.play.game import Game
from client.replays.climax import ClimaxWatch
from client.replays.clips.order import RECENT_S
from client.replays.last_kill import LastKill, seconds_allowed
from client.window import GameWindow
from shared.replay.moment import Moment
from shared.replay.observer import Observer
from shared.replay.recorder import Recorder
from shared.sim.units import TICK_S, ticks
from shared.wire.news import News

_WAIT_S = 0.8
"""After a round's end, to take it in."""
_NO_SKIP_S = 0.5
"""A key that is pressed this early in the last kill was meant for the fight."""


class MatchReplays:
    def __init__(self, window: GameWindow, game: Game, *, is_a_match: bool) -> None:
        """Practice and playtests are no matches: they are not recorded, and have no last kill."""
        self.last_kill: LastKill | None = None
        self._window, self._game, self._is_a_match = window, game, is_a_match
        self._observer, self._watch = Observer(game.book), ClimaxWatch()
        self._recorder = Recorder(window.replays.folder, game.book)
        self._recent: deque[Moment] = deque()
        self._aftermath_s = 0.0

    def take(self, all_news: Iterable[News]) -> None:
        """After the game has taken them."""
        own, recent = tuple(self._game.mine.values()), self._recent
        for news in all_news:
            if moment := self._observer.take(news, own):
                recent.append(moment)
                while recent[0].tick < moment.tick - ticks(RECENT_S):
                    recent.popleft()
                self._watch.add(moment, recent)
                if self._is_a_match and self._window.settings.record_matches:
                    self._recorder.add(moment)
                else:
                    self._recorder.finish()

    def update(self, seconds: float, *, is_busy: bool) -> None:
        """`is_busy` is for someone who is typing, or in a menu."""
        phase = self._game.room and self._game.room.phase
        waited_s, self._aftermath_s = self._aftermath_s, self._aftermath_s + seconds if phase == "aftermath" else 0
        if self.last_kill:
            self.last_kill.advance(seconds)
            if self.last_kill.is_over or is_busy or phase not in ("aftermath", "shop", "podium"):
                self.last_kill = None
        elif waited_s < _WAIT_S <= self._aftermath_s and not is_busy:
            self._begin_last_kill()

    def skip(self) -> bool:
        """Says whether the press was taken for that."""
        if self.last_kill is None:
            return False
        if self.last_kill.shown_s > _NO_SKIP_S:
            self.last_kill.end()
        return True

    def save_clip(self) -> None:
        self._window.replays.clip_recent(list(self._recent), self._game.book)

    def close(self, *, ended_early: bool) -> None:
        self._recorder.finish(ended_early=ended_early)

    def _begin_last_kill(self) -> None:
        climax, left_s = self._watch.climax, self._game.seconds_left
        if climax and left_s and self._is_a_match and self._window.settings.show_last_kill:
            round_s = (self._recent[-1].tick - self._watch.round_began_tick) * TICK_S + left_s
            self.last_kill = LastKill(self._window, self._game, climax, seconds_allowed(round_s, left_s))
