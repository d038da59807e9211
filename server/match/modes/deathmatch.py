"""The most kills in five minutes, on an island that stays."""

from server.match.modes.mode import Mode
from shared.wire.messages import RoomSettings


class Deathmatch(Mode):
    has_shop = False
    shrinks = False
    respawn_s = 3
    time_limit_s = 300

    def __init__(self, settings: RoomSettings) -> None:
        super().__init__(settings)
        self.rounds = 1
