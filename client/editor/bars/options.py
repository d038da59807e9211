"""The strip above the map: the chosen tool's options, or the controls of the shrinking preview."""

from collections.abc import Callable

from client.editor import buttons, commands
from client.editor.bars import look_options, prop_options, team_options
from client.editor.bars.command_button import command_button
from client.editor.editor import Editor
from client.editor.workbench import ShrinkPreview
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect

_REMINDER = "Space and drag pans · the wheel zooms"


def _size(ui: Ui, room: Rect, editor: Editor) -> Rect:
    words, smaller, figure, larger, rest = room.columns(38, 32, 28, 32, None, gap=4)
    ui.label(words, "Size", size=buttons.TEXT_SIZE, colour=theme.MUTED)
    command_button(ui, smaller, editor, commands.SMALLER, boxed=True)
    ui.label(figure, str(editor.bench.brush_size), bold=True, align="centre")
    command_button(ui, larger, editor, commands.LARGER, boxed=True)
    return rest


def _filled(ui: Ui, room: Rect, editor: Editor) -> Rect:
    filled, outline, _, rest = room.columns(72, 80, 12, None, gap=4)
    for rect, label, value in (filled, "Filled", True), (outline, "Outline", False):
        if buttons.flat(
            ui,
            rect,
            label,
            tooltip=commands.FILLED.tooltip(ui.window.layout),
            on=editor.bench.filled == value,
            boxed=True,
        ):
            editor.bench.filled = value
    return rest if editor.bench.filled else _size(ui, rest, editor)


def _row_of(width: float, *row: commands.Command) -> Callable[[Ui, Rect, Editor], Rect]:
    def build(ui: Ui, room: Rect, editor: Editor) -> Rect:
        *rects, _, rest = room.columns(*[width] * len(row), 12, None, gap=4)
        for rect, command in zip(rects, row, strict=True):
            command_button(ui, rect, editor, command, boxed=True)
        return rest

    return build


OPTIONS = {
    "size": _size,
    "filled": _filled,
    "turns": _row_of(40, *commands.TURNS),
    "clipboard": _row_of(68, commands.CUT, commands.COPY, commands.PASTE, commands.DELETE),
    "light": look_options.light,
    "decal": look_options.decal,
    "mood": look_options.mood,
    "spawn": team_options.spawn,
    "goal": team_options.goal,
    "mover": prop_options.mover,
    "bumper": prop_options.bumper,
    "pickup": prop_options.pickup,
    "conveyor": prop_options.conveyor,
    "teleporter": prop_options.teleporter,
    "zone": prop_options.zone,
}
"""Each builds its widgets at the left of the room that it is given, and returns what is left."""


def build(ui: Ui, strip: Rect, editor: Editor) -> None:
    title, room = strip.inset(theme.PADDING, 6).columns(96, None)
    preview = editor.bench.preview
    ui.label(title, "Shrinking" if preview else editor.tool.label, size=16, colour=theme.ACCENT, bold=True)
    if preview is not None:
        _preview(ui, room, editor, preview)
    else:
        for option in editor.tool.options:
            room = OPTIONS[option](ui, room, editor)
        if ui.text_width(_REMINDER, 13) < room.width:
            ui.label(room, _REMINDER, size=13, colour=theme.MUTED, align="right")


def _preview(ui: Ui, room: Rect, editor: Editor, preview: ShrinkPreview) -> None:
    slider, play, close, _ = room.columns(520, 72, 72, None, gap=6)
    lasts_s = editor.bench.arena.shrink_seconds
    progress = ui.slider(
        slider, "Time into the round", preview.progress, step=0.005, show=lambda share: f"{share * lasts_s:.0f} s"
    )
    if progress != preview.progress:
        preview.progress, preview.playing = progress, False
    if buttons.flat(ui, play, "Play", on=preview.playing, boxed=True):
        preview.playing = not preview.playing
    if buttons.flat(ui, close, "Close", tooltip=commands.PREVIEW.tooltip(ui.window.layout), boxed=True):
        editor.bench.preview = None
