"""What is remembered of each server: the certificate that it showed first, and the token for our last seat there.

No authority signs the certificates, so a change is the only warning there is.
"""

import hmac
import secrets
import threading
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import Field, ValidationError

from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import first_fault
from shared.net.address import Address, parse_address
from shared.wire.messages import Digest, Hello, Message
from shared.wire.sealing import KEY_BYTES

MOST_SERVERS = 1000

_changing = threading.Lock()


class _KnownServer(Message):
    fingerprint: Digest
    token: Annotated[str, Field(pattern=r"^([0-9a-f]{2}){0,16}$", repr=False)] = ""


class _File(Message):
    format: Literal[1] = 1
    secret: Digest = Field(default_factory=lambda: secrets.token_hex(32), repr=False)
    """The player's key for each server comes from it."""
    servers: dict[str, _KnownServer] = {}  # noqa: RUF012 (pydantic copies a default)
    """The one that was joined last comes last."""


class CertificateChangedError(UserError):
    def __init__(self, address: Address, fingerprint: str) -> None:
        super().__init__(
            f"{address} is not showing the certificate that it showed before. Its host may have set it up anew, "
            "or someone may be posing as it."
        )
        self.address, self.fingerprint = address, fingerprint


def introduce(address: Address, fingerprint: str, hello: Hello) -> Hello:
    """Checks the certificate, and adds our key and token for that server.

    The key goes by the certificate: it is the same at each of a server's addresses, and of no use to any other server.
    """
    stored = _read()
    known = stored.servers.get(str(address))
    if known is None:
        known = _KnownServer(fingerprint=fingerprint)
        stored = _store(address, known)
    if known.fingerprint != fingerprint:
        raise CertificateChangedError(address, fingerprint)
    key = hmac.digest(stored.secret.encode(), fingerprint.encode(), "sha256")[:KEY_BYTES]
    return hello.model_copy(update={"key": key, "token": hello.token or bytes.fromhex(known.token)})


def remember(address: Address, fingerprint: str, token: bytes = b"") -> None:
    _store(address, _KnownServer(fingerprint=fingerprint, token=token.hex()))


def recent() -> list[Address]:
    """The latest first."""
    return [parse_address(address) for address in reversed(_read().servers)]


def _store(address: Address, server: _KnownServer) -> _File:
    with _changing:
        before = _read()
        others = [entry for entry in before.servers.items() if entry[0] != str(address)]
        after = _File(secret=before.secret, servers=dict([*others, (str(address), server)][-MOST_SERVERS:]))
        storage.save(_path(), tomli_w.dumps(after.model_dump()).encode())
    return after


def _path() -> Path:
    return storage.home() / "servers.toml"


def _read() -> _File:
    try:
        return _File.model_validate(read_toml(_path())) if _path().exists() else _File()
    except ValidationError as error:
        raise UserError(f"{_path()} is damaged ({first_fault(error)}). Mend it or delete it.") from error
