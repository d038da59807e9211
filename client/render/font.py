"""Measures, wraps and shortens text in the bundled font. Sizes and widths are in pixels."""

import bisect
import functools

from PIL import ImageFont

from client.render.gpu import ASSETS

ELLIPSIS = "…"


@functools.lru_cache(maxsize=64)
def face(size_px: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    # Only the basic layout is in every build of Pillow, and text must be equally wide on every system.
    return ImageFont.truetype(ASSETS / "fonts" / name, max(size_px, 1), layout_engine=ImageFont.Layout.BASIC)


@functools.lru_cache(maxsize=4096)
def width(text: str, size_px: int, bold: bool) -> float:
    return face(size_px, bold).getlength(text)


def fitting(text: str, room_px: float, size_px: int, bold: bool) -> int:
    """How many characters from the start of the text fit."""
    lengths = range(1, len(text) + 1)
    return bisect.bisect_right(lengths, room_px, key=lambda length: width(text[:length], size_px, bold))


@functools.lru_cache(maxsize=1024)
def shortened(text: str, room_px: float, size_px: int, bold: bool) -> str:
    if width(text, size_px, bold) <= room_px:
        return text
    return text[: fitting(text, room_px - width(ELLIPSIS, size_px, bold), size_px, bold)].rstrip() + ELLIPSIS


@functools.lru_cache(maxsize=256)
def wrapped(text: str, room_px: float, size_px: int, bold: bool) -> tuple[str, ...]:
    """Breaks at line ends and spaces, and inside a word only if it is wider than a whole line."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 1 and width(rest, size_px, bold) > room_px:
            end = max(fitting(rest, room_px, size_px, bold), 1)
            space = rest.rfind(" ", 1, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
