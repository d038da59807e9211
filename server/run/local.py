"""The server that a client starts as its child, for a match on this machine. `shared.wire.local` is their language."""

import asyncio
import contextlib
import os
import secrets
import sys
import threading
from collections.abc import Callable
from random import Random
from typing import BinaryIO

from maps import file
from maps.checks import require_playable
from maps.generating import STYLES
from server.admission.admission import Admission
from server.admission.limits import Limits
from server.hosted_maps.hosted_map import host_generated, host_map, name_maps
from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from server.match.policy import Policy
from server.net import certificate
from server.net.listener import listening
from server.run.ticker import Ticker
from shared.base import storage
from shared.base.errors import UserError
from shared.net.lan import announcing
from shared.sim.units import MAX_WIZARDS
from shared.wire.local import Hosting, LocalPause, LocalPlan, LocalReady
from shared.wire.messages import MAX_MAPS, RoomSettings
from shared.wire.sealing import KEY_BYTES

_LIMITS = Limits(max_players=MAX_WIZARDS, max_rooms=1, max_joining=64)


async def serve_parent() -> None:
    pipe = _take_over_stdin()
    if line := pipe.readline():
        try:
            await _serve(LocalPlan.model_validate_json(line), pipe)
        except UserError as error:
            _tell_parent(LocalReady(error=str(error)))


def _take_over_stdin() -> BinaryIO:
    """On Windows, a new process such as the worker hangs if its standard input is a pipe that is being read."""
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    nowhere = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nowhere, sys.stdin.fileno())
    os.close(nowhere)
    return pipe


async def _serve(plan: LocalPlan, pipe: BinaryIO) -> None:
    arenas = [file.parse(text.encode()) for text in plan.maps]
    maps = [host_map(require_playable(arena, arena.name)) for arena in arenas]
    if not (plan.quick_start or plan.dummies):
        maps += [host_generated(style, secrets.randbits(32)) for style in STYLES]
    worker = Worker()
    policy = Policy(
        name_maps(maps[:MAX_MAPS]),
        room_size=MAX_WIZARDS,
        most_bots=MAX_WIZARDS,
        leader_starts=plan.hosting is not None,
        quick_start=plan.quick_start,
        dummies=plan.dummies,
        fresh_map=worker.fresh_map,
    )
    settings = RoomSettings(map=policy.first_map(plan.mode), mode=plan.mode, bots=plan.bots, bot_level=plan.bot_level)
    hosting = plan.hosting or Hosting(port=0)
    host = None if plan.hosting else "127.0.0.1"
    owner_key = secrets.token_bytes(KEY_BYTES) if plan.hosting else b""
    admission = Admission(_LIMITS, password=hosting.password, only_room="room 1", owner_key=owner_key)
    hub = Hub(policy, settings, Random(), admission, hosting.name)
    identity = certificate.load_identity(storage.home() / "server" / certificate.FILE_NAME)
    loop = asyncio.get_running_loop()

    def pause(wanted: bool) -> None:
        for room in hub.rooms.values():
            room.pause(wanted)

    async with (
        contextlib.aclosing(worker),
        listening(hub, host, hosting.port, identity.context, "The host has closed the game.") as (bound_host, port),
        announcing(bound_host, port),
    ):
        ticking = asyncio.create_task(Ticker(hub.tick, next_is_empty=hub.next_tick_is_empty).run())
        # A thread, because Windows cannot wait for a pipe in an event loop.
        threading.Thread(target=_obey_parent, args=(pipe, loop, pause, ticking.cancel), daemon=True).start()
        _tell_parent(LocalReady(port=port, fingerprint=identity.fingerprint, owner_key=owner_key.hex()))
        await asyncio.wait([ticking])
        if not ticking.cancelled():
            ticking.result()


def _obey_parent(
    pipe: BinaryIO, loop: asyncio.AbstractEventLoop, pause: Callable[[bool], None], stop: Callable[[], object]
) -> None:
    for line in pipe:
        loop.call_soon_threadsafe(pause, LocalPause.model_validate_json(line).paused)
    loop.call_soon_threadsafe(stop)


def _tell_parent(ready: LocalReady) -> None:
    sys.stdout.buffer.write(ready.model_dump_json().encode() + b"\n")
    sys.stdout.buffer.flush()
