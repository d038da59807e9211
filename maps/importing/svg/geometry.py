"""SVG's lengths, transforms, viewports and shapes, as numbers. svgelements reads paths and transforms."""

import contextlib
import math
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from maps.importing.raster import CIRCLE, Affine, Points, Run, box, stretch
from shared.base.errors import UserError

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_LENGTH = re.compile(rf"({_NUMBER})\s*([a-z%]*)")
_INCHES = {"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4, "q": 1 / 101.6, "pt": 1 / 72, "pc": 1 / 6, "m": 1 / 0.0254}
_PIXELS = {"": 1, "px": 1, "em": 16, "rem": 16, "ex": 8}
_ALONG_A_CURVE = np.linspace(0, 1, 25)[1:]
_ALONG_AN_ARC = np.linspace(0, 1, 49)[1:]
_CLOSE_ENOUGH_SHARE = 1e-3
# svgelements takes quadratic time over long runs of digits, of spaces and of closings.
_ENDLESS_NUMBER = re.compile(r"\d{64}")
_MOST_CLOSINGS = 16


class Viewport(NamedTuple):
    """What lengths are measured by."""

    size: complex
    px_an_inch: float

    def length(self, text: str | None, whole: float, default: float = 0) -> float:
        """`whole` is what a percentage is of."""
        if not text or text.lower() in ("auto", "none", "inherit"):
            return default
        found = _LENGTH.fullmatch(text[:64].lower())
        if found is None or found[2] not in (*_INCHES, *_PIXELS, "%"):
            raise ValueError(f"'{text[:20]}' is no length")
        unit = found[2]
        return float(found[1]) * (whole / 100 if unit == "%" else _PIXELS.get(unit) or _INCHES[unit] * self.px_an_inch)

    def pair(self, element: Element, across: str, down: str, default: complex = 0j) -> complex:
        x = self.length(element.get(across), self.size.real, default.real)
        return complex(x, self.length(element.get(down), self.size.imag, default.imag))

    def radial(self, text: str | None, default: float = 0) -> float:
        return self.length(text, abs(self.size) / math.sqrt(2), default)


@contextlib.contextmanager
def library_errors() -> Iterator[None]:
    """svgelements reports bad numbers with whatever they happen to cause."""
    try:
        yield
    except (TypeError, AttributeError, LookupError) as error:
        raise ValueError(str(error)) from error


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, _checked(text))]


def transform(text: str) -> Affine:
    if not text or text == "none":
        return Affine()
    with library_errors():
        matrix = svgelements.Matrix(_checked(text))
        return Affine(complex(matrix.a, matrix.b), complex(matrix.c, matrix.d), complex(matrix.e, matrix.f))


def view_box(element: Element) -> tuple[complex, complex] | None:
    """Its corner and its size."""
    values = numbers(element.get("viewbox", "")[:400])
    return (complex(*values[:2]), complex(*values[2:])) if len(values) == 4 and min(values[2:]) > 0 else None


def fitting(element: Element, size: complex) -> tuple[Affine, complex]:
    """How the contents of an `svg` or a `symbol` are shown at this size, and the size that they take it to have."""
    if (viewed := view_box(element)) is None:
        return Affine(), size
    (corner, inner), ratio = viewed, element.get("preserveaspectratio", "")
    across, down = size.real / inner.real, size.imag / inner.imag
    if "none" not in ratio:
        across = down = max(across, down) if "slice" in ratio else min(across, down)
    shares = [0 if f"{axis}Min" in ratio else 1 if f"{axis}Max" in ratio else 0.5 for axis in "xY"]
    slack = complex((size.real - inner.real * across) * shares[0], (size.imag - inner.imag * down) * shares[1])
    return stretch(complex(across, down), slack).after(Affine(origin=-corner)), inner


def outline(shape: Element, viewport: Viewport) -> list[Run]:
    match shape.tag:
        case "rect":
            return _rectangle(shape, viewport)
        case "circle" | "ellipse":
            radii = viewport.radial(shape.get("r")) * (1 + 1j) if shape.tag == "circle" else _radii(shape, viewport)
            ring = stretch(radii, viewport.pair(shape, "cx", "cy"))(CIRCLE)
            return [Run(np.append(ring[:-1], ring[0]), closed=True)] if min(radii.real, radii.imag) > 0 else []
        case "line":
            return _runs([np.array([viewport.pair(shape, "x1", "y1"), viewport.pair(shape, "x2", "y2")])])
        case "polyline" | "polygon":
            values = numbers(shape.get("points", ""))
            corners = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
            return _runs([np.array(corners + corners[:1] * (shape.tag == "polygon"))])
    with library_errors():
        return _path(shape.get("d", ""))


def _radii(shape: Element, viewport: Viewport) -> complex:
    """One that is not given is the same as the other."""
    given = viewport.pair(shape, "rx", "ry", -1 - 1j)
    across, down = (
        own if own >= 0 else max(other, 0) for own, other in ((given.real, given.imag), (given.imag, given.real))
    )
    return complex(across, down)


def _rectangle(shape: Element, viewport: Viewport) -> list[Run]:
    corner, size, radii = (
        viewport.pair(shape, "x", "y"),
        viewport.pair(shape, "width", "height"),
        _radii(shape, viewport),
    )
    if min(size.real, size.imag) <= 0:
        return []
    if not radii.real * radii.imag:
        return [box(corner, size)]
    radii = complex(min(radii.real, size.real / 2), min(radii.imag, size.imag / 2))
    middles = box(corner + radii, size - 2 * radii).points[[2, 3, 0, 1]]
    arcs = [stretch(radii, middle)(CIRCLE[12 * turn : 12 * turn + 13]) for turn, middle in enumerate(middles)]
    return [Run(np.concatenate([*arcs, arcs[0][:1]]), closed=True)]


def _path(data: str) -> list[Run]:
    if any(part.count("z") > _MOST_CLOSINGS for part in data.lower().split("m")):
        raise UserError("a path in it is closed over and over")
    pieces: list[list[Points]] = []
    for segment in svgelements.Path(_checked(data)) if data and data != "none" else ():
        if isinstance(segment, svgelements.Move) or not pieces:
            pieces.append([])
        if isinstance(segment, svgelements.Curve):
            along = _ALONG_AN_ARC if isinstance(segment, svgelements.Arc) else _ALONG_A_CURVE
            pieces[-1].append(np.asarray(segment.npoint(along), float)[:-1] @ np.array([1, 1j]))
        pieces[-1].append(np.array([complex(segment.end.x, segment.end.y)]))
    return _runs([np.concatenate(piece) for piece in pieces])


def _runs(lines: list[Points]) -> list[Run]:
    def is_closed(points: Points) -> bool:
        return len(points) > 2 and abs(points[0] - points[-1]) <= _CLOSE_ENOUGH_SHARE * np.abs(points - points[0]).max()

    return [Run(points, bool(is_closed(points))) for points in lines if len(points) > 1]


def _checked(text: str) -> str:
    if _ENDLESS_NUMBER.search(text):
        raise UserError("a number in it has too many digits")
    return " ".join(text.split())
