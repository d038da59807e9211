"""The scores: a short list in the corner, and the whole table."""

from collections.abc import Sequence

from client.characters.portraits import draw_head
from client.match.colours import colour_of, ink_of, label_of, notes_on, outfit_of
from client.match.looks import icon_of
from client.match.looks.emblems import icon_of_charm
from client.play.game import Game
from client.render.colours import faded
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.spell import SLOTS
from shared.wire.messages import RoomState, SeatState

_FIGURES = ("Score", "Kills", "Deaths", "Damage", "Rounds")
_ICON_WIDTH = 23
_MOST_CHARMS_WIDTH = 104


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
        ui.label(name, label_of(game, seat.id), size=theme.SMALL_SIZE, colour=ink, bold=True)
        if room.phase == "warmup":
            mark = "✓" if seat.ready else "…" if seat.holder.is_person else "bot"
            ui.label(figure, mark, size=13, colour=theme.GOOD if seat.ready else theme.DISABLED, align="right")
        else:
            ui.label(figure, points(seat.score), size=theme.SMALL_SIZE, colour=ink, bold=True, align="right")


def table_height(room: RoomState, at_most: float, row_height: float = 34) -> float:
    return min(at_most, row_height * (len(room.seats) + 1))


def draw_table(ui: Ui, rect: Rect, game: Game, room: RoomState, *, remarks: bool = True) -> None:
    ui.steady("table", lambda: _draw_table(ui, rect, game, room, remarks), rect, room, game.palette, remarks)


def _draw_table(ui: Ui, rect: Rect, game: Game, room: RoomState, remarks: bool) -> None:
    seats = standings(room)
    heading, *rows = rect.rows(min(26, rect.height / (len(seats) + 1)), *[None] * len(seats), gap=0)
    most_charms = max((len(seat.charms) for seat in seats), default=0)
    charms_width = min(max(most_charms, 2.5) * _ICON_WIDTH, _MOST_CHARMS_WIDTH) if most_charms else 0
    head_width = min(rows[0].height, 40) if rows else 0
    widths = head_width, None, 110 * remarks, len(SLOTS) * _ICON_WIDTH, charms_width, *[53] * len(_FIGURES)
    titles = "Spells", "Charms" if most_charms else "", *_FIGURES
    for cell, title in zip(heading.inset(6, 0).columns(*widths, gap=4)[3:], titles, strict=True):
        ui.label(cell, title, size=12, colour=theme.MUTED, bold=True, align="centre" if title in _FIGURES else "left")
    heads = []
    for place, (seat, row) in enumerate(zip(seats, rows, strict=True)):
        colour = colour_of(game, seat.id)
        if game.is_mine(seat.id):
            ui.box(row, theme.CONTROL, colour, radius=8, line=2)
        elif place % 2 == 0:
            ui.box(row, faded(theme.WELL, 0.5), radius=8)
        head, name, notes, spells, charms, *cells = row.inset(6, 0).columns(*widths, gap=4)
        heads.append(head.inset(0, 1))
        ui.label(
            name, label_of(game, seat.id), size=min(17, row.height * 0.62), colour=ink_of(game, seat.id), bold=True
        )
        ui.label(notes, ", ".join(notes_on(room, seat)) * remarks, size=12, colour=theme.MUTED, align="right")
        draw_icon_row(ui, spells, [icon_of(spell) for spell in game.spells_of(seat.id)], _ICON_WIDTH)
        draw_icon_row(ui, charms, [icon_of_charm(charm) for charm in game.charms_of(seat.id)], _ICON_WIDTH)
        figures = points(seat.score), seat.kills, seat.deaths, seat.damage, seat.rounds_won
        for cell, figure in zip(cells, figures, strict=True):
            is_score = cell is cells[0]
            ink = theme.ACCENT if is_score else theme.TEXT
            ui.label(cell, str(figure), size=18 if is_score else 15, colour=ink, bold=is_score, align="centre")
    for seat, head in zip(seats, heads, strict=True):  # One after another, they are one draw call.
        draw_head(ui, head, outfit_of(game, seat.id))


def draw_icon_row(ui: Ui, rect: Rect, icons: Sequence[str], side: float) -> None:
    """They overlap if they must."""
    step = min(side, (rect.width - side) / max(len(icons) - 1, 1))
    for place, icon in enumerate(icons):
        ui.icon(rect._replace(left=rect.left + place * step, width=side), icon)


def draw_scoreboard(ui: Ui, game: Game, room: RoomState) -> None:
    frame = ui.area.place(900, table_height(room, 520) + 76, down=0.4)
    title, table = ui.panel(frame, padding=18, blocks_clicks=False).rows(30, None)
    ui.title(title, f"{room.settings.map} · {game.mode.title if game.mode else ''} · {game.room_name}", size=24)
    draw_table(ui, table, game, room)
