"""The top of the screen: meters, a line of news, and in the warm-up, the rules themselves."""

from client.match.colours import colour_of_side, name_of_side
from client.match.hud.scores import points
from client.play.game import Game
from client.render.colours import INK, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.display import Meter
from shared.wire.messages import RoomState

_WIDTH = 600
_METER_WIDTH, _METER_HEIGHT = 170, 26
_UNDER_THE_CLOCK = 44


def draw_objective(ui: Ui, game: Game, room: RoomState) -> None:
    display, free = room.display, ui.area.place(_WIDTH, ui.area.height).moved(0, _UNDER_THE_CLOCK)
    if room.phase == "warmup" and (mode := game.mode):
        free = _draw_rules(ui, free, mode.title, f"{mode.rules} {display.rules}".strip())
    elif display.meters:
        row = free.place(min(_WIDTH, _METER_WIDTH * len(display.meters)), _METER_HEIGHT, down=0)
        for meter, cell in zip(display.meters, row.columns(*[None] * len(display.meters), gap=6), strict=True):
            _draw_meter(ui, cell, game, meter)
        free = free.moved(0, _METER_HEIGHT + 4)
    if display.line and room.phase in ("warmup", "fight"):
        ui.label(free._replace(height=24), display.line, size=16, bold=True, align="centre", outline=INK)


def _draw_rules(ui: Ui, free: Rect, title: str, rules: str) -> Rect:
    """Gives the room that is left under it."""
    title_width = ui.text_width(title, 20, bold=True)
    height = max(26, ui.text_height(rules, _WIDTH - title_width - 34, 14)) + 20
    inside = ui.panel(free._replace(height=height), padding=10, blocks_clicks=False)
    heading, words = inside.columns(title_width + 2, None, gap=12)
    ui.label(heading, title, size=20, colour=theme.ACCENT, bold=True)
    ui.label(words, rules, size=14, wrap=True)
    return free.moved(0, height + 4)


def _draw_meter(ui: Ui, rect: Rect, game: Game, meter: Meter) -> None:
    colour = colour_of_side(game, meter.side)
    ui.box(rect, theme.PANEL, colour, radius=7)
    if meter.value > 0:
        inside = rect.inset(2)
        filled = inside._replace(width=max(8, inside.width * min(1, meter.value / meter.full)))
        ui.box(filled, mix(colour, INK, 0.45), radius=5)
    figure = f"{points(meter.value)} / {points(meter.full)}"
    name, count = rect.inset(8, 0).columns(None, ui.text_width(figure, 14, bold=True) + 2, gap=4)
    ui.label(name, meter.label or ("" if meter.side is None else name_of_side(game, meter.side)), size=14, bold=True)
    ui.label(count, figure, size=14, bold=True, align="right")
