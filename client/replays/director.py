"""Moves the camera in a replay: after one wizard, after everyone, or where it is steered."""

import math

from client.match.bounds import Bounds, Extent, extent_of
from client.play.game import Frame, Game
from client.render.camera import LETTERING_STEP, Camera
from client.replays.viewpoint import FURTHEST_TILES, NEAREST_TILES, Subject, Viewpoint

_EASE_S = 0.22
_ZOOM_EASE_S = 0.5
_MARGIN_TILES = 8
_MOST_FRAMED_TILES = 36
_LINGER_S = 1.5
"""It stays this long where its wizard fell, and then shows everyone until that wizard returns."""


class Director:
    def __init__(self, camera: Camera, game: Game, viewpoint: Viewpoint) -> None:
        self.subject, self._wanted_tiles, self._x, self._y = viewpoint
        self._camera, self._game = camera, game
        self._view_tiles = self._wanted_tiles
        self._missed_s = math.inf
        self._bounds = Bounds()

    @property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(self.subject, self._wanted_tiles, self._x, self._y)

    @property
    def subjects(self) -> list[Subject]:
        return ["everyone", *(seat.id for seat in self._game.seats.values() if seat.holder.plays), "free"]

    def follow_next(self) -> None:
        subjects = self.subjects
        self.subject = subjects[(subjects.index(self.subject) + 1) % len(subjects) if self.subject in subjects else 0]

    def pan(self, dx_tiles: float, dy_tiles: float) -> None:
        if (dx_tiles or dy_tiles) and (terrain := self._game.terrain):
            if self.subject != "free":
                self.subject, self._wanted_tiles = "free", self._view_tiles
            self._x = min(max(self._x + dx_tiles, 0), terrain.width)
            self._y = min(max(self._y + dy_tiles, 0), terrain.height)

    def zoom(self, factor: float) -> None:
        self._wanted_tiles = min(max(self._wanted_tiles / factor, NEAREST_TILES), FURTHEST_TILES)

    def update(self, frame: Frame, elapsed_s: float) -> None:
        """On a new world it is there at once."""
        self._missed_s = math.inf if frame.new_world else self._missed_s + elapsed_s
        x, y, view_tiles, zoom_s = self._x, self._y, self._wanted_tiles, _EASE_S / 2
        if isinstance(self.subject, int) and (wizard := frame.wizards.get(self.subject)):
            (x, y), self._missed_s = self._on_the_island(wizard.x, wizard.y), 0
        elif self.subject == "everyone" or (self.subject != "free" and self._missed_s > _LINGER_S):
            (x, y, view_tiles), zoom_s = self._framing_of(frame), _ZOOM_EASE_S
        share, zoom_share = (1 if frame.new_world else 1 - math.exp(-elapsed_s / ease) for ease in (_EASE_S, zoom_s))
        self._x += (x - self._x) * share
        self._y += (y - self._y) * share
        self._view_tiles += (view_tiles - self._view_tiles) * zoom_share
        camera = self._camera
        camera.x, camera.y, camera.view_tiles = self._x, self._y, self._view_tiles
        camera.is_zooming = abs(view_tiles - self._view_tiles) > 0.01 or self.subject == "everyone"
        camera.lettering_view_tiles = LETTERING_STEP ** round(math.log(self._wanted_tiles, LETTERING_STEP))

    def _on_the_island(self, x: float, y: float) -> tuple[float, float]:
        """As in the match, it wastes little of the view on the void. The controls cover the bottom of it."""
        assert self._game.terrain
        across, down = self._camera.size_tiles
        view = across * self._wanted_tiles / down, self._wanted_tiles
        return self._bounds.hold(self._game.terrain, (x, y), view, Extent(x, y, x, y + self._wanted_tiles / 5))

    def _framing_of(self, frame: Frame) -> tuple[float, float, float]:
        terrain = self._game.terrain
        if not frame.wizards:
            x, y = (terrain.width / 2, terrain.height / 2) if terrain and frame.new_world else (self._x, self._y)
            return x, y, self._view_tiles
        left, top, right, bottom = extent_of(frame.wizards.values())
        across, down = self._camera.size_tiles
        needed = max(bottom - top + _MARGIN_TILES, (right - left + _MARGIN_TILES) * down / across)
        return (left + right) / 2, (top + bottom) / 2, max(self._wanted_tiles, min(needed, _MOST_FRAMED_TILES))


def usual_subject(game: Game) -> Subject:
    """Whoever recorded it, if they played alone at their screen."""
    own = [seat.id for seat in game.seats.values() if game.is_mine(seat.id) and seat.holder.plays]
    return own[0] if len(own) == 1 else "everyone"
