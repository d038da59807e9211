"""Reads files that cannot be trusted. Nothing here waits on a device, reaches the network, or grows past a bound."""

import json
import math
import re
import stat
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from shared.base.errors import UserError
from shared.base.reading import decode

MAX_FILE_MB = 16
MAX_REFERENCE_MB = 2
MAX_XML_ELEMENTS = 400_000
MAX_XML_ATTRIBUTES = 400_000
MAX_JSON_BRACKETS = 100_000
MAX_DEPTH = 64
MAX_ENTITIES = 1000
MAX_ENTITY_CHARS = 1000

_MAX_NAMESPACE_CHARS = 200
_MOST_DEFAULTS = 4
_NOT_RELATIVE = re.compile(r"/|[^/]*:")


class Allowance:
    """A bound on work that a small file could otherwise multiply."""

    def __init__(self, most: float, refusal: str) -> None:
        self._left, self._refusal = most, refusal

    def spend(self, amount: float) -> None:
        self._left -= amount
        if self._left < 0:
            raise UserError(self._refusal)


def read_file(path: Path, most_mb: int = MAX_FILE_MB) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UserError(f"{path} is not a regular file")
        if status.st_size == 0:
            raise UserError(f"{path} is empty")
        if status.st_size > most_mb * 2**20:
            raise UserError(f"{path} is larger than the limit of {most_mb} MB")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise UserError(f"cannot read {path}: no file can have that name") from error


def resolve(folder: Path, reference: str) -> Path:
    """A URL, a drive and a network share are refused before the system sees them."""
    forward = reference.replace("\\", "/")
    if _NOT_RELATIVE.match(forward):
        raise UserError("only relative paths are followed")
    return folder / forward


def parse_xml(content: bytes, *, plain_entities: bool = False) -> ElementTree.Element:
    """A first pass, which builds nothing, refuses whatever would make the tree much larger than the file.

    A plain entity is a short text that holds no markup and no other entity, as Illustrator declares them.
    """
    if content.count(b"=") > MAX_XML_ATTRIBUTES:
        raise UserError(f"it has more than the limit of {MAX_XML_ATTRIBUTES:,} XML attributes")
    depth = 0
    elements = Allowance(MAX_XML_ELEMENTS, f"it has more than the limit of {MAX_XML_ELEMENTS:,} XML elements")

    def start(_tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        elements.spend(1)
        if depth > MAX_DEPTH:
            raise UserError(f"it is nested deeper than the limit of {MAX_DEPTH}")
        for key, value in attributes.items():
            if len(value) > _MAX_NAMESPACE_CHARS and key.startswith("xmlns"):
                raise UserError(f"it has a namespace longer than the limit of {_MAX_NAMESPACE_CHARS} characters")

    def end(_tag: str) -> None:
        nonlocal depth
        depth -= 1

    entities = Allowance(MAX_ENTITIES, f"it declares more than the limit of {MAX_ENTITIES:,} XML entities")
    references = content.count(b"&")

    def entity(_name: str, is_parameter: bool, text: str | None, *_source: str | None) -> None:
        if not plain_entities:
            raise UserError("its DOCTYPE declares XML entities, which are not read")
        entities.spend(1)
        if is_parameter or text is None or "&" in text or "<" in text:
            raise UserError("its DOCTYPE declares XML entities that are more than plain text, which are not read")
        if len(text) > MAX_ENTITY_CHARS or len(text) * references > MAX_FILE_MB * 2**20:
            raise UserError(f"its XML entities pass the limit of {MAX_ENTITY_CHARS:,} characters, or {MAX_FILE_MB} MB")

    defaults = Allowance(_MOST_DEFAULTS, "its DOCTYPE declares defaults for attributes, which are not read")

    def default(_tag: str, attribute: str, *_declaration: object) -> None:
        """Old drawings declare a namespace this way."""
        defaults.spend(1 if plain_entities and attribute.startswith("xmlns") else math.inf)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler, parser.AttlistDeclHandler = entity, default
    try:
        parser.Parse(content.lstrip(), True)
        return ElementTree.fromstring(content.lstrip())
    except (expat.ExpatError, ElementTree.ParseError, ValueError, LookupError) as error:
        raise UserError(f"this is not valid XML: {str(error)[:120]}") from error


def parse_json(content: bytes) -> Any:
    if content.count(b"{") + content.count(b"[") > MAX_JSON_BRACKETS:
        raise UserError(f"it has more than the limit of {MAX_JSON_BRACKETS:,} JSON objects and lists")
    try:
        return json.loads(decode(content))
    except (ValueError, RecursionError) as error:
        raise UserError(f"this is not valid JSON: {str(error)[:120]}") from error
