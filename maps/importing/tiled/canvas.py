"""Lays Tiled's layers over each other, so that what is only guessed at cannot erase what is known."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from maps.importing import raster
from maps.importing.draft import Draft
from maps.importing.kinds import SOLIDS, Kind
from maps.importing.raster import NO_CELLS, Cells, Pen, Raster, Run
from maps.tiles import Tile

# How firmly a tile holds its place. A brush paints where its force is at least this.
_EMPTY, _BACKDROP, _HAZARD, _SOLID, _COLLISION = range(5)
_BACKDROP_SHARE = 0.9
_EDGE_TILES = 1e-3
_WORK_AN_OUTLINE = 150


class Grounds(Enum):
    """Why something is taken for a kind."""

    CHOSEN = "the user says so"
    EXACT = "it has the kind's own name"
    COLLISION = "it collides"
    NAME = "its name suggests so"
    UNKNOWN = "nothing names its kind"
    DECORATION = "it is decoration"


class Brush(NamedTuple):
    kind: Kind
    grounds: Grounds

    @property
    def force(self) -> int:
        if self.grounds in (Grounds.CHOSEN, Grounds.COLLISION) or self.kind is Kind.BRITTLE:
            return _COLLISION
        if self.grounds is Grounds.EXACT or self.kind in SOLIDS:
            return _SOLID
        return {Grounds.NAME: _HAZARD, Grounds.UNKNOWN: _BACKDROP}.get(self.grounds, _EMPTY)

    @property
    def hold(self) -> int:
        if self.grounds is Grounds.COLLISION:
            return _COLLISION
        return _SOLID if self.kind in SOLIDS else _BACKDROP if self.kind is Kind.FLOOR else _HAZARD


COLLIDING = Brush(Kind.WALL, Grounds.COLLISION)
DECORATING = Brush(Kind.FLOOR, Grounds.DECORATION)


class Canvas:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._holds = np.zeros(draft.grid.shape, np.int8)
        self._spared = np.zeros(draft.grid.shape, bool)
        """Collisions often cover brittle walls and water too. They leave the first, and what the user chose."""
        self.raster = Raster(*draft.grid.shape[::-1])
        self.has_guessed_walls = False

    def paint(self, cells: Cells, brush: Brush, *, may_be_backdrop: bool = False) -> None:
        """A backdrop, such as a sea or solid rock, fills the map, and later layers lay the ground on it."""
        tile = brush.kind.tile
        if tile is None:
            if brush.kind is not Kind.SKIP:
                self._mark(cells, brush)
            return
        is_backdrop = may_be_backdrop and len(cells[0]) >= _BACKDROP_SHARE * self._holds.size
        free = self._holds[cells] <= brush.force
        if brush.grounds is Grounds.COLLISION:
            free &= ~self._spared[cells]
        self.has_guessed_walls |= brush.kind in SOLIDS and brush.grounds in (Grounds.COLLISION, Grounds.NAME)
        cells = cells[0][free], cells[1][free]
        self._draft.paint(cells, tile)
        self._holds[cells] = _BACKDROP if is_backdrop else brush.hold
        is_chosen_hazard = brush.grounds is Grounds.CHOSEN and brush.hold == _HAZARD and not is_backdrop
        self._spared[cells] = tile == Tile.BRITTLE or is_chosen_hazard

    def covered(self, run: Run) -> Cells:
        """The tiles whose middles lie in an outline or on its edge. A line is one tile wide."""
        self.raster.work.spend(len(run.points) + _WORK_AN_OUTLINE)
        if len(run.points) == 1:
            return self.raster.under(run.points)
        starts, ends = run.points[:-1] - run.points[0], run.points[1:] - run.points[0]
        if not run.closed or not (starts.conjugate() * ends).imag.sum():
            return self.raster.stroke([run._replace(closed=False)], Pen())
        outwards = run.points - sum(raster.bounds([run])) / 2
        grown = run.points + (np.sign(outwards.real) + 1j * np.sign(outwards.imag)) * _EDGE_TILES
        return self.raster.fill([Run(grown, closed=True)])

    def thin_wall(self, run: Run) -> Cells:
        """The tiles along a wall that slips between their middles, unless it only thickens a wall that is there."""
        if not run.closed:
            return NO_CELLS
        cells = self.raster.spine([run])
        ys, xs = cells
        height, width = self.raster.height, self.raster.width
        beside = np.zeros(len(ys), bool)
        for down, right in (0, 0), (0, 1), (0, -1), (1, 0), (-1, 0):
            beside |= self._holds[(ys + down).clip(0, height - 1), (xs + right).clip(0, width - 1)] >= _SOLID
        return NO_CELLS if beside.all() and len(ys) > 2 else cells

    def _mark(self, cells: Cells, brush: Brush) -> None:
        if brush.kind is Kind.SPAWN:
            bare = self._draft.grid[cells] == Tile.VOID
            self.paint((cells[0][bare], cells[1][bare]), Brush(Kind.FLOOR, Grounds.NAME))
            if brush.grounds is Grounds.NAME:
                self._draft.mark_spawns_as_guessed()
        self._draft.add_each(brush.kind, cells)
