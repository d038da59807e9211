"""The room's chat."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from client.match.colours import colour_of, name_of
from client.play.game import Frame, Game
from client.render.colours import Colour
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import MAX_CHAT_CHARS, Message, Say

_SHOWN_S = 10
_READ_CHARS_PER_S = 12
_WIDTH = 310
"""It ends short of your own panel."""
_MOST_HEIGHT = 230
_WIDTH_IN_SHOP = 232
"""What is free beside the shelves."""


class _Line(NamedTuple):
    at: float
    speaker: str
    text: str
    colour: Colour
    is_banter: bool = False
    """A rival's line, which is not worth covering a screen for."""

    def is_fresh(self, now: float) -> bool:
        """A long line stays for as long as it takes to read."""
        return now - self.at <= max(_SHOWN_S, len(self.text) / _READ_CHARS_PER_S)


class Chat:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self.muted: set[str] = set()
        """By name: an id passes to whoever joins next."""
        self.lines: deque[_Line] = deque(maxlen=12)
        self.field: TextField | None = None
        self._send = send

    def open(self, ui: Ui) -> None:
        self.field = TextField(max_length=MAX_CHAT_CHARS)
        ui.focus("Say")

    def open_for_pad(self, ui: Ui, when_sent: Callable[[], None]) -> None:
        field = TextField(max_length=MAX_CHAT_CHARS)

        def send() -> None:
            self._say(field.text)
            when_sent()

        ui.type_with_pad("Say", field, send)

    def close(self, ui: Ui) -> None:
        self.field = None
        ui.focus(None)

    def note(self, text: str, now: float) -> None:
        self.lines.append(_Line(now, "", text, theme.TEXT))

    def update(self, game: Game, frame: Frame, now: float, *, rivals_talk: bool) -> None:
        for said in frame.said:
            is_banter = said.wizard in game.seats and not game.seats[said.wizard].holder.is_person
            if said.wizard is None:
                self.note(said.text, now)
            elif rivals_talk or not is_banter:
                speaker, colour = name_of(game, said.wizard), colour_of(game, said.wizard)
                self.lines.append(_Line(now, speaker, said.text, colour, is_banter))

    def latest_words(self, now: float) -> dict[str, str]:
        """By speaker, if they are fresh."""
        return {it.speaker: it.text for it in self.lines if it.speaker not in {"", *self.muted} and it.is_fresh(now)}

    def fresh_notes(self, now: float) -> list[str]:
        """What the server or the game itself has said, oldest first."""
        return [it.text for it in self.lines if not it.speaker and it.is_fresh(now)]

    def draw(self, ui: Ui, now: float, *, over: str | None, lift: float) -> None:
        """`over` names the screen that hides the arena, if any. The room shows what is said by itself.

        `lift` is how much of the window's foot must stay clear.
        """
        is_typing = self.field is not None
        lines = [
            line
            for line in self.lines
            if line.speaker not in self.muted and (is_typing or (line.is_fresh(now) and not (over and line.is_banter)))
        ]
        if not is_typing and (over == "room" or not lines):
            return
        width = _WIDTH_IN_SHOP if over == "shop" and not is_typing else _WIDTH
        ui.steady("chat", lambda: _draw_lines(ui, _entry(ui, width, lift), lines), width, lift, lines)
        if self.field is not None and ui.text_field(_entry(ui, width, lift), "Say", self.field):
            self._say(self.field.text)
            self.close(ui)

    def _say(self, text: str) -> None:
        if text.strip():
            self._send(Say(text=text))


def _entry(ui: Ui, width: float, lift: float) -> Rect:
    return ui.area.inset(12).place(width, 36, 0, 1).moved(0, -lift)


def _draw_lines(ui: Ui, entry: Rect, lines: list[_Line]) -> None:
    """Upwards from the place for typing."""
    top, width = entry.top - 4, entry.width
    for line in reversed(lines):
        words = f"{line.speaker}: {line.text}" if line.speaker else line.text
        height = ui.text_height(words, width - 16, 15)
        top -= height + 4
        if entry.top - top > _MOST_HEIGHT:
            break
        row = entry._replace(top=top, height=height)
        ui.box(row.inset(0, -1)._replace(width=min(width, ui.text_width(words, 15) + 16)), theme.PANEL, radius=6)
        ui.label(row.inset(8, 0), words, size=15, colour=line.colour, wrap=True)
