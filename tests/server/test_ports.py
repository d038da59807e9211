import errno
import itertools
import socket

import pytest

from server.net.listener import bind
from shared.base.errors import UserError

RESERVED = range(50000, 52000)


@pytest.fixture(autouse=True)
def _hyper_v(monkeypatch):
    """As on Windows, free ports are given out in order. The next 2,000 are reserved for UDP."""
    in_order, real_bind = itertools.count(RESERVED.start), socket.socket.bind

    def bind_as_windows(self, address):
        host, port = address[0], address[1] or next(in_order)
        if self.type == socket.SOCK_DGRAM and port in RESERVED:
            raise OSError(errno.EACCES, "An attempt was made to access a socket in a way forbidden")
        real_bind(self, (host, port))

    monkeypatch.setattr(socket.socket, "bind", bind_as_windows)


def test_a_free_port_is_found_beyond_a_reserved_block():
    for _ in range(50):
        tcp, udp = bind("127.0.0.1", 0)
        with tcp, udp:
            assert tcp.getsockname() == udp.getsockname()


def test_a_reserved_port_is_named_as_such():
    with pytest.raises(UserError, match="port 51999 is reserved by the system"):
        bind("127.0.0.1", 51999)
