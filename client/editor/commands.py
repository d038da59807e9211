"""All that a key or a button can do. The keys, the tooltips and the help all come from this table."""

from collections.abc import Callable
from dataclasses import dataclass

from client.editor import icons, shortcuts, tools
from client.editor.dialogs.generating import Generate
from client.editor.dialogs.help import Help
from client.editor.dialogs.importing import Export, Import
from client.editor.dialogs.own_game import OwnGame
from client.editor.dialogs.script import Script
from client.editor.dialogs.settings import Details, Resize
from client.editor.editor import Editor
from client.editor.icons import Icon
from client.editor.tools.tool import Tool
from client.editor.workbench import ShrinkPreview
from client.keyboard import Layout
from maps.editing import edits, geometry, selection
from maps.editing.symmetry import Symmetry
from maps.editing.things import whole
from maps.tiles import SYMBOLS, Tile

_ZOOM_STEP = 1.25


@dataclass(frozen=True)
class Command:
    label: str
    keys: tuple[str, ...]
    """The first that the keyboard has is the one that is shown."""
    action: Callable[[Editor], object]
    icon: Icon = ()
    enabled: Callable[[Editor], bool] = lambda _: True

    def tooltip(self, layout: Layout) -> str:
        return f"{self.label} ({shortcuts.printed(self.keys, layout)})"

    def run(self, editor: Editor) -> None:
        editor.bench.finish_tuning()
        if self.enabled(editor):
            self.action(editor)


def _undo(editor: Editor) -> None:
    editor.bench.marquee.drop()
    editor.bench.say(f"Undone: {editor.bench.history.undo()}")


def _redo(editor: Editor) -> None:
    editor.bench.marquee.drop()
    editor.bench.say(f"Redone: {editor.bench.history.redo()}")


def _copy(editor: Editor) -> None:
    if floating := editor.bench.marquee.lifted(Symmetry.NONE):
        editor.bench.clipboard = selection.copied(floating.piece)
        editor.bench.say(f"Copied {floating.piece.width} × {floating.piece.height} tiles")


def _cut(editor: Editor) -> None:
    _copy(editor)
    _delete(editor)


def _delete(editor: Editor) -> None:
    editor.bench.marquee.delete(editor.bench.symmetry)


def _paste(editor: Editor) -> None:
    editor.choose(tools.SELECT)
    editor.bench.marquee.drop()
    editor.bench.marquee.pasting = editor.bench.clipboard
    editor.bench.say("Click to lay it down. X and Y flip it, Z turns it, and Escape cancels.")


def _select_all(editor: Editor) -> None:
    editor.choose(tools.SELECT)
    editor.bench.marquee.drop()
    editor.bench.marquee.choose(whole(editor.bench.arena))


def _deselect(editor: Editor) -> None:
    editor.bench.marquee.drop()
    editor.tool.deselect(editor.bench)
    editor.bench.preview = None


def _has_selection(editor: Editor) -> bool:
    return editor.bench.marquee.box is not None


def _toggle_filled(editor: Editor) -> None:
    editor.bench.filled = not editor.bench.filled


def _toggle_grid(editor: Editor) -> None:
    editor.bench.grid_shown = not editor.bench.grid_shown


def _next_symmetry(editor: Editor) -> None:
    bench, order = editor.bench, list(Symmetry)
    bench.symmetry = order[(order.index(bench.symmetry) + 1) % len(order)]
    bench.say(bench.symmetry.label)


def _preview(editor: Editor) -> None:
    bench = editor.bench
    if bench.preview is None and not bench.arena.shrink_seconds:
        bench.say("This island never shrinks. Give it a time under Details.")
    else:
        bench.preview = None if bench.preview else ShrinkPreview()


def _toggle_fog(editor: Editor) -> None:
    bench = editor.bench
    bench.history.commit("Fog", bench.arena.changed(fog=not bench.arena.fog))
    bench.say("Fog of war: players see only what their team sees" if bench.arena.fog else "No fog of war")


def _rim(editor: Editor) -> None:
    rimmed = edits.rim(edits.with_room_for_a_rim(editor.bench.arena))
    if rimmed == editor.bench.arena:
        editor.bench.say("There is no void beside the land to pour lava into")
    editor.bench.edit_whole("Lava rim", rimmed)


def _turn(label: str, keys: str, motion: geometry.Motion, icon: Icon) -> Command:
    def run(editor: Editor) -> None:
        bench = editor.bench
        if bench.marquee.box is None and bench.marquee.pasting is None:
            bench.say(f"{label}: the whole map")
        bench.marquee.turn(label, motion, bench.symmetry)

    return Command(label, (keys,), run, icon)


def _choosing(tool: Tool) -> Command:
    return Command(tool.label, (tool.keys,), lambda editor: editor.choose(tool), tool.icon)


def _painting_with(tile: Tile, number: int) -> Command:
    def run(editor: Editor) -> None:
        editor.bench.tile = tile
        if not editor.tool.paints:
            editor.choose(editor.painting_tool)

    return Command(tile.word.capitalize(), (str(number), f"Shift+{number}"), run)


def _help(editor: Editor) -> None:
    rows = {title: [(command.label, command.keys) for command in group] for title, group in GROUPS.items()}
    editor.bench.dialog = Help(editor.bench, rows)


TOOLS = {tool: _choosing(tool) for tool in tools.TOOLS}
TILES = {tile: _painting_with(tile, number) for number, tile in enumerate(SYMBOLS, start=1)}

NEW = Command("New", ("Ctrl+N",), lambda editor: editor.filing.new())
OPEN = Command("Open", ("Ctrl+O",), lambda editor: editor.filing.browse())
SAVE = Command("Save", ("Ctrl+S",), lambda editor: editor.filing.save())
SAVE_AS = Command("Save as", ("Ctrl+Shift+S",), lambda editor: editor.filing.save_as())
GENERATE = Command("Generate", ("Ctrl+G",), lambda editor: Generate(editor.bench, editor.filing.open_unsaved).open())
IMPORT = Command("Import", ("Ctrl+I",), lambda editor: Import(editor.bench, editor.filing.open_unsaved).open())
EXPORT = Command("Export", ("Ctrl+E",), lambda editor: Export(editor.bench).open())
LEAVE = Command("Leave the editor", ("Ctrl+W",), Editor.leave, icons.BACK)
PLAYTEST = Command("Playtest", ("F5",), Editor.playtest)
DETAILS = Command("Details", ("F2",), lambda editor: Details(editor.bench).open())
FOG = Command("Fog", ("F3",), _toggle_fog)
SCRIPT = Command("Script", ("F4",), lambda editor: Script(editor.bench).open())
GAME = Command("Game", ("F6",), lambda editor: OwnGame(editor.bench).open())
RESIZE = Command("Resize", ("Ctrl+R",), lambda editor: Resize(editor.bench).open())
RIM = Command("Lava rim", ("Ctrl+L",), _rim)
PREVIEW = Command("Shrinking", ("P",), _preview)
NEXT_PROBLEM = Command("Next problem", ("F8",), Editor.show_next_problem)

UNDO = Command("Undo", ("Ctrl+Z",), _undo, icons.UNDO, lambda editor: editor.bench.history.can_undo)
REDO = Command("Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), _redo, icons.REDO, lambda editor: editor.bench.history.can_redo)
CUT = Command("Cut", ("Ctrl+X",), _cut, enabled=_has_selection)
COPY = Command("Copy", ("Ctrl+C",), _copy, enabled=_has_selection)
PASTE = Command("Paste", ("Ctrl+V",), _paste, enabled=lambda editor: editor.bench.clipboard is not None)
DELETE = Command("Delete", ("Delete", "Backspace"), _delete, enabled=_has_selection)
SELECT_ALL = Command("Select all", ("Ctrl+A",), _select_all)
DESELECT = Command("Deselect", ("Escape", "Ctrl+D"), _deselect)
TURNS = (
    _turn("Flip across", "X", geometry.FLIP_ACROSS, icons.FLIP_ACROSS),
    _turn("Flip down", "Y", geometry.FLIP_DOWN, icons.FLIP_DOWN),
    _turn("Rotate left", "Shift+Z", geometry.TURN_LEFT, icons.TURN_LEFT),
    _turn("Rotate right", "Z", geometry.TURN_RIGHT, icons.TURN_RIGHT),
)

SMALLER = Command("Smaller brush", ("[", ","), lambda editor: editor.bench.resize_brush(-1), icons.MINUS)
LARGER = Command("Larger brush", ("]", "."), lambda editor: editor.bench.resize_brush(1), icons.PLUS)
FILLED = Command("Filled or outline", ("U",), _toggle_filled)
SYMMETRY = Command("Next symmetry", ("K",), _next_symmetry)

ZOOM_IN = Command(
    "Zoom in", ("=", "Shift+=", "Ctrl+="), lambda editor: editor.bench.viewport.zoom(_ZOOM_STEP), icons.PLUS
)
ZOOM_OUT = Command("Zoom out", ("-", "Ctrl+-"), lambda editor: editor.bench.viewport.zoom(1 / _ZOOM_STEP), icons.MINUS)
FIT = Command("Whole map", ("0", "Ctrl+0"), lambda editor: editor.bench.viewport.fit(editor.bench.arena), icons.FIT)
GRID = Command("Grid", ("G",), _toggle_grid, icons.GRID)
HELP = Command("Help", ("F1",), _help)

GROUPS: dict[str, tuple[Command, ...]] = {
    "Tools": tuple(TOOLS.values()),
    "View": (ZOOM_IN, ZOOM_OUT, FIT, GRID, HELP),
    "Drawing": (*TILES.values(), SMALLER, LARGER, FILLED, SYMMETRY),
    "Map": (DETAILS, FOG, SCRIPT, GAME, RESIZE, RIM, PREVIEW, NEXT_PROBLEM, PLAYTEST),
    "Edit": (UNDO, REDO, CUT, COPY, PASTE, DELETE, SELECT_ALL, DESELECT, *TURNS),
    "File": (NEW, OPEN, SAVE, SAVE_AS, GENERATE, IMPORT, EXPORT, LEAVE),
}

BY_CHORD = {shortcuts.chord(keys): command for group in GROUPS.values() for command in group for keys in command.keys}
