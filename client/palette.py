"""The wizards' colours, for each kind of eyes."""

from collections.abc import Sequence

from client.render.colours import WIZARD_COLOURS, Colour

COLOUR_BLIND_COLOURS: tuple[Colour, ...] = (
    (230, 159, 0),
    (86, 180, 233),
    (204, 121, 167),
    (0, 158, 115),
    (255, 255, 255),
    (213, 94, 0),
    (240, 228, 66),
    (0, 114, 178),
    (255, 214, 170),
    (190, 214, 255),
    (120, 80, 255),
    (120, 240, 200),
    (136, 84, 24),
    (150, 20, 90),
    (170, 170, 110),
    (84, 84, 96),
)
"""The first eight are Okabe and Ito's set, with white for black. The rest differ from those mostly in lightness."""


def palette(*, colour_blind: bool) -> Sequence[Colour]:
    return COLOUR_BLIND_COLOURS if colour_blind else WIZARD_COLOURS
