"""Wizards among the widgets. They move by themselves, and stand still for reduced motion."""

import math

from client.characters import dyes, poses
from client.characters.figure import HEIGHT_UNITS, Finish, draw_bust, draw_figure
from client.characters.outfit import Outfit
from client.characters.poses import Gaze
from client.characters.stance import Feeling, Pose, Stance
from client.render.colours import WHITE, Colour, faded
from client.render.cutouts import OUTLINE
from client.ui.canvas import Canvas
from client.ui.layout import Rect
from shared.wire.costume import Hat

_WIDTH_UNITS, _HEADROOM_UNITS = 92, 108
_UNDER_FEET_UNITS, _UNDER_PEDESTAL_UNITS = 8, 38
_BUST_UNITS, _UNDER_HEAD_UNITS = 86, 23
_SHADOW = dyes.silhouette(faded(OUTLINE, 0.4), faded(OUTLINE, 0.4))
_ABSENT: Colour = (48, 38, 96)
_UNKNOWN = dyes.silhouette(_ABSENT, (116, 104, 180))


def draw_portrait(
    ui: Canvas,
    rect: Rect,
    outfit: Outfit,
    *,
    pose: Pose = "idle",
    feeling: Feeling | None = None,
    gaze: Gaze = (0, 0),
    pedestal: bool = False,
    beat: float = 0,
) -> None:
    """As large as fits, on the middle of the lower edge. Portraits with the same `beat` move in step."""
    if not ui.drawing:
        return
    stage = ui.window.stage
    time_s = 0 if stage.calm else stage.scenery_s + beat * 1.37
    stance = poses.stance(pose, time_s, gaze)
    x, y, scale = _feet_and_scale(rect, pedestal, time_s)
    orb_x, orb_y = stance.orb
    if pose != "ghost":
        ui.shapes.glow(x + stance.side * orb_x * scale, y + orb_y * scale, 30 * scale, outfit.colour, 0.8)
    if pedestal:
        ui.shapes.cutout("pedestal", x, y - scale, scale)
    ui.shapes.cutout("shadow", x, y, scale * (1.1 - stance.lift / 50), _SHADOW)
    draw_figure(ui.shapes, x, y, HEIGHT_UNITS * scale, outfit, stance._replace(feeling=feeling or stance.feeling))


def draw_head(ui: Canvas, rect: Rect, outfit: Outfit, *, feeling: Feeling = "calm") -> None:
    if ui.drawing:
        draw_bust(ui.shapes, *_bust_in(rect), outfit, Stance(feeling=feeling, gaze_x=0.35))


def draw_locked_hat(ui: Canvas, rect: Rect, hat: Hat) -> None:
    """A head in outline."""
    draw_bust(ui.shapes, *_bust_in(rect), Outfit(WHITE, hat), Stance(), Finish(_UNKNOWN))


def draw_vacancy(ui: Canvas, rect: Rect, *, pedestal: bool = True) -> None:
    """The outline of a wizard, where `draw_portrait` would put one."""
    x, y, scale = _feet_and_scale(rect, pedestal, 0)
    if pedestal:
        ui.shapes.cutout("pedestal", x, y - scale, scale, dyes.tinted(WHITE, _ABSENT, 0.6))
    draw_figure(ui.shapes, x, y, HEIGHT_UNITS * scale, Outfit(WHITE), Stance(), Finish(_UNKNOWN))


def gaze_at(rect: Rect, x: float, y: float) -> Gaze:
    """From a portrait in `rect`. The eyes turn less for what is very near."""
    right, down = x - rect.centre[0], y - rect.centre[1]
    reach = max(math.hypot(right, down), rect.height / 2, 1)
    return right / reach, down / reach


def _feet_and_scale(rect: Rect, pedestal: bool, time_s: float) -> tuple[float, float, float]:
    """Where the feet are, and the scale."""
    under = _UNDER_PEDESTAL_UNITS if pedestal else _UNDER_FEET_UNITS
    scale = min(rect.width / _WIDTH_UNITS, rect.height / (_HEADROOM_UNITS + under))
    return rect.centre[0], rect.bottom - (under + pedestal * 1.5 * math.sin(time_s * 1.3)) * scale, scale


def _bust_in(rect: Rect) -> tuple[float, float, float]:
    scale = min(rect.width, rect.height) / _BUST_UNITS
    return rect.centre[0], rect.centre[1] + (_BUST_UNITS / 2 - _UNDER_HEAD_UNITS) * scale, scale
