"""SVG's fills and strokes, each as one colour."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from maps.importing.svg.document import Document
from maps.importing.svg.geometry import library_errors

_COLOUR = re.compile(r"#[0-9a-f]{3,8}\b|(?:rgb|hsl)a?\([^()]*\)|^[a-z]+$")
_GRADIENTS = "linearGradient", "radialGradient"
_MOST_LINKS, _MOST_STOPS = 8, 64


class Paint(NamedTuple):
    colour: str
    """As RRGGBB."""
    opacity: float


def share(text: str | None) -> float:
    """An opacity or a stop's offset, from 0 to 1."""
    found = re.fullmatch(r"([0-9]*\.?[0-9]+(?:e-?[0-9]+)?)(%?)", (text or "")[:32])
    return min(float(found[1]) / (100 if found[2] else 1), 1) if found else 1


class Paints:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[str, Paint | None] = {}

    def of(self, style: Mapping[str, str], part: str, opacity: float) -> Paint | None:
        """`part` is `fill` or `stroke`, and `opacity` that of the shape and its groups."""
        text = style.get(part, "black" if part == "fill" else "none")
        text = style.get("color", "black") if text.lower() == "currentcolor" else text
        if text not in self._known:
            self._known[text] = self._served(text) if text.startswith("url(") else _plain(text)
        paint = self._known[text]
        return paint and paint._replace(opacity=paint.opacity * opacity * share(style.get(f"{part}-opacity")))

    def _served(self, text: str) -> Paint | None:
        """A gradient counts as the mean of its stops, and a pattern as the first colour in it."""
        server = self._document.referred_to(text)
        if server is None:
            return _plain(text.partition(")")[2].strip() or "none")
        for _ in range(_MOST_LINKS):  # Inkscape keeps the stops in one gradient, and the position in another.
            if len(server) or (linked := self._document.referred_to(server.get("href", ""))) is None:
                break
            server = linked
        if server.tag in _GRADIENTS:
            return _mean([stop for stop in server[:_MOST_STOPS] if stop.tag == "stop"])
        fills = (part.get("fill", "none") for part in server[:_MOST_STOPS])
        return next(filter(None, map(_plain, fills)), Paint("808080", 1))


def _plain(text: str) -> Paint | None:
    """The first colour in it, so that `var(--wall, #333)` and `light-dark(#333, #ccc)` are what most viewers show."""
    text = text.lower()
    if text in ("none", "transparent") or text.startswith("url("):
        return None
    found = _COLOUR.search(text)
    with library_errors():
        colour = svgelements.Color(found[0] if found else "black")
        return Paint(f"{colour.red:02X}{colour.green:02X}{colour.blue:02X}", colour.opacity)


def _mean(stops: list[Element]) -> Paint | None:
    paints = [(_plain(stop.get("stop-color", "black")), share(stop.get("stop-opacity"))) for stop in stops]
    weights = np.array([paint.opacity * opacity if paint else 0 for paint, opacity in paints])
    if not weights.any():
        return None
    channels = np.array([list(bytes.fromhex(paint.colour if paint else "000000")) for paint, _ in paints])
    mean = np.average(channels, axis=0, weights=weights).round().astype(np.uint8)
    return Paint(mean.tobytes().hex().upper(), float(weights.mean()))
