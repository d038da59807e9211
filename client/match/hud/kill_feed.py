"""Who pushed whom into what."""

from collections import deque
from typing import NamedTuple

from client.match.colours import colour_of, name_of
from client.play.game import Frame, Game
from client.render.colours import Colour
from client.ui import theme
from client.ui.kit import Ui
from maps.tiles import Tile
from shared.sim.events import Cause, WizardDied

_SHOWN_S = 6


class _Line(NamedTuple):
    until: float
    pieces: list[tuple[str, Colour]]


class KillFeed:
    def __init__(self) -> None:
        self.lines: deque[_Line] = deque(maxlen=5)

    def update(self, game: Game, frame: Frame, now: float) -> None:
        while self.lines and self.lines[0].until < now:
            self.lines.popleft()
        for event in frame.events:
            if isinstance(event, WizardDied):
                place = "lava" if event.ground == Tile.LAVA else "the void"
                killer, victim = ((name_of(game, who), colour_of(game, who)) for who in (event.killer, event.wizard))
                pieces = {
                    Cause.KNOCKOUT: [killer, (" pushed ", theme.MUTED), victim, (f" into {place}", theme.MUTED)],
                    Cause.SPELL: [killer, (" struck down ", theme.MUTED), victim],
                    Cause.UNFORCED: [victim, (f" fell into {place}", theme.MUTED)],
                }
                self.lines.append(_Line(now + _SHOWN_S, pieces[Cause(event.cause)]))

    def draw(self, ui: Ui) -> None:
        for index, line in enumerate(self.lines):
            widths = [ui.text_width(text, theme.SMALL_SIZE, bold=True) for text, _ in line.pieces]
            frame = ui.area.inset(12).place(sum(widths) + 24, 28, 1, 0).moved(0, index * 32)
            ui.panel(frame, blocks_clicks=False)
            for cell, (text, colour) in zip(frame.inset(12, 0).columns(*widths, gap=0), line.pieces, strict=True):
                ui.label(cell, text, size=theme.SMALL_SIZE, colour=colour, bold=True)
