"""The wait between asking for a match and being in it, and the way back in after a lost connection."""

import math
import time
from collections.abc import Callable

from arcade import key

from client.match.screen import MatchScreen
from client.online import known_servers
from client.online.known_servers import CertificateChangedError
from client.online.live_source import LiveSource
from client.online.session import Session
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from shared.base.errors import UserError
from shared.net.address import Address
from shared.wire.local import LocalPlan
from shared.wire.messages import MAX_PASSWORD_CHARS, REJOIN_S, Goodbye, Hello

RETRY_EVERY_S = 1.5

_PASSWORDS = {"password": "The server's password", "room_password": "The room's password"}
"""By the cause of the refusal, which is also the field of Hello that holds it."""
_PASSING_CAUSES = ("too_fast", "too_slow", "crowded_out", "stalled")


class ConnectingScreen(Screen):
    def __init__(
        self,
        window: GameWindow,
        where: Address | LocalPlan,
        hello: Hello,
        back: Callable[[str], None],
        *,
        playtest: bool = False,
    ) -> None:
        super().__init__(window)
        self._where, self._hello, self._back, self._playtest = where, hello, back, playtest
        self._password = TextField(max_length=MAX_PASSWORD_CHARS, secret=True)
        self._gives_up_at = time.perf_counter() + REJOIN_S if hello.reconnecting else -math.inf
        self._connect()

    def update(self, seconds: float) -> None:
        session, now = self._session, time.perf_counter()
        if session.link and session.link.welcome:
            self.window.show_view(
                MatchScreen(self.window, LiveSource(session), self._after_match, playtest=self._playtest)
            )
        elif session.ended and not self._has_a_question:
            is_final = self._goodbye is not None and self._goodbye.cause not in _PASSING_CAUSES
            if is_final or now > self._gives_up_at:
                self._give_up(session.ended)
            elif now > self._tried_at + RETRY_EVERY_S:
                self._connect()

    def build(self, ui: Ui) -> None:
        if isinstance(changed := self._session.failure, CertificateChangedError):
            self._ask_about(ui, changed)
        elif self._goodbye and self._has_a_question:
            self._ask_for_password(ui, self._goodbye)
        else:
            words, dots, cancel = ui.panel(ui.area.place(560, 156)).rows(None, 14, theme.ROW_HEIGHT)
            for index, dot in enumerate(dots.place(100, 10).columns(*[None] * 5)):
                lit = int(self.window.stage.time_s * 5) % 5 == index
                ui.shapes.circle(*dot.centre, 4, theme.ACCENT if lit else theme.CONTROL)
            ui.label(words, self._words(), size=20, align="centre")
            if ui.button(cancel.place(160, cancel.height), "Cancel"):
                self._give_up("")

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self._give_up("")

    @property
    def _goodbye(self) -> Goodbye | None:
        return self._session.link.goodbye if self._session.link else None

    @property
    def _has_a_question(self) -> bool:
        wants_password = self._goodbye is not None and self._goodbye.cause in _PASSWORDS
        return wants_password or isinstance(self._session.failure, CertificateChangedError)

    def _words(self) -> str:
        if isinstance(self._where, LocalPlan):
            return "Raising the island…"
        if (left_s := self._gives_up_at - time.perf_counter()) > 0:
            return f"Connection lost. Getting you back in… {math.ceil(left_s)} s"
        return f"Connecting to {self._where.short}…"

    def _connect(self) -> None:
        self._session = Session(self._where, self._hello)
        self._tried_at = time.perf_counter()

    def _after_match(self, reason: str) -> None:
        if reason and (hello := self._session.way_back):
            self.window.show_view(ConnectingScreen(self.window, self._where, hello, self._back))
        else:
            self._back(reason)

    def _ask_for_password(self, ui: Ui, refusal: Goodbye) -> None:
        with ui.dialog(_PASSWORDS[refusal.cause], 520, 150) as dialog:
            text, field, buttons = dialog.body.rows(None, theme.ROW_HEIGHT, theme.ROW_HEIGHT)
            ui.label(text, refusal.reason, colour=theme.BAD if getattr(self._hello, refusal.cause) else theme.TEXT)
            if ui.focused is None:
                ui.focus("Password")
            entered = ui.text_field(field, "Password", self._password)
            join, cancel = buttons.columns(None, None)
            if ui.button(join, "Join", primary=True) or entered:
                self._hello = self._hello.model_copy(update={refusal.cause: self._password.text})
                self._password.text = ""
                self._connect()
            if ui.button(cancel, "Cancel") or dialog.dismissed:
                self._give_up("")

    def _ask_about(self, ui: Ui, changed: CertificateChangedError) -> None:
        message = f"{changed} The new one's fingerprint begins {changed.fingerprint[:16]}."
        with ui.dialog("This server has changed", 600, 170) as dialog:
            text, buttons = dialog.body.rows(None, theme.ROW_HEIGHT)
            ui.label(text, message, wrap=True)
            stay_away, trust = buttons.columns(None, None)
            if ui.button(stay_away, "Stay away", primary=True) or dialog.dismissed:
                self._give_up("")
            if ui.button(trust, "Trust the new one"):
                try:
                    known_servers.remember(changed.address, changed.fingerprint)
                    self._hello = self._hello.model_copy(update={"token": b""})
                    self._connect()
                except UserError as error:
                    self._give_up(str(error))

    def _give_up(self, reason: str) -> None:
        self._session.close()
        self._back(reason)
