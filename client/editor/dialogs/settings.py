"""The dialogs that change a map as a whole: its details and its size."""

from client.editor import buttons, icons
from client.editor.dialogs.form import Form, whole_number
from client.editor.workbench import Workbench
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.editing import edits
from maps.editing.geometry import Box
from maps.editing.things import cut_off, whole
from maps.model import MAX_NAME_LENGTH, MAX_SHRINK_SECONDS, MAX_SIDE, Arena
from maps.modes import MODE_NAMES, listed, offered, why_not, with_modes
from shared.base.errors import UserError
from shared.base.text import capitalised

_ANCHORS = [
    ["Top left", "Top", "Top right"],
    ["Left", "Middle", "Right"],
    ["Bottom left", "Bottom", "Bottom right"],
]


class Details(Form):
    title, verb = "Map details", "Apply"
    width = 720
    body_height = 500
    """As much as the window has room for. The rows share it, however many modes there are."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._name = TextField(bench.arena.name, max_length=MAX_NAME_LENGTH)
        self._author = TextField(bench.arena.author, max_length=MAX_NAME_LENGTH)
        self._seconds = TextField(str(bench.arena.shrink_seconds), max_length=5)
        self._modes_before = set(listed(bench.arena) or offered(bench.arena))
        self._modes = set(self._modes_before)
        self._reasons = {mode: why_not(bench.arena, mode) for mode in MODE_NAMES}

    def build(self, ui: Ui, body: Rect) -> None:
        name, author, seconds, *modes = body.rows(*[None] * (3 + len(MODE_NAMES)))
        self.field(ui, name, "Name", self._name)
        self.field(ui, author, "Author", self._author)
        self.field(ui, seconds, "Lasts (seconds)", self._seconds)
        for row, mode in zip(modes, MODE_NAMES, strict=True):
            switch, words = row.columns(250, None)
            on, reason = mode in self._modes, self._reasons[mode]
            # A mode that the map lists but cannot hold can still be switched off.
            if ui.toggle(switch, f"Suits {mode}", on, enabled=reason is None or mode in self._modes_before) != on:
                self._modes ^= {mode}
            if reason is not None:
                colour, text = theme.BAD if on else theme.MUTED, capitalised(reason)
                wrap = ui.text_width(text, theme.SMALL_SIZE) > words.width
                ui.label(words, text, size=theme.SMALL_SIZE, colour=colour, wrap=wrap)

    def remark(self) -> str:
        return (
            "The island has crumbled away when its time is up. With 0 it never shrinks, and rounds have a time limit."
        )

    def accept(self) -> None:
        if not self._modes:
            raise UserError("choose at least one mode that the map suits")
        arena = self.bench.arena.changed(
            name=self._name.text.strip() or "Untitled",
            author=self._author.text,
            shrink_seconds=whole_number(self._seconds, "time", 0, MAX_SHRINK_SECONDS),
        )
        if self._modes != self._modes_before:
            arena = with_modes(arena, self._modes)
        self.bench.history.commit("Details", arena)


class Sized(Form):
    """A form with a width and a height."""

    def __init__(self, bench: Workbench, width: int, height: int) -> None:
        super().__init__(bench)
        self._width, self._height = TextField(str(width), max_length=4), TextField(str(height), max_length=4)

    def size_fields(self, ui: Ui, width: Rect, height: Rect) -> None:
        self.field(ui, width, "Width", self._width)
        self.field(ui, height, "Height", self._height)

    def size(self) -> tuple[int, int]:
        return whole_number(self._width, "width", 1, MAX_SIDE), whole_number(self._height, "height", 1, MAX_SIDE)


class Resize(Sized):
    title, verb = "Resize the map", "Resize"
    body_height = 3 * theme.ROW_HEIGHT + 2 * theme.GAP

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, bench.arena.width, bench.arena.height)
        self._anchor = 1, 1
        self._used = edits.used_box(bench.arena)

    def build(self, ui: Ui, body: Rect) -> None:
        fields, anchors = body.columns(None, body.height, gap=24)
        width, height, trim = fields.rows(None, None, None)
        self.size_fields(ui, width, height)
        if ui.button(trim.inset(0, 2), "Trim to the island", size=buttons.TEXT_SIZE):
            self.bench.dialog = None
            self._reframe(self._used)
        for down, row in enumerate(anchors.rows(None, None, None, gap=4)):
            for across, rect in enumerate(row.columns(None, None, None, gap=4)):
                chosen, label = self._anchor == (across, down), _ANCHORS[down][across]
                icon = icons.RECTANGLE if chosen else icons.DOT
                if buttons.flat(
                    ui,
                    rect,
                    label,
                    icon=icon,
                    tooltip=f"Keep the map here: {label.lower()}",
                    on=chosen,
                    boxed=True,
                ):
                    self._anchor = across, down

    def remark(self) -> str:
        try:
            box = self._box()
        except UserError:
            return ""
        if lost := _cut_off_warning(self.bench.arena, box):
            return lost
        if box.overlap(self._used) != self._used:
            return "Some of the island will be cut off. Undo brings it back."
        if self._anchor == (1, 1) and box.middle != whole(self.bench.arena).middle:
            return "Between an odd and an even size, the island ends up half a tile from the middle."
        return "New room is void."

    def accept(self) -> None:
        self._reframe(self._box())

    def _box(self) -> Box:
        (width, height), (across, down), arena = self.size(), self._anchor, self.bench.arena
        return Box(int((arena.width - width) * across / 2), int((arena.height - height) * down / 2), width, height)

    def _reframe(self, box: Box) -> None:
        if lost := _cut_off_warning(self.bench.arena, box):
            self.bench.say(lost, bad=True)
        self.bench.edit_whole("Resize", edits.reframe(self.bench.arena, box))
        self.bench.viewport.fit(self.bench.arena)


def _cut_off_warning(arena: Arena, box: Box) -> str:
    lost = cut_off(arena, box)
    return lost and f"Cut short or left off: {lost}. Undo brings it all back."
