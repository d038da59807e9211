"""Datagrams are numbered, encrypted and authenticated, with one key for each direction.

A datagram is `prefix | number | AES-GCM(payload)`. The number is the nonce, so it is never used twice under one key.
The prefix is the connection's id on the way up, and empty on the way down.
"""

from typing import Final

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

KEY_BYTES: Final = 16
CONNECTION_ID_BYTES: Final = 4
MAX_DATAGRAM_BYTES: Final = 1150
"""What still fits a QUIC datagram, for those who play through the tunnel."""

_NUMBER_BYTES: Final = 4
_TAG_BYTES: Final = 16
_NONCE_PADDING: Final = bytes(12 - _NUMBER_BYTES)
_WINDOW: Final = 64
_from_bytes = int.from_bytes

SEAL_BYTES: Final = _NUMBER_BYTES + _TAG_BYTES


class Sealer:
    def __init__(self, key: bytes, prefix: bytes = b"") -> None:
        self._encrypt = AESGCM(key).encrypt
        self._prefix = prefix
        self.number = 0

    def seal(self, payload: bytes) -> bytes:
        """Raises OverflowError rather than reuse a nonce, which takes four years on one connection."""
        self.number += 1
        number = self.number.to_bytes(_NUMBER_BYTES)
        return self._prefix + number + self._encrypt(_NONCE_PADDING + number, payload, None)


class Opener:
    def __init__(self, key: bytes, prefix_bytes: int = 0) -> None:
        self._decrypt = AESGCM(key).decrypt
        self._number_at, self._body_at = slice(prefix_bytes, prefix_bytes + _NUMBER_BYTES), prefix_bytes + _NUMBER_BYTES
        self.newest = 0
        self.opened = 0
        self._seen = [0] * _WINDOW
        """The numbers that have opened lately, each at its remainder."""

    def open(self, datagram: bytes) -> bytes | None:
        """None for junk, a forgery or a replay. The window moves only for a datagram that opens."""
        packed_number = datagram[self._number_at]
        number = _from_bytes(packed_number)
        if number <= self.newest and (number <= self.newest - _WINDOW or number == self._seen[number % _WINDOW]):
            return None
        if len(datagram) > MAX_DATAGRAM_BYTES:
            return None
        try:
            payload = self._decrypt(_NONCE_PADDING + packed_number, datagram[self._body_at :], None)
        except InvalidTag:
            return None
        self._seen[number % _WINDOW] = number
        if number > self.newest:
            self.newest = number
        self.opened += 1
        return payload
