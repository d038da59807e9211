"""A map made ready for play, so that nothing slow is left for a tick to do."""

import itertools
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from maps import catalog, file, script
from maps.checks import require_playable
from maps.generating import STYLES, generate, random_style, random_title
from maps.model import Arena, Cell
from maps.modes import ModeName, offered
from maps.shrinking import Shrinking, shrinking
from maps.spawns import starting_cells
from shared.sim.units import MAX_WIZARDS
from shared.wire.client_link import digest_of

RANDOM_NAMES = tuple(f"random-{style}" for style in STYLES)


@dataclass(frozen=True)
class HostedMap:
    name: str
    """Its name in the server's list, which is all that a client may ask for."""
    arena: Arena
    modes: tuple[ModeName, ...]
    """Those that it can be played in."""
    starts: tuple[Cell, ...]
    """The map's own spawns in their order, and then more, so that every wizard has one."""
    content: bytes = field(repr=False)
    content_without_script: bytes = field(repr=False)
    """For replays."""
    digest: str
    shrinking: Shrinking = field(repr=False)
    bytecode: bytes = field(repr=False)
    """Its script, compiled. Lua does not check bytecode, so this must never come from anywhere but `host_map`."""
    style: str | None = None
    """With one, this map only stands for those that the generator makes: each round gets a new one."""
    is_brought: bool = False
    """It came from a player and not from the host, so it is held to tighter limits."""


def host_map(arena: Arena) -> HostedMap:
    """Raises a `UserError` if its script does not compile."""
    content, starts, bytecode = file.dump(arena), starting_cells(arena, MAX_WIZARDS), script.compiled(arena.script)
    bare = file.dump_without_script(arena) if arena.script else content
    name, digest = arena.name or "Untitled", digest_of(content)
    return HostedMap(name, arena, offered(arena), starts, content, bare, digest, shrinking(arena), bytecode)


def host_file(path: Path) -> HostedMap:
    return host_map(require_playable(file.load(path), path.name))


def host_generated(style: str, seed: int) -> HostedMap:
    return replace(host_map(generate(style, seed)), name=random_title(style), style=style)


def host_named(name_or_path: str, seed: int = 0) -> HostedMap:
    """For what the host typed: a map's name, a file's path, or `random-STYLE`."""
    if style := random_style(name_or_path):
        return host_generated(style, seed)
    return host_map(catalog.playable(name_or_path))


def unused_name(hosted: HostedMap, taken: Container[str]) -> str:
    """Its own, with a number after it if another map has that."""
    names = itertools.chain([hosted.name], (f"{hosted.name} {number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)


def name_maps(maps: Iterable[HostedMap]) -> dict[str, HostedMap]:
    """By name, in order. Different maps with one name are numbered."""
    named: dict[str, HostedMap] = {}
    for hosted in {hosted.digest: hosted for hosted in maps}.values():
        name = unused_name(hosted, named)
        named[name] = replace(hosted, name=name)
    return named


def host_maps(arenas: Iterable[Arena]) -> dict[str, HostedMap]:
    return name_maps(map(host_map, arenas))


def load_maps(names_or_paths: Iterable[str]) -> dict[str, HostedMap]:
    """Those given, or else all the bundled ones."""
    return name_maps(map(host_named, list(names_or_paths) or catalog.bundled_names()))
