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
from shared.net.destination import Destination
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
    invited: dict[str, _KnownServer] = {}  # noqa: RUF012
    """Those joined by invite, by fingerprint. Nothing of the invite itself is kept."""


_unsaved: dict[Path, _File] = {}


class CertificateChangedError(UserError):
    def __init__(self, address: Address, fingerprint: str) -> None:
        super().__init__(
            f"{address} is not showing the certificate that it showed before. Its host may have set it up anew, "
            "or someone may be posing as it."
        )
        self.address, self.fingerprint = address, fingerprint


def introduce(where: Destination, fingerprint: str, hello: Hello) -> Hello:
    """Checks the certificate, unless an invite has proved it, and adds our key and token for that server.

    The key goes by the certificate: it is the same at each of a server's addresses, and of no use to any other server.
    """
    table, name = _place(where, fingerprint)
    stored = _read()
    if name not in getattr(stored, table):
        stored = remember(where, fingerprint)
    known: _KnownServer = getattr(stored, table)[name]
    if isinstance(where, Address) and known.fingerprint != fingerprint:
        raise CertificateChangedError(where, fingerprint)
    key = hmac.digest(stored.secret.encode(), fingerprint.encode(), "sha256")[:KEY_BYTES]
    return hello.model_copy(update={"key": key, "token": hello.token or bytes.fromhex(known.token)})


def remember(where: Destination, fingerprint: str, token: bytes = b"") -> _File:
    """If it cannot be saved, it is remembered until the game ends."""
    table, name = _place(where, fingerprint)
    server = _KnownServer(fingerprint=fingerprint, token=token.hex())
    with _changing:
        before = _read()
        others = [entry for entry in getattr(before, table).items() if entry[0] != name]
        after = before.model_copy(update={table: dict([*others, (name, server)][-MOST_SERVERS:])})
        try:
            storage.save(
                _path(), tomli_w.dumps(after.model_dump(exclude=set() if after.invited else {"invited"})).encode()
            )
            _unsaved.pop(_path(), None)
        except UserError:
            _unsaved[_path()] = after
    return after


def recent() -> list[Address]:
    """The latest first."""
    return [parse_address(address) for address in reversed(_read().servers)]


def _place(where: Destination, fingerprint: str) -> tuple[str, str]:
    """Which table of the file, and under what name."""
    return ("servers", str(where)) if isinstance(where, Address) else ("invited", fingerprint)


def _path() -> Path:
    return storage.home() / "servers.toml"


def _read() -> _File:
    unsaved = _unsaved.get(_path())
    if not _path().exists():
        return unsaved or _File()
    try:
        saved = _File.model_validate(read_toml(_path()))
    except ValidationError as error:
        raise UserError(f"{_path()} is damaged ({first_fault(error)}). Mend it or delete it.") from error
    if unsaved is None:
        return saved
    return _File(secret=saved.secret, servers=saved.servers | unsaved.servers, invited=saved.invited | unsaved.invited)
