"""Says what phase it is, and what that means for you."""

import math

from client.match.colours import TEAM_NAMES, colour_of, name_of
from client.play.game import Game
from client.render.colours import INK, Colour
from client.ui import theme
from client.ui.kit import Ui
from shared.wire.messages import RoomState


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def winners_line(game: Game, room: RoomState, prize: str) -> tuple[str, Colour]:
    seats = [game.seats[winner] for winner in room.winners if winner in game.seats]
    sides = {TEAM_NAMES[seat.team] if seat.team < len(room.team_scores) else seat.name for seat in seats}
    if len(sides) != 1:
        return f"{' and '.join(sorted(sides))} share {prize}" if len(sides) == 2 else "A tie", theme.TEXT
    is_me = room.winners == (game.me,) and not room.team_scores
    return f"You win {prize}!" if is_me else f"{sides.pop()} wins {prize}", colour_of(game, seats[0].id)


def draw_banner(ui: Ui, game: Game, room: RoomState) -> None:
    left_s = game.seconds_left
    words = f"Round {room.round} of {room.rounds}" if room.rounds > 1 else room.settings.mode.capitalize()
    if room.phase == "warmup":
        words = "Warm-up" + (f" · the match starts in {math.ceil(left_s)}" if left_s is not None else "")
    elif room.phase == "fight" and left_s is not None and game.terrain:
        shrinks = game.terrain.progress > 0 and left_s > 10
        words += " · the island is crumbling" if shrinks else f" · {clock(left_s)}"
    draw_pill(ui, words, down=0)

    middle = ui.area.place(1100, 120, down=0.2)
    if room.phase == "countdown" and left_s:
        ui.label(middle, str(math.ceil(left_s)), size=110, colour=theme.ACCENT, bold=True, align="centre", outline=INK)
    elif room.phase == "aftermath":
        line, colour = winners_line(game, room, "the round")  # Even of a match of one: kills may yet outscore it.
        ui.label(middle, line, size=52, colour=colour, bold=True, align="centre", outline=INK)


def draw_watching(ui: Ui, game: Game, watched: int | None, hints: str) -> None:
    whom = "Free camera" if watched is None else f"Watching {name_of(game, watched)}"
    draw_pill(ui, f"{whom} · {hints}", down=0.86, colour=theme.TEXT)


def draw_pill(ui: Ui, words: str, down: float, colour: Colour = theme.ACCENT) -> None:
    frame = ui.area.inset(8).place(ui.text_width(words, 15, bold=True) + 36, 32, down=down)
    ui.panel(frame, blocks_clicks=False)
    ui.label(frame, words, size=15, colour=colour, bold=True, align="centre")
