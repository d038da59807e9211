"""The top of the screen: meters, a line of news, and in the warm-up, the rules themselves."""

from typing import NamedTuple

from client.match.colours import colour_of_side, name_of_side
from client.match.hud.scores import points
from client.play.game import Game
from client.render.colours import INK, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.display import Meter
from shared.wire.messages import ModeInfo, RoomState

_WIDTH = 600
_METER_WIDTH, _METER_HEIGHT = 170, 26
_UNDER_THE_CLOCK = 44


class _Layout(NamedTuple):
    """What is not shown has no height."""

    rules: Rect
    meters: Rect
    line: Rect


def covered_by_objective(ui: Ui, game: Game, room: RoomState) -> Rect:
    rules, _, line = _layout(ui, game, room)
    return rules._replace(height=line.bottom - rules.top)


def draw_objective(ui: Ui, game: Game, room: RoomState) -> None:
    display, (rules, meters, line) = room.display, _layout(ui, game, room)
    if rules.height and (mode := game.mode):
        inside = ui.panel(rules, padding=10, blocks_clicks=False)
        heading, words = inside.columns(ui.text_width(mode.title, 20, bold=True) + 2, None, gap=12)
        ui.label(heading, mode.title, size=20, colour=theme.ACCENT, bold=True)
        ui.label(words, _rules_of(mode, room), size=14, wrap=True)
    if meters.height:
        row = meters.place(min(_WIDTH, _METER_WIDTH * len(display.meters)), _METER_HEIGHT)
        for meter, cell in zip(display.meters, row.columns(*[None] * len(display.meters), gap=6), strict=True):
            _draw_meter(ui, cell, game, meter)
    if line.height:
        ui.label(line, display.line, size=16, bold=True, align="centre", outline=INK)


def _layout(ui: Ui, game: Game, room: RoomState) -> _Layout:
    rules = meters = ui.area.place(_WIDTH, 0, down=0).moved(0, _UNDER_THE_CLOCK)
    if room.phase == "warmup" and (mode := game.mode):
        width = _WIDTH - ui.text_width(mode.title, 20, bold=True) - 34
        rules = rules._replace(height=max(26, ui.text_height(_rules_of(mode, room), width, 14)) + 20)
    elif room.display.meters:
        meters = meters._replace(height=_METER_HEIGHT)
    above, has_a_line = rules.height + meters.height, room.display.line and room.phase in ("warmup", "fight")
    return _Layout(rules, meters, rules.moved(0, above and above + 4)._replace(height=24 if has_a_line else 0))


def _rules_of(mode: ModeInfo, room: RoomState) -> str:
    return f"{mode.rules} {room.display.rules}".strip()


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
