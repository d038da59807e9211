"""The part of the kit that changes a value: toggles, choices and sliders. Each returns the value, changed or not."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from arcade import key

from client.render.colours import WHITE, Colour, mix
from client.ui import theme
from client.ui.buttons import Buttons
from client.ui.events import Dragged, KeyPressed, Moved, Pressed, Released
from client.ui.interaction import ENTER_KEYS, Touch
from client.ui.layout import Rect

Option = TypeVar("Option")

_SIDEWAYS = {key.MOTION_LEFT: -1, key.MOTION_RIGHT: 1}


class Choosers(Buttons):
    def toggle(
        self, rect: Rect, label: str, on: bool, *, enabled: bool = True, tooltip: str = "", icon: str = ""
    ) -> bool:
        clicked, touch = self.clickable(rect, label, enabled=enabled, tooltip=tooltip)
        on ^= clicked
        look = rect, label, on, Touch(touch.hovered), enabled, icon
        self.steady(("toggle", label), lambda: self._draw_toggle(*look), look)
        return on

    def _draw_toggle(self, rect: Rect, label: str, on: bool, touch: Touch, enabled: bool, icon: str) -> None:
        self._backing(rect, touch, enabled, lit=on)
        height = min(26, max(rect.height - 14, 16))
        words, switch = rect.inset(6 if icon else theme.PADDING, 0).columns(None, height * 1.8, gap=4)
        if icon:
            picture, words = words.columns(min(30, rect.height - 6), None, gap=5)
            self.icon(picture, icon, WHITE if on or enabled else theme.DISABLED)
        ink = theme.TEXT if on else _ink(theme.MUTED, enabled)
        self.label(words, label, size=theme.SMALL_SIZE if icon else theme.TEXT_SIZE, colour=ink, bold=True)
        track = switch.place(switch.width, height)
        lit = theme.GOOD if enabled else mix(theme.GOOD, theme.CONTROL, 0.5)
        self.box(track, lit if on else theme.PANEL[:3], theme.INK, radius=height, line=2)
        knob = track.place(height, height, across=on)
        self.shapes.circle(
            *knob.centre, height / 2 - 2, WHITE if on else theme.DISABLED, outline=theme.INK, outline_width=2
        )

    def choice(
        self,
        rect: Rect,
        label: str,
        options: Sequence[Option],
        current: Option,
        *,
        show: Callable[[Option], str] = str,
        enabled: bool = True,
        labelled: bool = True,
    ) -> Option:
        """A click on the left arrow goes back, and one anywhere else goes on. Only numbers do not go round."""
        touch = self.input.widget(label, rect, enabled=enabled, takes_sideways=True)
        if labelled:
            control = self._setting_row(rect, label, touch, enabled)
        else:
            self._backing(rect, touch, enabled)
            control = rect.inset(4, 0)
        back, middle, on = control.columns(28, None, 28, gap=0)
        step = self._sideways(touch)
        if isinstance(touch.event, Released) and touch.hovered:
            step = -1 if back.inset(-theme.GAP).contains(*self.input.pointer) else 1
        elif isinstance(touch.event, KeyPressed) and touch.event.symbol in (*ENTER_KEYS, key.SPACE):
            step = 1
            self.input.take()
        if step and (wanted := _stepped(options, current, step)) != current:
            self._on_used()
            current = wanted

        for arrow, way in ((back, -1), (on, 1)):
            lit = touch.hovered and arrow.contains(*self.input.pointer)
            leads_on = enabled and _stepped(options, current, way) != current
            colour = (theme.TEXT if lit else theme.ACCENT) if leads_on else theme.CONTROL
            self.shapes.ngon(*arrow.centre, 9, 3, colour, angle=math.pi * (way < 0))
        self.label(middle, show(current), colour=theme.TEXT if enabled else theme.MUTED, bold=True, align="centre")
        self.focus_ring(rect, touch.focused)
        return current

    def slider(
        self,
        rect: Rect,
        label: str,
        value: float,
        low: float = 0,
        high: float = 1,
        *,
        step: float = 0.05,
        show: Callable[[float], str] = "{:.0%}".format,
        enabled: bool = True,
    ) -> float:
        touch = self.input.widget(label, rect, enabled=enabled, takes_sideways=True)
        groove, figure = self._setting_row(rect, label, touch, enabled).columns(None, 52)
        track = groove.place(groove.width - 16, 6)
        wanted = None
        if direction := self._sideways(touch):
            wanted = value + direction * step
        elif isinstance(touch.event, Pressed) and self.input.pointer[0] < groove.left - theme.GAP:
            self.input.held = None  # A click on the label only gives the focus.
        elif isinstance(touch.event, Pressed | Dragged):
            wanted = low + (high - low) * (self.input.pointer[0] - track.left) / track.width
        if wanted is not None:
            value = min(max(round(low + round((wanted - low) / step) * step, 9), low), high)

        filled = track.width * min(max((value - low) / (high - low), 0), 1) if high > low else 0
        self.box(track, theme.CONTROL)
        self.box(track._replace(width=filled), _ink(theme.ACCENT, enabled))
        self.shapes.circle(track.left + filled, track.centre[1], 10 if touch.held else 8, _ink(theme.TEXT, enabled))
        self.label(figure, show(value), size=theme.SMALL_SIZE, colour=_ink(theme.TEXT, enabled), align="right")
        self.focus_ring(rect, touch.focused)
        return value

    def _setting_row(self, rect: Rect, label: str, touch: Touch, enabled: bool) -> Rect:
        """Draws a setting's backing and its label, and returns the room for its control."""
        self._backing(rect, touch, enabled)
        inside = rect.inset(theme.PADDING, 0)
        words, control = inside.columns(None, inside.width * 0.55)
        self.label(words, label, colour=_ink(theme.MUTED, enabled), bold=True)
        return control

    def _backing(self, rect: Rect, touch: Touch, enabled: bool, *, lit: bool = False) -> None:
        fill = theme.CONTROL if lit else theme.WELL
        self.box(rect, mix(fill, theme.CONTROL_HOVERED, 0.45) if touch.hovered and enabled else fill)

    def _sideways(self, touch: Touch) -> int:
        if isinstance(touch.event, Moved) and touch.event.motion in _SIDEWAYS:
            self.input.take()
            return _SIDEWAYS[touch.event.motion]
        return 0


def _stepped(options: Sequence[Option], current: Option, step: int) -> Option:
    numbers = [option for option in options if isinstance(option, int) and not isinstance(option, bool)]
    if len(numbers) == len(options) and isinstance(current, int):
        beyond = [number for number in numbers if (number - current) * step > 0]
        return cast(Option, beyond[0 if step > 0 else -1]) if beyond else current
    if current not in options:
        return options[0] if options else current
    return options[(options.index(current) + step) % len(options)]


def _ink(colour: Colour, enabled: bool) -> Colour:
    return colour if enabled else theme.DISABLED
