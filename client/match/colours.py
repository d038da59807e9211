"""The colours and names of wizards and sides."""

from client.characters.outfit import Outfit
from client.play.game import Game
from client.render.colours import WHITE, Colour, mix
from shared.wire.messages import RoomState, SeatState

NEUTRAL: Colour = (255, 214, 120)
_READABLE_LIGHTNESS = 185


def name_of_round(room: RoomState) -> str:
    return room.display.heading or f"Round {room.round} of {room.rounds}"


def colour_of(game: Game, wizard_id: int) -> Colour:
    seat = game.seats.get(wizard_id)
    if seat is None:
        return WHITE
    return game.palette[game.room.color_of(seat) if game.room else seat.color]


def ink_of(game: Game, wizard_id: int) -> Colour:
    """Its colour, as much lighter as words need to be read on a panel."""
    colour = colour_of(game, wizard_id)
    lightness = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]
    return mix(colour, WHITE, (_READABLE_LIGHTNESS - lightness) / max(255 - lightness, 1))


def outfit_of(game: Game, wizard_id: int) -> Outfit:
    seat = game.seats.get(wizard_id)
    return Outfit(colour_of(game, wizard_id), seat.hat) if seat else Outfit(WHITE)


def name_of(game: Game, wizard_id: int) -> str:
    seat = game.seats.get(wizard_id)
    return seat.name if seat else "Someone"


def is_you(game: Game, wizard_id: int) -> bool:
    """Whether to call it "You". Never with several players at one screen, since it would not say which."""
    return game.says_you and len(game.mine) == 1 and game.is_mine(wizard_id)


def label_of(game: Game, wizard_id: int) -> str:
    """For a tag or a list, or to begin a sentence in the past tense. Anywhere else, "You" would be bad grammar."""
    return "You" if is_you(game, wizard_id) else name_of(game, wizard_id)


def colour_of_side(game: Game, side: int | None) -> Colour:
    """A side is a team or, where there are none, a wizard."""
    if side is None:
        return NEUTRAL
    return game.palette[side] if game.room and game.room.team_scores else colour_of(game, side)


def name_of_side(game: Game, side: int) -> str:
    return game.room.team_names[side] if game.room and side < len(game.room.team_scores) else name_of(game, side)


def notes_on(room: RoomState, seat: SeatState) -> list[str]:
    """The words beside a name in a list."""
    team = [room.team_names[seat.team]] if seat.team < len(room.team_scores) else []
    holder = seat.holder
    return team + ["bot"] * (not holder.is_person) + ["watching"] * (not holder.plays) + ["away"] * holder.is_away
