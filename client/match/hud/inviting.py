"""What the host of a game sees: the invite, this machine's addresses, and who is knocking."""

import math
from typing import NamedTuple

from client.play.source import HostedGame
from client.render.colours import Colour
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.window import GameWindow
from shared.base.errors import UserError
from shared.wire.local import Knock
from shared.wire.relay import OFF, chosen_relay, relay_name

_WIDTH = 300
_PADDING = 12
_BUTTON_HEIGHT = 36
_KNOCK_HEIGHT = 88
_SMALL = 13
_COPIED_SHOWN_S = 15
"""It must not stay for good: the clipboard moves on, and a ban ends the invite."""
_LOOK_FIRST_S = 0.6
"""A knock's buttons wait this long, so that a click that was meant for the knock before answers nothing."""


class _Note(NamedTuple):
    words: str
    colour: Colour = theme.MUTED


class Inviting:
    def __init__(self, window: GameWindow, hosted: HostedGame) -> None:
        self._window, self._hosted = window, hosted
        self._is_asking = self._asked_for_new = False
        self._failure = ""
        self._copied_s_ago = math.inf
        self._knock: Knock | None = None
        self._knock_for_s = 0.0

    def update(self, elapsed_s: float) -> None:
        self._copied_s_ago += elapsed_s
        if made := self._hosted.take_invite():
            self._is_asking, self._failure = False, made.error
            if made.invite:
                self._window.set_clipboard_text(made.invite)
                self._copied_s_ago = 0
        first = next(iter(self._hosted.knocks), None)
        self._knock_for_s = self._knock_for_s + elapsed_s if first == self._knock else 0
        if first and not self._knock:
            self._window.audio.play("chat")
        self._knock = first

    def draw_panel(self, ui: Ui) -> None:
        """In the warm-up, at the side."""
        height = self._height(ui, _WIDTH - 2 * _PADDING) + 2 * _PADDING
        frame = ui.area.inset(12).place(_WIDTH, height, 1, 0).moved(0, 130)
        self._draw(ui, ui.panel(frame, padding=_PADDING))

    def draw_button(self, ui: Ui, rect: Rect) -> None:
        """For the room, which shows `status` beside it."""
        tooltip = " ".join(note.words for note in self._notes())
        if ui.button(rect, "Copy invite", colour=theme.SKY, icon="copy", size=19, tooltip=tooltip):
            self._ask(new=False)

    @property
    def status(self) -> _Note:
        """One short line."""
        return self._progress() or _Note(self._who_will_see())

    @property
    def troubles(self) -> list[_Note]:
        notes = _Note(self._failure, theme.BAD), _Note(self._hosted.invite_warning, theme.ACCENT)
        return [note for note in notes if note.words]

    def draw_dialog(self, ui: Ui) -> bool:
        """The same at any time, from the pause menu, with any knock. Says whether it has been closed."""
        knock_height = _KNOCK_HEIGHT if self._knock else 0
        height = self._height(ui, 380) + knock_height + 2 * theme.GAP + theme.ROW_HEIGHT
        with ui.dialog("Invite friends", 440, height) as dialog:
            body, door, done = dialog.body.rows(None, knock_height, theme.ROW_HEIGHT)
            self._draw(ui, body)
            if self._knock:
                self._draw_knock(ui, door, self._knock)
            return ui.button(done, "Done") or dialog.dismissed

    def draw_knock(self, ui: Ui, *, in_a_fight: bool) -> None:
        """In a fight it has no buttons, since every shot is a click."""
        if self._knock is None:
            return
        if in_a_fight:
            frame = ui.area.inset(12).place(440, 30, 0.5, 0).moved(0, 104)
            ui.panel(frame, blocks_clicks=False)
            words = f"{_name(self._knock)} is knocking. To answer: Escape, Invite friends."
            ui.label(frame, words, size=_SMALL, colour=theme.ACCENT, align="centre")
        else:
            frame = ui.area.inset(12).place(380, _KNOCK_HEIGHT + 2 * _PADDING, 0.5, 0).moved(0, 104)
            ui.input.overlay("Knock", frame)
            self._draw_knock(ui, ui.panel(frame, padding=_PADDING), self._knock)

    def _draw_knock(self, ui: Ui, rect: Rect, knock: Knock) -> None:
        name, where, buttons = rect.rows(24, None, _BUTTON_HEIGHT, gap=4)
        ui.label(name, f"{_name(knock)} is knocking", size=17, colour=theme.ACCENT, bold=True)
        others = len(self._hosted.knocks) - 1
        words = f"From {knock.address}" + (f", and {others} more after them" if others > 0 else "")
        ui.label(where, words, size=_SMALL, colour=theme.MUTED)
        for button, label in zip(buttons.columns(None, None), ("Let in", "Turn away"), strict=True):
            if ui.button(button, label, size=15, enabled=self._knock_for_s >= _LOOK_FIRST_S):
                self._hosted.answer(knock, let_in=label == "Let in")

    def _height(self, ui: Ui, width: float) -> float:
        return _BUTTON_HEIGHT + sum(math.ceil(ui.text_height(words, width, _SMALL)) + 8 for words, _ in self._notes())

    def _draw(self, ui: Ui, rect: Rect) -> None:
        notes = self._notes()
        heights = [math.ceil(ui.text_height(words, rect.width, _SMALL)) for words, _ in notes]
        buttons, *rows = rect.rows(_BUTTON_HEIGHT, *heights, gap=8)
        copy, renew = buttons.columns(None, 112)
        if ui.button(copy, "Copy invite", colour=theme.SKY, icon="copy", size=15):
            self._ask(new=False)
        tooltip = "Ends the old invite. Nobody is dropped."
        if ui.button(renew, "New invite", size=15, tooltip=tooltip):
            self._ask(new=True)
        for row, (words, colour) in zip(rows, notes, strict=True):
            ui.label(row, words, size=_SMALL, colour=colour, wrap=True)

    def _notes(self) -> list[_Note]:
        addresses = " or ".join(self._hosted.addresses[:2])
        nearby = f"On this network, friends can also press Join, or type {addresses}"
        notes = (
            self._progress(),
            *self.troubles,
            _Note(self._who_will_see()),
            _Note(nearby if addresses else "This machine seems to be on no network."),
        )
        return [note for note in notes if note]

    def _progress(self) -> _Note | None:
        if self._is_asking:
            return _Note("Making the invite…", theme.TEXT)
        if self._copied_s_ago > _COPIED_SHOWN_S:
            return None
        words = "Copied a new one. The old has ended." if self._asked_for_new else "Copied. Paste it in a chat."
        return _Note(words, theme.GOOD)

    def _who_will_see(self) -> str:
        try:
            relay = chosen_relay(self._window.settings.relay)
        except UserError as error:
            return str(error)
        and_the_relay = "" if relay == OFF else f" and {relay_name(relay)}"
        return f"Anyone with the invite can join. They{and_the_relay} will see your IP address."

    def _ask(self, *, new: bool) -> None:
        if self._is_asking:
            return
        try:
            self._hosted.ask_for_invite(chosen_relay(self._window.settings.relay), new=new)
        except UserError:
            return  # The panel already shows it.
        self._is_asking, self._asked_for_new = True, new
        self._failure, self._copied_s_ago = "", math.inf


def _name(knock: Knock) -> str:
    return knock.name or "A wizard"
