"""The end of a match: the winners, everyone's figures, and the vote on the next map."""

import math
from collections.abc import Callable

from client.match.colours import colour_of
from client.match.hud.banner import winners_line
from client.match.hud.scores import draw_table, points, standings, table_height
from client.play.game import Game
from client.render.colours import INK, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import Message, RoomState, SeatState, SetReady, Vote


def draw_podium(ui: Ui, game: Game, room: RoomState, seat: SeatState, send: Callable[[Message], None]) -> None:
    table_units = table_height(room, 374)
    frame = ui.area.place(900, table_units + 330)
    title, steps, table, note, buttons = ui.panel(frame, padding=18).rows(38, 150, table_units, 20, theme.ROW_HEIGHT)
    line, colour = winners_line(game, room, "the match")
    ui.label(title, line, size=32, colour=colour, bold=True, align="centre")
    _draw_steps(ui, steps.place(540, steps.height), game, room)
    draw_table(ui, table, game, room)

    ui.label(note, f"Vote for the next map · {math.ceil(game.seconds_left or 0)}", size=14, colour=theme.MUTED)
    *cells, go_on = buttons.columns(*[None] * len(room.ballot), 170)
    for name, cell in zip(room.ballot, cells, strict=True):
        votes = sum(other.vote == name for other in room.seats)
        if ui.button(cell, f"{name} ({votes})" if votes else name, name=f"Vote {name}", primary=seat.vote == name):
            send(Vote(map=name))
    if ui.button(go_on, "Waiting…" if seat.ready else "Continue", name="Ready", enabled=not seat.ready):
        send(SetReady())


def _draw_steps(ui: Ui, rect: Rect, game: Game, room: RoomState) -> None:
    second, first, third = rect.columns(None, None, None, gap=6)
    best = [seat for seat in standings(room) if not seat.watching]
    for seat, column, height in zip(best, (first, second, third), (84, 60, 42), strict=False):
        colour = colour_of(game, seat.id)
        block = column.place(column.width, height, down=1)
        ui.box(block, mix(colour, INK, 0.7), colour, line=2)
        ui.label(block, points(seat.score), size=26, bold=True, align="centre")
        x, y = block.centre[0], block.top - 18
        ui.shapes.ngon(x, y, 17, 8, colour, outline=INK, outline_width=2)
        ui.shapes.triangle(
            (x, y - 24), (x - 12, y + 3), (x + 12, y + 3), mix(colour, theme.TEXT, 0.6), outline=INK, outline_width=2
        )
        ui.label(block._replace(top=y - 46, height=20), seat.name, size=15, colour=colour, bold=True, align="centre")
