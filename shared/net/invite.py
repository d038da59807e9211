"""An invite: one line that finds a server, proves it, and admits whoever holds it. docs/invites.md has its bytes.

It is a single word of letters and digits, in either case, so no chat takes a part of it for markup or a link. It says
how long it is, so it can be found again in whatever it was pasted with.
"""

import base64
import re
import zlib
from dataclasses import dataclass, field
from ipaddress import ip_address

from shared.base.errors import UserError
from shared.net.address import Address
from shared.wire.relay import PUBLIC_DOMAIN, parse_relay

MAX_CHARS = 200
MAX_TEXT_CHARS = 20_000
"""Of the text that an invite is looked for in."""
MAX_ADDRESSES = 4
FINGERPRINT_BYTES = 16
SECRET_BYTES = 12
KEY_BYTES = 32

_WORD = "spellbrink"
_VERSION = "1"
_CHECKSUM_BYTES = 4
_MAX_BYTES = (MAX_CHARS - len(_WORD + _VERSION)) * 5 // 8
_RELAY_FORMS = (("https://", PUBLIC_DOMAIN), ("https://", ""), ("http://", ""))
"""What stands before and after the part of a relay's URL that is written out."""

_CUT = "This invite is cut short. Copy all of it, and try again."
_HEADLESS = "The start of this invite is missing. Copy all of it, and try again."
_MISTYPED = "A part of this invite is mistyped or missing. Copy it again, or ask the host for it."
_TOO_NEW = "This invite is from a newer Spellbrink. Please update your game."


@dataclass(frozen=True)
class Invite:
    fingerprint: bytes
    """The start of the SHA-256 of the server's certificate."""
    secret: bytes = field(repr=False)
    addresses: tuple[Address, ...] = ()
    """Where the server's own port may answer, the likeliest first. Those that do not fit are left out of the text."""
    relay: str = ""
    """A URL. Without one there is no tunnel, and no key."""
    tunnel_key: bytes = field(default=b"", repr=False)
    """The public key that the host's end of the tunnel is dialled by."""

    @property
    def text(self) -> str:
        body = self.fingerprint + self._packed_relay() + self.secret
        for host, port in self.addresses[:MAX_ADDRESSES]:
            packed = _counted(ip_address(host).packed) + port.to_bytes(2)
            if 1 + len(body) + len(packed) + _CHECKSUM_BYTES <= _MAX_BYTES:
                body += packed
        content = _counted(body)
        return _WORD + _VERSION + base64.b32encode(content + _checksum(content)).decode().rstrip("=").lower()

    def _packed_relay(self) -> bytes:
        for form, (before, after) in enumerate(_RELAY_FORMS, start=1):
            if self.relay.startswith(before) and self.relay.endswith(after):
                name = self.relay.removeprefix(before).removesuffix(after)
                return bytes([form]) + _counted(name.encode()) + self.tunnel_key
        return b"\0"


def find_invite(text: str) -> Invite | None:
    """The last invite in a text, or None if nothing looks like one. Raises UserError for one that is damaged."""
    if len(text) > MAX_TEXT_CHARS:
        raise UserError("That is far too long to be an invite or an address.")
    text = text.lower()
    letters = re.sub(r"[^a-z0-9]", "", text)
    faults = []
    for start in reversed(list(re.finditer(_WORD + r"(\d)", letters))):
        try:
            return _decode(start[1], letters[start.end() : start.end() + MAX_CHARS])
        except UserError as error:
            faults.append(error)
    if faults and re.search(_WORD + r"\d[a-z0-9\s]{8}", text):
        raise faults[0]
    if re.search(r"[a-z2-7]{64}", text):  # Longer than a host's name can run without a dot.
        raise UserError(_HEADLESS)
    return None


def _decode(version: str, letters: str) -> Invite:
    if version != _VERSION:
        raise UserError(_TOO_NEW)
    try:
        size = 1 + _from_base32(letters[:2].ljust(2, "a"))[0] + _CHECKSUM_BYTES
        chars = -(-size * 8 // 5)
        if size <= _MAX_BYTES and len(letters) < chars:
            raise UserError(_CUT)
        whole = _from_base32(letters[:chars])
        content, checksum = whole[:-_CHECKSUM_BYTES], whole[-_CHECKSUM_BYTES:]
        if size > _MAX_BYTES or checksum != _checksum(content):
            raise ValueError("the checksum is wrong")
        return _unpack(bytearray(content[1:]))
    except ValueError as error:
        raise UserError(_MISTYPED) from error


def _unpack(rest: bytearray) -> Invite:
    """Anyone can work out a checksum, so every field is checked. Raises ValueError."""

    def take(count: int) -> bytes:
        if len(rest) < count:
            raise ValueError("a field is cut short")
        taken, rest[:count] = bytes(rest[:count]), b""
        return taken

    def take_counted() -> bytes:
        return take(take(1)[0])

    fingerprint, form = take(FINGERPRINT_BYTES), take(1)[0]
    relay, tunnel_key = "", b""
    if form > len(_RELAY_FORMS):
        raise ValueError("the relay has an unknown form")
    if form:
        before, after = _RELAY_FORMS[form - 1]
        relay, tunnel_key = parse_relay(before + take_counted().decode("ascii") + after), take(KEY_BYTES)
    secret, addresses = take(SECRET_BYTES), []
    while rest:
        addresses.append(Address(str(ip_address(take_counted())), int.from_bytes(take(2))))
    if len(addresses) > MAX_ADDRESSES or not all(address.port and address.is_one_machine for address in addresses):
        raise ValueError("no server has such addresses")
    return Invite(fingerprint, secret, tuple(addresses), relay, tunnel_key)


def _counted(content: bytes) -> bytes:
    return bytes([len(content)]) + content


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _from_base32(letters: str) -> bytes:
    return base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
