"""Shows and sounds the latest call. Those about your own wizards are larger, and are not cut short by another's."""

from collections.abc import Mapping

from client.audio.engine import Audio
from client.match.calls import Call, Caller
from client.match.colours import colour_of
from client.play.game import Frame, Game
from client.render.colours import INK, WHITE, faded, mix
from client.ui.kit import Ui

_SHOWN_S, _DEATH_SHOWN_S = 2.0, 3.2
_ENTRY_S, _FADE_S = 0.18, 0.3
_SOUNDS = {"kills": "call_kills", "streak": "call_streak", "save": "call_save"}


class Calls:
    def __init__(self, audio: Audio, streaks: Mapping[int, int] | None = None) -> None:
        """`streaks` are for a replay that begins in mid-match."""
        self.showing: Call | None = None
        self._audio, self._caller = audio, Caller(streaks)
        self._age_s = self._life_s = 0.0

    def update(self, game: Game, frame: Frame, elapsed_s: float, *, is_heard: bool = True) -> None:
        self._age_s += elapsed_s
        if self._age_s >= self._life_s or frame.new_world:
            self.showing = None
        for call in self._caller.watch(game, frame, elapsed_s)[-1:]:
            is_mine = game.is_mine(call.wizard)
            if is_mine or not (self.showing and game.is_mine(self.showing.wizard)):
                self.showing, self._age_s = call, 0
                self._life_s = _DEATH_SHOWN_S if call.kind == "death" else _SHOWN_S
                if is_heard and call.kind in _SOUNDS and (is_mine or call.kind != "save"):
                    self._audio.play(_SOUNDS[call.kind])

    def draw(self, ui: Ui, game: Game) -> None:
        if (call := self.showing) is None:
            return
        to_go = 0 if ui.window.stage.calm else max(0, 1 - self._age_s / _ENTRY_S) ** 2
        alpha = min(1 - to_go, (self._life_s - self._age_s) / _FADE_S)
        size = 44 if game.is_mine(call.wizard) else 28
        title, detail = ui.area.place(1100, 76, down=0.76).moved(0, 26 * to_go).rows(52, None, gap=0)
        ink, edge = faded(mix(colour_of(game, call.wizard), WHITE, 0.15), alpha), faded(INK, alpha)
        ui.label(
            title.moved(0, 22 - size / 2), call.title, size=size, colour=ink, bold=True, align="centre", outline=edge
        )
        size = 17 if call.title else 24
        ui.label(detail, call.detail, size=size, colour=faded(WHITE, alpha), bold=True, align="centre", outline=edge)
