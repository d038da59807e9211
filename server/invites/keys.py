"""The secrets behind a server's invite. A dedicated server keeps them, so that its invite outlasts a restart."""

import hashlib
import os
import secrets
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import Field, ValidationError

from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_toml
from shared.base.text import first_fault
from shared.net.invite import KEY_BYTES, SECRET_BYTES
from shared.wire.messages import Digest, Message
from shared.wire.relay import PUBLIC, RelaySetting

FILE_NAME = "invite.toml"


class Keys(Message):
    format: Literal[1]
    secret: Annotated[str, Field(pattern=rf"^[0-9a-f]{{{2 * SECRET_BYTES}}}$", repr=False)]
    tunnel_private_key: Annotated[Digest, Field(repr=False)]
    """It stays when the secret changes, so that someone with an old invite can be told that it is old."""
    password_hash: Annotated[Digest, Field(repr=False)]
    """Of the password that the server had when the secret was made."""
    public_relay: RelaySetting = PUBLIC
    """The nearest of the public relays, once it is known. The invite names it, so the server must stay with it."""

    @property
    def tunnel_key(self) -> bytes:
        private = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(self.tunnel_private_key))
        return private.public_key().public_bytes_raw()


class KeyStore:
    """Keys are made when they are first needed. A change is on disk before it takes effect."""

    def __init__(self, path: Path | None = None, password: str = "") -> None:
        self._path, self._password = path, password
        self._keys = _read(path) if path and os.path.lexists(path) else None
        if self._keys and self._keys.password_hash != _hash(password, self._keys.secret):
            self.renew()

    @property
    def secret(self) -> bytes:
        """Empty while there is no invite."""
        return bytes.fromhex(self._keys.secret) if self._keys else b""

    def keys(self) -> Keys:
        return self._keys or self.renew()

    def renew(self) -> Keys:
        """Ends the invite, and begins another."""
        return self._renew_for(self._password)

    def use_password(self, password: str) -> None:
        """A change of password ends the invite, which would otherwise be a way round the new one."""
        if self._keys and password != self._password:
            self._renew_for(password)
        self._password = password

    def _renew_for(self, password: str) -> Keys:
        secret, before = secrets.token_hex(SECRET_BYTES), self._keys
        return self._store(
            Keys(
                format=1,
                secret=secret,
                tunnel_private_key=before.tunnel_private_key if before else secrets.token_hex(KEY_BYTES),
                password_hash=_hash(password, secret),
                public_relay=before.public_relay if before else PUBLIC,
            )
        )

    def settle_on(self, public_relay: str) -> None:
        self._store(self.keys().model_copy(update={"public_relay": public_relay}))

    def _store(self, keys: Keys) -> Keys:
        if self._path:
            storage.save(self._path, tomli_w.dumps(keys.model_dump()).encode())
        self._keys = keys
        return keys


def _hash(password: str, salt: str) -> str:
    """The file is as private as the certificate's key, but a password may be in use elsewhere too."""
    typed = unicodedata.normalize("NFC", password).encode()
    return hashlib.pbkdf2_hmac("sha256", typed, salt.encode(), 50_000 if typed else 1).hex()


def _read(path: Path) -> Keys:
    try:
        return Keys.model_validate(read_toml(path))
    except ValidationError as error:
        raise UserError(
            f"{path} is damaged ({first_fault(error)}); restore it, or delete it for a new invite"
        ) from error
