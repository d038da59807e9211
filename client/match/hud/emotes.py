"""Who is showing an emote, for the screens that hide the arena."""

from collections.abc import Container

from client.characters.poses import EMOTE_POSES
from client.characters.puppet import EMOTE_S
from client.characters.stance import Pose
from client.match.colours import name_of
from client.play.game import Frame, Game
from shared.sim.events import Emoted


class Emotes:
    def __init__(self, game: Game, muted: Container[str]) -> None:
        self._game, self._muted = game, muted
        self._latest: dict[int, tuple[Pose, float]] = {}
        """By wizard, with the time at which it ends."""
        self._now = 0.0

    def update(self, frame: Frame, now: float) -> None:
        self._now = now
        for event in frame.events:
            if type(event) is Emoted and name_of(self._game, event.wizard) not in self._muted:
                self._latest[event.wizard] = EMOTE_POSES[event.emote], now + EMOTE_S

    @property
    def poses(self) -> dict[int, Pose]:
        return {wizard: pose for wizard, (pose, ends) in self._latest.items() if ends > self._now}
