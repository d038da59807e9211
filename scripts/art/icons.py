"""Paints the icons in icons/*.svg, into client/assets/icons.

    python scripts/art/icons.py [SHEET.png]

An icon is a group with an id, drawn within 8 to 92 of a square of 100. The dark outline round the whole is added here.
The class "o" outlines a part, "l" makes a path a line, and "s" and "h" are shade and highlight. With a file's name,
it also saves all the icons on one sheet, to look at.
"""

import io
import sys
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageFilter

SOURCES = Path(__file__).with_suffix("")
ICONS = Path(__file__).parents[2] / "client" / "assets" / "icons"
_INK = "#180e2a"
_STYLE = f"""
    * {{ stroke-linejoin: round; stroke-linecap: round }}
    .o {{ stroke: {_INK}; stroke-width: 4 }}
    .l {{ fill: none }}
    .s {{ fill: {_INK}; opacity: 0.24 }}
    .h {{ fill: white; opacity: 0.6 }}
"""
_SIDE_PX = {"modes": 320}
_USUAL_SIDE_PX = 192


def paint(group: ElementTree.Element, side_px: int) -> Image.Image:
    large_px = 3 * side_px
    body = f"<style>{_STYLE}</style>{ElementTree.tostring(group, 'unicode')}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'
    drawn = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg, width=large_px, skip_system_fonts=True))))
    icon = Image.new("RGBA", drawn.size, _INK)
    spread = drawn.getchannel("A").filter(ImageFilter.GaussianBlur(large_px * 0.02))
    icon.putalpha(spread.point(lambda alpha: 255 * (alpha > 12)))
    icon.alpha_composite(drawn)
    return icon.resize((side_px, side_px), Image.Resampling.LANCZOS)


def main() -> None:
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    painted = []
    for source in sorted(SOURCES.glob("*.svg")):
        folder = ICONS if source.stem == "signs" else ICONS / source.stem
        folder.mkdir(parents=True, exist_ok=True)
        for group in ElementTree.parse(source).getroot():
            painted.append(paint(group, _SIDE_PX.get(source.stem, _USUAL_SIDE_PX)))
            painted[-1].save(folder / f"{group.get('id')}.png", optimize=True)
    if sys.argv[1:]:
        sheet = Image.new("RGBA", (12 * 110, (len(painted) + 11) // 12 * 110), "#3a2c70")
        for place, icon in enumerate(painted):
            sheet.alpha_composite(icon.resize((100, 100)), (place % 12 * 110 + 5, place // 12 * 110 + 5))
        sheet.save(sys.argv[1])


if __name__ == "__main__":
    main()
