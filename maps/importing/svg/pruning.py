"""Cuts a drawing down to its shapes, and bounds it, before svgelements sees it.

That library expands every clone, hands each element a copy of all that it inherits, and decodes embedded pictures.
It also takes quadratic time over long runs of digits, of spaces, of closings, and of CSS with no braces.
"""

import io
import re
from xml.etree.ElementTree import Element, tostring

import svgelements

from maps.importing.draft import Draft
from maps.importing.sources import MAX_DEPTH, Allowance, parse_xml
from shared.base.errors import UserError

MAX_ELEMENTS = 10_000
MAX_GEOMETRY_CHARS = 500_000
MAX_STYLE_CHARS = 10_000
PX_AN_INCH = 96

_MAX_INHERITED_CHARS = 20_000_000
_MOST_CLOSINGS = 16
_ENDLESS_NUMBER = re.compile(r"\d{64}")
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_KEPT = _SHAPES | {"svg", "g", "a", "switch", "use", "defs", "symbol", "style"}
_SEEN_BUT_UNREAD = {"text": "a text", "flowRoot": "a text", "image": "a picture"}
_GEOMETRY = "d", "points", "transform"
_SIZES = {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "width", "height"}
_LOOKS = {"style", "class", "color", "display", "visibility", "fill", "fill-rule", "stroke", "stroke-width"}
_OWN = {"id", "href", "label", "groupmode", "movementpath", "speed", "chain", "delay", "radius", "brightness"}
_ATTRIBUTES = {name.lower(): name for name in (*_GEOMETRY, *_SIZES, *_LOOKS, *_OWN, "viewBox", "preserveAspectRatio")}

DAMAGE = ValueError, TypeError, AttributeError, LookupError, ArithmeticError
"""svgelements reports bad numbers and units with whatever they happen to cause."""


def parse(content: bytes, draft: Draft) -> svgelements.SVG:
    """Attributes come out with no namespace, and shapes with their transforms still to be applied."""
    root = parse_xml(content)
    if _local(root.tag) != "svg":
        raise UserError("this is not an SVG drawing")
    _prune(root, draft)
    _bound(root)
    _fix_page(root)
    source = io.BytesIO(tostring(root))
    return svgelements.SVG.parse(source, reify=False, ppi=PX_AN_INCH, parse_display_none=True, on_error="raise")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _prune(element: Element, draft: Draft) -> None:
    if any(element.get(effect, "none") != "none" for effect in ("clip-path", "mask")):
        draft.leave_out("a clip or a mask, so that all of its shape counts")
    element.tag, element.tail = _local(element.tag), None
    named = ((_ATTRIBUTES.get(_local(key).lower()), value) for key, value in element.attrib.items())
    element.attrib = {key: " ".join(value.split()) for key, value in named if key}
    element.text = _rules(element.text or "") if element.tag == "style" else None
    if any(_ENDLESS_NUMBER.search(text) for text in (*element.attrib.values(), element.text or "")):
        raise UserError("a number in it has too many digits")
    if any(part.count("z") > _MOST_CLOSINGS for part in element.get("d", "").lower().split("m")):
        raise UserError("a path in it is closed over and over")
    if element.tag == "path":
        element.attrib.setdefault("d", "")
    kept = []
    for child in element:
        if (tag := _local(child.tag)) in _SEEN_BUT_UNREAD:
            draft.leave_out(_SEEN_BUT_UNREAD[tag])
        elif tag in _KEPT:
            _prune(child, draft)
            if tag == "symbol":  # Only its clones are drawn, but svgelements would draw it too.
                kept.append(Element("defs"))
                kept[-1].append(child)
            else:
                kept.append(child)
    element[:] = kept
    if element.tag in ("a", "switch", "symbol"):
        element.tag = "g"


def _rules(sheet: str) -> str:
    """Only whole rules, each with something in it."""
    rules = (" ".join(rule.split()).rpartition("{") for rule in sheet[: 10 * MAX_STYLE_CHARS].split("}")[:-1])
    return "".join(f"{selector}{{{body}}}" for selector, _, body in rules if selector and body)


def _bound(root: Element) -> None:
    style_chars = sum(len(style.text or "") for style in root.iter("style"))
    if style_chars > MAX_STYLE_CHARS:
        raise UserError(f"its style sheets pass the limit of {MAX_STYLE_CHARS:,} characters")
    by_id = {element.get("id"): element for element in root.iter()}
    elements = Allowance(MAX_ELEMENTS, f"it has more than the limit of {MAX_ELEMENTS:,} shapes, groups and clones")
    geometry = Allowance(MAX_GEOMETRY_CHARS, f"its paths and transforms pass {MAX_GEOMETRY_CHARS:,} characters")
    inherited = Allowance(_MAX_INHERITED_CHARS, "its styles are too long for so many shapes")

    def visit(element: Element, depth: int, geometry_chars: int, other_chars: int) -> None:
        if depth > MAX_DEPTH:
            raise UserError(f"it has a clone of itself, or clones nested deeper than the limit of {MAX_DEPTH}")
        geometry_chars += sum(len(element.get(key, "")) for key in _GEOMETRY)
        other_chars += sum(map(len, element.attrib.values()))
        other_chars += style_chars * element.get("class", "").count(" ")
        elements.spend(1)
        geometry.spend(geometry_chars)
        inherited.spend(other_chars)
        reference = element.get("href", "")
        if not reference.startswith("#"):
            element.attrib.pop("href", None)
        cloned = by_id.get(reference[1:]) if element.tag == "use" and "href" in element.attrib else None
        for child in [*element] + ([] if cloned is None else [cloned]):
            visit(child, depth + 1, geometry_chars, other_chars)

    visit(root, 0, 0, style_chars)


def _fix_page(root: Element) -> None:
    """Without a viewBox svgelements swaps the sides that percentages refer to, and it lets shapes inherit x and y."""
    for key in "x", "y":
        root.attrib.pop(key, None)
    sides = [svgelements.Length(root.get(side, "100%")).value(ppi=PX_AN_INCH) for side in ("width", "height")]
    if all(isinstance(side, float | int) for side in sides):
        root.attrib.setdefault("viewBox", "0 0 {} {}".format(*sides))
