"""The folder that the host drops maps into, at any time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISREG

from server.hosted_maps.hosted_map import HostedMap, host_file
from server.operation.permissions import with_remedy
from shared.base.errors import UserError

log = logging.getLogger(__name__)

MOST_LOOKS_BETWEEN_TRIES = 128

Call = Callable[..., Awaitable[HostedMap]]
"""Runs a job with its arguments, somewhere that does not hold up a tick."""
_Stamp = tuple[int, int]
"""A file's size and time. It changes while a file is being copied, so the whole file gets another try."""


@dataclass
class _File:
    stamp: _Stamp | None = None
    hosted: HostedMap | None = None
    """The last version that could be loaded."""
    trouble: str = ""
    failures: int = 0
    next_try: int = 0
    """The look at which to try again. The fault may have been the worker's or the disk's, so it never gives up."""


class MapFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files: dict[Path, _File] = {}
        self._trouble = ""
        self._looks = 0

    @property
    def maps(self) -> dict[str, HostedMap]:
        """By their files' names."""
        return {path.name: file.hosted for path, file in self._files.items() if file.hosted}

    @property
    def troubles(self) -> list[str]:
        return [trouble for trouble in (self._trouble, *(file.trouble for file in self._files.values())) if trouble]

    async def look(self, call: Call, *, try_all: bool = False) -> None:
        """A folder that cannot be read is not an empty one: its maps stay."""
        self._looks += 1
        try:
            stamps = await asyncio.to_thread(self._stamps)
        except UserError as error:
            self._trouble = with_remedy(error)
            return
        self._trouble, self._files = "", {path: self._files.get(path) or _File() for path in stamps}
        for path, file in self._files.items():
            if file.stamp != stamps[path]:
                file.stamp, file.failures = stamps[path], 0
            elif not (file.trouble and (try_all or self._looks >= file.next_try)):
                continue
            await self._load(path, file, call)

    def _stamps(self) -> dict[Path, _Stamp]:
        try:
            if not self.path.exists():
                return {}
            return {path: _stamp(path) for path in sorted(self.path.iterdir()) if not path.name.startswith(".")}
        except OSError as error:
            raise UserError(f"cannot read the maps folder {self.path}: {error.strerror}") from error

    async def _load(self, path: Path, file: _File, call: Call) -> None:
        try:
            await asyncio.to_thread(_require_a_map_file, path)
            file.hosted, file.trouble = await call(host_file, path), ""
        except Exception as error:
            if not isinstance(error, UserError | OSError) and not file.failures:
                log.exception("the map %s broke its loader", path.name)
            verb = "kept the earlier version of" if file.hosted else "skipped"
            file.trouble = f"{verb} the map {path.name}: {with_remedy(error) or type(error).__name__}"
            file.next_try = self._looks + min(2**file.failures, MOST_LOOKS_BETWEEN_TRIES)
            file.failures += 1
        else:
            log.info("added the map %s from %s", file.hosted.name, path.name)


def _stamp(path: Path) -> _Stamp:
    try:
        stat = path.stat()
    except OSError:
        return 0, 0  # Loading it says why.
    return stat.st_size, max(stat.st_mtime_ns, stat.st_ctime_ns)


def _require_a_map_file(path: Path) -> None:
    """It is opened here as well as in the worker, since an error loses its cause on the way back from there."""
    try:
        if not S_ISREG(path.stat().st_mode):
            raise UserError("it is not a file, and folders inside the maps folder are not read")
        if path.suffix.lower() != ".toml":
            raise UserError("a map's file name ends in .toml")
        path.open("rb").close()
    except OSError as error:
        raise UserError(f"cannot read it: {error.strerror}") from error
