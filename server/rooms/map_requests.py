"""Answers requests for a map or its preview. A request is small and its answer large, so both are limited."""

from server.hosted_maps.preview import preview_of
from server.link.link import Link
from server.match.island import Island
from server.match.match import Match
from server.match.seat import Seat
from shared.base.rate_limit import RateLimit
from shared.wire.messages import MapFile

PREVIEW_BURST = 32
PREVIEW_EVERY_S = 0.25


class MapRequests:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._sent: dict[Seat, Island] = {}
        self._previews = RateLimit(PREVIEW_BURST, PREVIEW_EVERY_S)

    def send_map(self, link: Link, seat: Seat, digest: str) -> None:
        """Only the map in play, and once for each world."""
        island = self._match.island
        if digest == island.hosted_map.digest and self._sent.get(seat) is not island:
            self._sent[seat] = island
            link.send(MapFile(content=island.hosted_map.content))

    def send_preview(self, link: Link, seat: Seat, name: str, now: float) -> None:
        if (hosted := self._match.policy.maps.get(name)) and self._previews.take(seat.id, now):
            link.send(preview_of(name, hosted))

    def forget(self, seat: Seat) -> None:
        """For one that has left, or has a new connection, which may ask for the map again."""
        self._sent.pop(seat, None)
