"""Checks a stranger's map by playing a little of it. This is slow, so it never runs in the process that ticks."""

import time
from dataclasses import replace
from random import Random

from maps.checks import require_playable
from server.hosted_maps.hosted_map import HostedMap, host_map
from server.match.match import Match
from server.match.policy import Policy
from server.rooms.roster import Roster
from shared.base.errors import UserError
from shared.sim.units import ticks
from shared.wire import upload
from shared.wire.messages import RoomSettings

MOST_S_A_TICK = 0.002
"""Of CPU time. A bundled map takes a small part of this, and a script may add half of it."""
MOST_S_TO_BEGIN = 0.03
"""For an island's first tick, in which the walls near each wizard are built while every other room waits."""

_BOTS = 8
_SETTLING_TICKS, _TIMED_TICKS = ticks(0.5), ticks(3)


def host_upload(packed: bytes) -> HostedMap:
    hosted = replace(host_map(require_playable(upload.unpacked(packed), "it")), is_brought=True)
    if not hosted.modes:
        raise UserError("it cannot be played in any mode")
    # The lesser of two tries, since the first also fills this process's caches.
    if min(_first_tick_s(hosted) for _ in range(2)) > MOST_S_TO_BEGIN:
        raise UserError("it takes the server too long to begin; try fewer separate pieces of wall")
    _play(hosted)
    return hosted


def _among_bots(hosted: HostedMap) -> tuple[Match, Roster]:
    rng, mode = Random(0), "custom" if "custom" in hosted.modes else hosted.modes[0]
    settings = RoomSettings(map=hosted.name, mode=mode, bots=_BOTS)
    match = Match(Policy({hosted.name: hosted}, leader_starts=True), settings, rng)
    roster = Roster(match, rng)
    roster.fill_with_bots(_BOTS)
    return match, roster


def _first_tick_s(hosted: HostedMap) -> float:
    match, roster = _among_bots(hosted)
    began_s = time.process_time()
    match.step(roster.inputs())
    return time.process_time() - began_s


def _play(hosted: HostedMap) -> None:
    """A warm-up among bots. Raises a `UserError` if the map's script fails in it, or if it is too much work."""
    match, roster = _among_bots(hosted)
    for count in _SETTLING_TICKS, _TIMED_TICKS:
        # The first ticks fill caches and start the script, so they get as long as all the later ones.
        ends_s = time.process_time() + _TIMED_TICKS * MOST_S_A_TICK
        for _ in range(count):
            match.step(roster.inputs())
            if match.script_errors:
                raise UserError(match.script_errors[0])
            if time.process_time() > ends_s:
                limit = f"over {MOST_S_A_TICK * 1000:g} ms a tick"
                raise UserError(f"it is too much work for the server, at {limit}; try fewer or smaller movers")
