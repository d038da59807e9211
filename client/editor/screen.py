"""The editor's screen. It sends the mouse to the chosen tool and the keys to their commands, and draws the map."""

from collections.abc import Callable

import arcade
from arcade import key

from client.editor import commands, layout, overlays, shortcuts, tools
from client.editor.bars import panels
from client.editor.dialogs.files import NEW_SIZE
from client.editor.editor import Editor
from client.editor.tools.tool import Pointer, Tool
from client.editor.viewport import Viewport
from client.editor.workbench import Workbench
from client.launch import play_local
from client.ui.kit import Ui
from client.ui.screen import Screen
from client.window import GameWindow
from maps import catalog
from maps.editing import edits
from maps.editing.document import Document
from maps.model import Arena
from maps.shrinking import Shrinking
from shared.wire.local import LocalPlan

_PREVIEW_S = 9
_ZOOM_A_NOTCH = 1.15
_PAN_POINTS = 48
_SHIFTS = key.LSHIFT, key.RSHIFT
_ARROWS = {key.MOTION_LEFT: (-1, 0), key.MOTION_RIGHT: (1, 0), key.MOTION_UP: (0, -1), key.MOTION_DOWN: (0, 1)}


class EditorScreen(Screen):
    playlist = "editor"

    def __init__(
        self, window: GameWindow, map_name: str | None = None, on_exit: Callable[[], None] = arcade.exit
    ) -> None:
        """Raises a `UserError` if the map cannot be opened."""
        document = Document.open(catalog.locate(map_name)) if map_name else Document(edits.island(*NEW_SIZE))
        super().__init__(window)
        self.ui.navigable = False
        self.bench = Workbench(document, Viewport(self.ui))
        self.editor = Editor(self.bench, on_exit, self._play)
        self._stroke: tuple[Tool, int] | None = None
        self._shift = self._space = self._panning = False
        self._games_camera = window.stage.camera
        self._on_stage: Arena | None = None
        self._shrinking: Shrinking | None = None
        self.editor.filing.offer_recovery()

    @property
    def pointing(self) -> Pointer:
        secondary = self._stroke is not None and self._stroke[1] == arcade.MOUSE_BUTTON_RIGHT
        return Pointer(*self.bench.viewport.camera.to_world(*self.pointer), secondary, self._shift)

    @property
    def over_map(self) -> bool:
        return self.bench.dialog is None and layout.of(self.ui.area).room.contains(*self.ui.input.pointer)

    def build(self, ui: Ui) -> None:
        with self.bench.showing_errors():
            panels.build(ui, self.editor, self.pointing.spot if self.over_map else None)
            if self.bench.dialog is not None:
                self.bench.dialog(ui)
        if ui.input.held is None:
            self.bench.finish_tuning()

    def update(self, seconds: float) -> None:
        bench = self.bench
        if bench.notice is not None:
            bench.notice.seconds_left -= seconds
            bench.notice = bench.notice if bench.notice.seconds_left > 0 else None
        if bench.preview is not None and bench.preview.playing:
            bench.preview.progress = (bench.preview.progress + min(seconds, 0.1) / _PREVIEW_S) % 1
        with bench.showing_errors():
            bench.document.pass_time(seconds)
            if self._stroke is None and bench.dialog is None:
                self.editor.tool.hover(bench, self.pointing)

    def draw_world(self) -> None:
        bench, stage, arena = self.bench, self.window.stage, self.bench.history.shown
        self.ui.fit_window()
        if bench.viewport.fitted:
            bench.viewport.fit(arena)
        bench.viewport.keep_near(arena)
        if arena is not self._on_stage:
            stage.revise(arena)
            self._on_stage, self._shrinking = arena, None

        front = None
        if bench.preview is not None:
            if self._shrinking is None:
                self._shrinking = bench.shrinking
                stage.island.set_distances(self._shrinking.distances)
            front = self._shrinking.front(bench.preview.progress)
        self._queue_overlays()
        stage.draw(front)

    def on_show_view(self) -> None:
        stage = self.window.stage
        self.window.remove_handler("on_close", self._close_during_playtest)
        self._games_camera, stage.camera = stage.camera, self.bench.viewport.camera
        stage.clear()
        self._on_stage = None

    def on_hide_view(self) -> None:
        self.on_deactivate()
        self.window.stage.camera = self._games_camera

    def on_deactivate(self) -> None:
        """Lets go of held keys and buttons, whose releases another window will get. Autosaves, in case of a quit."""
        self._finish_stroke()
        with self.bench.showing_errors():
            self.bench.document.autosave()
        self._shift = self._space = self._panning = False

    def on_close(self) -> bool:
        self._finish_stroke()
        if not self.editor.filing.has_unsaved_work():
            self.bench.document.discard_autosave()
            return False
        self.editor.filing.close(lambda: arcade.Window.on_close(self.window))
        return True

    def on_key(self, symbol: int, modifiers: int) -> None:
        if symbol == key.SPACE:
            self._space = True
        elif self._stroke is not None:
            if symbol == key.ESCAPE:
                self._stroke = None
                self.bench.marquee.drop()
        elif command := commands.BY_CHORD.get(shortcuts.pressed(self.window.layout.shortcut(symbol), modifiers)):
            with self.bench.showing_errors():
                command.run(self.editor)

    def on_back(self) -> None:
        """A gamepad cannot edit, so all that it needs is the way out."""
        self.editor.leave()

    def on_key_release(self, _symbol: int, _modifiers: int) -> None:
        if _symbol == key.SPACE:
            self._space = False
        elif _symbol in _SHIFTS:
            self._shift = False

    def on_text_motion(self, motion: int) -> None:
        """Arrows come this way rather than as keys, because these repeat."""
        bench = self.bench
        if bench.dialog is not None or self.ui.focused is not None or motion not in _ARROWS:
            super().on_text_motion(motion)
        elif self._stroke is None:
            right, down = _ARROWS[motion]
            with bench.showing_errors():
                if floating := bench.marquee.lifted(bench.symmetry):
                    bench.marquee.lay("Move", floating.moved(right, down))
                else:
                    bench.viewport.pan(-right * _PAN_POINTS, down * _PAN_POINTS)

    def on_click(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._stroke is not None or self.bench.dialog is not None:
            return
        self.bench.finish_tuning()
        if self._space or button not in (arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT):
            self._panning = True
        elif self.bench.preview is not None:
            self.bench.preview = None
        else:
            tool = tools.PICKER if modifiers & (key.MOD_ALT | key.MOD_OPTION) else self.editor.tool
            self._stroke, self._shift = (tool, button), bool(modifiers & key.MOD_SHIFT)
            with self.bench.showing_errors():
                tool.press(self.bench, self.pointing)

    def on_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self._shift = bool(modifiers & key.MOD_SHIFT)
        if self._panning or (self._space and self._stroke is not None):
            self.bench.viewport.pan(dx, dy)
        elif self._stroke is not None:
            with self.bench.showing_errors():
                self._stroke[0].drag(self.bench, self.pointing)

    def on_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._panning = False
        if self._stroke is not None and self._stroke[1] == button:
            self._finish_stroke()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Shift moves some cursors between tiles, before any button is down."""
        self._shift |= symbol in _SHIFTS
        super().on_key_press(symbol, modifiers)

    def on_scroll(self, x: float, y: float, notches_right: float, notches_up: float) -> None:
        if notches_up:
            self.bench.viewport.zoom(_ZOOM_A_NOTCH ** min(max(notches_up, -4), 4), (x, y))

    def _finish_stroke(self) -> None:
        self.bench.finish_tuning()
        if self._stroke is not None:
            tool, at, self._stroke = self._stroke[0], self.pointing, None
            with self.bench.showing_errors():
                tool.release(self.bench, at)
            self.bench.history.cancel()
            if self.editor.tool is tools.PICKER:
                self.editor.choose(self.editor.painting_tool)

    def _queue_overlays(self) -> None:
        bench, stage = self.bench, self.window.stage
        overlays.draw_backdrop(bench, stage.underlay)
        for tool in tools.TOOLS:
            tool.draw_things(bench, stage)
        if bench.preview is not None:
            return
        if bench.grid_shown:
            overlays.draw_grid(bench, stage.marks)
        overlays.draw_symmetry(bench, stage.marks)
        overlays.draw_problems(bench, stage.overlay, stage.time_s)
        self.editor.tool.draw_selected(bench, stage.overlay)
        if self._stroke is not None:
            self._stroke[0].draw_cursor(bench, stage.overlay, self.pointing, stroking=True)
        elif self.over_map and not (self._space or self._panning):
            self.editor.tool.draw_cursor(bench, stage.overlay, self.pointing, stroking=False)

    def _play(self, plan: LocalPlan) -> None:
        play_local(self.window, plan, self._return_from_playtest, playtest=True)
        self.window.push_handlers(on_close=self._close_during_playtest)

    def _return_from_playtest(self, reason: str) -> None:
        self.window.show_view(self)
        if reason:
            self.bench.say(reason, bad=True)

    def _close_during_playtest(self) -> bool:
        if not self.editor.filing.has_unsaved_work():
            return False
        self.window.show_view(self)
        return self.on_close()
