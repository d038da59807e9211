"""The base of every screen: it feeds input to the widgets, and passes on what they leave.

`build` runs once for each frame and once more for each input event, at the moment it arrives. So no event is lost or
merged however slow the frames, and `build` must change nothing except in answer to a widget.
"""

import arcade

from client.keyboard import MOUSE_NAMES
from client.ui.events import Dragged, Event, KeyPressed, Moved, Pressed, Released, Scrolled, Typed
from client.ui.kit import Ui
from client.window import GameWindow

_PAD_MOTIONS = {
    "dpleft": arcade.key.MOTION_LEFT,
    "dpright": arcade.key.MOTION_RIGHT,
    "dpup": arcade.key.MOTION_UP,
    "dpdown": arcade.key.MOTION_DOWN,
}


class Screen(arcade.View):
    window: GameWindow
    playlist = "menu"

    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self.ui = Ui(window, window.ui_shapes, on_used=lambda: window.audio.play("button"))
        self.pointer: tuple[float, float] = window.width / 2, window.height / 2
        """The mouse, as `Camera.to_world` takes it."""
        self.was_touched = False
        """Set by any use of the mouse, the keys or a gamepad's buttons."""
        self._layout_is_current = False

    def build(self, ui: Ui) -> None:
        """Describes the widgets and acts on their results."""

    def draw_world(self) -> None:
        """Draws what lies behind the widgets."""
        self.window.stage.draw_background()

    def update(self, seconds: float) -> None:
        """Runs once a frame, after the stage has moved on."""

    def on_key(self, symbol: int, modifiers: int) -> None:
        """A key press that no widget took, by its place. Releases all go to arcade's `on_key_release`."""

    def on_click(self, x: float, y: float, button: int, modifiers: int) -> None:
        """A mouse press outside the widgets."""

    def on_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        """A drag while no widget is held."""

    def on_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        """A mouse release, wherever it is, unless a widget took the press."""

    def on_scroll(self, x: float, y: float, notches_right: float, notches_up: float) -> None:
        """The wheel, outside the widgets."""

    def on_update(self, delta_time: float) -> None:
        self.window.stage.advance(delta_time)
        self.update(delta_time)

    def on_draw(self) -> None:
        self.draw_world()
        self.ui.run(self.build, draw=True)
        self._layout_is_current = True
        self.window.expect_text(self.ui.input.typing)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point(x, y)
        if button in MOUSE_NAMES and self.window.offer_key(MOUSE_NAMES[button]):
            return
        taken = self._offer(Pressed()) if button == arcade.MOUSE_BUTTON_LEFT else self.ui.input.covers_pointer
        if not taken:
            self.on_click(x, y, button, modifiers)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int) -> None:
        self._point(x, y)
        if self.ui.input.held is None:
            self.on_drag(x, y, dx, dy, _buttons, _modifiers)
        else:
            self._offer(Dragged())

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point(x, y)
        if button == arcade.MOUSE_BUTTON_LEFT and self.ui.input.held is not None:
            self._offer(Released())
        else:
            self.on_release(x, y, button, modifiers)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._point(x, y)
        if not self._offer(Scrolled(scroll_y)):
            self.on_scroll(x, y, scroll_x, scroll_y)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.window.follow_layout()
        shortcut = self.window.layout.shortcut(symbol)
        if not self.window.offer_key(symbol) and not self._offer(KeyPressed(shortcut, modifiers)):
            self.on_key(symbol, modifiers)

    def on_pad_button(self, button: str, down: bool) -> None:
        """A gamepad works the widgets as the keyboard would."""
        if down and button in _PAD_MOTIONS:
            self._offer(Moved(_PAD_MOTIONS[button]))
        elif down and button == "a":
            self._offer(KeyPressed(arcade.key.ENTER, 0))
        elif down and button in ("b", "start"):
            self.on_key_press(arcade.key.ESCAPE, 0)

    def on_text(self, text: str) -> None:
        if self.ui.focused is not None:
            self._offer(Typed(text))

    def on_text_motion(self, motion: int) -> None:
        self._offer(Moved(motion))

    def on_text_motion_select(self, motion: int) -> None:
        self._offer(Moved(motion, selecting=True))

    def _point(self, x: float, y: float) -> None:
        self.pointer, self.was_touched = (x, y), True
        self.ui.input.pointer = self.ui.from_window(x, y)

    def _offer(self, event: Event) -> bool:
        self.was_touched = True
        # An earlier event of this frame may have opened or closed a dialog.
        if not self._layout_is_current:
            self.ui.run(self.build)
        self._layout_is_current = False
        return self.ui.run(self.build, event)
