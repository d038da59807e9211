"""Whose colour is whose."""

from client.play.game import Game
from client.render.colours import WHITE, Colour
from maps import features

TEAM_NAMES = tuple(name.capitalize() for name in features.TEAM_NAMES)


def colour_of(game: Game, wizard_id: int) -> Colour:
    """With teams, a wizard wears its team's colour, so that friend and foe can be told at a glance."""
    seat = game.seats.get(wizard_id)
    if seat is None:
        return WHITE
    return game.palette[seat.team if game.room and game.room.team_scores else seat.color]


def name_of(game: Game, wizard_id: int) -> str:
    seat = game.seats.get(wizard_id)
    return seat.name if seat else "Someone"
