"""Who leads, and what each has bought."""

from client.characters.portraits import draw_head
from client.match.colours import colour_of, ink_of, label_of, outfit_of
from client.match.hud.scores import draw_icon_row, points, standings
from client.match.hud.shop.deals import Subject
from client.match.looks import icon_of
from client.match.looks.emblems import icon_of_charm
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState, SeatState

_ROW_HEIGHT = 50
_FRAME_HEIGHT = 52


def _ranked(room: RoomState) -> list[SeatState]:
    return [seat for seat in standings(room) if seat.holder.plays]


def icons_of_build(game: Game, seat_id: int) -> list[str]:
    return [*map(icon_of, game.spells_of(seat_id)), *map(icon_of_charm, game.charms_of(seat_id))]


def standings_height(room: RoomState) -> float:
    return _FRAME_HEIGHT + _ROW_HEIGHT * len(_ranked(room))


def build_standings(ui: Ui, rect: Rect, game: Game, room: RoomState) -> dict[str, Subject]:
    seats, subjects = _ranked(room), dict[str, Subject]()
    rows = ui.section(rect, "Standings").inset(-6, 0).rows(*[None] * len(seats), gap=0)
    best = max([1, *(seat.score for seat in seats)])
    for seat, row in zip(seats, rows, strict=True):
        subjects[name := f"Build of {seat.name}"] = seat.id
        _, touch = ui.clickable(row, name)
        if game.is_mine(seat.id) or touch.hovered:
            ui.box(row, theme.CONTROL, colour_of(game, seat.id) if game.is_mine(seat.id) else None, radius=9, line=2)
        _draw_row(ui, row, game, seat, max(0, seat.score) / best)
    return subjects


def _draw_row(ui: Ui, row: Rect, game: Game, seat: SeatState, share: float) -> None:
    colour, is_roomy = colour_of(game, seat.id), row.height >= 44
    head, middle, figure = row.inset(3, 2).columns(min(row.height - 4, 38), None, 30, gap=3)
    name, icons, bar = middle.rows(None, min(19, middle.height / 2), 5 * is_roomy, gap=0)
    draw_head(ui, head, outfit_of(game, seat.id), feeling="happy" if seat.ready else "smug" if share == 1 else "calm")
    if seat.ready:
        ui.tick(head.right - 4, head.bottom - 7, 7)
    ui.label(name, label_of(game, seat.id), size=min(15, name.height), colour=ink_of(game, seat.id), bold=True)
    ui.label(figure, points(seat.score), size=19, bold=True, align="centre")

    draw_icon_row(ui, icons, icons_of_build(game, seat.id), icons.height)
    if is_roomy:
        track = bar.place(bar.width, 4)
        ui.box(track, theme.INK)
        ui.box(track._replace(width=track.width * share), colour)
