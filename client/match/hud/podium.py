"""The end of a match: the winners, everyone's figures, and the vote on the next map."""

import math
from collections.abc import Callable

from client.match.colours import colour_of, team_names
from client.match.hud.banner import winners_line
from client.match.hud.scores import charms_width, draw_table, points, standings, table_height
from client.play.game import Game
from client.render.colours import INK, Colour, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import Message, RoomState, SeatState, SetReady, Vote


def draw_podium(ui: Ui, game: Game, room: RoomState, seat: SeatState, send: Callable[[Message], None]) -> None:
    table_units = table_height(room, 374)
    frame = ui.area.place(900 + charms_width(room), table_units + 330)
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
    best = [(seat.name, seat.score, colour_of(game, seat.id)) for seat in standings(room) if seat.holder.plays]
    if room.team_scores:
        best = sorted(zip(team_names(room), room.team_scores, game.palette, strict=False), key=lambda team: -team[1])
    second, first, third = rect.columns(None, None, None, gap=6)
    for (name, score, colour), column in zip(best, (first, second, third), strict=False):
        ahead = sum(other > score + 1e-6 for _, other, _ in best)
        block = column.place(column.width, 80 - 21 * ahead, down=1)
        ui.box(block, mix(colour, INK, 0.7), colour, line=2)
        ui.label(block, points(score), size=26, bold=True, align="centre")
        _draw_wizard(ui, block.centre[0], block.top, colour)
        ui.label(block._replace(top=block.top - 72, height=20), name, size=15, colour=colour, bold=True, align="centre")


def _draw_wizard(ui: Ui, x: float, feet: float, colour: Colour) -> None:
    """From the front, for once."""
    shapes = ui.shapes
    shapes.triangle((x, feet - 38), (x - 15, feet), (x + 15, feet), colour)
    shapes.circle(x, feet - 25, 8, INK)
    for side in (-1, 1):
        shapes.circle(x + 3 * side, feet - 24, 1.6, theme.TEXT)
        shapes.circle(x + 16 * side, feet - 22, 4, colour)
    shapes.triangle((x + 4, feet - 52), (x - 9, feet - 30), (x + 9, feet - 30), mix(colour, theme.TEXT, 0.4))
    shapes.line(x - 14, feet - 30, x + 14, feet - 30, 4, mix(colour, theme.TEXT, 0.4))
