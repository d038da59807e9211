"""Which way one end sends its snapshots or inputs. Each end runs one of these.

Every packet counts the datagrams that its sender has heard, so silence in either direction soon reaches both ends.
Invariant: unless UDP has lately been good both ways, everything goes over TCP as well.
"""

import math
from enum import Enum, auto
from typing import Final

DOUBT_S: Final = 0.055
"""Two packets have gone unanswered. On a clean link, the next ones are copied to TCP while the silence lasts."""
SILENCE_S: Final = 0.18
STEADY_S: Final = 1.5
GIVE_UP_S: Final = 3.0
PROBE_EVERY_S: Final = 0.25

_ONE_PACKET_S: Final = 0.02
_CLEAN_S: Final = 5.0
"""A link is clean unless two doubts within this time have come to nothing."""


class Route(Enum):
    TCP = auto()
    """With a copy over UDP now and then, as a probe."""
    BOTH = auto()
    UDP = auto()


class Sign(Enum):
    STEADY = auto()
    """UDP has been good both ways for STEADY_S."""
    HEARD = auto()
    """The other end hears our UDP, but it is not yet steady both ways."""
    STALLED = auto()
    UNHEARD = auto()
    """None of our UDP has been heard for GIVE_UP_S."""


TRANSITIONS: Final = {
    (Route.TCP, Sign.HEARD): Route.BOTH,
    (Route.BOTH, Sign.STEADY): Route.UDP,
    (Route.BOTH, Sign.UNHEARD): Route.TCP,
    (Route.UDP, Sign.HEARD): Route.BOTH,
    (Route.UDP, Sign.STALLED): Route.BOTH,
    (Route.UDP, Sign.UNHEARD): Route.BOTH,
}


class Path:
    def __init__(self, now: float) -> None:
        self.route = Route.BOTH
        """At first every packet is a probe, since a lost TCP segment would otherwise be a long wait."""
        self.fallbacks = 0
        self.heard = 0
        """How many of the other end's datagrams have come, in 7 bits, which msgpack sends as one byte."""
        self._peer_heard = 0
        self._udp_at = self._tcp_at = self._heard_at = self._probed_at = -math.inf
        self._began_at = now
        self._bad_at = math.inf
        self._udp_alone = self._in_doubt = False
        self._false_alarms_at = -math.inf, -math.inf

    def udp_arrived(self, now: float) -> None:
        if now - self._udp_at >= SILENCE_S:
            self._bad_at = now
        self._udp_at = now
        self.heard = self.heard + 1 & 0x7F

    def tcp_arrived(self, now: float) -> None:
        """The client is in doubt, which it knows half a round trip before the server can. Only the server calls this,
        or each end's copies would keep the other's going."""
        self._tcp_at = now

    def peer_reported(self, heard: int, now: float) -> None:
        """For a packet that is not older than one before it."""
        if heard != self._peer_heard:
            self._peer_heard, self._heard_at = heard, now

    def hears_udp(self, now: float) -> bool:
        return now - self._udp_at < SILENCE_S

    def choose(self, now: float) -> tuple[bool, bool]:
        """Whether the next packet goes over UDP, and whether over TCP."""
        silent_s = now - (self._udp_at if self._udp_at < self._heard_at else self._heard_at)
        if self._udp_alone and silent_s < DOUBT_S:  # The usual case, which needs no table.
            if self._in_doubt:
                self._in_doubt, self._false_alarms_at = False, (self._false_alarms_at[1], now)
            return True, silent_s > _ONE_PACKET_S and now - self._tcp_at < DOUBT_S
        self._in_doubt = self._udp_alone and silent_s < SILENCE_S
        if self._in_doubt:
            return True, now - self._false_alarms_at[0] > _CLEAN_S
        self.route = TRANSITIONS.get((self.route, self._sign(now)), self.route)
        self.fallbacks += self._udp_alone
        self._udp_alone = self.route is Route.UDP
        if self.route is not Route.TCP:
            return True, self.route is Route.BOTH
        probing = now - self._probed_at >= PROBE_EVERY_S
        if probing:
            self._probed_at = now
        return probing, True

    def _sign(self, now: float) -> Sign:
        heard = now - self._heard_at < SILENCE_S
        if heard and self.hears_udp(now):
            return Sign.STEADY if now - self._bad_at >= STEADY_S and self.route is not Route.TCP else Sign.HEARD
        self._bad_at = now
        if heard:
            return Sign.HEARD
        return Sign.UNHEARD if now - max(self._heard_at, self._began_at) >= GIVE_UP_S else Sign.STALLED
