"""The part of the kit that only draws: the window in layout units, with panels and labels."""

from client.render import font
from client.render.camera import Projection
from client.render.colours import Colour
from client.render.pictures import Picture
from client.render.shapes import Align, Shapes
from client.ui import theme
from client.ui.interaction import Interaction
from client.ui.layout import Rect
from client.window import GameWindow


class Canvas:
    def __init__(self, window: GameWindow, shapes: Shapes) -> None:
        self.window = window
        self.shapes = shapes
        """For a screen's own drawing, in layout units and in order with the widgets."""
        self.input = Interaction()
        self.drawing = False
        """Whether this pass ends up on screen."""
        self.fit_window()

    def fit_window(self) -> None:
        width_px, height_px = (max(side, 1) for side in self.window.get_framebuffer_size())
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

    def box(
        self, rect: Rect, fill: Colour | None, border: Colour | None = None, radius: float = theme.RADIUS, line: int = 1
    ) -> None:
        """A rounded rectangle on whole pixels, where a thin border is sharp."""
        unit_px = self.unit_px
        left, top, width, height = (round(length * unit_px) / unit_px for length in rect)
        line_units = max(round(line * unit_px), 1) / unit_px if border else 0
        self.shapes.rect(left, top, width, height, fill, radius=radius, outline=border, outline_width=line_units)

    def picture(self, rect: Rect, picture: Picture) -> None:
        """As large as fits, in the middle. It draws the shapes queued so far, so pictures are cheaper in a row."""
        if self.drawing:
            width, height = picture.image.size
            scale = min(rect.width / width, rect.height / height)
            self.shapes.draw(self.projection)
            picture.draw(self.window.ctx, self.projection, *rect.place(width * scale, height * scale))

    def panel(self, rect: Rect, *, padding: float = theme.PADDING, blocks_clicks: bool = True) -> Rect:
        """Returns the room inside. A panel over the fight should let clicks through."""
        self.box(rect, theme.PANEL, theme.BORDER, radius=theme.RADIUS + 2)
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
        """One line in the middle of the height, or wrapped lines from the top. What does not fit ends in "…"."""
        room_px, size_px = round(rect.width * self.unit_px) + 1, round(size * self.unit_px)
        spacing = size * theme.LINE_SPACING
        x = rect.left if align == "left" else rect.right if align == "right" else rect.centre[0]
        y = rect.centre[1]
        lines = [text]
        if wrap:
            whole = font.wrapped(text, room_px, size_px, bold)
            last = max(int(rect.height / spacing + 0.01), 1) - 1
            lines = [*whole[:last], " ".join(whole[last:])]
            y = rect.top + spacing / 2
        for index, line in enumerate(lines):
            if line:
                line = font.shortened(line, room_px, size_px, bold)
                self.shapes.text(line, x, y + index * spacing, size, colour, bold=bold, align=align, outline=outline)

    def text_width(self, text: str, size: float = theme.TEXT_SIZE, bold: bool = False) -> float:
        return font.width(text, round(size * self.unit_px), bold) / self.unit_px

    def text_height(self, text: str, width: float, size: float = theme.TEXT_SIZE, bold: bool = False) -> float:
        """The height that a wrapped label needs."""
        lines = font.wrapped(text, round(width * self.unit_px) + 1, round(size * self.unit_px), bold)
        return len(lines) * size * theme.LINE_SPACING

    def focus_ring(self, rect: Rect, focused: bool) -> None:
        if focused and self.input.focus_shown:
            self.box(rect.inset(-4), None, theme.TEXT, radius=theme.RADIUS + 4, line=2)
