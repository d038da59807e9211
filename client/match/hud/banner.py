"""Says what phase it is, and what that means for you."""

import math

from client.match.colours import colour_of, name_of, name_of_round
from client.match.controls import Controls
from client.play.game import Game
from client.render.colours import INK, Colour
from client.ui import theme
from client.ui.kit import Ui
from shared.wire.messages import RoomState, SeatState


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def winners_line(game: Game, room: RoomState, prize: str) -> tuple[str, Colour]:
    seats = [game.seats[winner] for winner in room.winners if winner in game.seats]
    sides = {room.side_of(seat) for seat in seats}
    if room.display.verdict:
        return room.display.verdict, colour_of(game, seats[0].id) if seats else theme.TEXT
    if len(sides) > 1 and len({seat.team for seat in seats}) == 1:  # Fog has made a team of a couch.
        sides = {f"{name_of(game, seats[0].first)}'s couch"}
    if len(sides) != 1:
        return f"{' and '.join(sorted(sides))} share {prize}" if len(sides) == 2 else "A tie", theme.TEXT
    is_me = room.winners == tuple(game.mine.values()) and game.says_you and not room.team_scores
    return f"You win {prize}!" if is_me else f"{sides.pop()} wins {prize}", colour_of(game, seats[0].id)


def prize_of_round(game: Game) -> str:
    return "the round" if game.mode and game.mode.has_rounds else "the match"


def draw_banner(ui: Ui, game: Game, room: RoomState) -> None:
    left_s = game.seconds_left
    has_a_name = room.rounds > 1 or room.display.heading
    words = name_of_round(room) if has_a_name else mode.title if (mode := game.mode) else ""
    if room.phase == "warmup":
        words = "Warm-up" + (f" · the match starts in {math.ceil(left_s)}" if left_s is not None else "")
    elif room.phase == "fight" and left_s is not None and game.terrain:
        shrinks = game.terrain.progress > 0 and left_s > 10
        words += " · the island is crumbling" if shrinks else f" · {clock(left_s)}"
    ui.steady("banner", lambda: draw_pill(ui, words, down=0), words)

    if room.phase == "countdown" and left_s:
        _announce(ui, str(math.ceil(left_s)), theme.ACCENT, size=110)
    elif room.phase == "aftermath":
        _announce(ui, *winners_line(game, room, prize_of_round(game)), size=52)


def _announce(ui: Ui, words: str, colour: Colour, size: float) -> None:
    middle = ui.area.place(1100, 120, down=0.24)
    ui.label(middle, words, size=size, colour=colour, bold=True, align="centre", outline=INK)


def draw_watching(
    ui: Ui, game: Game, room: RoomState, seat: SeatState, watched: int | None, controls: Controls, *, is_ghost: bool
) -> None:
    """For someone with no wizard: when they will have one, and what they can do meanwhile."""
    if seat.in_play:
        if wait_s := game.seconds_until(seat.returns_tick):
            draw_pill(ui, f"You enter in {math.ceil(wait_s)}", down=0.86)
        return
    whom = "Free camera" if watched is None else f"Watching {name_of(game, watched)}"
    hints = f"{whom} · {controls.label('bolt')}: next · move to look around"
    down = 0.86
    if is_ghost:  # A ghost has no spell bar, and needs to see the island.
        hints, down = f"You are a ghost · {controls.label('bolt')}: blow a puff of wind", 1
    draw_pill(ui, f"{hints} · {controls.label('shop')}: shop", down=down, colour=theme.TEXT)
    if seat.holder.plays:
        words = "You play in the next round" if room.round < room.rounds else "You play in the next match"
        if room.display.can_skip:
            words += " · waiting for the others" if seat.ready else f" · {controls.label('ready')}: skip ahead"
        draw_pill(ui, words, down=down - 0.055)


def draw_pill(ui: Ui, words: str, down: float, colour: Colour = theme.ACCENT) -> None:
    frame = ui.area.inset(8).place(ui.text_width(words, 15, bold=True) + 36, 32, down=down)
    ui.panel(frame, blocks_clicks=False)
    ui.label(frame, words, size=15, colour=colour, bold=True, align="centre")
