"""One stay on a server. Its sockets live on their own thread, so a slow frame is not a network stall."""

import asyncio
import contextlib
import threading

from client.map_cache import DiskMapCache
from client.online import known_servers
from client.online.local_server import LocalServer
from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.connection import Connection
from shared.net.destination import Destination
from shared.net.loop import run
from shared.wire.client_link import ClientLink
from shared.wire.local import LocalPlan
from shared.wire.messages import Hello, Message


class Session:
    def __init__(self, where: Destination | LocalPlan | LocalServer, hello: Hello) -> None:
        self.where = LocalServer(where) if isinstance(where, LocalPlan) else where
        """What to give the next session, to try again or to get back in."""
        self.local_server = self.where if isinstance(self.where, LocalServer) else None
        self.connection: Connection | None = None
        self.failure: UserError | None = None
        self._hello = hello
        self._token_is_kept = False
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

    @property
    def way_back(self) -> Hello | None:
        """If the connection was cut, or the server may be restarting: what to say to get back in."""
        goodbye = self.link and self.link.goodbye
        if not (self.connection and (self.connection.was_cut_off or (goodbye and goodbye.cause == "shutdown"))):
            return None
        if self.local_server and not self.local_server.is_running:
            return None
        if not (self.link and (welcome := self.link.welcome)):
            return None
        return self._hello.model_copy(update={"token": welcome.token, "reconnecting": True})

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

    def give_up(self) -> None:
        """No session will follow this one, so its own server need not wait for one."""
        self.close()
        if self.local_server:
            threading.Thread(target=self.local_server.stop, name="stop", daemon=True).start()

    def _run(self) -> None:
        try:
            self.connection = self._connect()
            if not self._closed:
                run(self.connection.run(None if self.local_server else self._keep_token))
                self.failure = self.connection.failure
        except UserError as error:
            self.failure = error
        finally:
            still_trying = self._hello.reconnecting and not (self.link and self.link.welcome)
            if self.local_server and not (self.way_back or still_trying):
                self.local_server.stop()

    def _keep_token(self, link: ClientLink, now: float) -> None:
        """On disk, so that it outlasts a crash. A slow disk must not hold up the acks."""
        connection, welcome = self.connection, link.welcome
        if connection and welcome and not self._token_is_kept:
            self._token_is_kept = True

            def save() -> None:
                with contextlib.suppress(UserError):
                    known_servers.remember(connection.where, connection.fingerprint, welcome.token)

            asyncio.get_running_loop().run_in_executor(None, save)

    def _connect(self) -> Connection:
        if not isinstance(self.where, LocalServer):
            return Connection(self.where, self._hello, DiskMapCache(), known_servers.introduce)
        ready = self.where.start()
        self.where.pause(False)  # It may have been paused when the last connection was cut.

        def trust_our_child(address: Destination, fingerprint: str, hello: Hello) -> Hello:
            if fingerprint != ready.fingerprint:
                raise UserError(f"Something else answered at {address}.")
            return hello.model_copy(update={"key": bytes.fromhex(ready.owner_key) or hello.key})

        return Connection(Address("127.0.0.1", ready.port), self._hello, {}, trust_our_child)
