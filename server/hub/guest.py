"""Everyone who has a seat on the server, whether they are connected or their seat is being kept."""

import math
import secrets
from dataclasses import dataclass, field

from server.admission.leavers import Visitor
from server.link.link import Link
from server.match.seat import Seat
from server.rooms.room import Room
from shared.wire.sealing import KEY_BYTES


@dataclass(eq=False)
class Guest:
    player: str
    origin: str
    room: Room
    seat: Seat
    """The first of the connection's seats."""
    is_host: bool = False
    """They host this game from the menu."""
    link: Link | None = None
    kept_until: float = math.inf
    token: bytes = field(default_factory=lambda: secrets.token_bytes(KEY_BYTES), repr=False)
    """The only thing that gets the seat back."""
    found_at: str = ""
    """For someone in the tunnel: the origin that their packets come from, once there has been a direct way."""

    @property
    def seats(self) -> list[Seat]:
        return list(self.seat.couch.values())

    @property
    def address(self) -> str:
        """What a ban by address goes by."""
        return self.found_at or self.origin

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.seat.name, self.player, self.address)

    @property
    def log_fields(self) -> dict[str, str]:
        return self.visitor._asdict() | {"room": self.room.name}
