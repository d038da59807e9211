"""Carries an order to the running server and its answer back, as one line of JSON each way.

The server listens on loopback only. Its port and its secret, both new at each start, are in a file of the data folder
that only the server's own user can read.
"""

import asyncio
import contextlib
import hmac
import itertools
import json
import logging
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli_w
from pydantic import Field, ValidationError

from server.admin.orders import Order
from server.operation.permissions import with_remedy
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import first_fault
from shared.wire.messages import Digest, Message

log = logging.getLogger(__name__)

FILE_NAME = "admin.toml"

_TIMEOUT_S = 12
_ANSWER_S = 300
"""A reload loads every map, in a process that gives way to the ticks."""
_SAVE_AGAIN_S = 5
_MOST_CALLERS = 16
_MOST_REQUEST_BYTES = 4096

CarryOut = Callable[[Order], Awaitable[dict[str, Any]]]


class _File(Message):
    format: Literal[1] = 1
    port: Annotated[int, Field(ge=1, le=65535)]
    secret: Digest


class _Request(Message):
    secret: Digest
    order: Order


@contextlib.asynccontextmanager
async def admin_listener(carry_out: CarryOut, data: Path) -> AsyncIterator[None]:
    secret = secrets.token_hex(32)
    callers: list[asyncio.StreamWriter] = []

    async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        callers.append(writer)
        if len(callers) > _MOST_CALLERS:
            callers[-_MOST_CALLERS - 1].transport.abort()
        try:
            with contextlib.suppress(OSError, ValueError, asyncio.CancelledError):
                async with asyncio.timeout(_TIMEOUT_S):
                    line = await reader.readline()
                if line:
                    writer.write(json.dumps(await _answer(carry_out, line, secret)).encode() + b"\n")
                    async with asyncio.timeout(_TIMEOUT_S):
                        await reader.read(1)  # Until the caller has it all, and hangs up.
        finally:
            callers.remove(writer)
            writer.transport.abort()

    server = await asyncio.start_server(attend, "127.0.0.1", 0, limit=_MOST_REQUEST_BYTES)
    with contextlib.closing(server):
        entry = _File(port=server.sockets[0].getsockname()[1], secret=secret)
        saving = asyncio.create_task(_publish(data / FILE_NAME, entry))
        await asyncio.sleep(0)  # Its first try, so that the file is there once the log says that the server is up.
        try:
            yield
        finally:
            saving.cancel()


async def _publish(path: Path, entry: _File) -> None:
    """A full disk keeps the admin out for a while, but not the players."""
    with contextlib.suppress(OSError):
        path.unlink()  # noqa: ASYNC240 (The last server's is of no use, and the room that it takes may be.)
    for tries in itertools.count():
        try:
            storage.save(path, tomli_w.dumps(entry.model_dump()).encode())
            return
        except UserError as error:
            if not tries:
                log.warning("admin commands will not work until this is mended: %s", with_remedy(error))
        await asyncio.sleep(_SAVE_AGAIN_S)


async def _answer(carry_out: CarryOut, line: bytes, secret: str) -> dict[str, Any]:
    try:
        request = _Request.model_validate_json(line)
        if not hmac.compare_digest(request.secret, secret):
            log.warning("refused an admin's order with the wrong secret")
            raise UserError("the admin secret is wrong")
        answer = await carry_out(request.order)
    except ValidationError as error:
        return {"error": first_fault(error)}
    except UserError as error:
        return {"error": with_remedy(error)}
    if "done" in answer:
        log.info("admin %s", answer["done"])
    return answer


def send_order(data: Path, order: Order) -> dict[str, Any]:
    path = data / FILE_NAME
    try:
        entry = _File.model_validate(read_toml(path))
    except UserError as error:
        raise UserError(f"{error}; give the running server's --data, as its user") from error
    except ValidationError as error:
        raise UserError(f"{path} is damaged ({first_fault(error)}); the server writes it anew as it starts") from error
    try:
        with socket.create_connection(("127.0.0.1", entry.port), _ANSWER_S) as line, line.makefile("rb") as reader:
            line.sendall(_Request(secret=entry.secret, order=order).model_dump_json().encode() + b"\n")
            answer: dict[str, Any] = json.loads(reader.readline())
    except (OSError, ValueError) as error:
        raise UserError(f"no server is answering for the data folder {data}") from error
    if "error" in answer:
        raise UserError(answer["error"])
    return answer
