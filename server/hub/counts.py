"""What has happened since the start, for the metrics."""

from collections import Counter
from dataclasses import dataclass, field

from shared.wire.messages import Cause


@dataclass
class Counts:
    """Plain numbers, so that counting costs a packet next to nothing."""

    tcp_bytes_in: int = 0
    tcp_bytes_out: int = 0
    udp_bytes_in: int = 0
    udp_bytes_out: int = 0
    joins: int = 0
    fallbacks: int = 0
    room_faults: int = 0
    refusals: Counter[Cause] = field(default_factory=Counter)
