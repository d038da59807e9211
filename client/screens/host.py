"""Sets up a game for friends. This is the only way that the game opens a port to the network."""

from arcade import key

from client import launch
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from maps.model import Arena
from maps.modes import MODE_NAMES, ModeName, offered
from shared.net.address import Address
from shared.net.lan import own_interfaces
from shared.sim.units import MAX_WIZARDS
from shared.wire.local import Hosting, LocalPlan
from shared.wire.messages import MAX_NAME_CHARS, MAX_PASSWORD_CHARS, RoomSettings
from shared.wire.port import DEFAULT_PORT

_BOT_COUNTS = (0, *range(2, MAX_WIZARDS + 1))
_LABEL_WIDTH = 130


class HostScreen(Screen):
    def __init__(
        self, window: GameWindow, back: launch.Back, mode: ModeName | None = None, arena: Arena | None = None
    ) -> None:
        """Unless it is given a mode, it starts from the room that was last hosted."""
        super().__init__(window)
        self._is_remembered = mode is None
        last = self._last = (window.settings.host_room if self._is_remembered else None) or RoomSettings(map="")
        self._back = back
        self._name = TextField(launch.greeting(window).name, max_length=MAX_NAME_CHARS)
        self._password = TextField(max_length=MAX_PASSWORD_CHARS, secret=True)
        self._port = TextField(str(DEFAULT_PORT), max_length=5)
        self._arenas = launch.playable_arenas()
        self._offered = [offered(arena) for arena in self._arenas]
        self._modes = [name for name in MODE_NAMES if any(name in modes for modes in self._offered)]
        self._mode = mode or next((name for name in self._modes if name == last.mode), self._modes[0])
        self._arena = arena or next((it for it in self._arenas if it.name == last.map), self._arenas[0])
        self._bundled = launch.bundled_arenas()
        self._offers_own_maps = False
        self._bots = last.bots
        self._hosts = [str(interface.ip) for interface in own_interfaces()]
        self._error = ""
        self.ui.focus("Open the game")

    def build(self, ui: Ui) -> None:
        draw_backdrop(ui)
        row = theme.ROW_HEIGHT
        title, name, password, port, mode, arena, own_maps, bots, note, buttons = ui.panel(
            ui.area.place(600, 640), padding=24
        ).rows(34, *[row] * 7, None, row)
        ui.title(title, "Host a game", size=28)
        entered = False
        for rect, label, hint, field in (
            (name, "Your name", "Wizard", self._name),
            (password, "Password", "None", self._password),
            (port, "Port", str(DEFAULT_PORT), self._port),
        ):
            words, box = rect.columns(_LABEL_WIDTH, None)
            ui.label(words.inset(theme.PADDING, 0), label)
            entered |= ui.text_field(box, hint, field)
        self._mode = ui.choice(mode, "Mode", self._modes, self._mode, show=_title_of_mode)
        suited = [one for one, modes in zip(self._arenas, self._offered, strict=True) if self._mode in modes]
        self._arena = ui.choice(
            arena, "Map", suited, self._arena if self._arena in suited else suited[0], show=lambda it: it.name
        )
        self._offers_own_maps = ui.toggle(
            own_maps,
            "Offer all my own maps too",
            self._offers_own_maps,
            enabled=len(self._arenas) > len(self._bundled),
            tooltip="Guests see a small picture of every map on offer, and can keep any that is played.",
        )
        self._bots = ui.choice(
            bots, "Bots", _BOT_COUNTS, self._bots, show=lambda n: f"Up to {n} wizards" if n else "None"
        )
        colour = theme.BAD if self._error else theme.MUTED
        ui.label(note.inset(4, 8), self._error or self._advice(), size=theme.SMALL_SIZE + 1, colour=colour, wrap=True)
        host, back = buttons.columns(None, None)
        if ui.button(host, "Open the game", primary=True) or entered:
            self._host()
        if ui.button(back, "Back"):
            self._back("")

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._back("")

    def _advice(self) -> str:
        if not self._hosts:
            return "This computer is on no network, so nobody else can join until it is."
        addresses = [Address(host, self._typed_port() or DEFAULT_PORT).short for host in self._hosts[:2]]
        return (
            "Once it is open, press Copy invite for friends anywhere. "
            f"Those on your network also find it under Join, or at {' or '.join(addresses)}. "
            "If your system asks, let Spellbrink through the firewall."
        )

    def _typed_port(self) -> int | None:
        port = self._port.text.strip() or str(DEFAULT_PORT)
        return int(port) if port.isdecimal() and 0 < int(port) < 65536 else None

    def _host(self) -> None:
        port = self._typed_port()
        if port is None:
            self._error = "A port is a number from 1 to 65535."
            return
        hello = launch.greeting(self.window, self._name.text, password=self._password.text)
        launch.keep_first_name(self.window, hello.name)
        name = f"{hello.name}'s game" if hello.name else "A wizard's game"
        hosting = Hosting(name=name, port=port, password=hello.password)
        offered = self._arenas if self._offers_own_maps else self._bundled
        maps = launch.map_texts(dict.fromkeys([self._arena, *offered]))
        room = self._last.model_copy(update={"map": self._arena.name, "mode": self._mode, "bots": self._bots})
        if self._is_remembered:
            self.window.remember(host_room=room)
        plan = LocalPlan(
            maps=maps, room=room, remembered_as="host_room" if self._is_remembered else None, hosting=hosting
        )
        launch.play_local(self.window, plan, self._return, hello=hello)

    def _return(self, reason: str) -> None:
        self._error = reason
        if reason:
            self.window.show_view(self)
        else:
            self._back("")


def _title_of_mode(mode: ModeName) -> str:
    return "Map's game" if mode == "custom" else mode.capitalize()
