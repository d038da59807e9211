"""The system's fonts, for the characters that the bundled one lacks."""

import bisect
import functools
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shared.base.processes import system_environment

_ON_WINDOWS = (
    *("msyh.ttc", "YuGothM.ttc", "malgun.ttf", "msjh.ttc", "msgothic.ttc", "simsun.ttc", "simsunb.ttf"),  # East Asian
    *("seguiemj.ttf", "seguisym.ttf", "segoeui.ttf"),
    *("Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf", "mmrtext.ttf", "himalaya.ttf", "ebrima.ttf", "gadugi.ttf"),
)
_ON_MACOS = (
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "STHeiti Medium.ttc"),
    *("Apple Color Emoji.ttc", "Apple Symbols.ttf", "Supplemental/Arial Unicode.ttf"),
)


class FontFile(NamedTuple):
    path: Path
    number: int = 0
    """Which of the file's fonts."""


def fonts_to_try(char: str) -> Iterator[FontFile]:
    """The best first. A font may be missing, or turn out not to have the character."""
    if sys.platform == "win32":
        yield from (FontFile(Path(os.environ["WINDIR"], "Fonts", name)) for name in _ON_WINDOWS)
    elif sys.platform == "darwin":
        yield from (FontFile(Path("/System/Library/Fonts", name)) for name in _ON_MACOS)
    else:
        yield from (font for font, edges in _from_fontconfig() if bisect.bisect_right(edges, ord(char)) % 2)


@functools.cache
def _from_fontconfig() -> list[tuple[FontFile, list[int]]]:
    """In the user's order, each with the code points at which its coverage starts and stops."""
    command = ["fc-match", "--sort", "--format", r"%{index}\t%{charset}\t%{file}\n", "sans-serif"]
    try:
        listing = subprocess.run(command, capture_output=True, env=system_environment(), timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    fonts = []
    for index, charset, path in (line.split(b"\t", 2) for line in listing.splitlines() if line.count(b"\t") >= 2):
        spans = (span.split(b"-") for span in charset.split())
        edges = [edge for span in spans for edge in (int(span[0], 16), int(span[-1], 16) + 1)]
        fonts.append((FontFile(Path(os.fsdecode(path)), int(index or 0)), edges))
    return fonts
