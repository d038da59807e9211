"""Measures and draws a run of text in one font, and finds the font for a character. Lengths are in pixels."""

import contextlib
import functools
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from client.render.gpu import ASSETS
from client.system.fonts import FontFile, fonts_to_try

_NO_SUCH_CHAR = "\U0010ffff"
_TRIAL_PX = 23  # No font of pictures has this size.
_PICTURE_SIZES_PX = 109, 96  # Noto's emoji, and Apple's.


class Ink(NamedTuple):
    """A mask, and where its corner is from the start of the baseline."""

    mask: Image.Image
    left: int
    top: int


@functools.lru_cache(maxsize=128)
def _sized(file: FontFile, size_px: int) -> ImageFont.FreeTypeFont:
    # Only the basic layout is in every build of Pillow, and text must be equally wide on every system.
    return ImageFont.FreeTypeFont(file.path, max(size_px, 1), file.number, layout_engine=ImageFont.Layout.BASIC)


class Outlines(NamedTuple):
    file: FontFile

    def width(self, text: str, size_px: int) -> float:
        return _sized(self.file, size_px).getlength(text)

    def ink(self, text: str, size_px: int, stroke_px: int) -> Ink:
        face = _sized(self.file, size_px)
        left, top, right, bottom = map(int, face.getbbox(text, anchor="ls", stroke_width=stroke_px))
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor="ls", stroke_width=stroke_px)
        return Ink(mask, left, top)


class Pictures(NamedTuple):
    """Coloured emoji, which come in one size. They are scaled, and drawn in shades of the text's colour."""

    file: FontFile
    own_size_px: int

    def width(self, text: str, size_px: int) -> float:
        return _sized(self.file, self.own_size_px).getlength(text) * size_px / self.own_size_px

    def ink(self, text: str, size_px: int, stroke_px: int) -> Ink:
        face, scale = _sized(self.file, self.own_size_px), size_px / self.own_size_px
        left, top, right, bottom = map(int, face.getbbox(text, "RGBA", anchor="ls"))
        picture = Image.new("RGBA", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(picture).text((-left, -top), text, "white", face, anchor="ls", embedded_color=True)
        shape = picture.getchannel("A")
        if not stroke_px:  # Black is lifted a little, to show on a dark panel.
            shape = ImageChops.multiply(shape, picture.convert("L").point(lambda shade: min(50 + shade, 255)))
        width, height = (max(round(side * scale), 1) for side in shape.size)
        mask = Image.new("L", (width + 2 * stroke_px, height + 2 * stroke_px))
        mask.paste(shape.resize((width, height), Image.Resampling.LANCZOS), (stroke_px, stroke_px))
        if stroke_px:
            mask = mask.filter(ImageFilter.MaxFilter(2 * stroke_px + 1))
        return Ink(mask, round(left * scale) - stroke_px, round(top * scale) - stroke_px)


Typeface = Outlines | Pictures


def _bundled(regular: str, bold: str) -> dict[bool, Outlines]:
    return {False: Outlines(FontFile(ASSETS / "fonts" / regular)), True: Outlines(FontFile(ASSETS / "fonts" / bold))}


BUNDLED = _bundled("Vollkorn-Medium.ttf", "Vollkorn-ExtraBold.ttf")
_SPARE = _bundled("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
"""It has far more alphabets and symbols."""


@functools.lru_cache(maxsize=16384)
def typeface_for(char: str, bold: bool) -> Typeface:
    """If no font has the character, it is a bundled one, which draws a box."""
    if char.isspace() or _has(BUNDLED[bold], char):
        return BUNDLED[bold]
    if _has(_SPARE[bold], char):
        return _SPARE[bold]
    others = map(_opened, (_SPARE[False].file, *fonts_to_try(char)))
    return next((face for face in others if face and _has(face, char)), _SPARE[bold])


@functools.cache
def _opened(file: FontFile) -> Typeface | None:
    for size_px in (_TRIAL_PX, *_PICTURE_SIZES_PX):
        with contextlib.suppress(OSError):
            _sized(file, size_px)
            return Outlines(file) if size_px == _TRIAL_PX else Pictures(file, size_px)
    return None


def _has(face: Typeface, char: str) -> bool:
    """Pillow cannot be asked, but a font draws all that it lacks in one and the same way."""
    try:
        mask = face.ink(char, _TRIAL_PX, 0).mask
        return mask.getbbox() is not None and mask != _lacking(face)
    except OSError:  # The font is damaged, or of a kind that this FreeType cannot draw.
        return False


@functools.cache
def _lacking(face: Typeface) -> Image.Image:
    return face.ink(_NO_SUCH_CHAR, _TRIAL_PX, 0).mask
