"""The wait between asking for a match and being in it."""

from collections.abc import Callable

from arcade import key

from client.match.screen import MatchScreen
from client.online import known_servers
from client.online.known_servers import CertificateChangedError
from client.online.session import Session
from client.ui import theme
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from maps.errors import UserError

_TRUST = "Trust the new one"


class ConnectingScreen(Screen):
    def __init__(
        self,
        window: GameWindow,
        connect: Callable[[], Session],
        words: str,
        back: Callable[[str], None],
        playtest: bool = False,
    ) -> None:
        super().__init__(window)
        self._connect, self._words, self._back, self._playtest = connect, words, back, playtest
        self._session = connect()

    def update(self, seconds: float) -> None:
        session = self._session
        if session.link and session.link.welcome:
            self.window.show_view(
                MatchScreen(self.window, session, session.link.welcome, self._back, playtest=self._playtest)
            )
        elif session.ended and not isinstance(session.failure, CertificateChangedError):
            self._give_up(session.ended)

    def build(self, ui: Ui) -> None:
        words, cancel = ui.panel(ui.area.place(520, 132)).rows(None, theme.ROW_HEIGHT)
        ui.label(words, self._words, size=20, align="centre")
        if ui.button(cancel.place(160, cancel.height), "Cancel"):
            self._give_up("")
        if isinstance(changed := self._session.failure, CertificateChangedError):
            self._ask_about(ui, changed)

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._give_up("")

    def _ask_about(self, ui: Ui, changed: CertificateChangedError) -> None:
        message = f"{changed} The new one's fingerprint begins {changed.fingerprint[:16]}."
        with ui.dialog("This server has changed", 600, 170) as dialog:
            text, buttons = dialog.body.rows(None, theme.ROW_HEIGHT)
            ui.label(text, message, wrap=True)
            stay_away, trust = buttons.columns(None, None)
            if ui.button(stay_away, "Stay away", primary=True) or dialog.dismissed:
                self._give_up("")
            if ui.button(trust, _TRUST):
                try:
                    known_servers.remember(changed.address, changed.fingerprint)
                    self._session = self._connect()
                except UserError as error:
                    self._give_up(str(error))

    def _give_up(self, reason: str) -> None:
        self._session.close()
        self._back(reason)
