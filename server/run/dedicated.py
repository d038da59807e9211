"""Runs a dedicated server until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import os
from collections.abc import Callable
from random import Random

from server.admin.channel import admin_listener
from server.admin.orders import Controls
from server.admission import bans
from server.admission.admission import Admission
from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from server.invites import keys
from server.invites.gateway import Gateway
from server.invites.invitations import Invitations
from server.net import certificate
from server.net.listener import listening
from server.operation import agones, data_folder, health, memory, permissions
from server.operation.config import read_config
from server.operation.draining import Drain
from server.operation.logs import start_logging
from server.operation.map_folder import MapFolder
from server.operation.metrics import serving_metrics
from server.operation.open_files import allow_open_files
from server.operation.reloading import Reloader
from server.operation.rotation import rotation_of
from server.operation.settings import Settings
from server.run.jobs import until_one_ends
from server.run.signals import Signals
from server.uploads.checking import check_uploads
from shared.base.errors import UserError
from shared.net.dialling import can_tunnel
from shared.net.lan import announcing
from shared.wire.messages import Cause
from shared.wire.relay import OFF, relay_name

log = logging.getLogger(__name__)

_YOUNG_OBJECTS = 5000
"""With the default of 700, queued inputs are promoted all the time, and bring on full collections."""


async def serve(read_settings: Callable[[], Settings]) -> None:
    """The settings are read again at each reload."""
    signals = Signals()
    with permissions.remedies():
        settings = read_settings()
        start_logging(settings.log_format)
        with data_folder.claimed(settings.data):
            await _serve(settings, read_settings, signals)


async def _serve(settings: Settings, read_settings: Callable[[], Settings], signals: Signals) -> None:
    """Everything that can stop the start is read before the port opens."""
    if settings.relay != OFF and not can_tunnel():
        raise UserError("a relay needs iroh, which this system lacks; set relay to off, and open the port")
    sidecar_port = agones.sidecar_port(os.environ)
    identity = certificate.load_identity(
        settings.certificate or settings.data / certificate.FILE_NAME, may_create=settings.certificate is None
    )
    worker, gateway = Worker(), Gateway()
    hub, reloader = await _load(settings, read_settings, worker)
    drain = Drain(hub, lambda: reloader.config.settings.drain_seconds)
    gc.freeze()  # What is loaded by now stays for good, so no collection need stop a tick to look through it.
    gc.set_threshold(_YOUNG_OBJECTS)

    # Games wait for a server to come back, but in a fleet its port passes to another.
    cause: Cause = "closed" if sidecar_port else "shutdown"
    async with contextlib.AsyncExitStack() as running:
        running.push_async_callback(worker.aclose)
        running.push_async_callback(gateway.aclose)  # After the listener's goodbyes, which it carries.
        if sidecar_port:
            await running.enter_async_context(agones.ending_with_shutdown(sidecar_port))
        note_tick_s = running.enter_context(serving_metrics(hub, settings.metrics_host, settings.metrics_port))
        listener = await running.enter_async_context(
            listening(hub, settings.host, settings.port, identity.context, cause=cause, note_tick_s=note_tick_s)
        )
        host, port = listener.address
        invitations = Invitations(hub.admission.keys, listener, gateway, identity.fingerprint)
        await invitations.use_relay(settings.relay, settings.public_address)
        controls = Controls(hub, invitations, reloader.reload, drain.begin)
        await running.enter_async_context(admin_listener(controls.carry_out, settings.data))
        await running.enter_async_context(announcing(host, port))
        log.info("listening on %s, port %d (TCP and UDP)", settings.host or "all addresses", port)
        log.info("the certificate's fingerprint begins %s", identity.fingerprint[:16])
        if settings.relay != OFF:
            log.info("%s, and whoever has the invite, will see this machine's address", relay_name(settings.relay))
        await until_one_ends(
            listener.ticker.run(),
            signals.wait_for_stop(drain.begin if sidecar_port else None),
            signals.reload_on_hangup(reloader.reload),
            drain.wait_until_done(),
            reloader.watch_maps(),
            check_uploads(hub),
            memory.keep_releasing(),
            health.keep_beating(settings.data / health.FILE_NAME, lambda: hub.tick_meter.ticks),
            *([agones.follow(hub, sidecar_port)] if sidecar_port else []),
        )
        log.info("stopping, with %d players", hub.players)


async def _load(settings: Settings, read_settings: Callable[[], Settings], worker: Worker) -> tuple[Hub, Reloader]:
    """Nobody plays yet, so there is no tick to delay, and no need of the worker."""
    ban_list = bans.Bans(settings.data / bans.FILE_NAME)
    config, folder = await read_config(settings, asyncio.to_thread), MapFolder(settings.data / "maps")
    with contextlib.suppress(OSError):
        folder.path.mkdir()
    await folder.look(asyncio.to_thread)
    policy = config.policy(rotation_of(config.named_maps, folder, settings.modes).maps, worker)
    first_settings = config.first_settings(policy)
    allow_open_files(settings)
    key_store = keys.KeyStore(settings.data / keys.FILE_NAME, config.password)
    hub = Hub(
        policy, first_settings, Random(), Admission(settings, ban_list, config.password, key_store), settings.name
    )
    return hub, Reloader(hub, config, folder, worker, read_settings)
