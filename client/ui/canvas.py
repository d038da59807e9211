"""The part of the kit that only draws: the window in layout units, with panels and labels."""

import functools
from collections.abc import Callable, Hashable

from client.render import font
from client.render.camera import Projection
from client.render.colours import WHITE, Colour, mix
from client.render.layer import Layer, Recording
from client.render.pictures import Picture
from client.render.shapes import Align
from client.ui import theme
from client.ui.interaction import Interaction
from client.ui.layout import Rect
from client.window import GameWindow

_SMALLEST_SHARE = 0.6
_SMALLEST_SIZE = 9


class Canvas:
    def __init__(self, window: GameWindow, shapes: Layer) -> None:
        self.window = window
        self.shapes = shapes
        """For a screen's own drawing, in layout units and in order with the widgets."""
        self.input = Interaction()
        self.cursor_colours: dict[int, Colour] = {}
        """By number, while several players share the screen. Each one's focus then has a ring of that colour."""
        self.drawing = False
        """Whether this pass ends up on screen."""
        self.cut: list[str] = []
        """The labels of the last pass that did not fit even at their smallest."""
        self._kept: dict[Hashable, tuple[object, Recording, list[str]]] = {}
        self._size_px: tuple[int, int] | None = None
        self.fit_window()

    def fit_window(self) -> None:
        if (size_px := self.window.get_framebuffer_size()) == self._size_px:
            return
        self._size_px, (width_px, height_px) = size_px, (max(side, 1) for side in size_px)
        self.unit_px = min(width_px / theme.CANVAS_SIZE[0], height_px / theme.CANVAS_SIZE[1])
        self.projection = Projection(0, 0, self.unit_px, width_px, height_px)
        self.area = Rect(0, 0, width_px / self.unit_px, height_px / self.unit_px)

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        """From the position of a mouse event, or of `Camera.to_screen`, to layout units."""
        point = self.area.height / max(self.window.get_size()[1], 1)
        return x * point, self.area.height - y * point

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        point = self.area.height / max(self.window.get_size()[1], 1)
        return x / point, (self.area.height - y) / point

    def steady(self, name: Hashable, draw: Callable[[], object], *inputs: object) -> None:
        """For what stays on screen and seldom changes. `draw` runs only when the inputs have.

        So it must show nothing that they do not decide, and can hold no widget or picture.
        """
        if not self.drawing:
            return
        inputs, kept = (self.projection, *inputs), self._kept.get(name)
        if kept is None or kept[0] != inputs:
            others_cut, self.cut = self.cut, []
            kept = self._kept[name] = inputs, self.shapes.record(draw), self.cut
            self.cut = others_cut
        self.shapes.replay(kept[1])
        self.cut += kept[2]

    def box(
        self,
        rect: Rect,
        fill: Colour | None,
        border: Colour | None = None,
        radius: float = theme.RADIUS,
        line: int = 1,
        shade: float = 0,
    ) -> None:
        """A rounded rectangle on whole pixels, where a thin border is sharp."""
        left, top, width, height, line_units = _on_pixels(rect, line if border else 0, self.unit_px)
        self.shapes.rect(
            left, top, width, height, fill, radius=radius, outline=border, outline_width=line_units, shade=shade
        )

    def picture(self, rect: Rect, picture: Picture, *, stretch: bool = False) -> None:
        """As large as fits, in the middle. It draws the shapes queued so far, so pictures are cheaper in a row."""
        if self.drawing:
            width, height = picture.image.size
            scale = min(rect.width / width, rect.height / height)
            self.shapes.draw(self.projection)
            picture.draw(
                self.window.ctx, self.projection, *(rect if stretch else rect.place(width * scale, height * scale))
            )

    def stage(self, rect: Rect, paint: Callable[[], None], radius: float) -> None:
        """Shows the window's inset stage, on which `paint` draws."""
        if self.drawing:
            self.shapes.draw(self.projection)
            self.window.inset.draw(self.projection, rect, radius, paint)

    def plate(self, rect: Rect, fill: Colour, border: Colour = theme.BORDER, radius: float = theme.RADIUS + 4) -> None:
        """A box with a dark line round its border, which lifts it off whatever is behind."""
        self.box(rect, fill, theme.INK, radius, line=2, shade=0.14)
        self.box(rect.inset(2), None, border, radius - 2, line=2)

    def section(self, rect: Rect, heading: str) -> Rect:
        """A panel with a heading. Returns the room under it."""
        title, body = self.panel(rect, padding=12).rows(24, None, gap=4)
        self.label(title.inset(4, 0), heading, size=20, colour=theme.ACCENT, bold=True)
        return body

    def title(
        self,
        rect: Rect,
        text: str,
        *,
        size: float = theme.TITLE_SIZE,
        colour: Colour = theme.ACCENT,
        align: Align = "left",
    ) -> None:
        """Large words with an outline and a shadow, which can stand on anything."""
        self.label(
            rect.moved(0, size / 14), text, size=size, colour=theme.INK, bold=True, align=align, outline=theme.INK
        )
        self.label(rect, text, size=size, colour=colour, bold=True, align=align, outline=theme.INK)

    def icon(self, rect: Rect, name: str, tint: Colour = WHITE) -> None:
        """As large as fits, in the middle."""
        self.shapes.icon(name, *rect.centre, min(rect.width, rect.height), tint)

    def tick(self, x: float, y: float, radius: float = 12) -> None:
        """The badge of what is chosen, owned or ready."""
        self.shapes.circle(x, y, radius, theme.GOOD, outline=theme.INK, outline_width=radius / 6)
        stroke = [(x + across * radius, y + down * radius) for across, down in ((-0.4, 0), (-0.1, 0.32), (0.42, -0.3))]
        self.shapes.polyline(stroke, radius / 4, theme.INK)

    def keycap(self, rect: Rect, key_name: str, *, dark: bool = False) -> None:
        """In the middle of the rectangle, and no wider than its word needs."""
        size = rect.height * 0.54
        cap = rect.place(
            min(max(self.text_width(key_name, size, bold=True) + 12, rect.height), rect.width), rect.height
        )
        fill, ink = (theme.INK, theme.ACCENT) if dark else (theme.TEXT, theme.INK)
        if not dark:
            self.box(cap.moved(0, 3), mix(fill, theme.INK, 0.45), theme.INK, radius=6)
        self.box(cap, fill, theme.INK, radius=6)
        self.label(cap.inset(3, 0), key_name, size=size, colour=ink, bold=True, align="centre")

    def panel(self, rect: Rect, *, padding: float = theme.PADDING, blocks_clicks: bool = True) -> Rect:
        """Returns the room inside. A panel over the fight should let clicks through."""
        self.plate(rect, theme.PANEL)
        if blocks_clicks:
            self.input.cover(rect)
        return rect.inset(padding)

    def label(
        self,
        rect: Rect,
        text: str,
        *,
        size: float = theme.TEXT_SIZE,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        align: Align = "left",
        wrap: bool = False,
        outline: Colour | None = None,
    ) -> None:
        """One line in the middle of the height, or wrapped lines from the top.

        It shrinks to fit, within reason, and then one line is squeezed. What still does not fit ends in "…".
        """
        if not text:
            return
        unit_px = self.unit_px
        room_px, size_px = round(rect.width * unit_px) + 1, max(round(size * unit_px), 1)
        least_px = min(size_px, round(max(size * _SMALLEST_SHARE, _SMALLEST_SIZE) * unit_px))
        height_px = (rect.height * unit_px + 1) * size_px / (size * unit_px) / theme.LINE_SPACING if wrap else None
        fit = font.fitted(text, room_px, height_px, size_px, least_px, bold)
        if fit.is_cut:
            self.cut.append(text)
        size *= fit.size_px / size_px
        spacing = size * theme.LINE_SPACING
        x = rect.left if align == "left" else rect.right if align == "right" else rect.centre[0]
        y = rect.top + spacing / 2 if wrap else rect.centre[1]
        for index, line in enumerate(fit.lines):
            if line:
                self.shapes.text(
                    line,
                    x,
                    y + index * spacing,
                    size,
                    colour,
                    bold=bold,
                    align=align,
                    outline=outline,
                    squeeze=fit.squeeze,
                )

    def text_width(self, text: str, size: float = theme.TEXT_SIZE, bold: bool = False) -> float:
        return font.width(text, round(size * self.unit_px), bold) / self.unit_px

    def text_height(self, text: str, width: float, size: float = theme.TEXT_SIZE, bold: bool = False) -> float:
        """The height that a wrapped label needs."""
        lines = font.wrapped(text, round(width * self.unit_px) + 1, round(size * self.unit_px), bold)
        return len(lines) * size * theme.LINE_SPACING

    def focus_ring(self, rect: Rect, focused: bool) -> None:
        if focused and self.input.focus_shown and not self.cursor_colours:
            self.box(rect.inset(-4), None, theme.TEXT, radius=theme.RADIUS + 4, line=2)


@functools.lru_cache(maxsize=1024)
def _on_pixels(rect: Rect, line: int, unit_px: float) -> tuple[float, ...]:
    """Most boxes lie where they lay in the last frame. A line keeps at least one pixel."""
    return *(round(length * unit_px) / unit_px for length in rect), line and max(round(line * unit_px), 1) / unit_px
