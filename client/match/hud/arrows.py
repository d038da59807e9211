"""Arrows at the window's edge, towards the wizards beyond it."""

import math

from client.match.colours import colour_of
from client.play.game import Frame, Game
from client.render.camera import Camera
from client.render.colours import INK
from client.ui.kit import Ui


def draw_arrows(ui: Ui, camera: Camera, game: Game, frame: Frame) -> None:
    middle_x, middle_y = ui.area.centre
    view = camera.projection()
    for wizard in frame.wizards.values():
        x = (view.origin_x_px + wizard.x * view.unit_px) / ui.unit_px
        y = (view.origin_y_px + wizard.y * view.unit_px) / ui.unit_px
        if ui.area.contains(x, y):
            continue
        dx, dy = x - middle_x, y - middle_y
        below_bar = dy > 0 and abs(dx / dy) * middle_y < 260
        share = 1 / max(abs(dx) / (middle_x - 18), abs(dy) / (middle_y - (104 if below_bar else 18)))
        x, y, angle = middle_x + dx * share, middle_y + dy * share, math.atan2(dy, dx)
        colour = colour_of(game, wizard.id)
        ui.shapes.ngon(x, y, 14, 3, colour, angle=angle, outline=INK, outline_width=2)
        ui.shapes.circle(x - math.cos(angle) * 13, y - math.sin(angle) * 13, 6, colour, outline=INK, outline_width=2)
