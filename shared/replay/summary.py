"""What a list, or a script, wants to know of a replay."""

from datetime import datetime
from typing import NamedTuple

from maps.model import Arena
from shared.replay.marks import Mark
from shared.replay.reader import Replay
from shared.wire.messages import RoomState


class Summary(NamedTuple):
    began: datetime
    seconds: float
    is_whole: bool
    map: str
    """Where it ended. The maps may have changed from round to round."""
    mode: str
    result: str
    color: int | None
    """The winner's."""
    room: RoomState
    """As it was at the end."""
    arena: Arena
    deaths: list[Mark]


def summarise(replay: Replay) -> Summary:
    last = next(replay.moments_from(replay.last_tick))
    room, choices, _ = last.standing
    mode = choices.modes[0].title if choices.modes else room.settings.mode
    winners = [seat for seat in room.seats if seat.id in room.winners and room.phase == "podium"]
    return Summary(
        replay.began,
        replay.seconds,
        replay.is_whole,
        room.settings.map,
        mode,
        _result(replay, room),
        room.color_of(winners[0]) if len({seat.team for seat in winners}) == 1 else None,
        room,
        last.map.arena,
        [mark for mark in replay.marks if mark.kind == "death"],
    )


def _result(replay: Replay, room: RoomState) -> str:
    if room.phase != "podium":
        where = room.display.heading.lower() or (f"round {room.round}" if room.rounds > 1 else "the fight")
        how = "Ended" if replay.ended_early else "Left" if replay.is_whole else "Cut short"
        return f"{how} in {where}"
    sides = {room.side_of(seat) for seat in room.seats if seat.id in room.winners}
    return room.display.verdict or (f"{sides.pop()} won" if len(sides) == 1 else "A tie")
