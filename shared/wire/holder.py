"""Who holds a seat. The server and the client both ask this, and nothing else."""

from enum import IntEnum


class Holder(IntEnum):
    PERSON = 0
    AWAY = 1
    """A person who was cut off. A bot plays their wizard, but for every rule the seat is still a person's."""
    WATCHER = 2
    AWAY_WATCHER = 3
    BOT = 4

    @classmethod
    def of_person(cls, *, plays: bool, is_away: bool) -> "Holder":
        return ((cls.WATCHER, cls.AWAY_WATCHER), (cls.PERSON, cls.AWAY))[plays][is_away]

    @property
    def plays(self) -> bool:
        return self not in _WATCHING

    @property
    def is_person(self) -> bool:
        return self is not Holder.BOT

    @property
    def is_away(self) -> bool:
        return self in _AWAY


_WATCHING = Holder.WATCHER, Holder.AWAY_WATCHER
_AWAY = Holder.AWAY, Holder.AWAY_WATCHER
