"""Which way one end sends its snapshots or inputs. Each end runs one of these.

Every packet says whether its sender hears the other's UDP, so silence in either direction soon reaches both ends.
Invariant: unless UDP has lately been good both ways, everything goes over TCP as well.
"""

import math
from enum import Enum, auto

SILENCE_S = 0.15
STEADY_S = 1.5
GIVE_UP_S = 3.0
PROBE_EVERY_S = 0.25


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


TRANSITIONS = {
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
        self._udp_at = self._probed_at = -math.inf
        self._heard_at = now
        self._bad_at = math.inf
        self._heard = self._udp_alone = False

    def udp_arrived(self, now: float) -> None:
        if now - self._udp_at >= SILENCE_S:
            self._bad_at = now
        self._udp_at = now

    def peer_reported(self, hears_our_udp: bool, now: float) -> None:
        self._heard = hears_our_udp
        if hears_our_udp:
            self._heard_at = now

    def hears_udp(self, now: float) -> bool:
        return now - self._udp_at < SILENCE_S

    def choose(self, now: float) -> tuple[bool, bool]:
        """Whether the next packet goes over UDP, and whether over TCP."""
        if self._udp_alone and self._heard and now - self._heard_at < SILENCE_S and now - self._udp_at < SILENCE_S:
            return True, False  # The usual case, which needs no table.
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
        heard = self._heard and now - self._heard_at < SILENCE_S
        if heard and now - self._udp_at < SILENCE_S:
            return Sign.STEADY if now - self._bad_at >= STEADY_S and self.route is not Route.TCP else Sign.HEARD
        self._bad_at = now
        if heard:
            return Sign.HEARD
        return Sign.UNHEARD if now - self._heard_at >= GIVE_UP_S else Sign.STALLED
