"""The scores: a short list in the corner, and the whole table."""

from client.match.colours import colour_of, notes_on
from client.match.hud.spell_bar import draw_medallion
from client.match.looks.emblems import draw_charm
from client.play.game import Game
from client.render.colours import faded
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState, SeatState

_FIGURES = ("Score", "Kills", "Deaths", "Damage", "Rounds")
_CHARM_WIDTH = 26


def points(score: float) -> str:
    return f"{round(score, 1):g}"


def standings(room: RoomState) -> list[SeatState]:
    """The best first, with teams together and watchers last."""

    def place(seat: SeatState) -> tuple[float, ...]:
        team = (-room.team_scores[seat.team], seat.team) if seat.team < len(room.team_scores) else ()
        return not seat.holder.plays, *team, -seat.score, -seat.kills, seat.id

    return sorted(room.seats, key=place)


def draw_corner_scores(ui: Ui, game: Game, room: RoomState) -> None:
    seats = standings(room)
    row_height = 22 if len(seats) <= 10 else 18
    shows_teams = bool(room.team_scores) and not room.display.meters
    count = len(seats) + shows_teams
    panel = ui.panel(ui.area.inset(12).place(184, count * row_height + 16, 0, 0), padding=8, blocks_clicks=False)
    rows = panel.rows(*[row_height] * count, gap=0)
    if shows_teams:
        cells = rows.pop(0).columns(*[None] * len(room.team_scores))
        for cell, score, colour in zip(cells, room.team_scores, game.palette, strict=False):
            ui.label(cell, points(score), size=18, colour=colour, bold=True, align="centre")
    columns = panel._replace(top=0, height=row_height).columns(18, None, 40, gap=4)
    for seat, row in zip(seats, rows, strict=True):
        is_out = not seat.in_play
        ink = theme.DISABLED if is_out else theme.ACCENT if game.is_mine(seat.id) else theme.TEXT
        dot, name, figure = (column.moved(0, row.top) for column in columns)
        ui.shapes.ngon(*dot.centre, 7, 8, faded(colour_of(game, seat.id), 0.35 if is_out else 1))
        ui.label(name, seat.name, size=theme.SMALL_SIZE, colour=ink, bold=True)
        if room.phase == "warmup":
            mark = "✓" if seat.ready else "…" if seat.holder.is_person else "bot"
            ui.label(figure, mark, size=13, colour=theme.GOOD if seat.ready else theme.DISABLED, align="right")
        else:
            ui.label(figure, points(seat.score), size=theme.SMALL_SIZE, colour=ink, bold=True, align="right")


def charms_width(room: RoomState) -> float:
    """What the charms add to the table's width."""
    most = max((len(seat.charms) for seat in room.seats), default=0)
    return max(2, most) * _CHARM_WIDTH if most else 0


def table_height(room: RoomState, at_most: float) -> float:
    return min(at_most, 32 * (len(room.seats) + 1))


def draw_table(ui: Ui, rect: Rect, game: Game, room: RoomState) -> None:
    seats = standings(room)
    heading, *rows = rect.rows(*[None] * (len(seats) + 1), gap=0)
    widths = 22, None, 96, 170, charms_width(room), *[68] * len(_FIGURES)
    titles = "Spells", "Charms" if charms_width(room) else "", *_FIGURES
    for cell, title in zip(heading.inset(8, 0).columns(*widths, gap=4)[3:], titles, strict=True):
        ui.label(cell, title, size=13, colour=theme.MUTED, align="right" if title in _FIGURES else "centre")
    for seat, row in zip(seats, rows, strict=True):
        if game.is_mine(seat.id):
            ui.box(row, theme.CONTROL, radius=6)
        dot, name, remarks, spells, charms, *cells = row.inset(8, 0).columns(*widths, gap=4)
        ui.shapes.ngon(*dot.centre, 8, 8, colour_of(game, seat.id))
        ui.label(name, seat.name, size=15, bold=True)
        ui.label(remarks, ", ".join(notes_on(room, seat)), size=12, colour=theme.MUTED, align="right")
        for spell in game.spells_of(seat.id):
            draw_medallion(
                ui, spells.left + 22 + spell.slot_index * 27, row.centre[1], min(12, row.height / 2 - 1), spell
            )
        for place, charm in enumerate(game.charms_of(seat.id)):
            spot = charms.left + (place + 0.5) * _CHARM_WIDTH, row.centre[1]
            draw_charm(ui.shapes, *spot, min(12, row.height / 2 - 1.5), charm)
        figures = points(seat.score), seat.kills, seat.deaths, seat.damage, seat.rounds_won
        for cell, figure in zip(cells, figures, strict=True):
            ui.label(cell, str(figure), size=15, bold=cell is cells[0], align="right")


def draw_scoreboard(ui: Ui, game: Game, room: RoomState) -> None:
    frame = ui.area.place(860 + charms_width(room), table_height(room, 520) + 76, down=0.4)
    title, table = ui.panel(frame, padding=18, blocks_clicks=False).rows(30, None)
    words = f"{room.settings.map} · {game.mode.title if game.mode else ''} · {game.room_name}"
    ui.label(title, words, size=20, colour=theme.ACCENT, bold=True)
    draw_table(ui, table, game, room)
