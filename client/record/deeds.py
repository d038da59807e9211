"""The deeds. Earning one changes nothing in a match."""

from collections.abc import Callable
from typing import NamedTuple

from client.record.record import Record

COUNTS = frozenset(
    {"matches", "wins", "kills", "knockouts", "kills_when_dead", "long_swims", "unhurt_wins", "narrow_wins"}
)
BESTS = frozenset({"waves_cleared", "kills_at_once"})
"""Only these figures are taken from a server, so that none can fill the record with names of its own."""


class Deed(NamedTuple):
    key: str
    """It is stored, so it never changes."""
    title: str
    task: str
    progress: Callable[[Record], int]
    goal: int = 1


DEEDS = (
    Deed("first_knockout", "Over the Brink", "Push someone to their end.", lambda it: it.count("knockouts")),
    Deed("first_win", "Top Step", "Win a match.", lambda it: it.count("wins")),
    Deed("double_kill", "Two Birds", "Get two kills within three seconds.", lambda it: it.best("kills_at_once"), 2),
    Deed("kill_when_dead", "The Last Word", "Get a kill after you have died.", lambda it: it.count("kills_when_dead")),
    Deed(
        "long_swim",
        "A Long Way Back",
        "Spend three seconds off the floor, and live.",
        lambda it: it.count("long_swims"),
    ),
    Deed("narrow_win", "By a Thread", "Win a round with 10 health or less.", lambda it: it.count("narrow_wins")),
    Deed(
        "unhurt_win", "Not a Scratch", "Beat three or more, and end at full health.", lambda it: it.count("unhurt_wins")
    ),
    Deed("many_spells", "Well Read", "Cast twenty different spells.", lambda it: len(it.casts), 20),
    Deed("many_matches", "Old Hat", "Play 25 matches.", lambda it: it.count("matches"), 25),
    Deed("many_knockouts", "Lava's Friend", "Push 250 wizards to their end.", lambda it: it.count("knockouts"), 250),
    Deed("fifth_wave", "Giant Toppler", "Clear five waves of the Gauntlet.", lambda it: it.best("waves_cleared"), 5),
    Deed("last_wave", "Queen's Bane", "Clear all ten waves of the Gauntlet.", lambda it: it.best("waves_cleared"), 10),
)


def newly_earned(record: Record) -> list[Deed]:
    return [deed for deed in DEEDS if deed.key not in record.deeds and deed.progress(record) >= deed.goal]
