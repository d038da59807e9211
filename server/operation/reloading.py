"""Keeps a running server in step with the host's files: the maps folder all the time, and the rest when told to."""

import asyncio
import logging
from collections.abc import Callable

from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from server.operation.config import Config, read_config
from server.operation.map_folder import MapFolder
from server.operation.open_files import allow_open_files
from server.operation.permissions import with_remedy
from server.operation.rotation import rotation_of
from server.operation.settings import Settings
from shared.base.errors import UserError
from shared.replay.folder import ReplayFolder

log = logging.getLogger(__name__)

LOOK_EVERY_S = 5
NEED_A_RESTART = (
    *("host", "port", "data", "certificate", "relay", "public_address"),
    *("log_format", "metrics_port", "metrics_host"),
)


class Reloader:
    def __init__(
        self, hub: Hub, config: Config, folder: MapFolder, worker: Worker, read_settings: Callable[[], Settings]
    ) -> None:
        self.config = config
        self._hub, self._folder, self._worker, self._read_settings = hub, folder, worker, read_settings
        self._offered = hub.policy.maps
        self._told: list[str] = []
        self._turn = asyncio.Lock()
        self._replays = ReplayFolder(config.settings.data / "replays", None, _tell_of_recording)
        self._record_as_set()
        self._tell(rotation_of(config.named_maps, folder, config.settings.modes).troubles)

    async def watch_maps(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_S)
            await self.refresh_maps()

    async def refresh_maps(self) -> None:
        async with self._turn:
            await self._folder.look(self._worker.call)
            maps, troubles = rotation_of(self.config.named_maps, self._folder, self.config.settings.modes)
            if maps != self._offered:
                try:
                    self._hub.offer_maps(maps)
                    self._offered = maps
                except UserError as error:
                    troubles.append(f"the rotation stays as it was: {error}")
            self._tell(troubles)

    async def reload(self) -> list[str]:
        """All or nothing. Gives what the host should know besides."""
        async with self._turn:
            try:
                return await self._reload()
            except Exception as error:  # Whatever it is, it must not end a server that was running well.
                refusal = f"nothing was reloaded: {with_remedy(error) or type(error).__name__}"
                log.warning("%s", refusal, exc_info=not isinstance(error, UserError | OSError))
                raise UserError(refusal) from None

    async def _reload(self) -> list[str]:
        hub, running, wanted = self._hub, self.config.settings, self._read_settings()
        kept = {key: getattr(running, key) for key in NEED_A_RESTART if getattr(running, key) != getattr(wanted, key)}
        config = await read_config(wanted.model_copy(update=kept), self._worker.call)
        await self._folder.look(self._worker.call, try_all=True)
        maps, troubles = rotation_of(config.named_maps, self._folder, config.settings.modes)
        policy = config.policy(maps, self._worker)
        first_settings = config.first_settings(policy)
        allow_open_files(config.settings)
        invite_before = hub.admission.keys.secret

        # Nothing is awaited from here on, so no join and no ban sees half of the change. Only the first step can fail.
        hub.admission.take_up(config.settings, config.password)
        hub.name = config.settings.name
        hub.take_up(policy, first_settings)
        self.config, self._offered = config, maps
        self._record_as_set()

        self._tell(troubles)
        notes = [f"a change to {', '.join(kept)} needs a restart"] if kept else []
        if hub.admission.keys.secret != invite_before:
            notes.append("the password changed, so the invite has ended; `admin invite` gives the new one")
        if banned := [guest.seat.name for guest in hub.banned_guests()]:
            notes.append(f"banned, but here until they leave or are kicked: {', '.join(banned)}")
        log.info("reloaded", extra={"fields": {"maps": len(maps), "bans": len(hub.admission.bans.all)}})
        for note in notes:
            log.warning("%s", note)
        return notes + troubles

    def _record_as_set(self) -> None:
        """Turning it off prunes nothing."""
        if megabytes := self.config.settings.replays_mb:
            self._replays.most_bytes = megabytes * 10**6
        self._hub.replays = self._replays if megabytes else None

    def _tell(self, troubles: list[str]) -> None:
        """Each is logged once, for as long as it lasts."""
        for trouble in troubles:
            if trouble not in self._told:
                log.warning("%s", trouble)
        self._told = troubles


def _tell_of_recording(cause: str) -> None:
    log.warning("a match is no longer being recorded: %s", cause)
