"""A button that runs a command."""

from client.editor import buttons
from client.editor.commands import Command
from client.editor.editor import Editor
from client.ui.kit import Ui
from client.ui.layout import Rect


def command_button(ui: Ui, rect: Rect, editor: Editor, it: Command, *, on: bool = False, boxed: bool = False) -> None:
    enabled = it.enabled(editor)
    if buttons.flat(
        ui, rect, it.label, icon=it.icon, tooltip=it.tooltip(ui.window.layout), on=on, enabled=enabled, boxed=boxed
    ):
        it.run(editor)
