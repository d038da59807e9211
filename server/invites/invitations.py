"""Makes a server's invite, and keeps open the ways in that it names."""

import asyncio
import contextlib
import logging
from ipaddress import ip_address

from server.invites.gateway import Gateway, GatewayPlan, GatewayReport
from server.invites.keys import KeyStore
from server.net.listener import Listener
from shared.base.errors import UserError
from shared.net import lan
from shared.net.address import Address
from shared.net.dialling import can_tunnel
from shared.net.invite import FINGERPRINT_BYTES, Invite
from shared.wire.relay import OFF, PUBLIC, relay_name

log = logging.getLogger(__name__)

RELAY_WAIT_S = 8.0

_NEARBY_ONLY = "the invite works only on this network, or where the port is open."


class Invitations:
    """No outside service is contacted before `use_relay`."""

    def __init__(self, store: KeyStore, listener: Listener, gateway: Gateway, fingerprint: str) -> None:
        self._store, self._listener, self._gateway = store, listener, gateway
        self._fingerprint = bytes.fromhex(fingerprint)[:FINGERPRINT_BYTES]
        self._relay = OFF
        self._public_address: Address | None = None
        self._report = GatewayReport()
        self._given: Invite | None = None
        self._reaches_relay = asyncio.Event()
        self._starting_until = 0.0

    async def use_relay(self, relay: str, public_address: Address | None) -> None:
        """Takes the `relay` setting. A change closes the tunnel, with whoever is in it."""
        self._public_address = public_address
        if relay == self._relay:
            return
        await self._gateway.aclose()
        self._relay, self._report, self._given = relay, GatewayReport(), None
        self._reaches_relay.clear()
        self._starting_until = asyncio.get_running_loop().time() + RELAY_WAIT_S * self._has_tunnel
        if self._has_tunnel:
            self._store.keys()  # Now, so that a disk that cannot keep them stops the start.
            self._gateway.start(self._plan, self._take_report)

    def renew(self) -> None:
        """The old invite lets nobody new in. Whoever has a seat keeps it, and can get back to it."""
        self._store.renew()
        log.info("the invite has ended, and there is a new one")

    async def invite(self) -> Invite:
        """While the tunnel is starting it waits for the relay, so that the invite works as soon as it is given."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout_at(self._starting_until):
                await self._reaches_relay.wait()
        keys, secret = self._store.keys(), self._store.secret
        relay = self._relay_in_use if self._has_tunnel and self._relay_in_use != PUBLIC else ""
        self._given = Invite(self._fingerprint, secret, self._addresses(), relay, keys.tunnel_key if relay else b"")
        return self._given

    @property
    def warning(self) -> str:
        """Why the invite that was last given does not work from everywhere just now."""
        if self._given is None:
            return ""
        if self._given.secret != self._store.secret:
            return "That invite has ended. Copy it again for the new one."
        if self._relay == OFF:
            return f"The relay is off, so {_NEARBY_ONLY}"
        if not can_tunnel():
            return f"This system lacks iroh, so {_NEARBY_ONLY}"
        if not self._reaches_relay.is_set():
            return f"Cannot reach {relay_name(self._relay)}. Until it answers, {_NEARBY_ONLY}"
        return "" if self._given.relay else "The relay has answered. Copy the invite again, and it will work anywhere."

    @property
    def _has_tunnel(self) -> bool:
        return self._relay != OFF and can_tunnel()

    @property
    def _relay_in_use(self) -> str:
        """A URL, or PUBLIC until one of those has answered."""
        return self._store.keys().public_relay if self._relay == PUBLIC else self._relay

    def _addresses(self) -> tuple[Address, ...]:
        """One of each kind comes before a second of any, since only a few fit."""
        host, port = self._listener.address
        bound, told = ip_address(host), self._public_address
        ours, more = [host], []
        if bound.is_unspecified:
            v4 = [str(interface.ip) for interface in lan.own_interfaces()]
            v6 = [str(interface.ip) for interface in lan.own_ipv6_interfaces() if interface.ip.is_global]
            ours, more = v4[:1], [*(v6[:1] if bound.version == 6 else []), *v4[1:]]
        seen = [] if bound.is_loopback else [one for one in self._report.public_hosts if ":" not in one]
        found = [Address(told.host, told.port or port)] if told else []
        found += [Address(one, port) for one in (*ours, *seen[:1], *more)]
        return tuple(address for address in dict.fromkeys(found) if address.is_one_machine)

    def _plan(self) -> GatewayPlan:
        host, port = self._listener.address
        return GatewayPlan(
            private_key=self._store.keys().tunnel_private_key,
            relay=self._relay_in_use,
            public_address=self._public_address,
            streams_to=self._listener.tunnel_address(),
            datagrams_to=Address("127.0.0.1" if ip_address(host).is_unspecified else host, port),
        )

    def _take_report(self, report: GatewayReport) -> None:
        if report.relay and self._relay_in_use == PUBLIC:
            try:
                self._store.settle_on(report.relay)
            except UserError as error:
                log.warning("the invite cannot name its relay: %s", error)
                return
        if report.reaches_relay and not self._reaches_relay.is_set():
            log.info("reached the relay %s", report.relay)
            self._reaches_relay.set()
        elif self._reaches_relay.is_set() and not report.reaches_relay:
            log.warning("lost the relay; until it is back, only those with a direct way can play")
            self._reaches_relay.clear()
        self._report = report
        for port, host in report.guests.items():
            self._listener.locate_tunnelled(port, host)
