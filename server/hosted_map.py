"""A map made ready for play, so that nothing slow is left for a tick to do."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from maps import catalog, file
from maps.model import Arena, Cell
from maps.shrinking import shrinking
from maps.spawns import starting_cells
from shared.sim.units import MAX_WIZARDS
from shared.wire.client_link import digest_of


@dataclass(frozen=True)
class HostedMap:
    name: str
    """Its name in the server's list, which is all that a client may ask for."""
    arena: Arena
    starts: tuple[Cell, ...]
    content: bytes = field(repr=False)
    digest: str


def host_map(arena: Arena, name: str | None = None) -> HostedMap:
    shrinking(arena)
    content = file.dump(arena)
    return HostedMap(
        name or arena.name or "Untitled", arena, starting_cells(arena, MAX_WIZARDS), content, digest_of(content)
    )


def name_maps(maps: Iterable[HostedMap]) -> dict[str, HostedMap]:
    """By name, in order. Different maps with one name are numbered."""
    named: dict[str, HostedMap] = {}
    for hosted in {hosted.digest: hosted for hosted in maps}.values():
        name, copies = hosted.name, 1
        while name in named:
            copies += 1
            name = f"{hosted.name} {copies}"
        named[name] = replace(hosted, name=name)
    return named


def host_maps(arenas: Iterable[Arena]) -> dict[str, HostedMap]:
    return name_maps(map(host_map, arenas))


def load_maps(names_or_paths: Iterable[str]) -> dict[str, HostedMap]:
    """Those given, or else all the bundled ones."""
    return host_maps(catalog.playable(name) for name in list(names_or_paths) or catalog.bundled_names())
