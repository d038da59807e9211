"""Opens the TLS stream to a server, and says in words why not."""

import asyncio
import contextlib
import hashlib
import socket
import ssl
from collections.abc import AsyncIterator
from typing import NamedTuple

from shared.base.errors import UserError
from shared.net.address import Address

CONNECT_TIMEOUT_S = 8.0


class Stream(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    fingerprint: str
    """The SHA-256 of the server's certificate. No authority signs one, so this is what a client trusts."""


@contextlib.asynccontextmanager
async def dial(address: Address) -> AsyncIterator[Stream]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT_S):
            reader, writer = await asyncio.open_connection(*address, ssl=context, ssl_shutdown_timeout=0.5)
    except socket.gaierror as error:
        raise UserError(f"There is no host called '{address.host}'.") from error
    except TimeoutError as error:
        raise UserError(f"{address} did not answer.") from error
    except (ssl.SSLError, ConnectionResetError) as error:
        raise UserError(f"{address} hung up. It may be too busy, or not a Spellbrink server.") from error
    except ConnectionRefusedError as error:
        raise UserError(f"No server is listening at {address}.") from error
    except OSError as error:
        raise UserError(f"Cannot reach {address}: {error.strerror or 'no server is listening there'}.") from error
    try:
        certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        yield Stream(reader, writer, hashlib.sha256(certificate).hexdigest())
    finally:
        writer.close()
        with contextlib.suppress(OSError):
            await writer.wait_closed()
