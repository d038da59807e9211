"""Reads files that cannot be trusted. Nothing here waits on a device, reaches the network, or grows past a bound."""

import json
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

_MAX_NAMESPACE_CHARS = 200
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


def parse_xml(content: bytes) -> ElementTree.Element:
    """A first pass, which builds nothing, refuses whatever would make the tree much larger than the file."""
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

    def doctype(_name: str, _system: str | None, _public: str | None, declares: bool) -> None:
        if declares:
            raise UserError("its DOCTYPE declares XML entities or defaults, which are not read")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.StartDoctypeDeclHandler = start, end, doctype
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
