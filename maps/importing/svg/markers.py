"""The shapes that stand for one thing each: spawns, lights and movers."""

import re
from xml.etree.ElementTree import Element

import numpy as np

from maps.importing import raster
from maps.importing.draft import Draft, Point, quoted
from maps.importing.kinds import Kind
from maps.importing.raster import Run
from maps.importing.svg import geometry
from maps.importing.svg.document import Document
from maps.importing.svg.figures import Figure, Figures

_MOST_WAYPOINTS, _WAYPOINTS_APART_TILES = 64, 1.5
_MOVER_SIDES_TILES = 0.8, 12
_REFERENCE = re.compile(r"(?:url\()?#?(.*?)\)?", re.DOTALL)


def whole_of(figure: Figure, kind: Kind | None) -> tuple[Element, ...] | None:
    """The line down to the one thing that a figure is a part of: a clone, or a group that moves."""
    for depth, element in enumerate(figure.line, start=1):
        is_mover = kind is Kind.OBSTACLE and "movementpath" in element.attrib
        if is_mover or (kind in (Kind.SPAWN, Kind.LIGHT) and (element.tag == "use" or depth == len(figure.line))):
            return figure.line[:depth]
    return None


def tracks(document: Document, figures: Figures) -> dict[Element, Figure]:
    """For each element with a `movementPath`, the path that it names by id or by label, which is not itself painted."""
    drawn = {figure.line[-1]: figure for figure in reversed(figures.drawn)}
    labelled = {element.get("label"): element for element in drawn}
    found: dict[Element, Figure] = {}
    for element in {element for figure in figures.drawn for element in figure.line if "movementpath" in element.attrib}:
        reference = _REFERENCE.fullmatch(element.attrib["movementpath"][:200])
        name = reference[1] if reference else ""
        track = document.referred_to(f"#{name}")
        track = labelled.get(name) if track is None else track
        if track is not None and track is not element and track.tag in geometry.SHAPES:
            ways = [drawn[track]] if track in drawn else figures.alone(track)
            found |= {element: ways[0]} if ways else {}
    return found


def add_spot(kind: Kind, element: Element, first: Figure, outline: list[Run], draft: Draft) -> None:
    colour = {"color": first.fill.colour} if first.fill and first.fill.colour != "000000" else {}
    draft.add(kind, [_point(sum(raster.bounds(outline)) / 2)], element.attrib | colour)


def add_mover(element: Element, outline: list[Run], ways: list[Run], draft: Draft) -> None:
    if len(ways) > 1:
        draft.leave_out(f"all but the first part of the path {quoted(element.attrib['movementpath'])}")
    low, high = raster.bounds(outline)
    drawn = _point(high - low)
    width, height = (min(max(side, _MOVER_SIDES_TILES[0]), _MOVER_SIDES_TILES[1]) for side in drawn)
    if (width, height) != drawn:
        draft.assume("a mover is resized to between {} and {} tiles across".format(*_MOVER_SIDES_TILES))
    reach = np.abs(outline[0].points - (low + high) / 2)
    is_round = len(reach) > 8 and reach.min() > 0.9 * reach.max()
    details = {"shape": "round" if is_round else "box", "width": width, "height": height, "closed": ways[0].closed}
    points = raster.waypoints(ways[0], _MOST_WAYPOINTS, _WAYPOINTS_APART_TILES)
    draft.add("mover", [_point(spot) for spot in points.tolist()], element.attrib | details)


def _point(spot: complex) -> Point:
    return round(spot.real, 3), round(spot.imag, 3)
