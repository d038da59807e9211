"""Who pushed whom into what, and with which spell."""

from collections import deque
from typing import NamedTuple

from client.characters.outfit import Outfit
from client.characters.portraits import draw_head
from client.match.colours import outfit_of
from client.match.hud.objective import covered_by_objective
from client.match.obituary import Phrase, as_text, obituary
from client.play.game import Frame, Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.events import Cause, WizardDied
from shared.wire.messages import RoomState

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

    def draw(self, ui: Ui, game: Game, room: RoomState) -> None:
        if self.lines:
            ui.steady("kill feed", lambda: self._draw_lines(ui, game, room), room, game.choices, *self.lines)

    def _draw_lines(self, ui: Ui, game: Game, room: RoomState) -> None:
        """A line that would reach the rules or the meters goes under them."""
        taken, top, frames = covered_by_objective(ui, game, room), float(_TOP), []
        for line in self.lines:
            widths = [ui.text_width(it.text, _SIZE, bold=True) + _ICON_SIDE * bool(it.icon) for it in line.phrases]
            width = _HEIGHT + 8 + sum(widths) + 12
            left = ui.area.right - 12 - width
            top = max(top, taken.bottom + 4) if taken.height and left < taken.right else top
            frames.append(Rect(left, top, width, _HEIGHT))
            self._draw_words(ui, line, frames[-1], widths)
            top += _HEIGHT + 4
        for line, frame in zip(self.lines, frames, strict=True):
            face = Rect(frame.left + 3, frame.top - 3, _HEIGHT + 2, _HEIGHT + 2)
            draw_head(ui, face, line.face, feeling="dizzy" if line.is_unforced else "smug")

    def _draw_words(self, ui: Ui, line: _Line, frame: Rect, widths: list[float]) -> None:
        ui.box(frame, theme.PANEL, theme.ACCENT if line.is_about_me else theme.BORDER, line=2)
        x, y = frame.left + _HEIGHT + 8, frame.centre[1]
        for (text, colour, icon), width in zip(line.phrases, widths, strict=True):
            if icon:
                ui.shapes.icon(icon, x + _ICON_SIDE / 2 - 1, y, _ICON_SIDE - 2)
            ui.shapes.text(text, x + _ICON_SIDE * bool(icon), y, _SIZE, colour or theme.MUTED, bold=True, align="left")
            x += width
