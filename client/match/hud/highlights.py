"""The words that go with a score, or with another turn in the game."""

import math

from client.match.colours import colour_of_side
from client.play.game import Frame, Game
from client.render.colours import INK, WHITE, faded, mix
from client.ui.kit import Ui
from shared.wire.messages import Highlight

_GRAND_S, _SMALL_S = 2.3, 1.4
_FADE_S = 0.25


class Highlights:
    def __init__(self) -> None:
        self.showing: Highlight | None = None
        self._left_s = 0.0

    def update(self, frame: Frame, elapsed_s: float) -> None:
        self._left_s -= elapsed_s
        if self._left_s <= 0 or frame.new_world:
            self.showing = None
        for highlight in frame.highlights:
            if highlight.grand or not (self.showing and self.showing.grand):
                self.showing, self._left_s = highlight, _GRAND_S if highlight.grand else _SMALL_S

    def draw(self, ui: Ui, game: Game) -> None:
        if (highlight := self.showing) is None:
            return
        colour, alpha = colour_of_side(game, highlight.side), min(1, self._left_s / _FADE_S)
        ink, edge = faded(mix(colour, WHITE, 0.15), alpha), faded(INK, alpha)
        if not highlight.grand:
            words = f"{highlight.title}: {highlight.detail.lower()}" if highlight.detail else highlight.title
            ui.label(
                ui.area.place(1100, 44, down=0.24), words, size=28, colour=ink, bold=True, align="centre", outline=edge
            )
            return
        opened = 1 - math.exp(-(_GRAND_S - self._left_s) * 12)
        band = ui.area.place(ui.area.width * opened, 132, down=0.24)
        ui.shapes.rect(*band, faded(mix(colour, INK, 0.75), 0.8 * alpha))
        for top in (band.top, band.bottom - 3):
            ui.shapes.rect(band.left, top, band.width, 3, ink)
        title, detail = ui.area.place(1100, 132, down=0.24).inset(0, 8).rows(84, None, gap=0)
        ui.label(title, highlight.title, size=76, colour=ink, bold=True, align="centre", outline=edge)
        ui.label(detail, highlight.detail, size=22, colour=faded(WHITE, alpha), bold=True, align="centre")
