"""The tiles that a drawing's figures cover."""

import numpy as np

from maps.importing import colours, raster
from maps.importing.raster import Affine, Cells, Pen, Raster, Run
from maps.importing.svg.figures import Figure, Stencil
from maps.regions import Mask

THICK_STROKE_TILES = 0.5

_TILES_A_UNIT_OF_WORK = 8
_EDGE_TILES = 0.02


class Painter:
    def __init__(self, width: int, height: int, to_tiles: Affine) -> None:
        self._raster, self._to_tiles = Raster(width, height), to_tiles
        self._stencils: dict[Stencil, Mask] = {}

    def in_tiles(self, figure: Figure) -> list[Run]:
        return self._to_tiles.runs(figure.on_page)

    def stroke_tiles(self, figure: Figure) -> float:
        return float(figure.pen.width * abs(self._to_tiles.after(figure.to_page).determinant) ** 0.5)

    def area(self, figure: Figure, outline: list[Run] | None = None) -> Cells:
        return self._shown(self._raster.fill(outline or self.in_tiles(figure), even_odd=figure.even_odd), figure)

    def spine(self, figure: Figure) -> Cells:
        return self._shown(self._raster.spine(self.in_tiles(figure)), figure)

    def line(self, figure: Figure, outline: list[Run] | None = None) -> Cells:
        """Its stroke as it is shown, but at least one tile wide."""
        if self.stroke_tiles(figure) >= 1:
            return self._shown(self._true_stroke(figure), figure)
        runs = [self._off_the_edge(run) for run in outline or self.in_tiles(figure)]
        pen = Pen(1, figure.pen.cap, "miter" if all(run.closed for run in runs) else "round")
        return self._shown(self._raster.stroke(runs, pen), figure)

    def is_on_map(self, outline: list[Run]) -> bool:
        low, high = raster.bounds(outline)
        return min(low.real, low.imag, self._raster.width - high.real, self._raster.height - high.imag) >= -0.5

    def _off_the_edge(self, run: Run) -> Run:
        """A line along the page's very edge would fall between the last tiles and none."""
        xs, ys = (
            np.where(abs(along - side / 2) < side / 2 + _EDGE_TILES, along.clip(_EDGE_TILES, side - _EDGE_TILES), along)
            for along, side in ((run.points.real, self._raster.width), (run.points.imag, self._raster.height))
        )
        return run._replace(points=xs + 1j * ys)

    def _true_stroke(self, figure: Figure) -> Cells:
        return self._raster.stroke(figure.outline, figure.pen, self._to_tiles.after(figure.to_page))

    def _shown(self, cells: Cells, figure: Figure) -> Cells:
        for stencil in figure.stencils:
            self._raster.work.spend(len(cells[0]) / _TILES_A_UNIT_OF_WORK / 8)
            through = self._open_tiles(stencil)[cells]
            cells = cells[0][through], cells[1][through]
        return cells

    def _open_tiles(self, stencil: Stencil) -> Mask:
        if stencil not in self._stencils:
            self._raster.work.spend(self._raster.width * self._raster.height / _TILES_A_UNIT_OF_WORK)
            light = np.zeros((self._raster.height, self._raster.width), np.float32)
            for figure in stencil.figures:
                layers = [(figure.fill, self.area(figure))] if figure.fill else []
                layers += [(figure.stroke, self._shown(self._true_stroke(figure), figure))] if figure.stroke else []
                for paint, cells in layers:
                    own = colours.brightness(paint.colour) if stencil.by_brightness else 1
                    light[cells] += (own - light[cells]) * paint.opacity
            self._stencils[stencil] = light >= 0.5
        return self._stencils[stencil]
