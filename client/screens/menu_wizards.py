"""The wizards round the main menu: the player's own, and a few rivals who are having a time of it."""

import math
from typing import NamedTuple

from client.characters.outfit import Outfit
from client.characters.portraits import draw_portrait, gaze_at
from client.characters.stance import Feeling, Pose
from client.palette import palette
from client.screens.wardrobe import own_outfit
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.wire.costume import Hat


class _Rival(NamedTuple):
    hat: Hat
    x: float
    """From the middle of the window, as `y` is, to the middle of its picture."""
    y: float
    height: float
    pose: Pose = "idle"
    feeling: Feeling | None = None
    gaze: tuple[float, float] | None = None
    """Without one, it watches the pointer."""


_RIVALS = (
    _Rival("moon", -530, -190, 190, feeling="happy"),
    _Rival("jester", 520, -185, 190, "laugh"),
    _Rival("stovepipe", 545, 70, 230, "cast", gaze=(-1, 0.15)),
    _Rival("horns", 325, 150, 290, feeling="scared", gaze=(1, -0.2)),
)
_SPELLS = ("seeker", -350, -130), ("blink", -560, 20), ("frost", 350, -95), ("boomerang", -560, 270), ("nova", 545, 280)


def draw_menu_wizards(ui: Ui, *, is_eager: bool) -> None:
    """The player's own cheers while Play is pointed at."""
    settings, time_s = ui.window.settings, 0 if ui.window.stage.calm else ui.window.stage.time_s
    outfit = own_outfit(ui.window)
    colours = [colour for colour in palette(colour_blind=settings.colour_blind) if colour != outfit.colour]

    def spot(x: float, y: float, height: float) -> Rect:
        return ui.area.place(height, height).moved(x, y)

    for place, (spell, x, y) in enumerate(_SPELLS):
        ui.icon(spot(x, y + 6 * math.sin(time_s * 1.4 + place * 2), 54), f"spells/{spell}")
    for beat, (rival, colour) in enumerate(
        zip(_RIVALS, (colours[0], colours[1], colours[4], colours[2]), strict=True), start=1
    ):
        rect = spot(rival.x, rival.y, rival.height)
        gaze = rival.gaze or gaze_at(rect, *ui.attention)
        draw_portrait(
            ui,
            rect,
            Outfit(colour, rival.hat),
            pose=rival.pose,
            feeling=rival.feeling,
            gaze=gaze,
            pedestal=True,
            beat=beat,
        )
    rect = spot(-370, 125, 400)
    draw_portrait(
        ui, rect, outfit, pose="cheer" if is_eager else "idle", gaze=gaze_at(rect, *ui.attention), pedestal=True
    )
