"""Where a connection comes from, as limits and bans count it."""

import ipaddress

LOOPBACK = "loopback"
TUNNEL = "tunnel"
"""Everyone who comes through an invite's tunnel. They are limited together, since a new key for it costs nothing."""


def origin_of(host: str) -> str:
    """An IPv4 address, or an IPv6 /64, since one household has a whole one. Raises ValueError for other text."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return LOOPBACK
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False))
