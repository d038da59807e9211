"""Runs a dedicated server until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import sys
from collections.abc import Mapping
from random import Random

from server.admin.channel import admin_listener
from server.admission import bans
from server.admission.admission import Admission
from server.hosted_maps.hosted_map import HostedMap
from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from server.invites import keys
from server.invites.gateway import Gateway
from server.invites.invitations import Invitations
from server.match.policy import Policy
from server.net import certificate
from server.net.listener import listening
from server.operation import agones, health
from server.operation.logs import start_logging
from server.operation.metrics import serving_metrics
from server.operation.rotation import Rotation
from server.operation.settings import Settings
from server.run.jobs import until_one_ends
from shared.base import days
from shared.base.errors import UserError
from shared.net.dialling import can_tunnel
from shared.net.lan import announcing
from shared.sim import spellbook
from shared.wire.messages import RoomSettings
from shared.wire.relay import OFF, relay_name

log = logging.getLogger(__name__)

_SPARE_FILES = 1024
_COLLECT_EVERY_S = 60
_YOUNG_OBJECTS = 5000
"""With the default of 700, queued inputs are promoted all the time, and bring on full collections."""


async def serve(settings: Settings) -> None:
    """Everything that can stop the start is read before the port opens."""
    start_logging(settings.log_format)
    stop = _stop_on_signals()
    admission = Admission(settings, bans.Bans(settings.data / bans.FILE_NAME), settings.read_password())
    identity = certificate.load_identity(
        settings.certificate or settings.data / certificate.FILE_NAME, may_create=settings.certificate is None
    )
    key_store = keys.KeyStore(settings.data / keys.FILE_NAME, admission.password)
    if settings.relay != OFF and not can_tunnel():
        raise UserError("a relay needs iroh, which this system lacks; set relay to off, and open the port")
    sidecar_port = agones.sidecar_port(os.environ)
    worker, gateway = Worker(), Gateway()
    rotation = Rotation(settings.map, settings.data / "maps", settings.modes, worker)
    hub = _new_hub(settings, await rotation.load(), admission, worker)
    _allow_open_files(settings.max_players + settings.max_joining + _SPARE_FILES)
    gc.freeze()  # What is loaded by now stays for good, so no collection need stop a tick to look through it.
    gc.set_threshold(_YOUNG_OBJECTS)

    async with contextlib.AsyncExitStack() as running:
        running.push_async_callback(worker.aclose)
        running.push_async_callback(gateway.aclose)  # After the listener's goodbyes, which it carries.
        note_tick_s = running.enter_context(serving_metrics(hub, settings.metrics_host, settings.metrics_port))
        listener = await running.enter_async_context(
            listening(hub, settings.host, settings.port, identity.context, note_tick_s=note_tick_s)
        )
        host, port = listener.address
        invitations = Invitations(admission, listener, gateway, key_store, identity.fingerprint)
        await invitations.use_relay(settings.relay, settings.public_address)
        await running.enter_async_context(admin_listener(hub, invitations, settings.data))
        await running.enter_async_context(announcing(host, port))
        log.info("listening on %s, port %d (TCP and UDP)", settings.host or "all addresses", port)
        log.info("the certificate's fingerprint begins %s", identity.fingerprint[:16])
        if settings.relay != OFF:
            log.info("%s, and whoever has the invite, will see this machine's address", relay_name(settings.relay))
        await until_one_ends(
            listener.ticker.run(),
            stop.wait(),
            rotation.watch(hub),
            _collect_garbage(),
            health.keep_beating(settings.data / health.FILE_NAME, lambda: hub.tick_meter.ticks),
            *([agones.follow(hub, sidecar_port)] if sidecar_port else []),
        )
        log.info("stopping, with %d players", hub.players)


def _new_hub(settings: Settings, maps: Mapping[str, HostedMap], admission: Admission, worker: Worker) -> Hub:
    policy = Policy(
        maps,
        spellbook.with_overrides(settings.spells) if settings.spells else spellbook.standard(),
        modes=settings.modes,
        room_size=settings.room_size,
        most_bots=min(settings.max_room_bots, settings.room_size),
        fresh_map=worker.fresh_map,
        today=days.today,
    )
    first = RoomSettings(
        map=policy.first_map(settings.first_mode),
        mode=settings.first_mode,
        bots=min(settings.bots, settings.room_size),
        bot_level=settings.bot_level,
        charms=settings.charms,
        twists=settings.twist,
    )
    return Hub(policy, first, Random(), admission, settings.name)


async def _collect_garbage() -> None:
    """A finished round is a cycle that holds much memory outside Python, which the collector's counts do not see."""
    while True:
        await asyncio.sleep(_COLLECT_EVERY_S)
        gc.collect()


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
            except ValueError as error:
                raise UserError(f"this system does not allow {wanted} open files; lower max_players") from error
