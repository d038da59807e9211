"""The vote on the next map."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from server.hosted_maps.hosted_map import HostedMap
from server.match.seat import Seat
from shared.wire.messages import RoomSettings

BALLOT_SIZE = 3


def next_maps(maps: Mapping[str, HostedMap], settings: RoomSettings) -> list[str]:
    """Those that follow the map in play and suit the mode, round the rotation."""
    names = [name for name, hosted in maps.items() if settings.mode in hosted.modes]
    after = names.index(settings.map) + 1
    return (names[after:] + names[:after])[:BALLOT_SIZE]


def chosen_map(ballot: Sequence[str], seats: Iterable[Seat]) -> str:
    """A tie, or silence, goes to the next map in the rotation."""
    votes = Counter(seat.vote for seat in seats)
    return max(ballot, key=votes.__getitem__)
