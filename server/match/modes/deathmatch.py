"""The most kills in five minutes, on an island that stays."""

from server.match.modes.mode import Mode
from server.match.seat import Seat


class Deathmatch(Mode):
    title = "Deathmatch"
    summary = "The most kills in five minutes wins. Spells are free, and the dead return."

    def on_death(self, seat: Seat, killer: Seat | None) -> None:
        if killer:
            self.round.award(killer.team, 1, [killer])
