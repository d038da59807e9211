"""The maps on offer: those in the settings, and whatever the host drops into the map folder, at any time."""

import asyncio
import contextlib
import dataclasses
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from stat import S_ISREG

from maps import catalog
from maps.modes import ModeName
from server.hosted_maps.hosted_map import RANDOM_NAMES, HostedMap, host_file, host_named, name_maps
from server.hosted_maps.worker import Worker
from server.hub.hub import Hub
from shared.base.errors import UserError
from shared.wire.messages import MAX_MAPS

log = logging.getLogger(__name__)

LOOK_EVERY_S = 5

_Stamp = tuple[Path, int, int]


class Rotation:
    def __init__(self, names_or_paths: Sequence[str], folder: Path, modes: Sequence[ModeName], worker: Worker) -> None:
        self._folder, self._modes, self._worker = folder, modes, worker
        self._fixed: list[HostedMap] = []
        self._dropped_in: dict[_Stamp, HostedMap | None] = {}
        for name in names_or_paths or [*catalog.bundled_names(), *RANDOM_NAMES]:
            hosted = host_named(name, seed=secrets.randbits(32))
            if names_or_paths or set(hosted.modes) & set(modes):
                self._fixed.append(_suited(hosted, name, modes))
        if len(self._fixed) > MAX_MAPS:
            raise UserError(f"a rotation has at most {MAX_MAPS} maps")
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)

    async def load(self) -> dict[str, HostedMap]:
        """Before anyone plays, so there is no tick to delay, and no need of the worker."""
        for stamp in self._look():
            self._dropped_in[stamp] = await self._load_file(stamp[0], asyncio.to_thread)
        return self._maps()

    async def watch(self, hub: Hub) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_S)
            await self.refresh(hub)

    async def refresh(self, hub: Hub) -> None:
        stamps = await asyncio.to_thread(self._look)
        if stamps == list(self._dropped_in):
            return
        known = self._dropped_in
        self._dropped_in = {
            stamp: known[stamp] if stamp in known else await self._load_file(stamp[0], self._worker.call)
            for stamp in stamps
        }
        policy = dataclasses.replace(hub.policy, maps=self._maps())
        try:
            if not policy.allows(hub.settings):
                hub.settings = hub.settings.model_copy(update={"map": policy.first_map(hub.settings.mode)})
        except UserError as error:
            log.warning("the rotation stays as it was: %s", error)
            return
        hub.policy = policy
        for room in list(hub.rooms.values()):
            with hub.contained(room):
                room.offer_maps(policy.maps)

    def _look(self) -> list[_Stamp]:
        """A file that is still being copied gets a new stamp, and so another try, when it is whole."""
        stamps = []
        with contextlib.suppress(OSError):
            for path in sorted(self._folder.iterdir()):
                with contextlib.suppress(OSError):
                    stat = path.stat()
                    if S_ISREG(stat.st_mode) and not path.name.startswith("."):
                        stamps.append((path, stat.st_size, max(stat.st_mtime_ns, stat.st_ctime_ns)))
        return stamps

    async def _load_file(self, path: Path, call: Callable[..., Awaitable[HostedMap]]) -> HostedMap | None:
        try:
            if path.suffix.lower() != ".toml":
                raise UserError("a map's file name ends in .toml")
            hosted = _suited(await call(host_file, path), path.name, self._modes)
        except UserError as error:
            log.warning("skipped the map %s: %s", path.name, error)
        except Exception:
            log.exception("skipped the map %s", path.name)
        else:
            log.info("added the map %s from %s", hosted.name, path.name)
            return hosted
        return None

    def _maps(self) -> dict[str, HostedMap]:
        every = [*self._fixed, *filter(None, self._dropped_in.values())]
        if len(every) > MAX_MAPS:
            log.warning("skipped the last %d maps: a rotation has at most %d", len(every) - MAX_MAPS, MAX_MAPS)
        return name_maps(every[:MAX_MAPS])


def _suited(hosted: HostedMap, called: str, modes: Sequence[ModeName]) -> HostedMap:
    if not set(hosted.modes) & set(modes):
        raise UserError(f"{called} is made only for {', '.join(hosted.modes)}, which 'modes' does not allow")
    return hosted
