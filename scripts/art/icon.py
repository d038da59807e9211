"""Makes client/assets/icon.png: a wizard's hat on an island ringed with lava."""

import math
from pathlib import Path

from PIL import Image, ImageDraw

ICON = Path(__file__).parents[2] / "client" / "assets" / "icon.png"
SIDE_PX = 512
_DRAWN_PX = 4 * SIDE_PX  # Pillow does not smooth edges, so it is drawn large and shrunk.

INK, NIGHT, STONE = "#100c20", "#231c44", "#4a4478"
LAVA, EMBER, GOLD, LIT, SHADE = "#f2541b", "#ffa52e", "#ffc85c", "#ffe9b0", "#c98a2b"


def main() -> None:
    picture = Image.new("RGBA", (_DRAWN_PX, _DRAWN_PX))
    pen, unit = ImageDraw.Draw(picture), _DRAWN_PX / 100

    def polygon(points: list[tuple[float, float]], colour: str) -> None:
        pen.polygon([(x * unit, y * unit) for x, y in points], colour)

    def octagon(y: float, radius: float, flatness: float, colour: str) -> None:
        angles = [math.tau * (corner + 0.5) / 8 for corner in range(8)]
        polygon([(50 + radius * math.cos(angle), y + radius * flatness * math.sin(angle)) for angle in angles], colour)

    pen.rounded_rectangle((4 * unit, 4 * unit, 96 * unit, 96 * unit), 20 * unit, NIGHT)
    for radius, colour in ((45, LAVA), (40, EMBER), (36, INK), (34, STONE)):
        octagon(64, radius, 0.6, colour)
    octagon(63, 28, 0.45, INK)
    octagon(62, 25, 0.42, SHADE)
    polygon([(31.5, 63), (45, 24), (67, 8.5), (59.5, 29), (68.5, 63), (50, 69)], INK)
    polygon([(34, 61.5), (47, 25.5), (62.5, 14), (57, 29), (66, 61.5), (50, 66.5)], GOLD)
    polygon([(34, 61.5), (47, 25.5), (62.5, 14), (51.5, 28), (47, 65.6)], LIT)
    polygon([(36.5, 54.5), (50, 58.5), (64, 54.5), (66, 61.5), (50, 66.5), (34, 61.5)], LAVA)
    picture.resize((SIDE_PX, SIDE_PX), Image.Resampling.LANCZOS).save(ICON, optimize=True)


if __name__ == "__main__":
    main()
