"""The F3 overlay."""

from collections import deque

from client.play.game import Game
from client.play.source import LinkReport
from client.ui import theme
from client.ui.kit import Ui

_REFRESH_S = 0.5
_LOSS_WINDOW_S = 5


class Diagnostics:
    def __init__(self) -> None:
        self.shown = False
        self.lines: dict[str, str] = {}
        self._frames_s: list[float] = []
        self._worst_miss_tiles = 0.0
        self._counts: deque[tuple[int, int]] = deque(maxlen=round(_LOSS_WINDOW_S / _REFRESH_S))

    def update(self, game: Game, link: LinkReport, elapsed_s: float) -> None:
        self._frames_s.append(elapsed_s)
        self._worst_miss_tiles = max(self._worst_miss_tiles, game.prediction.last_miss_tiles if game.prediction else 0)
        if (total_s := sum(self._frames_s)) < _REFRESH_S:
            return
        self._counts.append((link.datagrams_sent, link.datagrams_received))
        sent, came = (last - first for first, last in zip(self._counts[0], self._counts[-1], strict=True))
        self.lines = {
            "Frame": f"{total_s / len(self._frames_s) * 1000:.1f} ms, worst {max(self._frames_s) * 1000:.0f}",
            "Ping": f"{link.round_trip_s * 1000:.0f} ms",
            "UDP loss": f"{max(0, 1 - came / sent):.0%}" if sent else "none has come",
            "Transport": link.route,
            "Others' delay": f"{game.timeline.delay_s * 1000:.0f} ms",
            "Prediction error": f"{self._worst_miss_tiles:.3f} tile",
        }
        self._frames_s, self._worst_miss_tiles = [], 0

    def draw(self, ui: Ui) -> None:
        if self.shown and self.lines:
            frame = ui.area.inset(12).place(290, 20 * len(self.lines) + 20, 1, 0.36)
            rows = ui.panel(frame, padding=10, blocks_clicks=False).rows(*[20] * len(self.lines), gap=0)
            for row, (name, figure) in zip(rows, self.lines.items(), strict=True):
                ui.label(row, name, size=13, colour=theme.MUTED)
                ui.label(row, figure, size=13, bold=True, align="right")
