"""The certificate that each server showed first. No authority signs them, so a change is the only warning there is."""

from pathlib import Path

import tomli_w
from pydantic import ValidationError

from maps import storage
from maps.errors import UserError
from maps.text import first_fault
from maps.typed import read_toml
from shared.net.address import Address
from shared.wire.messages import Digest, Message

FORMAT = 1


class _KnownServer(Message):
    fingerprint: Digest


class _File(Message):
    format: int = FORMAT
    servers: dict[str, _KnownServer] = {}  # noqa: RUF012 (pydantic copies a default)


class CertificateChangedError(UserError):
    def __init__(self, address: Address, fingerprint: str) -> None:
        super().__init__(
            f"{address} is not showing the certificate that it showed before. Its host may have set it up anew, "
            "or someone may be posing as it."
        )
        self.address, self.fingerprint = address, fingerprint


def check(address: Address, fingerprint: str) -> None:
    known = _read().servers.get(str(address))
    if known is None:
        remember(address, fingerprint)
    elif known.fingerprint != fingerprint:
        raise CertificateChangedError(address, fingerprint)


def remember(address: Address, fingerprint: str) -> None:
    servers = _read().servers | {str(address): _KnownServer(fingerprint=fingerprint)}
    storage.save(_path(), tomli_w.dumps(_File(servers=servers).model_dump()).encode())


def _path() -> Path:
    return storage.home() / "servers.toml"


def _read() -> _File:
    try:
        return _File.model_validate(read_toml(_path())) if _path().exists() else _File()
    except ValidationError as error:
        raise UserError(f"{_path()} is damaged ({first_fault(error)}). Mend it or delete it.") from error
