"""Says which twists are on: by name in the fight and the shop, and with their sentences while there is time to read."""

from client.play.game import Game
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.messages import RoomState

_WIDTH = 250
_MOST_EXPLAINED = 4
_ABOVE_THE_CHAT = 0.62


def draw_twists(ui: Ui, game: Game, room: RoomState) -> None:
    if not (twists := game.twists):
        return
    explains = room.phase in ("warmup", "countdown") and len(twists) <= _MOST_EXPLAINED
    width = _WIDTH if explains else max(ui.text_width(twist.title, 14, bold=True) for twist in twists) + 2
    heights = [20 + (ui.text_height(twist.rules, width, 12) + 4 if explains else 0) for twist in twists]
    frame = ui.area.inset(12).place(width + 20, sum(heights) + 12, 0, _ABOVE_THE_CHAT)
    rows = ui.panel(frame, padding=0, blocks_clicks=False).inset(10, 6).rows(*heights, gap=0)
    for twist, row in zip(twists, rows, strict=True):
        title, sentence = row.rows(20, None, gap=0)
        ui.label(title, twist.title, size=14, colour=theme.ACCENT, bold=True)
        if explains:
            ui.label(sentence, twist.rules, size=12, wrap=True)


def draw_twists_in_shop(ui: Ui, rect: Rect, game: Game) -> None:
    if twists := game.twists:
        ui.clickable(rect, "Twists", tooltip=" ".join(f"{twist.title}: {twist.rules}" for twist in twists))
        words = f"Twist: {twists[0].title}" if len(twists) == 1 else ", ".join(twist.title for twist in twists)
        ui.label(rect, words, size=15, colour=theme.GOOD, bold=True, align="right")
