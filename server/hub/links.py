"""The open connections, and a goodbye for each of those that were cut off in the last minute."""

from server.link.farewell import Farewell
from server.link.link import Link, Transport
from shared.wire.messages import CUT_OFF, REJOIN_S, Cause

_MOST_FAREWELLS = 1024


class Links:
    """Both tables go by the connection id, with which every datagram begins."""

    def __init__(self) -> None:
        self.open: dict[bytes, Link] = {}
        self.farewells: dict[bytes, Farewell] = {}
        """The oldest first."""

    def connect(self, transport: Transport, now: float, origin: str) -> Link:
        link = Link(transport, now, origin)
        while link.id in self.open:
            link = Link(transport, now, origin)
        self.open[link.id] = link
        return link

    def close(self, link: Link, reason: str, cause: Cause, now: float) -> None:
        if self.open.get(link.id) is link:
            del self.open[link.id]
            if cause in CUT_OFF and (farewell := link.farewell(reason, cause, now + REJOIN_S)):
                self.farewells[link.id] = farewell
                if len(self.farewells) > _MOST_FAREWELLS:
                    del self.farewells[next(iter(self.farewells))]
        link.close(reason, cause)

    def sweep(self, now: float) -> None:
        while self.farewells and self.farewells[oldest := next(iter(self.farewells))].kept_until <= now:
            del self.farewells[oldest]
