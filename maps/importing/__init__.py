"""Maps from other programs: PNG pictures, Tiled maps and Inkscape drawings."""

import importlib
from collections.abc import Mapping
from pathlib import Path

from maps.importing.draft import Draft, Imported, UnassignedError
from maps.importing.kinds import Kind
from maps.importing.sources import read_file
from shared.base.errors import UserError

# A reader's module is loaded only when it is used, since its library would slow every start.
_READERS = {
    ".png": "png",
    ".tmx": "tiled.reading",
    ".tmj": "tiled.reading",
    ".json": "tiled.reading",
    ".svg": "svg.reading",
}
SUFFIXES = tuple(_READERS)


def import_map(path: Path, assigned: Mapping[str, Kind] | None = None) -> Imported:
    """`assigned` gives kinds to a picture's colours, as RRGGBB, or else to layers, by name."""
    if path.suffix.lower() not in _READERS:
        raise UserError(f"{path}: only files that end in {', '.join(SUFFIXES)} can be imported")
    reader = importlib.import_module(f"{__name__}.{_READERS[path.suffix.lower()]}")
    content, draft = read_file(path), Draft(path.stem, assigned or {})
    try:
        reader.read(content, path.parent, draft)
        return draft.finish()
    except UnassignedError as error:
        raise UnassignedError(f"{path}: {error.cause}", error.advice, draft.parts) from error
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
