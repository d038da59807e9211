"""Which map comes next: by a vote after a match, or by turns between its rounds."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from server.hosted_maps.hosted_map import HostedMap
from server.match.seat import Seat
from shared.wire.messages import RoomSettings

OTHER_MAPS = 3


class MapDeck:
    """It brings up every map before it repeats one."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._turns: dict[str, int] = {}
        """When each map was last played or put to the vote."""

    def ballot(self, maps: Mapping[str, HostedMap], settings: RoomSettings) -> list[str]:
        """The next in the rotation, then others that look different, and last the map in play, for a rematch."""
        others = _others(maps, settings)
        self._note([settings.map], maps)
        chosen = others[:1]
        while len(chosen) < OTHER_MAPS and (rest := [name for name in others if name not in chosen]):
            themes = {maps[name].arena.theme for name in chosen}
            chosen.append(self._freshest(rest, {name for name in rest if maps[name].arena.theme in themes}))
        self._note(chosen, maps)
        return [*chosen, settings.map]

    def for_next_round(self, maps: Mapping[str, HostedMap], settings: RoomSettings) -> str:
        self._note([settings.map], maps)
        return self._freshest(_others(maps, settings) or [settings.map])

    def _freshest(self, names: list[str], alike: Collection[str] = ()) -> str:
        return min(self._rng.sample(names, len(names)), key=lambda name: (self._turns.get(name, 0), name in alike))

    def _note(self, names: Iterable[str], maps: Collection[str]) -> None:
        turn = max(self._turns.values(), default=0) + 1
        self._turns = {name: it for name, it in self._turns.items() if name in maps} | dict.fromkeys(names, turn)


def _others(maps: Mapping[str, HostedMap], settings: RoomSettings) -> list[str]:
    """Those that suit the mode, round the rotation from the map in play."""
    names = [name for name, hosted in maps.items() if settings.mode in hosted.modes]
    place = names.index(settings.map)
    return names[place + 1 :] + names[:place]


def chosen_map(ballot: Sequence[str], seats: Iterable[Seat]) -> str:
    """A tie, or silence, goes to the next map in the rotation."""
    votes = Counter(seat.vote for seat in seats)
    return max(ballot, key=votes.__getitem__)
