"""The wait between asking for a match and being in it, and the way back in after a lost connection."""

import math
import time
from collections.abc import Callable

from arcade import key

from client.match.screen import MatchScreen
from client.online import known_servers
from client.online.known_servers import CertificateChangedError
from client.online.live_source import LiveSource
from client.online.local_server import LocalServer
from client.online.session import Session
from client.ui import theme
from client.ui.backdrop import draw_backdrop
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from shared.base.errors import UserError
from shared.net.destination import ByInvite, Destination
from shared.wire.local import LocalPlan
from shared.wire.messages import MAX_PASSWORD_CHARS, REJOIN_S, Goodbye, Hello

RETRY_EVERY_S = 1.5
KNOCK_FOR_S = 120
RESTART_S = 120
"""How long a server that has shut down is waited for."""

_NOTE_HEIGHT = 56
_PASSWORDS = {
    "password": ("The server's password", "password"),
    "password_or_knock": ("The server's password", "password"),
    "room_password": ("The room's password", "room_password"),
}
"""By the cause of the refusal: the question, and the field of Hello that holds the answer."""
_PASSING_CAUSES = ("too_fast", "too_slow", "crowded_out", "stalled", "knocking", "shutdown", "draining")


class ConnectingScreen(Screen):
    def __init__(
        self,
        window: GameWindow,
        where: Destination | LocalPlan | LocalServer,
        hello: Hello,
        back: Callable[[str], None],
        *,
        playtest: bool = False,
        restarting: bool = False,
    ) -> None:
        super().__init__(window)
        self._where, self._hello, self._back, self._playtest = where, hello, back, playtest
        self._password = TextField(max_length=MAX_PASSWORD_CHARS, secret=True)
        self._restarting = restarting
        patience_s = RESTART_S if restarting else REJOIN_S if hello.reconnecting else -math.inf
        self._gives_up_at = time.perf_counter() + patience_s
        self._may_knock = self._is_knocking = False
        self._last_trouble = ""
        if not hello.reconnecting:
            window.gamepads.seat_afresh()
        self._connect()

    def update(self, seconds: float) -> None:
        session, now = self._session, time.perf_counter()
        if session.link and session.link.welcome:
            self.window.show_view(
                MatchScreen(
                    self.window, LiveSource(session, self.window.remember), self._after_match, playtest=self._playtest
                )
            )
        elif session.ended and not self._has_a_question:
            cause, self._last_trouble = self._goodbye and self._goodbye.cause, session.ended
            if cause == "knocking" and not self._is_knocking:
                self._is_knocking, self._gives_up_at = True, now + KNOCK_FOR_S
            if cause not in (None, *_PASSING_CAUSES) or now > self._gives_up_at:
                self._give_up("The host did not answer your knock." if cause == "knocking" else session.ended)
            elif now > self._tried_at + RETRY_EVERY_S:
                self._connect()

    def build(self, ui: Ui) -> None:
        draw_backdrop(ui)
        if isinstance(changed := self._session.failure, CertificateChangedError):
            self._ask_about(ui, changed)
        elif self._goodbye and self._goodbye.cause == "open_room":
            self._ask_about_open_room(ui, self._goodbye)
        elif self._goodbye and self._has_a_question:
            self._ask_for_password(ui, self._goodbye)
        else:
            note = self._note()
            panel = ui.panel(ui.area.place(560, 156 + theme.GAP + _NOTE_HEIGHT * bool(note)))
            words, under, dots, cancel = panel.rows(None, _NOTE_HEIGHT * bool(note), 14, theme.ROW_HEIGHT)
            ui.label(under, note, size=14, colour=theme.MUTED, align="centre", wrap=True)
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
        server_asks = self._goodbye is not None and self._goodbye.cause in (*_PASSWORDS, "open_room")
        return server_asks or isinstance(self._session.failure, CertificateChangedError)

    def _words(self) -> str:
        where = self._session.where
        if self._is_knocking:
            return "Knocking…"
        if (left_s := self._gives_up_at - time.perf_counter()) > 0:
            words = (
                "The server stopped. Waiting for it…" if self._restarting else "Connection lost. Getting you back in…"
            )
            return f"{words} {math.ceil(left_s)} s"
        if isinstance(where, LocalServer):
            return "Raising the island…"
        return "Following the invite…" if isinstance(where, ByInvite) else f"Connecting to {where.short}…"

    def _note(self) -> str:
        return self._last_trouble or (self._where.who_sees_you if isinstance(self._where, ByInvite) else "")

    def _connect(self) -> None:
        self._session = Session(self._where, self._hello)
        self._where, self._tried_at = self._session.where, time.perf_counter()

    def _after_match(self, reason: str) -> None:
        if reason and (hello := self._session.way_back):
            restarting = self._goodbye is not None and self._goodbye.cause == "shutdown"
            self.window.show_view(
                ConnectingScreen(
                    self.window, self._where, hello, self._back, playtest=self._playtest, restarting=restarting
                )
            )
        else:
            self._give_up(reason)

    def _ask_for_password(self, ui: Ui, refusal: Goodbye) -> None:
        question, answer = _PASSWORDS[refusal.cause]
        self._may_knock |= refusal.cause == "password_or_knock"
        with ui.dialog(question, 520, 150) as dialog:
            text, field, buttons = dialog.body.rows(None, theme.ROW_HEIGHT, theme.ROW_HEIGHT)
            ui.label(text, refusal.reason, colour=theme.BAD if getattr(self._hello, answer) else theme.TEXT)
            if ui.focused is None:
                ui.focus("Password")
            entered = ui.text_field(field, "Password", self._password)
            join, *knock, cancel = buttons.columns(*[None] * (2 + self._may_knock))
            if ui.button(join, "Join", primary=True) or entered:
                self._hello = self._hello.model_copy(update={answer: self._password.text})
                self._password.text = ""
                self._connect()
            if knock and ui.button(knock[0], "Knock"):
                self._hello = self._hello.model_copy(update={"password": "", "knock": True})
                self._connect()
            if ui.button(cancel, "Cancel") or dialog.dismissed:
                self._give_up("")

    def _ask_about_open_room(self, ui: Ui, refusal: Goodbye) -> None:
        with ui.dialog("This room has no password", 560, 130) as dialog:
            text, buttons = dialog.body.rows(None, theme.ROW_HEIGHT)
            ui.label(text, refusal.reason, wrap=True)
            stay_out, join = buttons.columns(None, None)
            if ui.button(stay_out, "Stay out", primary=True) or dialog.dismissed:
                self._give_up("")
            if ui.button(join, "Join anyway"):
                self._hello = self._hello.model_copy(update={"room_password": ""})
                self._connect()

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
        self._session.give_up()
        self._back(reason)
