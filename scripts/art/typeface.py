"""Prepares the game's two weights of Vollkorn, into client/assets/fonts.

    uv run --no-project --with fonttools scripts/art/typeface.py FOLDER

The folder holds the originals: /usr/share/fonts/truetype/vollkorn, with Debian's fonts-vollkorn. Text is laid out
without OpenType features, so the lining digits are made the ordinary ones here.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[2] / "client" / "assets" / "fonts"
_DIGITS = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_CAPITAL_HEIGHT_EM = 0.73  # That of DejaVu Sans, which supplies the characters that Vollkorn lacks.
_SPACE_EM = 0.28  # At small sizes, its own lets words run together.


def prepare(original: Path) -> None:
    font = TTFont(original, recalcTimestamp=False)
    for table in font["cmap"].tables:
        table.cmap |= {ord(str(digit)): f"{name}.lf" for digit, name in enumerate(_DIGITS)}
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font["head"].unitsPerEm = round(font["OS/2"].sCapHeight / _CAPITAL_HEIGHT_EM)
    font["hmtx"]["space"] = round(font["head"].unitsPerEm * _SPACE_EM), 0
    font.save(FONTS / original.name)


if __name__ == "__main__":
    for weight in ("Medium", "ExtraBold"):
        prepare(Path(sys.argv[1], f"Vollkorn-{weight}.ttf"))
