"""Finds the map that a user means, among the bundled ones and their own."""

import os
import re
from pathlib import Path

from maps import file
from maps.checks import require_playable
from maps.model import Arena
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import read_bounded

DEFAULT = "brink"

_BUNDLED = Path(__file__).parent / "arenas"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


def bundled_names() -> list[str]:
    """The default map comes first."""
    return sorted((path.stem for path in _BUNDLED.glob("*.toml")), key=lambda name: (name != DEFAULT, name))


def is_bundled(path: Path) -> bool:
    return path.resolve().parent == _BUNDLED.resolve()


def own_folder() -> Path:
    return storage.home() / "maps"


def own_maps() -> list[Path]:
    """The user's saved maps, by file name. Some may be unfinished or damaged."""
    found = (path for path in own_folder().glob("*.toml") if path.is_file() and not path.name.startswith("."))
    return sorted(found, key=lambda path: path.stem.casefold())


def locate(name_or_path: str) -> Path:
    """The file of a map that the user named. It accepts any path, so never pass it text from the network."""
    if name_or_path.lower() in bundled_names():
        return _BUNDLED / f"{name_or_path.lower()}.toml"
    # Unlike Path's methods, these raise nothing for an unknown user or an overlong name.
    if os.path.isfile(path := os.path.expanduser(name_or_path)):  # noqa: PTH111, PTH113
        return Path(path)
    for own in own_maps():
        if name_or_path.casefold() in (own.stem.casefold(), own.name.casefold()):
            return own
    bundled = ", ".join(bundled_names())
    raise UserError(f"'{name_or_path}' is not a map file, one of your own maps or a bundled map ({bundled})")


def playable(name_or_path: str) -> Arena:
    return require_playable(file.load(locate(name_or_path)), name_or_path)


def own_path(words: str) -> Path:
    """Always directly in the user's folder of maps: of the words, only letters and digits reach the file's name."""
    stem = "-".join(re.findall(r"[^\W_]+", words.lower().removesuffix(".toml")))[:48] or "untitled"
    if stem in bundled_names() or _WINDOWS_DEVICES.fullmatch(stem):
        stem = f"my-{stem}"
    return own_folder() / f"{stem}.toml"


def unused_path(words: str) -> Path:
    """Like `own_path`, but numbered if a file is there already."""
    return storage.unused(own_path(words))


def keep_copy(arena: Arena) -> Path:
    """Saves a map among the user's own, and replaces none of them. Keeping it again finds the first copy."""
    content = file.dump(arena)
    for path in own_maps():
        if path.stem.startswith(own_path(arena.name).stem) and read_bounded(path) == content:
            return path
    path = unused_path(arena.name)
    file.save(arena, path)
    return path
