"""What is left of a link that was cut off. The client may not know, since a reset can reach one end only."""

from collections.abc import Callable
from typing import Any

from shared.wire.framing import pack
from shared.wire.messages import Goodbye
from shared.wire.sealing import Opener, Sealer

_MOST_ANSWERS = 400
"""Enough for the ten seconds after which a client gives up by itself."""


class Farewell:
    def __init__(
        self,
        goodbye: Goodbye,
        sealer: Sealer,
        opener: Opener,
        send_udp: Callable[[bytes, Any], None],
        kept_until: float,
    ) -> None:
        self.kept_until = kept_until
        self._datagram = sealer.seal(pack(goodbye.model_dump()))
        self._opener, self._send_udp = opener, send_udp
        self._answers_left = _MOST_ANSWERS

    def answer(self, datagram: bytes, address: Any) -> None:
        if self._answers_left and self._opener.open(datagram) is not None:
            self._answers_left -= 1
            self._send_udp(self._datagram, address)
