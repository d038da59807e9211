"""Who pushed whom into what, and with which spell."""

from collections import deque
from typing import NamedTuple

from client.characters.outfit import Outfit
from client.characters.portraits import draw_head
from client.match.colours import outfit_of
from client.match.obituary import Phrase, as_text, obituary
from client.play.game import Frame, Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.events import Cause, WizardDied

_SHOWN_S = 6
_TOP = 46
"""Under the banner, which two long names would reach."""
_HEIGHT, _SIZE, _ICON_SIDE = 30, 14, 22


class _Line(NamedTuple):
    until: float
    phrases: list[Phrase]
    face: Outfit
    """The killer's or, with none, the victim's."""
    is_unforced: bool
    is_about_me: bool

    @property
    def text(self) -> str:
        return as_text(self.phrases)


class KillFeed:
    def __init__(self) -> None:
        self.lines: deque[_Line] = deque(maxlen=5)

    def update(self, game: Game, frame: Frame, now: float) -> None:
        while self.lines and self.lines[0].until < now:
            self.lines.popleft()
        for death in frame.events:
            if type(death) is WizardDied:
                is_unforced = death.cause == Cause.UNFORCED
                face = outfit_of(game, death.wizard if is_unforced else death.killer)
                is_about_me = game.is_mine(death.wizard) or game.is_mine(death.killer)
                self.lines.append(_Line(now + _SHOWN_S, obituary(game, death), face, is_unforced, is_about_me))

    def draw(self, ui: Ui) -> None:
        ui.steady("kill feed", lambda: self._draw_lines(ui), *self.lines)

    def _draw_lines(self, ui: Ui) -> None:
        lefts = [self._draw_words(ui, line, _TOP + index * (_HEIGHT + 4)) for index, line in enumerate(self.lines)]
        for index, (line, left) in enumerate(zip(self.lines, lefts, strict=True)):
            face = Rect(left + 3, _TOP - 3 + index * (_HEIGHT + 4), _HEIGHT + 2, _HEIGHT + 2)
            draw_head(ui, face, line.face, feeling="dizzy" if line.is_unforced else "smug")

    def _draw_words(self, ui: Ui, line: _Line, top: float) -> float:
        """Gives its left edge."""
        widths = [ui.text_width(it.text, _SIZE, bold=True) + _ICON_SIDE * bool(it.icon) for it in line.phrases]
        width = _HEIGHT + 8 + sum(widths) + 12
        frame = Rect(ui.area.right - 12 - width, top, width, _HEIGHT)
        ui.box(frame, theme.PANEL, theme.ACCENT if line.is_about_me else theme.BORDER, line=2)
        x, y = frame.left + _HEIGHT + 8, frame.centre[1]
        for (text, colour, icon), width in zip(line.phrases, widths, strict=True):
            if icon:
                ui.shapes.icon(icon, x + _ICON_SIDE / 2 - 1, y, _ICON_SIDE - 2)
            ui.shapes.text(text, x + _ICON_SIDE * bool(icon), y, _SIZE, colour or theme.MUTED, bold=True, align="left")
            x += width
        return frame.left
