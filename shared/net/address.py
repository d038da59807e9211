"""A server's address as people type it."""

import ipaddress
import os
import re
from typing import NamedTuple

from shared.base.errors import UserError
from shared.wire.port import DEFAULT_PORT

_AROUND = " \t\r\n\u00a0\u200b\ufeff\"'`‘’“”<>(),"


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def short(self) -> str:
        """The least that has to be typed."""
        return self.host if self.port == DEFAULT_PORT else str(self)

    @property
    def is_one_machine(self) -> bool:
        """An IP address, and not one that stands for many machines or for none."""
        try:
            ip = ipaddress.ip_address(self.host)
        except ValueError:
            return False
        return "%" not in self.host and (ip.is_loopback or not (ip.is_multicast or ip.is_unspecified or ip.is_reserved))


def parse_address(typed: str, default_port: int = DEFAULT_PORT) -> Address:
    """HOST, HOST:PORT, an IPv6 address, or [IPv6]:PORT. Chats and browsers make a link of one, or put it in quotes."""
    text = re.sub(r"^[a-z]+://", "", typed.strip(_AROUND).lower()).removesuffix("/")
    if len(text) > 300:
        raise UserError("that is too long to be an address; write HOST or HOST:PORT")
    if text.count(":") > 1 and not text.startswith("["):
        text = f"[{text}]"
    found = re.fullmatch(r"(?:\[([^\]]+)\]|([\w-]{1,63}(?:\.[\w-]{1,63})*\.?))(?::([0-9]{1,6}))?", text)
    try:
        if found is None:
            raise ValueError(text)
        host = str(ipaddress.IPv6Address(found[1])) if found[1] else found[2].encode("idna").decode()
    except ValueError as error:
        raise UserError(f"'{typed[:60]}' is not an address; write HOST or HOST:PORT") from error
    port = int(found[3] or default_port)
    if found[3] and not 0 < port < 65536:
        raise UserError(f"{port} is not a port; one is from 1 to 65535")
    return Address(host, port)


def chosen_public_address() -> Address | None:
    """For the game and the tools: this machine as the internet sees it, for when the relay cannot tell."""
    typed = os.environ.get("SPELLBRINK_PUBLIC_ADDRESS", "").strip()
    try:
        return parse_public_address(typed) if typed else None
    except ValueError as error:
        raise UserError(f"SPELLBRINK_PUBLIC_ADDRESS: {error}") from error


def parse_public_address(typed: str) -> Address:
    """The port is 0 if none is given. Raises ValueError."""
    try:
        address = parse_address(typed, default_port=0)
    except UserError as error:
        raise ValueError(str(error)) from error
    if not address.is_one_machine:
        raise ValueError("write this machine's IP address as the internet sees it, as IP or IP:PORT")
    return address
