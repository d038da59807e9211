"""Opens the TLS stream to a server, by address or by invite, and says in words why not."""

import asyncio
import contextlib
import hashlib
import importlib.util
import itertools
import socket
import ssl
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.datagram_way import DatagramWay, OwnPort
from shared.net.destination import ByInvite, Destination
from shared.net.invite import Invite
from shared.net.racing import first_to_open
from shared.wire.relay import OFF, relay_name

CONNECT_TIMEOUT_S = 8.0

_HEAD_START_S = 0.25
"""RFC 8305's wait between a name's addresses. It also lets a friend nearby in before any relay is asked."""
_MOST_OF_A_FAMILY = 4
_INVITES_ADDRESS_TIMEOUT_S = 4.0
_OTHER_SERVER = "Whoever answered is not the host who made this invite."


class Stream(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    fingerprint: str
    """The SHA-256 of the server's certificate. No authority signs one, so this is what a client trusts."""
    datagrams: DatagramWay


def dial(where: Destination) -> contextlib.AbstractAsyncContextManager[Stream]:
    if isinstance(where, Address):
        return _by_name(where)
    straight = [_straight(address, where.invite) for address in where.invite.addresses]
    return first_to_open([*([first_to_open(straight, 0)] if straight else []), _through_tunnel(where)], _HEAD_START_S)


def can_tunnel() -> bool:
    """iroh is not made for every system."""
    return importlib.util.find_spec("iroh") is not None


@contextlib.asynccontextmanager
async def _by_name(address: Address) -> AsyncIterator[Stream]:
    async with _in_words(address, CONNECT_TIMEOUT_S):
        hosts = await _resolve(address)
    ways = [_to_port(Address(host, address.port), address, CONNECT_TIMEOUT_S) for host in hosts]
    async with first_to_open(ways, _HEAD_START_S) as stream:
        yield stream


async def _resolve(address: Address) -> list[str]:
    """In the system's order of preference, but with IPv6 and IPv4 taking turns."""
    families: dict[int, list[str]] = {}
    for family, *_, found in await asyncio.get_running_loop().getaddrinfo(*address, type=socket.SOCK_STREAM):
        host, _, *flow_and_scope = found
        families.setdefault(family, []).append(f"{host}%{flow_and_scope[-1]}" if any(flow_and_scope) else str(host))
    turns = itertools.islice(itertools.zip_longest(*families.values()), _MOST_OF_A_FAMILY)
    return list(dict.fromkeys(host for turn in turns for host in turn if host))


@contextlib.asynccontextmanager
async def _to_port(address: Address, called: Address, timeout_s: float) -> AsyncIterator[Stream]:
    async with _in_words(called, timeout_s):
        reader, writer = await _open_tls(host=address.host, port=address.port)
    async with _closing(writer):
        yield Stream(reader, writer, _fingerprint(writer), OwnPort(writer))


@contextlib.asynccontextmanager
async def _straight(address: Address, invite: Invite) -> AsyncIterator[Stream]:
    """Another home may well have another server at the same private address."""
    async with _to_port(address, address, _INVITES_ADDRESS_TIMEOUT_S) as stream:
        yield _proven(stream, invite)


@contextlib.asynccontextmanager
async def _through_tunnel(where: ByInvite) -> AsyncIterator[Stream]:
    if obstacle := _why_no_tunnel(where):
        raise UserError(f"The host did not answer, so the game may be over, or on another network. {obstacle}")
    try:
        from shared.net.tunnel import tunnel_to  # Late, since it needs iroh.
    except OSError as error:
        raise UserError(f"iroh cannot be loaded ({error}). Joining by address still works.") from error

    async with tunnel_to(where, CONNECT_TIMEOUT_S) as (near_end, datagrams):
        async with _in_words(where, CONNECT_TIMEOUT_S):
            reader, writer = await _open_tls(sock=near_end)
        async with _closing(writer):
            yield _proven(Stream(reader, writer, _fingerprint(writer), datagrams), where.invite)


def _why_no_tunnel(where: ByInvite) -> str:
    if not where.invite.relay:
        return "This invite names no relay, so it works only nearby or with an open port."
    if not where.may_use_relay:
        yours = "off" if where.relay_setting == OFF else "another"
        return f"The invite goes through {relay_name(where.invite.relay)}, but your relay is set to {yours}."
    if not can_tunnel():
        return "Going through a relay needs iroh, which this system lacks. Joining by address still works."
    return ""


def _proven(stream: Stream, invite: Invite) -> Stream:
    if not stream.fingerprint.startswith(invite.fingerprint.hex()):
        raise UserError(_OTHER_SERVER)
    return stream


async def _open_tls(**where: Any) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return await asyncio.open_connection(**where, ssl=context, server_hostname="", ssl_shutdown_timeout=0.5)


def _fingerprint(writer: asyncio.StreamWriter) -> str:
    return hashlib.sha256(writer.get_extra_info("ssl_object").getpeercert(binary_form=True)).hexdigest()


@contextlib.asynccontextmanager
async def _closing(writer: asyncio.StreamWriter) -> AsyncIterator[None]:
    try:
        yield
    finally:
        writer.close()
        with contextlib.suppress(OSError):
            await writer.wait_closed()


@contextlib.asynccontextmanager
async def _in_words(where: Destination, timeout_s: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(timeout_s):
            yield
    except socket.gaierror as error:
        raise UserError(f"There is no host called '{where.host if isinstance(where, Address) else where}'.") from error
    except TimeoutError as error:
        raise UserError(f"{where} did not answer.") from error
    except (ssl.SSLError, ConnectionResetError) as error:
        raise UserError(f"{where} hung up. It may be too busy, or not a Spellbrink server.") from error
    except ConnectionRefusedError as error:
        raise UserError(f"No server is listening at {where}.") from error
    except OSError as error:
        raise UserError(f"Cannot reach {where}: {error.strerror or 'no server is listening there'}.") from error
