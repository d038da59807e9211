"""A server's address as people type it."""

import ipaddress
import re
from typing import NamedTuple

from shared.base.errors import UserError
from shared.wire.messages import DEFAULT_PORT


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def short(self) -> str:
        """The least that has to be typed."""
        return self.host if self.port == DEFAULT_PORT else str(self)


def parse_address(typed: str) -> Address:
    """HOST, HOST:PORT, an IPv6 address, or [IPv6]:PORT."""
    text = typed.strip().lower()
    if text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    found = re.fullmatch(r"(?:\[([^\]]+)\]|([\w-]{1,63}(?:\.[\w-]{1,63})*\.?))(?::([0-9]{1,6}))?", text[:300])
    try:
        if found is None:
            raise ValueError(text)
        host = str(ipaddress.IPv6Address(found[1])) if found[1] else found[2].encode("idna").decode()
    except ValueError as error:
        raise UserError(f"'{typed[:60]}' is not an address; write HOST or HOST:PORT") from error
    port = int(found[3] or DEFAULT_PORT)
    if not 0 < port < 65536:
        raise UserError(f"{port} is not a port; one is from 1 to 65535")
    return Address(host, port)
