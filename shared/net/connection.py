"""Runs a `ClientLink` over real sockets."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable

from shared.base.errors import UserError
from shared.net.destination import Destination, invite_secret
from shared.net.dialling import Stream, dial
from shared.wire.client_link import ClientLink, MapCache
from shared.wire.inputs import POLL_EVERY_S
from shared.wire.messages import CUT_OFF, Hello, Leave, Message

Introduce = Callable[[Destination, str, Hello], Hello]
"""Is given the certificate's fingerprint before anything is sent. It raises UserError, or gives the Hello to send."""


class Connection:
    """`run` belongs to one event loop. Another thread may call `send` and `leave`, and use `link` under `lock`."""

    def __init__(
        self, where: Destination, hello: Hello, map_cache: MapCache, introduce: Introduce | None = None
    ) -> None:
        self.where = where
        self.fingerprint = ""
        self.lock = threading.Lock()
        self.link: ClientLink | None = None
        self.failure: UserError | None = None
        """Why it never got as far as a link."""
        self._hello = hello.model_copy(update={"invite": invite_secret(where)})
        self._map_cache, self._introduce = map_cache, introduce
        self._stream: Stream | None = None
        self._outbox: list[Message] = []
        self._leaving = self._lost = False

    @property
    def was_cut_off(self) -> bool:
        """It ended though neither end meant it to, so another connection is worth trying."""
        goodbye = self.link and self.link.goodbye
        return goodbye.cause in CUT_OFF if goodbye else self._lost

    @property
    def is_relayed(self) -> bool:
        return self._stream is not None and self._stream.datagrams.is_relayed

    def send(self, message: Message) -> None:
        with self.lock:
            self._outbox.append(message)

    def leave(self) -> None:
        self._leaving = True

    async def run(self, each_poll: Callable[[ClientLink, float], None] | None = None) -> None:
        """Returns when the connection is over. `failure` or `link.ended` says why."""
        try:
            async with dial(self.where) as stream:
                self._stream, self.fingerprint = stream, stream.fingerprint
                if self._introduce:
                    self._hello = self._introduce(self.where, stream.fingerprint, self._hello)
                if not self._leaving:
                    async with stream.datagrams.open(self._receive_udp) as send_udp:
                        await self._play(stream, send_udp, each_poll)
        except UserError as error:
            self.failure = error

    async def _play(
        self, stream: Stream, send_udp: Callable[[bytes], None], each_poll: Callable[[ClientLink, float], None] | None
    ) -> None:
        def send_tcp(data: bytes) -> None:
            if not stream.writer.is_closing():
                stream.writer.write(data)

        link = ClientLink(self._hello, send_tcp, send_udp, self._map_cache, time.perf_counter())
        self.link = link
        reading = asyncio.create_task(self._read(stream, link))
        try:
            due = time.perf_counter()
            while not (link.ended or self._leaving):
                now = time.perf_counter()
                with self.lock:
                    if each_poll:
                        each_poll(link, now)
                    while self._outbox and link.welcome:
                        link.send(self._outbox.pop(0))
                    link.poll(now)
                    self._lost = link.ended is not None  # A poll ends a link only for the server's silence.
                due = max(due + POLL_EVERY_S, now)
                await asyncio.sleep(due - time.perf_counter())
            link.send(Leave())
        finally:
            reading.cancel()

    async def _read(self, stream: Stream, link: ClientLink) -> None:
        with contextlib.suppress(OSError):
            while data := await stream.reader.read(65536):
                with self.lock:
                    link.receive_tcp(data, time.perf_counter())
        if link.ended is None:
            self._lost = True
            link.end("The connection to the server was lost.")

    def _receive_udp(self, data: bytes) -> None:
        if self.link:
            with self.lock:
                self.link.receive_udp(data, time.perf_counter())
