"""Shows the twists: by name in a fight, by icon in the shop, and with their sentences while there is time to read."""

from client.play.game import Game
from client.render.icons import icon_or
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState, TwistInfo

_WIDTH = 250
_MOST_EXPLAINED = 4
_ABOVE_THE_CHAT = 0.62


def icon_of_twist(twist: TwistInfo) -> str:
    return icon_or(f"twists/{twist.key}", "twists/wildcard")


def draw_twists(ui: Ui, game: Game, room: RoomState) -> None:
    if not (twists := game.twists):
        return
    explains = room.phase in ("warmup", "countdown") and len(twists) <= _MOST_EXPLAINED
    width = _WIDTH if explains else max(ui.text_width(twist.title, 14, bold=True) for twist in twists) + 26
    heights = [20 + (ui.text_height(twist.rules, width, 12) + 4 if explains else 0) for twist in twists]
    frame = ui.area.inset(12).place(width + 20, sum(heights) + 12, 0, _ABOVE_THE_CHAT)
    rows = ui.panel(frame, padding=0, blocks_clicks=False).inset(10, 6).rows(*heights, gap=0)
    for twist, row in zip(twists, rows, strict=True):
        title, sentence = row.rows(20, None, gap=0)
        icon, title = title.columns(20, None, gap=4)
        ui.icon(icon, icon_of_twist(twist))
        ui.label(title, twist.title, size=14, colour=theme.ACCENT, bold=True)
        if explains:
            ui.label(sentence, twist.rules, size=12, wrap=True)


def draw_twist_icons(ui: Ui, rect: Rect, game: Game) -> None:
    """Each tells its sentence when it is pointed at. One alone is named."""
    twists = game.twists
    side = min(40, rect.width / max(len(twists), 1))
    *cells, rest = rect.place(rect.width, side).columns(*[side] * len(twists), None, gap=0)
    for twist, cell in zip(twists, cells, strict=True):
        ui.clickable(cell, twist.title, tooltip=f"{twist.title}: {twist.rules}")
        ui.icon(cell, icon_of_twist(twist))
    if len(twists) == 1:
        ui.label(rest.inset(4, 0), twists[0].title, size=15, colour=theme.GOOD, bold=True)
