"""Arrows at the window's edge, towards the wizards beyond it and whatever the rules have marked."""

import math

from client.match.colours import NEUTRAL, colour_of, colour_of_side
from client.match.looks.look import Pen
from client.match.looks.things import look_of_thing
from client.match.marks import side_of_thing
from client.play.game import Frame, Game
from client.render.camera import Camera, Projection
from client.render.colours import INK, Colour
from client.render.shapes import Shapes, stamp_of
from client.ui.kit import Ui
from shared.wire.display import Display

_OVER_THE_BAR = 86


def draw_arrows(ui: Ui, camera: Camera, game: Game, frame: Frame, display: Display) -> None:
    view, marked = camera.projection(), {(marker.on, marker.id) for marker in display.markers}
    left, top = -view.origin_x_px / view.unit_px, -view.origin_y_px / view.unit_px
    right, bottom = left + view.width_px / view.unit_px, top + view.height_px / view.unit_px
    for wizard in [it for it in frame.wizards.values() if not (left < it.x < right and top < it.y < bottom)]:
        if pen := _at_the_edge(ui, view, wizard.x, wizard.y, margin=18):
            ui.shapes.stamp(stamp_of(_arrow, colour_of(game, wizard.id)), pen.x, pen.y, pen.angle)
            if ("wizard", wizard.id) in marked:
                ui.shapes.ring(*pen(-4, 0), 21, 3, NEUTRAL)
    for thing in frame.things:
        if ("thing", thing.id) in marked and (pen := _at_the_edge(ui, view, thing.x, thing.y, margin=22)):
            look = look_of_thing(game.book.things[thing.kind].key)
            side = side_of_thing(game, thing.id)
            colour = look.colour if side is None else colour_of_side(game, side)
            ui.shapes.ngon(pen.x, pen.y, 18, 3, colour, angle=pen.angle, outline=INK, outline_width=2)
            ui.shapes.circle(*pen(-26, 0), 24, INK if side is None else colour, outline=colour, outline_width=2)
            look.glyph(ui.shapes, Pen(*pen(-26, 0), 16))


def _arrow(shapes: Shapes, colour: Colour) -> None:
    shapes.ngon(0, 0, 14, 3, colour, outline=INK, outline_width=2)
    shapes.circle(-13, 0, 6, colour, outline=INK, outline_width=2)


def _at_the_edge(ui: Ui, view: Projection, world_x: float, world_y: float, margin: float) -> Pen | None:
    """Where an arrow to a place in the world goes, and which way it points. None if the place is in view."""
    x = (view.origin_x_px + world_x * view.unit_px) / ui.unit_px
    y = (view.origin_y_px + world_y * view.unit_px) / ui.unit_px
    if ui.area.contains(x, y):
        return None
    middle_x, middle_y = ui.area.centre
    dx, dy = x - middle_x, y - middle_y
    is_behind_a_panel = dy != 0 and abs(dx / dy) * middle_y < 300
    share = 1 / max(abs(dx) / (middle_x - margin), abs(dy) / (middle_y - margin - _OVER_THE_BAR * is_behind_a_panel))
    return Pen(middle_x + dx * share, middle_y + dy * share, 1, math.atan2(dy, dx))
