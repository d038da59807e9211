"""Asks for a server's address."""

from arcade import key

from client import launch
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from maps.errors import UserError
from shared.net.address import parse_address
from shared.wire.messages import MAX_NAME_CHARS, MAX_ROOM_CHARS, Hello


class JoinScreen(Screen):
    def __init__(self, window: GameWindow, back: launch.Back) -> None:
        super().__init__(window)
        self._back = back
        self._address = TextField(max_length=260)
        self._name = TextField(max_length=MAX_NAME_CHARS)
        self._room = TextField(max_length=MAX_ROOM_CHARS)
        self._error = ""
        self.ui.focus("Address")

    def build(self, ui: Ui) -> None:
        row = theme.ROW_HEIGHT
        title, address, name, room, error, buttons = ui.panel(ui.area.place(520, 340), padding=24).rows(
            34, row, row, row, None, row
        )
        ui.label(title, "Join a server", size=theme.HEADING_SIZE, colour=theme.ACCENT, bold=True)
        entered = ui.text_field(address, "Address", self._address)
        entered |= ui.text_field(name, "Your name", self._name)
        entered |= ui.text_field(room, "Room (optional)", self._room)
        ui.label(error, self._error, size=theme.SMALL_SIZE, colour=theme.BAD)
        join, back = buttons.columns(None, None)
        if ui.button(join, "Join", primary=True) or entered:
            self._join()
        if ui.button(back, "Back"):
            self._back("")

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._back("")

    def _join(self) -> None:
        try:
            address = parse_address(self._address.text)
        except UserError as error:
            self._error = str(error)
        else:
            launch.join_server(self.window, address, Hello(name=self._name.text, room=self._room.text), self._back)
