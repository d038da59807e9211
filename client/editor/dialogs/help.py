"""The overlay that lists every key."""

from arcade import key

from client.editor import shortcuts
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.events import KeyPressed
from client.ui.kit import Ui
from client.ui.layout import Rect

_MOUSE = [
    ("Draw", "Left button"),
    ("Erase, or delete a thing", "Right button"),
    ("Pick up a tile's kind", "Alt+click"),
    ("Straight line, square, circle", "Shift+drag"),
    ("Pan", "Space+drag"),
    ("Pan with a mouse", "Middle button"),
    ("Zoom at the cursor", "Wheel"),
    ("Pan, or move the selection", "Arrows"),
]
_ADVICE = (
    "Draw some floor, add a lava rim, and place a spawn for each wizard. Symmetry keeps it fair. "
    "Saved maps appear wherever a map is chosen, and friends who join you get the map from your server."
)
_ROW_HEIGHT = 25
_MOST_HEIGHT = 610
_GROUPS_A_COLUMN = 2


class Help:
    def __init__(self, bench: Workbench, groups: dict[str, list[tuple[str, tuple[str, ...]]]]) -> None:
        self._bench = bench
        self._groups = list(groups.items())

    def __call__(self, ui: Ui) -> None:
        columns = [self._groups[at : at + _GROUPS_A_COLUMN] for at in range(0, len(self._groups), _GROUPS_A_COLUMN)]
        lines = max(sum(len(rows) + 1.5 for _, rows in column) for column in columns)
        row_height = min(_ROW_HEIGHT, _MOST_HEIGHT / lines)
        with ui.dialog("Editor help", 1180, lines * row_height) as dialog:
            *rects, last = dialog.body.columns(*[None] * len(columns), 330, gap=36)
            for rect, column in zip(rects, columns, strict=True):
                for title, rows in column:
                    shown = [(label, shortcuts.printed(keys, ui.window.layout)) for label, keys in rows]
                    rect = _group(ui, rect, title, shown, row_height)
            advice, close = _group(ui, last, "Mouse and arrows", _MOUSE, row_height).rows(None, theme.ROW_HEIGHT)
            ui.label(advice, _ADVICE, size=15, colour=theme.MUTED, wrap=True)
            event = ui.input.event
            toggled = isinstance(event, KeyPressed) and event.symbol == key.F1
            if ui.button(close, "Close", primary=True) or dialog.dismissed or toggled:
                self._bench.dialog = None


def _group(ui: Ui, room: Rect, title: str, rows: list[tuple[str, str]], row_height: float) -> Rect:
    """Returns the room that is left below."""
    heading, *lines, _, rest = room.rows(*[row_height] * (len(rows) + 1), row_height / 2, None, gap=0)
    ui.label(heading, title, size=15, colour=theme.ACCENT, bold=True)
    for line, (label, keys) in zip(lines, rows, strict=True):
        keys = shortcuts.shown(keys)
        cap = line.place(max(ui.text_width(keys, 13) + 14, 24), row_height - 4, across=1)
        ui.label(line, label, size=theme.SMALL_SIZE)
        ui.box(cap, theme.CONTROL, theme.BORDER, radius=5)
        ui.label(cap, keys, size=13, align="centre")
    return rest
