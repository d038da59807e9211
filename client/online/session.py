"""One stay on a server. Its sockets live on their own thread, so a slow frame is not a network stall."""

import threading

from client.map_cache import DiskMapCache
from client.online import known_servers
from client.online.local_server import LocalServer
from maps.errors import UserError
from shared.net.address import Address
from shared.net.connection import Connection
from shared.net.loop import run
from shared.wire.client_link import ClientLink
from shared.wire.local import LocalPlan
from shared.wire.messages import Hello, Message


class Session:
    def __init__(self, where: Address | LocalPlan, hello: Hello) -> None:
        self.local_server = LocalServer(where) if isinstance(where, LocalPlan) else None
        self.connection: Connection | None = None
        self.failure: UserError | None = None
        self._where, self._hello = where, hello
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    @property
    def link(self) -> ClientLink | None:
        return self.connection.link if self.connection else None

    @property
    def ended(self) -> str | None:
        """Why it is over, once it is."""
        if self.link and self.link.ended:
            return self.link.ended
        return None if self._thread.is_alive() else str(self.failure or "The connection failed.")

    def send(self, message: Message) -> None:
        if self.connection:
            self.connection.send(message)

    def pause(self, paused: bool) -> None:
        if self.local_server:
            self.local_server.pause(paused)

    def close(self, wait_s: float = 0) -> None:
        self._closed = True
        if self.connection:
            self.connection.leave()
        self._thread.join(wait_s)

    def _run(self) -> None:
        try:
            self.connection = self._connect()
            if not self._closed:
                run(self.connection.run())
                self.failure = self.connection.failure
        except UserError as error:
            self.failure = error
        finally:
            if self.local_server:
                self.local_server.stop()

    def _connect(self) -> Connection:
        if isinstance(self._where, Address):
            return Connection(self._where, self._hello, DiskMapCache(), known_servers.check)
        assert self.local_server
        ready = self.local_server.start()

        def trust_our_child(address: Address, fingerprint: str) -> None:
            if fingerprint != ready.fingerprint:
                raise UserError(f"Something else answered at {address}.")

        return Connection(Address("127.0.0.1", ready.port), self._hello, {}, trust_our_child)
