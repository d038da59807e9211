"""Who may come into one room."""

from dataclasses import dataclass, field

from server.admission.leavers import Visitor
from server.admission.origin import LOOPBACK, TUNNEL

BARRED_S = 60
"""Long enough for the leader to lock the room, and short enough to forgive a slip of the hand."""
BARRED_BY_VOTE_S = 600


@dataclass
class Door:
    is_public: bool = False
    """Nobody named the room, so whoever names none may be sent to it. It has no password, and cannot be locked."""
    password: str = field(default="", repr=False)
    opened_from: str = LOOPBACK
    is_locked: bool = False
    _barred_until: dict[str, float] = field(default_factory=dict)
    """By a player's id or an address, on the room's clock."""

    def bar(self, visitor: Visitor, now: float) -> None:
        """A public room bars the address too, since a new key is free. Others at that address get another room."""
        by_address = self.is_public and visitor.address not in (LOOPBACK, TUNNEL)
        self._barred_until = {who: until for who, until in self._barred_until.items() if until > now}
        for who in (visitor.player, visitor.address) if by_address else (visitor.player,):
            self._barred_until[who] = now + (BARRED_BY_VOTE_S if self.is_public else BARRED_S)

    def barred_for_s(self, player: str, address: str, now: float) -> float:
        return max(0, *(self._barred_until.get(who, 0) - now for who in (player, address)))
