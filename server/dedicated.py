"""Runs a dedicated server until it is told to stop."""

import asyncio
import logging
import signal
from random import Random

from server import certificate
from server.hosted_map import load_maps
from server.hub import Hub
from server.match.policy import Policy
from server.settings import Settings
from server.sockets import listening
from server.ticker import keep_ticking
from shared.sim import spellbook
from shared.wire.messages import RoomSettings

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    book = spellbook.with_overrides(settings.spells) if settings.spells else spellbook.standard()
    policy = Policy(load_maps(settings.map), book, room_size=settings.room_size, most_bots=settings.room_size)
    first = RoomSettings(
        map=policy.first_map(settings.mode),
        mode=settings.mode,
        bots=min(settings.bots, settings.room_size),
        bot_level=settings.bot_level,
    )
    hub = Hub(policy, first, Random())
    identity = certificate.load_identity(settings.data / certificate.FILE_NAME)
    loop = asyncio.get_running_loop()
    async with listening(hub, settings.host, settings.port, identity.context) as port:
        log.info("listening on %s, port %d (TCP and UDP)", settings.host or "all addresses", port)
        ticking = asyncio.create_task(keep_ticking(hub.tick))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(ticking.cancel))
        await asyncio.wait([ticking])
        if not ticking.cancelled():
            ticking.result()
