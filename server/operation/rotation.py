"""The maps on offer: those that the settings name, and then those in the maps folder."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from maps import catalog
from maps.modes import ModeName
from server.hosted_maps.hosted_map import RANDOM_NAMES, HostedMap, host_named, name_maps
from server.operation.map_folder import Call, MapFolder
from shared.base.errors import UserError
from shared.wire.messages import MAX_MAPS


class Rotation(NamedTuple):
    maps: dict[str, HostedMap]
    troubles: list[str]
    """What was left out, and why."""


async def load_named(names_or_paths: Sequence[str], modes: Sequence[ModeName], call: Call) -> list[HostedMap]:
    """With no names, the bundled and the random maps that suit the modes."""
    if len(names_or_paths) > MAX_MAPS:
        raise UserError(f"a rotation has at most {MAX_MAPS} maps")
    named = []
    for name in names_or_paths or [*catalog.bundled_names(), *RANDOM_NAMES]:
        hosted = await call(host_named, name, secrets.randbits(32))
        if set(hosted.modes) & set(modes):
            named.append(hosted)
        elif names_or_paths:
            raise UserError(f"{name} is {_unsuited(hosted)}")
    return named


def rotation_of(named: Sequence[HostedMap], folder: MapFolder, modes: Sequence[ModeName]) -> Rotation:
    every, troubles = list(named), folder.troubles
    for file_name, hosted in folder.maps.items():
        if set(hosted.modes) & set(modes):
            every.append(hosted)
        else:
            troubles.append(f"skipped the map {file_name}: it is {_unsuited(hosted)}")
    if len(every) > MAX_MAPS:
        troubles.append(f"skipped the last {len(every) - MAX_MAPS} maps: a rotation has at most {MAX_MAPS}")
    return Rotation(name_maps(every[:MAX_MAPS]), troubles)


def _unsuited(hosted: HostedMap) -> str:
    return f"made only for {', '.join(hosted.modes)}, which 'modes' does not allow"
