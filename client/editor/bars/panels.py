"""Lays out the bars: the top one, the tools, the side panel and the status line."""

import math

from client.editor import buttons, commands, icons, layout, shortcuts
from client.editor.bars import options, palette
from client.editor.bars.command_button import command_button
from client.editor.editor import Editor
from client.render.colours import Colour
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.editing.geometry import Spot
from maps.editing.symmetry import Symmetry
from shared.base.text import capitalised

_BAR: Colour = (21, 19, 41)
_STRIP: Colour = (28, 26, 53)
_HEADING_HEIGHT = 24
_PROBLEM_HEIGHT = 44


def build(ui: Ui, editor: Editor, pointed_at: Spot | None) -> None:
    """`pointed_at` is the tile under the mouse, unless a bar or a dialog is in the way."""
    places = layout.of(ui.area)
    for rect in places.options, places.tools, places.side, places.top, places.status:
        ui.box(rect.inset(-0.5), _STRIP if rect is places.options else _BAR, theme.CONTROL, radius=0)
        ui.input.cover(rect)
    _top_bar(ui, places.top.inset(8, 7), editor)
    options.build(ui, places.options, editor)
    _tool_rail(ui, places.tools.inset(7, 8), editor)
    tiles, symmetry, whole_map, checks = places.side.inset(12, 8).rows(186, 62, 130, None, gap=12)
    _palette(ui, _section(ui, tiles, "Tiles"), editor)
    _symmetries(ui, _section(ui, symmetry, "Symmetry", editor.bench.symmetry.label), editor)
    _whole_map(ui, _section(ui, whole_map, "Map", f"{editor.bench.arena.width} × {editor.bench.arena.height}"), editor)
    _checks(ui, checks, editor)
    _status_bar(ui, places.status.inset(8, 3), editor, pointed_at)
    _notice(ui, places.room, editor)


def _section(ui: Ui, rect: Rect, title: str, aside: str = "") -> Rect:
    heading, body = rect.rows(_HEADING_HEIGHT, None, gap=2)
    ui.label(heading, title, size=theme.SMALL_SIZE, colour=theme.TEXT, bold=True)
    ui.label(heading, aside, size=theme.SMALL_SIZE, colour=theme.MUTED, align="right")
    return body


def _top_bar(ui: Ui, bar: Rect, editor: Editor) -> None:
    row = commands.LEAVE, commands.NEW, commands.OPEN, commands.SAVE, commands.SAVE_AS
    more = commands.GENERATE, commands.IMPORT, commands.EXPORT, commands.UNDO, commands.REDO
    *rects, title, help_button, playtest = bar.columns(42, 58, 62, 58, 80, 92, 72, 72, 42, 42, None, 64, 176, gap=4)
    for rect, command in zip(rects, row + more, strict=True):
        command_button(ui, rect, editor, command)

    document = editor.bench.document
    name, state = title.inset(24, 0).rows(20, None, gap=0)
    ui.label(name, editor.bench.arena.name or "Untitled", size=16, bold=True, align="centre")
    where = document.path.name if document.path else "not in a file yet"
    text, colour = (f"{where} · unsaved changes", theme.ACCENT) if document.unsaved else (where, theme.MUTED)
    ui.label(state, text, size=13, colour=colour, align="centre")

    command_button(ui, help_button, editor, commands.HELP)
    tooltip = f"{commands.PLAYTEST.tooltip(ui.window.layout)}: fight bots on the map as it is now. Escape comes back."
    if ui.button(playtest.inset(4, 1).moved(0, -1), "▶  Playtest", name="Playtest", primary=True, tooltip=tooltip):
        commands.PLAYTEST.run(editor)


def _tool_rail(ui: Ui, rail: Rect, editor: Editor) -> None:
    """Two to a row. A tool's tooltip stands beside the rail, since one below would hide the next tools."""
    rows = rail.rows(*[44] * math.ceil(len(commands.TOOLS) / 2), gap=4)
    rects = [rect for row in rows for rect in row.columns(None, None, gap=2)]
    for rect, (tool, command) in zip(rects, commands.TOOLS.items(), strict=False):
        if buttons.flat(ui, rect, command.label, icon=command.icon, on=tool is editor.tool):
            command.run(editor)
        if ui.input.live and rect.contains(*ui.input.pointer):
            width = ui.text_width(command.tooltip(ui.window.layout), theme.SMALL_SIZE) + 2 * theme.GAP
            tip = rect.moved(rail.left + rail.width + 12 - rect.left, 0).place(width, 30, across=0)
            ui.box(tip, theme.WELL, theme.MUTED, radius=6)
            ui.label(tip, command.tooltip(ui.window.layout), size=theme.SMALL_SIZE, align="centre")


def _palette(ui: Ui, room: Rect, editor: Editor) -> None:
    cards = room.grid(2, 3, gap=4)
    for card, (tile, command) in zip(cards, commands.TILES.items(), strict=True):
        clicked, touch = ui.clickable(card, command.label, tooltip=command.tooltip(ui.window.layout))
        if clicked:
            command.run(editor)
        chosen = tile == editor.bench.tile
        fill = theme.CONTROL_HOVERED if touch.hovered or chosen else theme.CONTROL
        ui.box(card, fill, theme.ACCENT if chosen else None, radius=7, line=2)
        ink = theme.ACCENT if chosen else theme.TEXT
        ui.shapes.text(command.label, card.centre[0], card.bottom - 13, theme.SMALL_SIZE, ink)
        ui.shapes.text(command.keys[0], card.left + 9, card.top + 12, 12, theme.MUTED)
    for card, tile in zip(cards, commands.TILES, strict=True):
        ui.picture(card.inset(7).place(44, 44, down=0), palette.swatch(tile, editor.bench.arena.theme))


def _symmetries(ui: Ui, room: Rect, editor: Editor) -> None:
    for rect, symmetry in zip(room.columns(*[None] * len(Symmetry), gap=3), Symmetry, strict=True):
        tooltip = f"{symmetry.label} ({commands.SYMMETRY.keys[0]})"
        chosen = symmetry is editor.bench.symmetry
        if buttons.flat(
            ui, rect, symmetry.label, icon=icons.SYMMETRIES[symmetry], tooltip=tooltip, on=chosen, boxed=True
        ):
            editor.bench.symmetry = symmetry


def _whole_map(ui: Ui, room: Rect, editor: Editor) -> None:
    bench = editor.bench
    lit = {
        commands.DETAILS: False,
        commands.RESIZE: False,
        commands.RIM: False,
        commands.FOG: bench.arena.fog,
        commands.PREVIEW: bench.preview is not None,
        commands.SCRIPT: bool(bench.arena.script),
        commands.GAME: bool(bench.arena.game),
    }
    first, *others = room.rows(None, None, None, gap=4)
    rects = *first.columns(68, 72, None, gap=4), *(rect for row in others for rect in row.columns(None, None, gap=4))
    for rect, (command, on) in zip(rects, lit.items(), strict=True):
        command_button(ui, rect, editor, command, on=on, boxed=True)


def _checks(ui: Ui, room: Rect, editor: Editor) -> None:
    found, spawns = editor.bench.findings, len(editor.bench.arena.spawns)
    room = _section(ui, room, "Checks", f"{spawns} spawn{'s' * (spawns != 1)}")
    if not found:
        icon, words = room.rows(34)[0].columns(24, None, gap=6)
        icons.draw(ui.shapes, icons.TICK, *icon.centre, theme.GOOD)
        ui.label(words, "Ready to play", size=buttons.TEXT_SIZE, colour=theme.GOOD)
        return

    fitting = int((room.height - 26) // (_PROBLEM_HEIGHT + 4))
    *rows, more = room.rows(*[_PROBLEM_HEIGHT] * min(len(found), fitting), 26, gap=4)
    for row, problem in zip(rows, found, strict=False):
        clicked, touch = ui.clickable(row, problem.message)
        if clicked:
            editor.show_problem(problem)
        ui.box(row, theme.CONTROL_HOVERED if touch.hovered else theme.CONTROL, radius=7)
        stops_play = problem in editor.bench.problems
        icon, words = row.inset(7, 4).columns(20, None, gap=7)
        icons.draw(ui.shapes, icons.WARNING, *icon.centre, theme.BAD if stops_play else theme.ACCENT)
        message = capitalised(problem.message)
        ui.label(words, message, size=13, wrap=ui.text_width(message, 13) > words.width)
    if len(found) > fitting and buttons.flat(
        ui, more, f"{len(found) - fitting} more", tooltip=commands.NEXT_PROBLEM.tooltip(ui.window.layout)
    ):
        editor.show_next_problem(skipping=fitting)


def _status_bar(ui: Ui, bar: Rect, editor: Editor, pointed_at: Spot | None) -> None:
    hint, place, *rects = bar.columns(None, 130, 36, 36, 36, 36, gap=4)
    text = shortcuts.shown(editor.tool.hint)
    ui.label(hint.inset(6, 0), text, size=theme.SMALL_SIZE, colour=theme.MUTED)
    if pointed_at is not None and editor.bench.history.shown.contains(*pointed_at):
        x, y = pointed_at
        # Each text is rasterised once and cached. Drawn whole, this line would be a new text at every tile.
        left = place.left
        for piece in *f"{x}, {y}", " · ", editor.bench.history.shown.tile(x, y).word:
            ui.shapes.text(piece, left, place.centre[1], theme.SMALL_SIZE, theme.TEXT, align="left")
            left += ui.text_width(piece, theme.SMALL_SIZE)
    for rect, command in zip(rects, (commands.GRID, commands.ZOOM_OUT, commands.ZOOM_IN, commands.FIT), strict=True):
        command_button(ui, rect, editor, command, boxed=command is commands.GRID and editor.bench.grid_shown)


def _notice(ui: Ui, room: Rect, editor: Editor) -> None:
    if notice := editor.bench.notice:
        width = min(ui.text_width(notice.text, buttons.TEXT_SIZE), room.width - 80)
        height = ui.text_height(notice.text, width, buttons.TEXT_SIZE)
        frame = room.inset(14).place(width + 32, height + 16, down=1)
        ui.box(frame, theme.PANEL, theme.BAD if notice.bad else theme.BORDER)
        ui.label(frame.place(width, height), notice.text, size=buttons.TEXT_SIZE, wrap=True)
