"""The base of every screen: it feeds input to the widgets, and passes on what they leave.

`build` runs once for each frame and once more for each input event, at the moment it arrives. So no event is lost or
merged however slow the frames, and `build` must change nothing except in answer to a widget.
"""

import arcade

from client.gamepad import Gamepad
from client.keyboard import MOUSE_NAMES
from client.ui.events import Dragged, Event, KeyPressed, Moved, Pressed, Released, Scrolled, Typed
from client.ui.kit import Ui
from client.ui.pad_steps import PAD_EVENTS, PadSteps
from client.window import GameWindow


class Screen(arcade.View):
    window: GameWindow
    playlist = "menu"
    moves_the_stage = True
    """A replay moves it itself, at its own pace."""

    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self.ui = Ui(window, window.ui_shapes, on_used=lambda: window.audio.play("button"))
        self.pointer: tuple[float, float] = window.width / 2, window.height / 2
        """The mouse, as `Camera.to_world` takes it."""
        self.was_touched = False
        """Set by any use of the mouse or the keys."""
        if window.gamepads.last_used:
            self.ui.input.shown.add(0)
        self._pad_steps = PadSteps()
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

    def on_back(self) -> None:
        """B on a gamepad, if no dialog took it."""
        self.on_key(arcade.key.ESCAPE, 0)

    def player_with(self, pad: Gamepad) -> int:
        """The number of the player whose focus it moves."""
        return 0

    def on_update(self, delta_time: float) -> None:
        if self.moves_the_stage:
            self.window.stage.advance(delta_time)
        for pad, button in self._pad_steps.due(delta_time):
            self._offer(PAD_EVENTS[button], pad)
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

    def on_pad_button(self, pad: Gamepad, button: str, down: bool) -> None:
        """A gamepad works the widgets as the keyboard would. It cannot be the key that the settings wait for."""
        if not down or self.window.offer_key(arcade.key.ESCAPE):
            return
        self._pad_steps.press(pad, button)
        if self.ui.pad_keyboard and self.ui.pad_keyboard.take_shortcut(button):
            self._layout_is_current = False
        elif button not in PAD_EVENTS or self._offer(PAD_EVENTS[button], pad):
            return
        elif button == "b":
            self.on_back()
        elif button == "start":
            self.on_key(arcade.key.ESCAPE, 0)

    def on_text(self, text: str) -> None:
        if self.ui.input.focuses.get(0):
            self._offer(Typed(text))

    def on_text_motion(self, motion: int) -> None:
        self._offer(Moved(motion))

    def on_text_motion_select(self, motion: int) -> None:
        self._offer(Moved(motion, selecting=True))

    def _point(self, x: float, y: float) -> None:
        self.pointer, self.was_touched = (x, y), True
        self.ui.input.actor = 0
        self.ui.input.pointer = self.ui.from_window(x, y)

    def _offer(self, event: Event, pad: Gamepad | None = None) -> bool:
        interaction = self.ui.input
        interaction.actor, interaction.by_pad = self.player_with(pad) if pad else 0, pad is not None
        if pad:
            interaction.shown.add(interaction.actor)
        else:
            self.was_touched, self.window.gamepads.last_used = True, None
        # An earlier event of this frame may have opened or closed a dialog.
        if not self._layout_is_current:
            self.ui.run(self.build)
        self._layout_is_current = False
        return self.ui.run(self.build, event)
