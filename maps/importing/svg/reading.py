"""An SVG drawing: its page is the map, and its layers are filled into tiles."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import svgelements

from maps.importing.draft import Draft, Point, UnassignedError, quoted
from maps.importing.kinds import Kind, kind_named, singular
from maps.importing.sources import Allowance
from maps.importing.svg import outlines, pruning
from maps.importing.svg.outlines import TILE_PX, Run
from maps.tiles import Tile
from shared.base.errors import UserError

LOOSE = "(no layer)"
"""The name by which shapes outside every layer can be assigned."""

_MAX_WORK = 4_000_000  # In points, edges and their crossings of rows.
_PAGE_SLACK_TILES = 0.02  # Millimetres never come to a whole number of pixels.
_THICK_STROKE_TILES = 0.5
_MOST_WAYPOINTS, _WAYPOINTS_APART_TILES = 64, 1.5
_MOVER_SIDES_TILES = 0.8, 12
_CONTAINERS = svgelements.Group, svgelements.Use
_REFERENCE = re.compile(r"(?:url\()?#?(.*?)\)?", re.DOTALL)


class _Layer(NamedTuple):
    name: str
    kind: Kind | None
    hidden: bool = False


def read(content: bytes, _folder: Path, draft: Draft) -> None:
    try:
        with np.errstate(all="ignore"):
            _Drawing(pruning.parse(content, draft), draft).read()
    except pruning.DAMAGE as error:
        raise UserError(f"a number, a unit or a path in this drawing is damaged: {str(error)[:80]}") from error


def _own(element: Any) -> dict[str, str]:
    """An element's `values` also hold all that it inherits, such as the label of its layer."""
    return dict(element.values.get("attributes", {}))


def _shapes(element: Any) -> list[Any]:
    parts = element.select() if isinstance(element, _CONTAINERS) else [element]
    return [part for part in parts if isinstance(part, svgelements.Shape)]


def _point(spot: complex) -> Point:
    return round(spot.real, 3), round(spot.imag, 3)


class _Drawing:
    def __init__(self, svg: svgelements.SVG, draft: Draft) -> None:
        self._svg, self._draft = svg, draft
        self._allowance = Allowance(_MAX_WORK, "its shapes are too many and too large to fill")
        everything = list(svg.select())
        self._has_layers = any(_own(element).get("groupmode") == "layer" for element in everything)
        labelled = {_own(element).get("label"): element for element in everything}
        self._named = labelled | svg.objects
        self._tracks = {id(self._track(element)) for element in everything if "movementpath" in _own(element)}

    def read(self) -> None:
        draft = self._draft
        width, height = (math.ceil(side / TILE_PX - _PAGE_SLACK_TILES) for side in (self._svg.width, self._svg.height))
        draft.set_size(width, height, f", at {TILE_PX} px a tile")
        found = list(self._items(self._svg, _Layer(LOOSE, draft.assigned(LOOSE))))
        draft.require_assigned_layers()
        for layer, item in found:
            if layer.kind is None:
                draft.leave_out(f"a shape in the layer {quoted(layer.name)}, whose name is not a kind")
            elif layer.kind is not Kind.SKIP:
                self._draw(item, layer.name, layer.kind)

        if not draft.grid.any():
            if all(layer.kind is None for layer, _ in found):
                cause = f"no layer with shapes is named for a kind; it has {draft.listed_parts()}"
            else:
                cause = f"no shape of a tile's kind covers the middle of a tile on its page of {width}×{height}"
            raise UnassignedError(cause, 'assign a layer, as in --layer "NAME=floor"')

    def _items(self, container: Any, outer: _Layer) -> Iterator[tuple[_Layer, Any]]:
        """What is shown, from the bottom up: shapes, and groups that stand for one thing."""
        for element in container:
            own, layer = _own(element), outer
            hidden = own.get("display", "").lower() == "none"
            # A drawing from another program has groups at its top in place of layers.
            if isinstance(element, svgelements.Group) and (
                own.get("groupmode") == "layer" if self._has_layers else container is self._svg
            ):
                yield from self._items(element, self._layer(own.get("label", own.get("id", "")), outer, hidden))
            elif isinstance(element, _CONTAINERS) and (hidden or outer.hidden or not self._is_one(element, layer)):
                yield from self._items(element, outer._replace(hidden=outer.hidden or hidden))
            elif outer.hidden or id(element) in self._tracks or not _shapes(element):
                continue
            elif hidden or element.values.get("visibility") in ("hidden", "collapse"):
                self._draft.leave_out(f"a hidden shape in the layer {quoted(layer.name)}")
            else:
                self._draft.parts.setdefault(layer.name, layer.kind)
                yield layer, element

    def _layer(self, name: str, outer: _Layer, hidden: bool) -> _Layer:
        assigned = self._draft.assigned(name)
        if not outer.hidden and (hidden or (singular(name) == "template" and assigned is None)):
            self._draft.leave_out(f"the {'hidden ' * hidden}layer {quoted(name)}")
            return _Layer(name, None, hidden=True)
        layer = _Layer(name, assigned or kind_named(name) or outer.kind, outer.hidden)
        if not layer.hidden:
            self._draft.parts[name] = layer.kind
        return layer

    def _is_one(self, group: Any, layer: _Layer) -> bool:
        if layer.kind is Kind.OBSTACLE:
            return "movementpath" in _own(group)
        return layer.kind in (Kind.SPAWN, Kind.LIGHT) and isinstance(group, svgelements.Use)

    def _track(self, element: Any) -> Any:
        reference = _REFERENCE.fullmatch(_own(element)["movementpath"].strip()[:200])
        track = self._named.get(reference[1] if reference else "")
        return track if isinstance(track, svgelements.Shape) and track is not element else None

    def _draw(self, item: Any, layer: str, kind: Kind) -> None:
        shapes = [(shape, outline) for shape in _shapes(item) if (outline := outlines.runs(shape, self._allowance))]
        if not shapes:
            return
        whole = [run for _, outline in shapes for run in outline]
        if kind.tile is None:
            fill = shapes[0][0].fill
            colour = {"color": fill.hexrgb} if fill and fill.value is not None and fill.hexrgb != "#000000" else {}
            self._draft.add(kind, [_point(sum(outlines.bounds(whole)) / 2)], _own(item) | colour)
        elif not (kind is Kind.OBSTACLE and self._add_mover(item, whole)):
            for shape, outline in shapes:
                self._paint(shape, outline, layer, kind.tile)

    def _add_mover(self, item: Any, outline: list[Run]) -> bool:
        own = _own(item)
        track = self._track(item) if "movementpath" in own else None
        ways = [] if track is None else outlines.runs(track, self._allowance)
        if not ways:
            lack = f"whose movementPath {quoted(own['movementpath'])} names no path" if "movementpath" in own else ""
            self._draft.assume(f"an obstacle {lack or 'with no movementPath'} is a wall")
            return False
        if len(ways) > 1:
            self._draft.leave_out(f"all but the first part of the path {quoted(own['movementpath'])}")

        low, high = outlines.bounds(outline)
        drawn = _point(high - low)
        width, height = (min(max(side, _MOVER_SIDES_TILES[0]), _MOVER_SIDES_TILES[1]) for side in drawn)
        if (width, height) != drawn:
            self._draft.assume("a mover is resized to between {} and {} tiles across".format(*_MOVER_SIDES_TILES))
        reach = np.abs(outline[0].points - (low + high) / 2)
        is_round = len(reach) > 8 and reach.min() > 0.9 * reach.max()
        details = {"shape": "round" if is_round else "box", "width": width, "height": height, "closed": ways[0].closed}
        points = outlines.waypoints(ways[0], _MOST_WAYPOINTS, _WAYPOINTS_APART_TILES)
        self._draft.add("mover", [_point(spot) for spot in points.tolist()], own | details)
        return True

    def _paint(self, shape: Any, outline: list[Run], layer: str, tile: Tile) -> None:
        """As it is shown, except that a line too thin to cover tiles stands for what it encloses, or for a row."""
        filled = shape.values.get("fill") != "none" and any(len(run.points) > 2 for run in outline)
        stroked = shape.values.get("stroke") != "none"
        stroke_tiles = stroked * shape.stroke_width * math.sqrt(abs(shape.transform.determinant)) / TILE_PX
        thick = stroke_tiles >= _THICK_STROKE_TILES
        areas = outline if filled else [] if thick else [run for run in outline if run.closed]
        lines = outline if thick else [] if filled else [run for run in outline if not run.closed]
        where = f"in the layer {quoted(layer)}"
        if areas and not filled:
            self._draft.assume(f"a thin outline {where} is filled")
        if lines and not thick:
            self._draft.assume(f"a thin line {where} is one tile wide")

        height, width = self._draft.grid.shape
        parts = []
        if areas:
            even_odd = shape.values.get("fill-rule") == "evenodd"
            parts.append(
                outlines.covered(outlines.fill_edges(areas), width, height, self._allowance, even_odd=even_odd)
            )
        if lines:
            edges = outlines.stroke_edges(lines, max(stroke_tiles, 1), self._allowance)
            parts.append(outlines.covered(edges, width, height, self._allowance))
        for window, mask in parts:
            self._draft.grid[window][mask] = tile

        low, high = outlines.bounds(outline)
        if min(low.real, low.imag, width - high.real, height - high.imag) < -0.5:
            self._draft.leave_out(f"what lies off the page of a shape {where}")
        elif not any(mask.any() for _, mask in parts):
            self._draft.leave_out(f"a shape {where} that covers the middle of no tile")
