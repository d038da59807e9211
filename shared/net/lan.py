"""Servers on the local network, announced and found by multicast DNS over IPv4.

An announcement holds only an address and a port. Everything else comes from the server itself, when it is asked.
zeroconf is imported late, since most runs never need it and every local match would wait for it.
"""

import asyncio
import contextlib
import logging
import os
import secrets
from collections.abc import AsyncIterator
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_network

import ifaddr

from shared.net.address import Address

log = logging.getLogger(__name__)

SERVICE = "_spellbrink._tcp.local."
MOST_FOUND = 32

_RESOLVE_MS = 3000


def is_on() -> bool:
    return os.environ.get("SPELLBRINK_LAN", "").strip().lower() not in ("0", "false", "no", "off")


def own_interfaces() -> list[IPv4Interface]:
    """Those that another machine could reach. A home network's usual range comes first."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    found = {IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in ips}
    return sorted(
        (interface for interface in found if not interface.ip.is_loopback),
        key=lambda interface: (interface.ip.is_link_local, not str(interface).startswith("192.168."), interface),
    )


def own_ipv6_interfaces() -> list[IPv6Interface]:
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv6)
    return sorted({IPv6Interface(f"{ip.ip[0]}/64") for ip in ips})


def is_nearby(network: str) -> bool:
    """Whether an IPv4 address or an IPv6 /64 is on one of this machine's own networks.

    Neighbours in a public IPv4 range, or in a provider's shared one, are strangers.
    """
    theirs = ip_network(network)
    if theirs.version == 6:
        return any(theirs == interface.network for interface in own_ipv6_interfaces())
    return theirs.is_private and any(theirs.network_address in interface.network for interface in own_interfaces())


def announced_on(bound_host: str) -> list[str]:
    """The addresses that a server listens on, as far as they are on a local network and not on the internet."""
    bound = ip_address(bound_host)
    local = (interface.ip for interface in own_interfaces() if not interface.ip.is_global)
    return [str(ip) for ip in local if bound.is_unspecified or ip == bound]


@contextlib.asynccontextmanager
async def announcing(bound_host: str, port: int) -> AsyncIterator[None]:
    addresses = announced_on(bound_host) if is_on() else []
    task = asyncio.create_task(_announce(addresses, port)) if addresses else None
    try:
        yield
    finally:
        if task:
            task.cancel()
            await asyncio.wait([task])


async def _announce(addresses: list[str], port: int) -> None:
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    name = f"spellbrink-{secrets.token_hex(6)}"
    info = ServiceInfo(SERVICE, f"{name}.{SERVICE}", port, parsed_addresses=addresses, server=f"{name}.local.")
    try:
        async with AsyncZeroconf(interfaces=addresses) as zeroconf:
            await zeroconf.async_register_service(info)
            await asyncio.Event().wait()
    except (OSError, Error) as error:
        log.warning("not announced on the local network: %s", error)


async def browse(found: dict[str, Address]) -> None:
    """Keeps `found` up to date until it is cancelled."""
    interfaces = own_interfaces() if is_on() else []
    if not interfaces:
        return
    from zeroconf import Error, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    resolving: dict[str, asyncio.Task[None]] = {}

    async def resolve(name: str) -> None:
        with contextlib.suppress(Error):
            info = await zeroconf.async_get_service_info(SERVICE, name, _RESOLVE_MS)
            for host in info.parsed_addresses() if info else []:
                # Anyone can announce anything, so an address beyond our own networks is not worth a connection.
                if info and info.port and any(ip_address(host) in interface.network for interface in interfaces):
                    found[name] = Address(host, info.port)
                    break

    def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if earlier := resolving.pop(name, None):
            earlier.cancel()
        if state_change is ServiceStateChange.Removed:
            found.pop(name, None)
        elif len(resolving) < MOST_FOUND:
            resolving[name] = asyncio.create_task(resolve(name))

    try:
        async with (
            AsyncZeroconf(interfaces=[str(interface.ip) for interface in interfaces]) as zeroconf,
            AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, handlers=[changed]),
        ):
            await asyncio.Event().wait()
    except (OSError, Error) as error:
        log.warning("cannot look for servers on the local network: %s", error)
    finally:
        for task in resolving.values():
            task.cancel()
