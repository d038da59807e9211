"""Reads the files that people type, within a limit on size: maps, scripts, settings and house rules."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from shared.base.errors import UserError

MAX_FILE_BYTES = 2 * 1024 * 1024

# tomllib's memory grows with the square of a dotted key's length. No row of a map's grid is long enough to match.
_ENDLESS_KEY = re.compile(r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){130}""", re.M)


def read_bounded(path: Path) -> bytes:
    """At most one byte past the limit, so that a huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error


def read_toml(path: Path) -> dict[str, Any]:
    content = read_bounded(path)
    try:
        return parse_toml(content)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def decode(content: bytes) -> str:
    """The one place where a user's file becomes text. A byte-order mark, as Notepad writes, is dropped."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from error


def parse_toml(content: bytes) -> dict[str, Any]:
    """Keys come out in lower case."""
    if len(content) > MAX_FILE_BYTES:
        raise UserError("the file is larger than the limit of 2 MB")
    text = decode(content)
    if _ENDLESS_KEY.search(text):
        raise UserError("a key in it has far too many parts")
    try:
        document: dict[str, Any] = _lower_keys(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        last_line = text.rstrip().count("\n") + 1
        cause = str(error).replace("at end of document", f"at line {last_line}, where the file ends")
        raise UserError(f"this is not valid TOML: {cause}{_odd_character(text, str(error))}") from error
    return document


def _odd_character(text: str, complaint: str) -> str:
    """A no-break space or a curly quote, pasted from a page, looks right in the file. So it is named."""
    place = re.search(r"at line (\d+), column (\d+)\)$", complaint)
    if place is None:
        return ""
    line, column = map(int, place.groups())
    found = text.split("\n")[line - 1][column - 1 : column]
    name = "" if found.isascii() else unicodedata.name(found, "")
    return f"; the character there is {name}" if name else ""


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered = {}
    for key, item in value.items():
        if key.lower() in lowered:
            raise UserError(f"the key '{key.lower()[:40]}' is given twice")
        lowered[key.lower()] = _lower_keys(item)
    return lowered
