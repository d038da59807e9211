"""The map file: one TOML document, described in docs/map-format.md."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from maps import modes
from maps.model import MAX_SIDE, Arena
from maps.tiles import SYMBOLS
from shared.base import storage
from shared.base.errors import UserError
from shared.base.reading import decode, parse_toml, read_bounded
from shared.base.text import first_fault

FORMAT = 2
"""The newest that can be read. A map is saved in the oldest format that holds all of it."""

_GRID_FIELDS = ("width", "height", "tiles")
_OPENS_LIST_OF_TABLES = re.compile(r"[^=]*=\s*\[(\s|#.*\n)*\{")
_ALWAYS_WRITTEN = ("name", "author", "shrink_seconds", "spawns")
_TILE_OF = {symbol: tile for tile, symbol in SYMBOLS.items()}


def load(path: Path) -> Arena:
    content = read_bounded(path)
    try:
        return parse(content)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def save(arena: Arena, path: Path) -> None:
    storage.save(path, dump(arena), private=False)


def parse(content: bytes) -> Arena:
    fields = parse_toml(content)
    text = decode(content)
    version = _read_format(fields.pop("format", None), text)
    for key in _GRID_FIELDS:
        if key in fields:
            raise UserError(f"line {_line_of([key], text)}: unknown key '{key}'; the grid gives the size and the tiles")
    fields |= _read_grid(fields.pop("grid", None), text)
    try:
        arena = Arena.model_validate(fields)
    except ValidationError as error:
        raise UserError(f"line {_line_of(error.errors()[0]['loc'], text)}: {first_fault(error)}") from error
    try:
        modes.require_known(arena.modes or ())
    except UserError as error:
        raise UserError(f"line {_line_of(['modes'], text)}: modes: {error}") from error
    for needed, what, path in _formats_needed(arena):
        if needed > version:
            advice = f"change 'format = {version}' to 'format = {needed}'"
            raise UserError(f"line {_line_of(path, text)}: {what} needs format {needed}; {advice}")
    return arena


def dump(arena: Arena) -> bytes:
    symbols = "".join(SYMBOLS[tile] for tile in sorted(SYMBOLS)).encode().ljust(256)
    cells = arena.tiles.translate(symbols).decode()
    rows = [cells[start : start + arena.width] for start in range(0, len(cells), arena.width)]
    fields: dict[str, Any] = {"format": max((needed for needed, _, _ in _formats_needed(arena)), default=1)}
    for key, value in arena:
        if key == "tiles":
            fields["grid"] = "\n".join(rows) + "\n"
        elif key in _ALWAYS_WRITTEN or (key not in _GRID_FIELDS and value != Arena.model_fields[key].default):
            fields[key] = _as_toml(value)
    return tomli_w.dumps(fields, multiline_strings=True).encode()


def dump_without_script(arena: Arena) -> bytes:
    """For where a map is only looked at."""
    return dump(arena.model_copy(update={"script": ""}))


def _formats_needed(arena: Arena) -> Iterator[tuple[int, str, Sequence[int | str]]]:
    """For each part of a map that an older game may not know: the format that it needs, what it is, and its keys."""
    for mode in modes.listed(arena):
        yield modes.NEEDS[mode].since_format, f"the mode '{mode}'", ["modes"]
    for index, spawn in enumerate(arena.spawns):
        if spawn.team is not None:
            yield 2, "a spawn's team", ["spawns", index, "team"]
    if arena.goals:
        yield 2, "a goal", ["goals"]
    for key in "conveyors", "teleporters", "game", "game_rules", "game_teams":
        if getattr(arena, key):
            yield 2, f"'{key}'", [key]


def _as_toml(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _as_toml(item) for key, item in value._asdict().items() if item is not None}
    return [_as_toml(item) for item in value] if isinstance(value, tuple) else value


def _read_format(version: object, text: str) -> int:
    if version is None:
        raise UserError(f"line 1: this is not a Spellbrink map; one starts with 'format = {FORMAT}'")
    line = _line_of(["format"], text)
    if type(version) is not int or version < 1:
        raise UserError(f"line {line}: format must be a whole number, as in 'format = {FORMAT}'")
    if version > FORMAT:
        raise UserError(f"line {line}: this map has format {version}, and needs a newer Spellbrink")
    return version


def _read_grid(grid: object, text: str) -> dict[str, Any]:
    """White space is never a tile, so indentation, blank lines and stripped line ends cannot change a map."""
    key_line = _line_of(["grid"], text)
    if not isinstance(grid, str) or not grid.strip():
        raise UserError(f"line {key_line}: the map needs a 'grid': lines of text, with one character a tile")
    opens_on_next_line = re.search(r"(\"\"\"|''')\r?$", text.split("\n")[key_line - 1]) is not None
    lines = enumerate(grid.split("\n"), start=key_line + opens_on_next_line)
    rows = [(line, row.strip()) for line, row in lines if row.strip()]
    width, height = len(rows[0][1]), len(rows)
    if max(width, height) > MAX_SIDE:
        raise UserError(f"line {key_line}: the grid is {width}×{height}, and may be at most {MAX_SIDE}×{MAX_SIDE}")

    tiles = bytearray()
    for line, row in rows:
        if len(row) != width:
            raise UserError(f"line {line}: this row has {len(row)} tiles, but the first has {width}")
        try:
            tiles.extend(_TILE_OF[symbol] for symbol in row)
        except KeyError as error:
            legend = ", ".join(f"{symbol} {tile.word}" for tile, symbol in SYMBOLS.items())
            raise UserError(f"line {line}: {error} is not a tile; use {legend}") from error
    return {"width": width, "height": height, "tiles": bytes(tiles)}


def _line_of(path: Sequence[int | str], text: str) -> int:
    """Where a value such as ("spawns", 3, "x") stands. tomllib keeps no positions, so this follows the keys."""
    position = 0
    for depth, step in enumerate(path):
        if isinstance(step, str):
            before = r"^[ \t\[]*" if depth == 0 else r"\b"
            pattern, skip = rf"{before}[\"']?{re.escape(step[:80])}[\"']?[ \t]*[=\].]", 0
        elif text[position:].lstrip().startswith("[["):
            pattern, skip = rf"^[ \t]*\[\[ *{re.escape(str(path[depth - 1]))} *\]\]", step
        elif _OPENS_LIST_OF_TABLES.match(text, position):
            pattern, skip = r"\{", step
        else:
            break
        found = list(re.compile(pattern, re.IGNORECASE | re.MULTILINE).finditer(text, position))
        if skip >= len(found):
            break
        position = found[skip].start()
    return text.count("\n", 0, position) + 1
