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

_BOTS = 8
_SETTLING_TICKS, _TIMED_TICKS = ticks(0.5), ticks(3)


def host_upload(packed: bytes) -> HostedMap:
    hosted = replace(host_map(require_playable(upload.unpacked(packed), "it")), is_brought=True)
    if not hosted.modes:
        raise UserError("it cannot be played in any mode")
    _play(hosted)
    return hosted


def _play(hosted: HostedMap) -> None:
    """A warm-up among bots. Raises a `UserError` if the map's script fails in it, or if it is too much work."""
    rng, mode = Random(0), "custom" if "custom" in hosted.modes else hosted.modes[0]
    settings = RoomSettings(map=hosted.name, mode=mode, bots=_BOTS)
    match = Match(Policy({hosted.name: hosted}, leader_starts=True), settings, rng)
    roster = Roster(match, rng)
    roster.fill_with_bots(_BOTS)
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
