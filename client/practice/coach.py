"""Watches the game, and moves through the lessons as each is done."""

import math
from pathlib import Path
from typing import Literal, get_args

from client.play.game import Frame, Game
from maps.tiles import GROUND
from shared.base.reading import decode
from shared.sim.events import SpellCast, WizardDied, WizardHit
from shared.wire.local import LocalPlan, local_room

Lesson = Literal["move", "shoot", "push", "wade", "blink", "done"]
LESSONS: tuple[Lesson, ...] = get_args(Lesson)

_WALK_TILES = 5


def practice_plan() -> LocalPlan:
    return LocalPlan(
        maps=[decode((Path(__file__).parent / "island.toml").read_bytes())], room=local_room(bots=2), dummies=True
    )


class Coach:
    def __init__(self) -> None:
        self.lesson: Lesson = "move"
        self._walked_tiles = 0.0
        self._was_at: tuple[float, float] | None = None

    def update(self, game: Game, frame: Frame) -> None:
        if self._is_learnt(game, frame):
            self.lesson = LESSONS[LESSONS.index(self.lesson) + 1]
        elif self.lesson == "blink" and not self._is_wading(game, frame):
            self.lesson = "wade"

    def _is_learnt(self, game: Game, frame: Frame) -> bool:
        me, terrain = frame.wizards.get(game.me), game.terrain
        if me is None or terrain is None:
            return False
        match self.lesson:
            case "move":
                self._walked_tiles += math.dist(self._was_at or (me.x, me.y), (me.x, me.y))
                self._was_at = me.x, me.y
                return self._walked_tiles > _WALK_TILES
            case "shoot":
                return any(isinstance(event, WizardHit) and event.owner == game.me for event in frame.events)
            case "push":
                return any(isinstance(event, WizardDied) and event.killer == game.me for event in frame.events)
            case "wade":
                return self._is_wading(game, frame)
            case "blink":
                casts = [event for event in frame.events if isinstance(event, SpellCast) and event.wizard == game.me]
                return any(
                    terrain.at(cast.x, cast.y) not in GROUND and terrain.at(cast.to_x, cast.to_y) in GROUND
                    for cast in casts
                )
        return False

    def _is_wading(self, game: Game, frame: Frame) -> bool:
        me = frame.wizards.get(game.me)
        return me is not None and game.terrain is not None and game.terrain.at(me.x, me.y) not in GROUND
