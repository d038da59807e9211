"""Walks a drawing as a viewer does, and lists each shape where, and as, it is shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

import numpy as np

from maps.importing import raster
from maps.importing.draft import Draft
from maps.importing.raster import Affine, Pen, Run
from maps.importing.sources import MAX_DEPTH, Allowance
from maps.importing.svg import geometry
from maps.importing.svg.document import Document
from maps.importing.svg.geometry import Viewport
from maps.importing.svg.paints import Paint, Paints, share
from shared.base.errors import UserError

MAX_ELEMENTS = 10_000
MAX_GEOMETRY_CHARS = 500_000

_MAX_POINTS = 4_000_000
_GROUPS = {"g", "a", "switch"}
_DRAWN = geometry.SHAPES | _GROUPS | {"svg", "use"}
_SEEN_BUT_UNREAD = {"text": "a text", "flowRoot": "a text", "image": "a picture"}
_CONDITIONS = "requiredextensions", "systemlanguage"
_INHERITED = {"color", "visibility", "fill", "fill-opacity", "fill-rule", "clip-rule"} | {
    f"stroke{detail}" for detail in ("", "-opacity", "-width", "-linecap", "-linejoin")
}
_FARTHEST_PX = 1e9


@dataclass(frozen=True, eq=False)
class Stencil:
    """A clip or a mask: what is under it shows only where its own figures lie."""

    figures: list["Figure"]
    by_brightness: bool = False


@dataclass(frozen=True, eq=False)
class Figure:
    line: tuple[Element, ...]
    """The groups and clones that it is in, from the outside in, and last its own element."""
    outline: list[Run]
    to_page: Affine
    fill: Paint | None = None
    stroke: Paint | None = None
    pen: Pen = field(default_factory=Pen)
    even_odd: bool = False
    is_hidden: bool = False
    """By `visibility`. What `display` hides is found in `line`."""
    stencils: tuple[Stencil, ...] = ()

    @property
    def on_page(self) -> list[Run]:
        return self.to_page.runs(self.outline)


@dataclass(frozen=True)
class _Context:
    viewport: Viewport
    to_page: Affine
    line: tuple[Element, ...] = ()
    style: Mapping[str, str] = field(default_factory=dict)
    opacity: float = 1
    depth: int = 0


def page_size(document: Document) -> complex | None:
    """In px. A side that is missing or a percentage comes from the viewBox, and without one there is no page."""
    root, viewed = document.root, geometry.view_box(document.root)
    given = Viewport(0j, document.px_an_inch).pair(root, "width", "height")
    if min(given.real, given.imag) > 0:
        return given
    if viewed is None:
        return None
    size = viewed[1]
    return size * (max(given.real / size.real, given.imag / size.imag, 0) or 1)


class Figures:
    def __init__(self, document: Document, draft: Draft) -> None:
        self._document, self._draft, self._paints = document, draft, Paints(document)
        refusal = f"it has more than the limit of {MAX_ELEMENTS:,} shapes, groups and clones"
        self._elements = Allowance(MAX_ELEMENTS, refusal)
        self._chars = Allowance(MAX_GEOMETRY_CHARS, f"its paths and transforms pass {MAX_GEOMETRY_CHARS:,} characters")
        self._points = Allowance(_MAX_POINTS, "its shapes are too many and too large to fill")
        root = document.root
        to_page, inner = geometry.fitting(root, page_size(document) or 300 + 150j)
        page = _Context(
            Viewport(inner, document.px_an_inch), to_page, (), _inherit({}, root), share(root.get("opacity"))
        )
        self._page = page
        self.drawn = list(self._children(root, page))
        """From the bottom up."""

    def alone(self, element: Element) -> list[Figure]:
        """For a shape that is not drawn itself, such as one in `defs`."""
        return self._visit(element, self._page)

    def _children(self, parent: Element, context: _Context) -> Iterator[Figure]:
        children = list(parent)
        if parent.tag == "switch":  # Illustrator puts its own data first, under a condition that no viewer meets.
            usable = [child for child in children if not any(child.get(test) for test in _CONDITIONS)]
            children = [child for child in usable if child.tag in _DRAWN or child.tag in _SEEN_BUT_UNREAD][:1]
        self._elements.spend(len(children) / 100)
        for child in children:
            yield from self._visit(child, context)

    def _visit(self, element: Element, outer: _Context, clone: Element | None = None) -> list[Figure]:
        if element.tag in _SEEN_BUT_UNREAD:
            self._draft.leave_out(_SEEN_BUT_UNREAD[element.tag])
        if element.tag not in _DRAWN and not (element.tag == "symbol" and clone is not None):
            return []
        context = self._entered(element, outer)
        if not context.to_page.determinant:
            return []
        if element.tag == "use":
            shift = Affine(origin=context.viewport.pair(element, "x", "y"))
            context = replace(context, to_page=context.to_page.after(shift))
            cloned = self._document.referred_to(element.get("href", ""))
            figures = [] if cloned is None else self._visit(cloned, context, element)
        elif element.tag in ("svg", "symbol"):
            figures = self._framed(element, context, clone)
        elif element.tag in _GROUPS:
            figures = list(self._children(element, context))
        else:
            figures = self._shape(element, context)

        for effect in "clip-path", "mask":
            source = self._document.referred_to(element.get(effect, ""))
            if figures and source is not None and source.tag in ("clipPath", "mask"):
                figures = _under(self._stencil(source, context, figures), figures)
        return figures

    def _entered(self, element: Element, outer: _Context) -> _Context:
        if outer.depth >= MAX_DEPTH:
            raise UserError(f"it has a clone of itself, or clones nested deeper than the limit of {MAX_DEPTH}")
        self._elements.spend(1)
        self._chars.spend(sum(len(element.get(key, "")) for key in ("d", "points", "transform")))
        return _Context(
            outer.viewport,
            outer.to_page.after(geometry.transform(element.get("transform", ""))),
            (*outer.line, element),
            _inherit(outer.style, element),
            outer.opacity * share(element.get("opacity")),
            outer.depth + 1,
        )

    def _framed(self, element: Element, context: _Context, clone: Element | None) -> list[Figure]:
        """A symbol, or an svg within the drawing, is fitted into a box of its own and cut off at its edge."""
        viewport = context.viewport
        corner, size = viewport.pair(element, "x", "y"), viewport.pair(element, "width", "height", viewport.size)
        size = size if clone is None else viewport.pair(clone, "width", "height", size)
        if min(size.real, size.imag) <= 0:
            return []
        fit, inner = geometry.fitting(element, size)
        to_page = context.to_page.after(Affine(origin=corner).after(fit))
        figures = list(
            self._children(element, replace(context, to_page=to_page, viewport=viewport._replace(size=inner)))
        )
        # Inkscape's symbols have no box, and it shows them whole.
        is_boxed = element.tag == "svg" or geometry.view_box(element) is not None
        if not is_boxed or element.get("overflow") in ("visible", "auto"):
            return figures
        edge = Figure((), [raster.box(corner, size)], context.to_page, Paint("FFFFFF", 1))
        return _under(Stencil([edge]), figures)

    def _shape(self, element: Element, context: _Context) -> list[Figure]:
        outline, style = geometry.outline(element, context.viewport), context.style
        self._points.spend(sum(len(run.points) for run in outline))
        if not all((np.abs(context.to_page(run.points)) < _FARTHEST_PX).all() for run in outline):
            raise UserError("a shape in it is endlessly large or far away")
        width = context.viewport.radial(style.get("stroke-width"), 1)
        if element.get("vector-effect") == "non-scaling-stroke":
            width /= abs(context.to_page.determinant) ** 0.5
        is_clip = any(outer.tag == "clipPath" for outer in context.line)
        fill = Paint("FFFFFF", 1) if is_clip else self._paints.of(style, "fill", context.opacity)
        stroke = self._paints.of(style, "stroke", context.opacity) if width > 0 and not is_clip else None
        figure = Figure(
            context.line,
            outline,
            context.to_page,
            fill if any(len(run.points) > 2 for run in outline) else None,
            stroke,
            Pen(width, style.get("stroke-linecap", "butt"), style.get("stroke-linejoin", "miter")),
            style.get("clip-rule" if is_clip else "fill-rule") == "evenodd",
            style.get("visibility") in ("hidden", "collapse"),
        )
        return [figure] if outline else []

    def _stencil(self, source: Element, context: _Context, figures: list[Figure]) -> Stencil:
        to_page = context.to_page
        if source.get("clippathunits", source.get("maskcontentunits")) == "objectBoundingBox":
            self._points.spend(sum(len(run.points) for figure in figures for run in figure.outline))
            low, high = raster.bounds(to_page.inverse().runs([run for figure in figures for run in figure.on_page]))
            to_page = to_page.after(raster.stretch(high - low, low))
        inside = self._entered(source, _Context(context.viewport, to_page, style=self._page.style, depth=context.depth))
        shown = [figure for figure in self._children(source, inside) if not figure.is_hidden and not hiders_of(figure)]
        return Stencil(shown, by_brightness=source.tag == "mask" and source.get("mask-type") != "alpha")


def hiders_of(figure: Figure) -> tuple[Element, ...]:
    """The elements that hide it by `display`, from the outside in."""
    return tuple(element for element in figure.line if element.get("display", "").lower() == "none")


def _inherit(style: Mapping[str, str], element: Element) -> dict[str, str]:
    own = {name: value for name in _INHERITED if (value := element.get(name, "")) not in ("", "inherit")}
    return {**style, **own}


def _under(stencil: Stencil, figures: list[Figure]) -> list[Figure]:
    return [replace(figure, stencils=(*figure.stencils, stencil)) for figure in figures]
