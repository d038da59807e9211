"""Measures, wraps, shortens and draws text, in as many fonts as its characters need. Lengths are in pixels."""

import bisect
import functools
import itertools
import re
from typing import NamedTuple

from PIL import Image

from client.render.typefaces import BUNDLED, Ink, Typeface, typeface_for

ELLIPSIS = "…"

_TIGHTEST_SQUEEZE = 0.5

_FIGURE = re.compile("[0-9.]{2,4}")
"""A fight shows new ones all the time. They are put together from digits, which are kept."""
_MODIFIERS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
"""They choose an emoji's style or skin tone, which a layout of one character at a time cannot follow."""


def _runs(text: str, bold: bool) -> list[tuple[Typeface, str]]:
    if _FIGURE.fullmatch(text):
        return [(BUNDLED[bold], digit) for digit in text]
    if text.isascii():
        return [(BUNDLED[bold], text)]
    groups = itertools.groupby(_MODIFIERS.sub("", text), lambda char: typeface_for(char, bold))
    return [(face, "".join(chars)) for face, chars in groups] or [(BUNDLED[bold], "")]


@functools.lru_cache(maxsize=4096)
def width(text: str, size_px: int, bold: bool) -> float:
    return sum(face.width(run, size_px) for face, run in _runs(text, bold))


def ink(text: str, size_px: int, bold: bool, stroke_px: int) -> Ink:
    """One line. With a stroke, it is that much fatter all round."""
    inks, pen = [], 0.0
    for face, run in _runs(text, bold):
        draw = functools.partial(_ink_of_character, face) if len(run) == 1 else face.ink
        mask, left, top = draw(run, size_px, stroke_px)
        inks.append(Ink(mask, left + round(pen), top))
        pen += width(run, size_px, bold)
    if len(inks) == 1:
        return inks[0]
    left, top = min(each.left for each in inks), min(each.top for each in inks)
    right, bottom = max(each.left + each.mask.width for each in inks), max(each.top + each.mask.height for each in inks)
    whole = Image.new("L", (right - left, bottom - top))
    for each in inks:
        whole.paste(255, (each.left - left, each.top - top), each.mask)
    return Ink(whole, left, top)


@functools.lru_cache(maxsize=256)
def _ink_of_character(face: Typeface, character: str, size_px: int, stroke_px: int) -> Ink:
    return face.ink(character, size_px, stroke_px)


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


class Fit(NamedTuple):
    lines: tuple[str, ...]
    size_px: int
    is_cut: bool
    squeeze: float = 1
    """The share of its natural width at which it is drawn."""


@functools.lru_cache(maxsize=2048)
def fitted(text: str, room_px: float, height_px: float | None, size_px: int, least_px: int, bold: bool) -> Fit:
    """At the largest size that fits. If even the least does not, it is squeezed, then cut. With a height it wraps."""
    for trial_px in range(size_px, max(least_px, 1) - 1, -1):
        lines = (text,) if height_px is None else wrapped(text, room_px, trial_px, bold)
        count = 1 if height_px is None else max(int(height_px / trial_px), 1)
        if len(lines) <= count and all(width(line, trial_px, bold) <= room_px for line in lines):
            return Fit(lines, trial_px, is_cut=False)
    if height_px is None and (squeeze := room_px / max(width(text, trial_px, bold), 1)) >= _TIGHTEST_SQUEEZE:
        return Fit(lines, trial_px, is_cut=False, squeeze=squeeze)
    last = shortened(" ".join(lines[count - 1 :]), room_px, trial_px, bold)
    return Fit((*lines[: count - 1], last), trial_px, is_cut=True)
