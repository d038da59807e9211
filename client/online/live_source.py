"""A match in play on a server, as the match screen's source."""

import time
from collections.abc import Callable

from client.online.session import Session
from client.play.game import Feed, take_feed
from client.play.source import LinkReport, report_on
from shared.net.destination import ByInvite
from shared.wire.inputs import Intents
from shared.wire.messages import Configure, Message


class LiveSource:
    goes_in_the_record = True

    def __init__(self, session: Session, remember: Callable[..., None]) -> None:
        """The session must have been welcomed. `remember` changes the player's settings, by keyword."""
        connection, local = session.connection, session.local_server
        assert connection
        assert connection.link
        assert connection.link.welcome
        self.welcome = connection.link.welcome
        self.is_on_this_machine = local is not None
        self.is_practice = local is not None and local.plan.dummies
        self.seats_a_couch = not self.is_practice
        self.hosted = local if local and local.plan.hosting else None
        self._remember, self._remembered_as = remember, local and local.plan.remembered_as
        self.session, self._connection, self._link = session, connection, connection.link

    @property
    def ended(self) -> str | None:
        return self.session.ended

    def now(self) -> float:
        return time.perf_counter()

    def take(self, intents: Intents, now: float) -> Feed:
        with self._connection.lock:
            return take_feed(self._link, intents, now)

    def link_report(self, now: float) -> LinkReport:
        by_invite = isinstance(self._connection.where, ByInvite)
        return report_on(self._link, now)._replace(is_relayed=self._connection.is_relayed if by_invite else None)

    def send(self, message: Message) -> None:
        self.session.send(message)
        if self._remembered_as and isinstance(message, Configure):
            self._remember(**{self._remembered_as: message.settings})

    def pause(self, paused: bool) -> None:
        self.session.pause(paused)

    def close(self) -> None:
        self.session.close(wait_s=0.3)
