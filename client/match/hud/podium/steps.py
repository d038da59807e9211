"""The three steps with their wizards, and the awards under them."""

import math
from collections.abc import Mapping

from client.characters.portraits import draw_head, draw_portrait
from client.characters.stance import Pose
from client.match.colours import colour_of, ink_of, label_of, outfit_of
from client.match.hud.podium.results import Side, awards, ranked_sides
from client.match.hud.scores import points
from client.play.game import Game
from client.render.colours import WIZARD_COLOURS, Colour, faded
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState

_METALS: tuple[Colour, ...] = (theme.ACCENT, (208, 216, 240), (224, 144, 88))
_MOST_ON_A_STEP = 4
_CONFETTI = 36


def draw_steps(ui: Ui, rect: Rect, game: Game, room: RoomState, poses: Mapping[int, Pose]) -> None:
    """`poses` has those who are showing an emote."""
    sides = ranked_sides(room)[:3]
    row = rect.place(rect.width * (1 if len(sides) == 3 else 0.85), rect.height)
    columns = row.columns(*[None] * max(len(sides), 2), gap=4)
    if sides:
        ui.shapes.glow(*columns[1].centre, rect.height * 0.75, colour_of(game, sides[0].seats[0].id), 0.5)
    for side, column in zip(sides, [columns[1], columns[0], *columns[2:]], strict=False):
        _draw_step(ui, column, game, side, poses, is_last=side.place == len(sides) == 2)
    if not ui.window.stage.calm:
        _draw_confetti(ui, rect)


def _draw_step(ui: Ui, column: Rect, game: Game, side: Side, poses: Mapping[int, Pose], *, is_last: bool) -> None:
    metal = _METALS[side.place - 1]
    above, block = column.rows(None, 138 - 23 * side.place, gap=-12)
    ui.box(block, theme.CONTROL, theme.INK, radius=10, line=3, shade=0.3)
    ui.box(block._replace(height=16), metal, theme.INK, radius=8, line=3)
    figure, name = block.inset(8, 0).rows(12, None, 24, 3, gap=0)[1:3]
    ui.title(figure, str(side.place), size=min(40, figure.height * 0.85), colour=metal, align="centre")
    ui.label(name, _caption(game, side), colour=ink_of(game, side.seats[0].id), bold=True, align="centre")

    seats = side.seats[:_MOST_ON_A_STEP]
    width = min(above.width * 1.9 / (len(seats) + 0.9), 170 if side.place == 1 else 140)
    pose: Pose = "cheer" if side.place == 1 else "sulk" if is_last else "wave" if side.place == 2 else "idle"
    for place, seat in enumerate(seats):
        across = place / (len(seats) - 1) if len(seats) > 1 else 0.5
        spot = above.place(width, min(above.height, width * 1.3), across, 1).moved(0, 6)
        draw_portrait(ui, spot, outfit_of(game, seat.id), pose=poses.get(seat.id, pose), beat=seat.id)


def _caption(game: Game, side: Side) -> str:
    """A team's points are shown nowhere else. But where the mode gives a verdict, they did not decide the match."""
    if not (game.room and game.room.team_scores):
        return label_of(game, side.seats[0].id)
    return side.name if game.room.display.verdict else f"{side.name}: {points(side.score)}"


def _draw_confetti(ui: Ui, rect: Rect) -> None:
    time_s = ui.window.stage.time_s
    for piece in range(_CONFETTI):
        fallen = (piece * 0.271 + time_s * (0.16 + piece * 0.377 % 0.1)) % 1
        x, y = (
            rect.left + rect.width * (piece * 0.618 % 1) + 10 * math.sin(time_s * 2 + piece),
            rect.top + rect.height * 0.75 * fallen,
        )
        colour = faded(WIZARD_COLOURS[piece % 10], 4 * min(fallen, 1 - fallen))
        ui.shapes.rect(x, y, 8, 4, colour, angle=piece + time_s * 3)


def draw_awards(ui: Ui, rect: Rect, game: Game, room: RoomState) -> None:
    for award, cell in zip(awards(room), rect.grid(2, 2, gap=5), strict=False):
        ui.plate(cell, theme.PANEL)
        icon, words, head = cell.inset(8, 5).columns(40, None, 44, gap=5)
        title, name, reason = words.rows(None, None, 15, gap=0)
        ui.icon(icon, award.icon)
        ui.label(title, award.title, size=15, colour=theme.ACCENT, bold=True)
        ui.label(name, label_of(game, award.seat.id), size=14, bold=True)
        ui.label(reason, award.reason, size=13, colour=theme.MUTED)
        draw_head(ui, head, outfit_of(game, award.seat.id), feeling="happy")
