"""Servers on the local network and recent ones, with their rooms, and a place for an invite or any other address."""

import contextlib

from arcade import key

from client import launch
from client.online import known_servers
from client.online.server_finder import ServerFinder, Sighting
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.ui.screen import Screen
from client.ui.scroll_list import ListState
from client.window import GameWindow
from shared.base.errors import UserError
from shared.net import lan
from shared.net.address import Address
from shared.net.destination import ByInvite, Destination, parse_destination
from shared.wire.messages import MAX_NAME_CHARS, MAX_PASSWORD_CHARS, MAX_ROOM_CHARS, RoomListing

MOST_RECENT = 8

_CAPTION_HEIGHT = 20
_NAME_CHARS = 24
_TYPED_CHARS = 1000
"""Room for an invite and the words that it came with."""
_WHERE = "Invite or address"


class JoinScreen(Screen):
    """The fields say what Join will do. A list only fills them in, so its rows may come and go under the pointer."""

    def __init__(self, window: GameWindow, back: launch.Back) -> None:
        super().__init__(window)
        self._back = back
        self._address = TextField(max_length=_TYPED_CHARS)
        self._name = TextField(launch.greeting(window).name, max_length=MAX_NAME_CHARS)
        self._room = TextField(max_length=MAX_ROOM_CHARS)
        self._room_password = TextField(max_length=MAX_PASSWORD_CHARS, secret=True)
        self._servers, self._rooms = ListState(), ListState()
        self._finder: ServerFinder | None = None
        self._sightings: list[Sighting] = []
        self._error = ""
        self._typed: Destination | None = None
        self._typed_text = ""
        self.ui.focus(_WHERE)

    def on_show_view(self) -> None:
        try:
            recent = known_servers.recent()[:MOST_RECENT]
        except UserError as error:
            recent, self._error = [], str(error)
        self._finder = ServerFinder(recent)

    def on_hide_view(self) -> None:
        if self._finder:
            self._finder.stop()

    def update(self, seconds: float) -> None:
        if self._finder:
            self._sightings = self._finder.sightings

    def build(self, ui: Ui) -> None:
        draw_backdrop(ui)
        self._read_typed()
        row = theme.ROW_HEIGHT
        panel = ui.panel(ui.area.place(1120, 620), padding=24)
        title, lists, first, second, foot = panel.rows(34, None, row, row, row + theme.GAP)
        ui.title(title, "Join a game", size=28)
        (servers, rooms), (address, room), (name, room_password) = (
            rect.columns(None, None, gap=20) for rect in (lists, first, second)
        )
        entered = self._list_servers(ui, servers)
        entered |= self._list_rooms(ui, rooms)
        field, paste = address.columns(None, 100)
        entered |= ui.text_field(field, _WHERE, self._address)
        if ui.button(paste, "Paste"):
            self._paste()
        entered |= ui.text_field(name, "Your name", self._name)
        entered |= ui.text_field(room, "Room (optional; a new name opens one)", self._room)
        entered |= ui.text_field(room_password, "Room's password (optional)", self._room_password)
        error, join, back = foot.place(foot.width, row, down=1).columns(None, 190, 150)
        note = self._error or (self._typed.who_sees_you if isinstance(self._typed, ByInvite) else "")
        ui.label(error, note, size=theme.SMALL_SIZE + 1, colour=theme.BAD if self._error else theme.TEXT, wrap=True)
        if ui.button(join, "Join", primary=True) or entered:
            self._join()
        if ui.button(back, "Back"):
            self._back("")

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._back("")

    def _list_servers(self, ui: Ui, rect: Rect) -> bool:
        sightings, state = self._sightings, self._servers
        before = state.selected = self._typed_server()
        empty = "Looking for games on your network…" if lan.is_on() else "Paste an invite below, or type an address."
        chosen = _captioned_list(ui, rect, "Servers", [_server_line(seen) for seen in sightings], state, empty)
        if state.selected is not None and state.selected != before:
            self._address.text, self._room.text, self._error = sightings[state.selected].address.short, "", ""
        return chosen

    def _list_rooms(self, ui: Ui, rect: Rect) -> bool:
        index, state = self._typed_server(), self._rooms
        seen = None if index is None else self._sightings[index]
        rooms = seen.answer.status.rooms if seen and seen.answer else ()
        if seen is None:
            empty = (
                "That is an invite. Press Join."
                if isinstance(self._typed, ByInvite)
                else "Pick a server to see its rooms."
            )
        elif seen.answer and seen.answer.status.players:
            empty = "It is private. Join, and you can knock."
        else:
            empty = "No rooms yet. Join, and one opens." if seen.answer else seen.trouble or "Asking…"
        typed = self._room.text.strip().casefold()
        before = state.selected = next((row for row, room in enumerate(rooms) if room.name == typed), None)
        chosen = _captioned_list(ui, rect, "Rooms", [_room_line(room) for room in rooms], state, empty)
        if state.selected is not None and state.selected != before:
            self._room.text = rooms[state.selected].name
        return chosen

    def _paste(self) -> None:
        """Keeps just the invite or the address, of all that was copied."""
        copied, self._error = self.window.get_clipboard_text(), ""
        try:
            where = parse_destination(copied, self.window.settings.relay)
        except UserError as error:
            self._error = str(error) if copied.strip() else "There is nothing to paste. Copy the invite first."
        else:
            self._address.text = where.short if isinstance(where, Address) else where.invite.text
            self.ui.focus("Join")

    def _read_typed(self) -> None:
        if self._address.text != self._typed_text:
            self._typed_text, self._typed = self._address.text, None
            with contextlib.suppress(UserError):
                self._typed, self._error = parse_destination(self._typed_text, self.window.settings.relay), ""

    def _typed_server(self) -> int | None:
        self._read_typed()
        return next((row for row, seen in enumerate(self._sightings) if seen.address == self._typed), None)

    def _join(self) -> None:
        try:
            where = self._chosen()
        except UserError as error:
            self._error = str(error)
            return
        hello = launch.greeting(self.window, self._name.text, self._room.text, room_password=self._room_password.text)
        launch.keep_first_name(self.window, hello.name)
        launch.join_server(self.window, where, hello, self._return)

    def _chosen(self) -> Destination:
        if not self._address.text.strip():
            raise UserError("Paste an invite, pick a server, or type its address.")
        if self._room_password.text and not self._room.text.strip():
            raise UserError("A room needs a name to have a password.")
        return parse_destination(self._address.text, self.window.settings.relay)

    def _return(self, reason: str) -> None:
        self._error = reason
        self.window.show_view(self)


def _captioned_list(ui: Ui, rect: Rect, label: str, lines: list[str], state: ListState, empty: str) -> bool:
    caption, box = rect.rows(_CAPTION_HEIGHT, None, gap=4)
    ui.label(caption.inset(4, 0), label, size=theme.SMALL_SIZE, colour=theme.MUTED, bold=True)
    chosen = ui.scroll_list(box, label, lines, state)
    if not lines:
        ui.label(box.place(box.width - 60, 70, down=0.55), empty, colour=theme.MUTED, align="centre", wrap=True)
    return chosen


def _server_line(seen: Sighting) -> str:
    if seen.answer is None:
        return _line(seen.address.short, "no answer" if seen.trouble else "asking…")
    status, round_trip_s = seen.answer
    name = status.name or seen.address.short
    return _line(
        name if len(name) <= _NAME_CHARS else f"{name[: _NAME_CHARS - 1]}…",
        f"{status.players} playing",
        f"{max(1, round(round_trip_s * 1000))} ms",
        "LAN" if seen.on_lan else "recent",
        "password" if status.locked else "",
    )


def _room_line(room: RoomListing) -> str:
    stage = "warming up" if room.phase == "warmup" else "playing"
    state = "locked" if room.closed else "password" if room.locked else stage
    return _line(room.name, f"{room.players}/{room.size}", state, room.mode, room.map)


def _line(*parts: str) -> str:
    return " · ".join(part for part in parts if part)
