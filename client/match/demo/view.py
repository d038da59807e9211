"""A demo among the widgets. It loops, or for reduced motion shows one still and plays once when asked."""

import math
from collections.abc import Sequence

from client.match.demo.run import MIDDLE, Run
from client.match.scene import Scene
from client.play.game import Feed, Game
from client.play.prediction import Inputs
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from client.window import GameWindow
from shared.sim.charms.charm import Charm
from shared.sim.events import TileChanged
from shared.sim.makeover import AS_DRAWN
from shared.sim.spell import Spell
from shared.sim.stats import PLAIN
from shared.wire.display import NOTHING
from shared.wire.messages import RoomState, SeatState
from shared.wire.news import NewWorld

_LEAST_HEIGHT_TILES = 7.5
_LOOKS_UP_TILES = 0.4  # Wizards are tall.
_NOBODY_HERE = 15
_LONGEST_STEP_S = 0.1


class Demo:
    """The first of the actors lends its looks to the hero, and the others to the rivals."""

    def __init__(self, window: GameWindow, game: Game, shown: Spell | Charm, actors: Sequence[SeatState]) -> None:
        self.shown, self.hero = shown, actors[0].id
        self.is_playing = not window.settings.reduced_motion
        self._window, self._real, self._actors = window, game, actors
        self._stage = window.inset.stage
        self._begin()

    def advance(self, elapsed_s: float) -> None:
        if self.is_playing and self.run.time_s >= self.run.script.lasts_s:
            self.is_playing = not self._window.settings.reduced_motion
            self._begin()
        elif self.is_playing:
            self._step(min(elapsed_s, _LONGEST_STEP_S))

    def build(self, ui: Ui, rect: Rect) -> None:
        clicked, touch = ui.clickable(rect, "Demo")
        if clicked:
            self.is_playing ^= True
            if self.is_playing and self._window.settings.reduced_motion:
                self._begin()
        camera, (left, right) = self._stage.camera, self.run.script.span
        camera.x, camera.y = MIDDLE[0] + (left + right) / 2, MIDDLE[1] - _LOOKS_UP_TILES
        camera.view_tiles = max((right - left) * rect.height / rect.width, _LEAST_HEIGHT_TILES)
        ui.stage(rect, self._scene.draw, radius=theme.RADIUS)
        ui.box(rect.inset(-1), None, theme.INK, line=3)

        words = "Play" if not self.is_playing else "Pause" if touch.hovered else "Demo"
        badge = rect.inset(8).place(74, 24, 0, 0)
        ui.box(badge, theme.INK, radius=12)
        ui.shapes.ngon(badge.left + 14, badge.centre[1], 6, 3, theme.GOOD if self.is_playing else theme.ACCENT)
        ui.label(badge.inset(4, 0).columns(16, None, gap=0)[1], words, size=13, bold=True, align="centre")

    def _begin(self) -> None:
        """The scene reads a game, so it is given one that holds only this island and these wizards."""
        settings, stage = self._window.settings, self._stage
        self.run = Run(self._real.book, self.shown)
        self._game = Game(self._real.book, _NOBODY_HERE, room_name="")
        self._game.palette = self._real.palette
        news = NewWorld(self.run.world.terrain.arena, AS_DRAWN, []), self._room()
        self._scene = Scene(stage, self._game)
        self._scene.animations.suit(settings, may_shake=False)
        stage.set_quality(settings.quality)
        stage.calm = settings.reduced_motion
        self._scene.advance(self._game.advance(Feed(list(news), Inputs((), 0, 0)), 0, 0), 0)
        steps = 1 if self.is_playing else math.ceil(self.run.script.still_s * 30)
        for _ in range(steps):
            self._step(0 if self.is_playing else self.run.script.still_s / steps)

    def _step(self, elapsed_s: float) -> None:
        frame, terrain = self.run.advance(elapsed_s), self._game.terrain
        for event in frame.events:
            if terrain and isinstance(event, TileChanged):
                terrain.edit(*event)
        self._stage.advance(elapsed_s)
        self._scene.advance(frame, elapsed_s)

    def _room(self) -> RoomState:
        room, (hero, *others) = self._real.room, self._actors
        assert room
        colours = len(self._real.palette)
        seats = []
        for number, wizard in self.run.world.wizards.items():
            actor = others[(number - 1) % len(others)] if number and others else hero
            colour = room.color_of(actor)
            seats.append(
                actor._replace(
                    id=number,
                    name="",
                    color=(colour + number) % colours if actor is hero else colour,
                    team=wizard.team,
                    stats=None if wizard.stats == PLAIN else wizard.stats,
                    charms=(self.shown.code,) if isinstance(self.shown, Charm) and not number else (),
                    couch=None,
                )
            )
        plain = {"phase": "fight", "fogged": False, "team_scores": (), "winners": (), "display": NOTHING}
        return room.model_copy(update=plain | {"seats": tuple(seats)})
