"""Maps from other programs: PNG pictures, Tiled maps and SVG drawings."""

import importlib
from pathlib import Path
from typing import NamedTuple

from maps.importing.choices import Choices
from maps.importing.draft import Draft, Imported, UndecidedError
from maps.importing.sources import read_file
from shared.base.errors import UserError


class Format(NamedTuple):
    noun: str
    reader: str
    """Its module is loaded only when it is used, since its library would slow every start."""
    options: tuple[str, ...]


_TILED = Format("a Tiled map", "tiled.reading", ("--layer", "--tile", "--empty"))
_FORMATS = {
    ".png": Format("a PNG picture", "png", ("--color", "--tile-size", "--empty")),
    ".tmx": _TILED,
    ".tmj": _TILED,
    ".json": _TILED,
    ".svg": Format("an SVG drawing", "svg.reading", ("--layer", "--color", "--tile-size", "--area", "--empty")),
}
SUFFIXES = tuple(_FORMATS)


def options_for(path: Path) -> tuple[str, ...]:
    known = _FORMATS.get(path.suffix.lower())
    return known.options if known else ()


def import_map(path: Path, choices: Choices | None = None) -> Imported:
    choices = choices or Choices()
    if (known := _FORMATS.get(path.suffix.lower())) is None:
        raise UserError(f"{path}: only files that end in {', '.join(SUFFIXES)} can be imported")
    for option in choices.options():
        if option not in known.options:
            raise UserError(f"{option} does nothing for {known.noun}, which takes {', '.join(known.options)}")
    reader = importlib.import_module(f"{__name__}.{known.reader}")
    content, draft = read_file(path), Draft(path.stem, choices)
    try:
        reader.read(content, path.parent, draft)
        return draft.finish()
    except UndecidedError as error:
        raise UndecidedError(f"{path}: {error.cause}", error.advice, draft.parts) from error
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
