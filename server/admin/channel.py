"""Carries an order to the running server and its answer back, as one line of JSON each way.

The server listens on loopback only. Its port and its secret, both new at each start, are in a file of the data folder
that only the server's own user can read.
"""

import asyncio
import contextlib
import hmac
import json
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli_w
from pydantic import Field, ValidationError

from server.admin.orders import Order, carry_out, see_to_invite
from server.hub.hub import Hub
from server.invites.invitations import RELAY_WAIT_S, Invitations
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import first_fault
from shared.wire.messages import Digest, Message

log = logging.getLogger(__name__)

FILE_NAME = "admin.toml"

_TIMEOUT_S = RELAY_WAIT_S + 4
_MOST_CALLERS = 16
_MOST_REQUEST_BYTES = 4096


class _File(Message):
    format: Literal[1] = 1
    port: Annotated[int, Field(ge=1, le=65535)]
    secret: Digest


class _Request(Message):
    secret: Digest
    order: Order


@contextlib.asynccontextmanager
async def admin_listener(hub: Hub, invitations: Invitations, data: Path) -> AsyncIterator[None]:
    secret = secrets.token_hex(32)
    callers: list[asyncio.StreamWriter] = []

    async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        callers.append(writer)
        if len(callers) > _MOST_CALLERS:
            callers[-_MOST_CALLERS - 1].transport.abort()
        try:
            with contextlib.suppress(OSError, ValueError, asyncio.CancelledError):
                async with asyncio.timeout(_TIMEOUT_S):
                    if line := await reader.readline():
                        writer.write(json.dumps(await _answer(hub, invitations, line, secret)).encode() + b"\n")
                        await reader.read(1)  # Until the caller has it all, and hangs up.
        finally:
            callers.remove(writer)
            writer.transport.abort()

    server = await asyncio.start_server(attend, "127.0.0.1", 0, limit=_MOST_REQUEST_BYTES)
    with contextlib.closing(server):
        entry = _File(port=server.sockets[0].getsockname()[1], secret=secret)
        storage.save(data / FILE_NAME, tomli_w.dumps(entry.model_dump()).encode())
        yield


async def _answer(hub: Hub, invitations: Invitations, line: bytes, secret: str) -> dict[str, Any]:
    try:
        request = _Request.model_validate_json(line)
        if not hmac.compare_digest(request.secret, secret):
            log.warning("refused an admin's order with the wrong secret")
            raise UserError("the admin secret is wrong")
        answer = carry_out(hub, request.order) | await see_to_invite(invitations, request.order)
    except ValidationError as error:
        return {"error": first_fault(error)}
    except UserError as error:
        return {"error": str(error)}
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
        with socket.create_connection(("127.0.0.1", entry.port), _TIMEOUT_S) as line, line.makefile("rb") as reader:
            line.sendall(_Request(secret=entry.secret, order=order).model_dump_json().encode() + b"\n")
            answer: dict[str, Any] = json.loads(reader.readline())
    except (OSError, ValueError) as error:
        raise UserError(f"no server is answering for the data folder {data}") from error
    if "error" in answer:
        raise UserError(answer["error"])
    return answer
