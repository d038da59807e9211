"""The part of the kit that is clicked: buttons and cards, and their tooltips."""

from collections.abc import Callable

from arcade import key

from client.render.colours import WHITE, Colour, faded, mix
from client.render.layer import Layer
from client.ui import theme
from client.ui.canvas import Canvas
from client.ui.events import KeyPressed, Released
from client.ui.interaction import ENTER_KEYS, Touch
from client.ui.layout import Rect
from client.window import GameWindow

_TOOLTIP_WIDTH = 320


class Buttons(Canvas):
    def __init__(self, window: GameWindow, shapes: Layer, on_used: Callable[[], None]) -> None:
        super().__init__(window, shapes)
        self._on_used = on_used
        self._tooltip: tuple[Rect, str] | None = None

    def clickable(self, rect: Rect, label: str, *, enabled: bool = True, tooltip: str = "") -> tuple[bool, Touch]:
        """A button with no look, for cards and icons that a screen draws itself. Returns whether it was clicked."""
        touch = self.input.widget(label, rect, enabled=enabled, keeps_focus=False)
        if tooltip and (touch.hovered or (touch.focused and self.input.focus_shown)):
            self._tooltip = rect, tooltip
        self.focus_ring(rect, touch.focused)
        if isinstance(touch.event, KeyPressed) and touch.event.symbol in (*ENTER_KEYS, key.SPACE):
            self.input.take()
        elif not (isinstance(touch.event, Released) and touch.hovered):
            return False, touch
        self._on_used()
        return True, touch

    def button(
        self,
        rect: Rect,
        label: str,
        *,
        primary: bool = False,
        enabled: bool = True,
        tooltip: str = "",
        name: str | None = None,
        size: float = theme.TEXT_SIZE,
        colour: Colour | None = None,
        icon: str = "",
        key: str = "",
    ) -> bool:
        """A button whose label changes needs a `name` that does not. `key` names the key that does the same."""
        clicked, touch = self.clickable(rect, name or label, enabled=enabled, tooltip=tooltip)
        self.button_face(
            rect,
            label,
            touch,
            colour or (theme.ACCENT if primary else None),
            enabled=enabled,
            size=size,
            icon=icon,
            key=key,
        )
        return clicked

    def button_face(
        self,
        rect: Rect,
        label: str,
        touch: Touch,
        colour: Colour | None,
        *,
        enabled: bool = True,
        size: float = theme.TEXT_SIZE,
        icon: str = "",
        key: str = "",
    ) -> None:
        """A button's look alone."""
        fill, ink = (colour, theme.ON_ACCENT) if colour else (theme.CONTROL, theme.TEXT)
        lip = min(5, rect.height / 10)
        face, radius = rect._replace(height=rect.height - lip / 2), min(theme.RADIUS + 2, rect.height / 3.4)
        if not enabled:
            fill, ink = mix(theme.CONTROL, theme.WELL, 0.65), theme.DISABLED
        elif touch.held and touch.hovered:
            fill, face = mix(fill, theme.INK, 0.15), face.moved(0, lip)
        else:
            self.box(face.moved(0, lip), mix(fill, theme.INK, 0.5), theme.INK, radius, line=2)
            if touch.hovered:
                fill = mix(fill, WHITE, 0.3) if colour else theme.CONTROL_HOVERED
        self.box(face, fill, theme.INK, radius, line=2, shade=0.07 * enabled)
        if enabled and face.width > 3 * radius:
            gleam = Rect(face.left + radius, face.top + 4, face.width - 2 * radius, min(3, face.height / 16))
            self.box(gleam, faded(WHITE, 0.5 if colour else 0.14))

        words = face.inset(7, 0)
        if key:
            height = min(28, face.height - 14)
            width = min(max(height, self.text_width(key, height * 0.54, bold=True) + 12), words.width / 3)
            words, cap = words.inset(4, 0).columns(None, width, gap=4)
            self.keycap(cap.place(width, height), key, dark=True)
        if icon:
            side = min(size * 1.5, face.height - 8)
            width = min(side + 6 + self.text_width(label, size, bold=True), words.width) if label else side
            picture, words = words.place(width, words.height).columns(side, None, gap=6)
            self.icon(picture, icon, WHITE if enabled else theme.DISABLED)
        self.label(words, label, size=size, colour=ink, bold=True, align="centre")

    def card(
        self, rect: Rect, label: str, *, chosen: bool = False, enabled: bool = True, tooltip: str = ""
    ) -> tuple[bool, Touch]:
        """One of several to choose from. The caller draws what is on it. Returns whether it was clicked."""
        clicked, touch = self.clickable(rect, label, enabled=enabled, tooltip=tooltip)
        if chosen:
            self.box(rect, theme.CONTROL, theme.ACCENT, line=3, shade=0.3)
            self.tick(rect.right - 8, rect.top + 8)
        elif touch.hovered and enabled:
            self.box(rect, mix(theme.WELL, theme.CONTROL, 0.6), theme.MUTED, line=2)
        else:
            self.box(rect, theme.WELL, theme.INK, line=2, shade=0.12)
        return clicked, touch

    def _draw_tooltip(self) -> None:
        if self._tooltip is None:
            return
        owner, text = self._tooltip
        width = min(self.text_width(text, theme.SMALL_SIZE), _TOOLTIP_WIDTH)
        height = self.text_height(text, width, theme.SMALL_SIZE)
        frame = owner.place(width + 2 * theme.GAP, height + theme.GAP)
        below = owner.bottom + theme.GAP
        frame = frame._replace(
            left=min(max(frame.left, 4), self.area.right - frame.width - 4),
            top=below if below + frame.height < self.area.bottom else owner.top - theme.GAP - frame.height,
        )
        self.box(frame, theme.INK, theme.MUTED, radius=8)
        self.label(frame.place(width, height), text, size=theme.SMALL_SIZE, wrap=True)
