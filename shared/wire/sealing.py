"""Datagrams are numbered, encrypted and authenticated, with one key for each direction.

A datagram is `prefix | number | AES-GCM(payload)`. The number is the nonce, so it is never used twice under one key.
The prefix is the connection's id on the way up, and empty on the way down.
"""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEY_BYTES = 16
CONNECTION_ID_BYTES = 4
MAX_DATAGRAM_BYTES = 1150
"""What still fits a QUIC datagram, for those who play through the tunnel."""

_NUMBER_BYTES = 4
_TAG_BYTES = 16
_NONCE_PADDING = bytes(12 - _NUMBER_BYTES)
_WINDOW = 64

SEAL_BYTES = _NUMBER_BYTES + _TAG_BYTES


class Sealer:
    def __init__(self, key: bytes, prefix: bytes = b"") -> None:
        self._cipher = AESGCM(key)
        self._prefix = prefix
        self.number = 0

    def seal(self, payload: bytes) -> bytes:
        """Raises OverflowError rather than reuse a nonce, which takes four years on one connection."""
        self.number += 1
        number = self.number.to_bytes(_NUMBER_BYTES)
        return self._prefix + number + self._cipher.encrypt(_NONCE_PADDING + number, payload, None)


class Opener:
    def __init__(self, key: bytes, prefix: bytes = b"") -> None:
        self._cipher = AESGCM(key)
        self._prefix = prefix
        self.newest = 0
        self.opened = 0
        self._seen = 1
        """Bit n is set once the datagram n before the newest has been opened."""

    def open(self, datagram: bytes) -> bytes | None:
        """None for junk, a forgery or a replay. The window moves only for a datagram that opens."""
        start = len(self._prefix)
        if not start + SEAL_BYTES <= len(datagram) <= MAX_DATAGRAM_BYTES or not datagram.startswith(self._prefix):
            return None
        number = datagram[start : start + _NUMBER_BYTES]
        age = self.newest - int.from_bytes(number)
        if age >= _WINDOW or (age >= 0 and self._seen >> age & 1):
            return None
        try:
            payload = self._cipher.decrypt(_NONCE_PADDING + number, datagram[start + _NUMBER_BYTES :], None)
        except InvalidTag:
            return None
        if age < 0:
            self.newest -= age
            self._seen = (self._seen << min(-age, _WINDOW) | 1) & (1 << _WINDOW) - 1
        else:
            self._seen |= 1 << age
        self.opened += 1
        return payload
