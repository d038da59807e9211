"""A map's own game. The mode gives no points and never crumbles the island, so every rule is the script's."""

from maps.model import Arena
from server.match.modes.mode import Mode


class Custom(Mode):
    title = "Map's game"
    summary = "Each of these maps has a game of its own, such as capture the flag or a race."

    @classmethod
    def team_count(cls, wanted: int, arena: Arena) -> int:
        return arena.game_teams
