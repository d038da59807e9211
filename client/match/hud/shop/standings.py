"""Who leads, and what each has bought."""

from client.characters.portraits import draw_head
from client.characters.stance import Feeling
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
    hovered = None
    for seat, row in zip(seats, rows, strict=True):
        subjects[name := f"Build of {seat.name}"] = seat.id
        hovered = seat.id if ui.clickable(row, name)[1].hovered else hovered
    ui.steady("shop standings", lambda: _draw_rows(ui, rows, game, seats, hovered), rect, room, game.palette, hovered)
    return subjects


def _draw_rows(ui: Ui, rows: list[Rect], game: Game, seats: list[SeatState], hovered: int | None) -> None:
    """The heads come one after another, so that they are one draw call."""
    best, heads = max([1, *(seat.score for seat in seats)]), []
    for seat, row in zip(seats, rows, strict=True):
        if game.is_mine(seat.id) or seat.id == hovered:
            ui.box(row, theme.CONTROL, colour_of(game, seat.id) if game.is_mine(seat.id) else None, radius=9, line=2)
        head, middle, figure = row.inset(3, 2).columns(min(row.height - 4, 38), None, 30, gap=3)
        ui.label(figure, points(seat.score), size=19, bold=True, align="centre")
        _draw_name_and_build(ui, middle, game, seat, max(0, seat.score) / best, is_roomy=row.height >= 44)
        heads.append((seat, head))
    for seat, head in heads:
        feeling: Feeling = "happy" if seat.ready else "smug" if seat.score == best else "calm"
        draw_head(ui, head, outfit_of(game, seat.id), feeling=feeling)
    for seat, head in heads:
        if seat.ready:
            ui.tick(head.right - 4, head.bottom - 7, 7)


def _draw_name_and_build(ui: Ui, rect: Rect, game: Game, seat: SeatState, share: float, *, is_roomy: bool) -> None:
    name, icons, bar = rect.rows(None, min(19, rect.height / 2), 5 * is_roomy, gap=0)
    ui.label(name, label_of(game, seat.id), size=min(15, name.height), colour=ink_of(game, seat.id), bold=True)
    draw_icon_row(ui, icons, icons_of_build(game, seat.id), icons.height)
    if is_roomy:
        track = bar.place(bar.width, 4)
        ui.box(track, theme.INK)
        ui.box(track._replace(width=track.width * share), colour_of(game, seat.id))
