"""Everyone's wizard on its pedestal."""

import math
from collections.abc import Mapping, Sequence

from client.characters.portraits import draw_portrait, draw_vacancy, gaze_at
from client.characters.stance import Feeling, Pose
from client.match.colours import colour_of, ink_of, label_of, notes_on, outfit_of
from client.match.hud.room.wardrobe import WARDROBE_HEIGHT, build_wardrobe
from client.match.player import Player
from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState, SeatState

_MOST_IN_ONE_ROW = 9
_WIDEST = 190
_OWN_WIDTH = 150
_BOT_FEELINGS: tuple[Feeling, ...] = ("calm", "fierce", "happy", "smug")


def places_for(rect: Rect, room: RoomState, players: Sequence[Player], *, can_join: bool) -> dict[int | None, Rect]:
    """By seat, and None for the vacancy. In a crowd, those at this screen stay large and the rest take two rows."""
    own: list[int | None] = [player.id for player in players]
    seats = sorted(
        room.seats,
        key=lambda seat: (
            not seat.holder.plays,
            seat.team * bool(room.team_scores),
            not seat.holder.is_person,
            seat.first,
            seat.couch.number if seat.couch else 0,
        ),
    )
    everyone = [*(seat.id for seat in seats), *[None] * can_join]
    if len(everyone) <= _MOST_IN_ONE_ROW:
        return _in_a_row(rect, everyone)
    front, crowd = rect.columns(_OWN_WIDTH * len(own), None, gap=4)
    others = [number for number in everyone if number not in own]
    upper, lower = crowd.rows(None, None, gap=2)
    half = math.ceil(len(others) / 2)
    return _in_a_row(front, own) | _in_a_row(upper, others[:half]) | _in_a_row(lower, others[half:])


def _in_a_row(rect: Rect, numbers: Sequence[int | None]) -> dict[int | None, Rect]:
    row = rect.place(min(rect.width, _WIDEST * len(numbers)), rect.height)
    return dict(zip(numbers, row.columns(*[None] * len(numbers), gap=0), strict=True))


def build_lineup(
    ui: Ui,
    places: dict[int | None, Rect],
    game: Game,
    room: RoomState,
    players: Sequence[Player],
    poses: Mapping[int, Pose],
) -> SeatState | None:
    """Returns the seat that was clicked, if any. `poses` has those who are showing an emote."""
    clicked, plates, own = None, [], {player.id: player for player in players}
    for number, place in places.items():
        is_small = place.height < 200
        figure, plate = place.inset(4, 0).rows(None, 24 if is_small else 32, gap=-6 if is_small else -12)
        plate = plate.place(min(plate.width, 148), plate.height)
        if not is_small:
            wardrobe, figure = figure.rows(WARDROBE_HEIGHT, None, gap=-6)
            if number in own:
                with ui.owned_by(own[number].number):
                    build_wardrobe(ui, wardrobe, room, own[number])
        if number is None:
            _draw_vacancy(ui, figure, plate)
            continue
        seat = game.seats[number]
        is_clicked, touch = ui.clickable(
            figure.inset(0, 6)._replace(height=plate.bottom - figure.top - 6), f"Wizard {seat.name}"
        )
        clicked = seat if is_clicked else clicked
        _draw_wizard(ui, figure, game, seat, poses.get(seat.id) or ("wave" if touch.hovered else None))
        plates.append((plate, seat))
    ui.steady("name plates", lambda: _draw_plates(ui, plates, game, room), plates, room, game.palette)
    return clicked


def _draw_wizard(ui: Ui, rect: Rect, game: Game, seat: SeatState, gesture: Pose | None) -> None:
    feeling: Feeling | None = None
    if not seat.holder.is_person:
        feeling = _BOT_FEELINGS[seat.id % len(_BOT_FEELINGS)]
    elif seat.holder.is_away or seat.ready:
        feeling = "asleep" if seat.holder.is_away else "happy"
    draw_portrait(
        ui,
        rect,
        outfit_of(game, seat.id),
        pose=(gesture or "idle") if seat.holder.plays else "ghost",
        feeling=None if gesture else feeling,
        gaze=gaze_at(rect, *ui.attention),
        pedestal=True,
        beat=seat.id,
    )


def _draw_plates(ui: Ui, plates: list[tuple[Rect, SeatState]], game: Game, room: RoomState) -> None:
    for rect, seat in plates:
        _draw_plate(ui, rect, game, room, seat)


def _draw_plate(ui: Ui, rect: Rect, game: Game, room: RoomState, seat: SeatState) -> None:
    colour, is_mine, size = colour_of(game, seat.id), game.is_mine(seat.id), rect.height * 0.54
    ui.box(rect, colour if is_mine else theme.INK, theme.INK if is_mine else colour, radius=rect.height * 0.4, line=2)
    ink = theme.INK if is_mine else ink_of(game, seat.id)
    ui.label(rect.inset(7, 0), label_of(game, seat.id), size=size, colour=ink, bold=True, align="centre")
    badge = rect.place(rect.height * 0.8, rect.height * 0.8, 1, 0).moved(3, -rect.height * 0.55)
    if notes := [note for note in notes_on(room, seat) if note in ("bot", "watching", "away")]:
        tag = badge.place(ui.text_width(notes[-1], 11, bold=True) + 12, 16, across=1).moved(0, 2)
        ui.box(tag, theme.CONTROL, theme.INK, radius=8, line=2)
        ui.label(tag, notes[-1], size=11, colour=theme.TEXT, bold=True, align="centre")
    elif seat.ready:
        ui.tick(*badge.centre, badge.width / 2)
    elif room.phase == "warmup":
        ui.shapes.circle(*badge.centre, badge.width / 2, theme.CONTROL, outline=theme.INK, outline_width=2)
        for dot in (-1, 0, 1):
            ui.shapes.circle(badge.centre[0] + dot * badge.width / 5, badge.centre[1], badge.width / 14, theme.TEXT)
    if seat.id == room.leader:
        ui.icon(rect.place(rect.height, rect.height, 0, 0).moved(-5, -rect.height * 0.7), "modes/crown")


def _draw_vacancy(ui: Ui, figure: Rect, plate: Rect) -> None:
    draw_vacancy(ui, figure)
    side = min(figure.width, figure.height) * 0.24
    button = figure.place(side, side, down=0.5)
    ui.shapes.glow(*button.centre, side * 1.4, theme.GOOD, 0.6)
    ui.shapes.circle(*button.centre, side / 2, theme.GOOD, outline=theme.INK, outline_width=2.5)
    ui.label(button, "A", size=side * 0.55, colour=theme.INK, bold=True, align="centre")
    ui.box(plate, theme.INK, theme.MUTED, radius=plate.height * 0.4, line=2)
    ui.label(plate.inset(7, 0), "Press A to join", size=plate.height * 0.5, bold=True, align="centre")
