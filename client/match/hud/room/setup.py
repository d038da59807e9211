"""The room's settings as they are shown, and changes to them."""

from collections.abc import Callable

from client.play.game import Game
from shared.wire.messages import Configure, Message, RoomSettings, RoomState

_ANSWER_WAIT_S = 2


class Setup:
    def __init__(self, game: Game, send: Callable[[Message], None], now: Callable[[], float]) -> None:
        self.game = game
        self._send, self._now = send, now
        self._asked_for: RoomSettings | None = None
        self._asked_at = 0.0

    @property
    def room(self) -> RoomState:
        assert self.game.room
        return self.game.room

    @property
    def settings(self) -> RoomSettings:
        """What was asked for, while the server's answer is on its way, so that each click builds on the one before."""
        is_awaited = self._now() < self._asked_at + _ANSWER_WAIT_S
        return self._asked_for if self._asked_for and is_awaited else self.room.settings

    @property
    def is_open(self) -> bool:
        return self.room.leader == self.game.me and self.room.phase == "warmup"

    def may_change(self, field: str) -> bool:
        return self.is_open and field in self.game.choices.leader_may

    def change(self, **fields: object) -> None:
        """If the map and the mode no longer suit each other, the one that was not chosen changes too."""
        maps, before = self.game.choices.maps, self.settings
        wanted = before.model_copy(update=fields)
        if wanted.mode not in maps.get(wanted.map, ()):
            if "map" in fields:
                wanted = wanted.model_copy(update={"mode": next(iter(maps[wanted.map]), wanted.mode)})
            else:
                suited = (name for name, modes in maps.items() if wanted.mode in modes)
                wanted = wanted.model_copy(update={"map": next(suited, wanted.map)})
        if wanted != before:
            self._asked_for, self._asked_at = wanted, self._now()
            self._send(Configure(settings=wanted))
