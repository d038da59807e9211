"""Every pose and hat on one screen: for the README, and to look at after a change to the drawings."""

import itertools
import math

from client.characters.hats import title_of
from client.characters.outfit import Outfit
from client.characters.portraits import draw_portrait
from client.characters.stance import Feeling, Pose
from client.render.colours import WHITE, WIZARD_COLOURS, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.screen import Screen
from shared.wire.costume import HATS

_POSES: tuple[Pose, ...] = ("walk", "cast", "hit", "slide", "burn", "fall", "cheer", "ghost")
_FEELINGS: tuple[Feeling, ...] = ("calm", "calm", "happy", "fierce", "scared", "smug", "calm", "sad")


class Sheet(Screen):
    def build(self, ui: Ui) -> None:
        ui.shapes.rect(*ui.area, theme.PANEL[:3], shade=0.2)
        upper, hats = ui.area.inset(10).rows(None, 306, gap=6)
        idle, cards = upper.columns(290, None)
        gold = Outfit(WIZARD_COLOURS[0])
        draw_portrait(ui, idle.inset(14, 6), gold, gaze=(0.8, 0), pedestal=True)
        cells = cards.grid(2, 4, gap=8)
        for pose, cell in zip(_POSES, cells, strict=True):
            ui.box(cell, theme.CONTROL, radius=16, shade=-0.15)
            ui.label(cell.inset(12, 8).place(80, 24, 0, 0), pose.capitalize(), size=19, bold=True)
            draw_portrait(ui, cell.inset(10, 14).moved(10, 9), gold, pose=pose, gaze=(0.9, 0))
        cells = hats.grid(2, math.ceil(len(HATS) / 2), gap=6)
        for place, (hat, colour, cell) in enumerate(zip(HATS, itertools.cycle(WIZARD_COLOURS), cells, strict=False)):
            figure, name = cell.rows(None, 22, gap=0)
            gaze = (0.7, -0.2) if place % 3 else (-0.7, 0.2)
            draw_portrait(ui, figure, Outfit(colour, hat), feeling=_FEELINGS[(place + place // 8 * 3) % 8], gaze=gaze)
            ui.label(name, title_of(hat), colour=mix(colour, WHITE, 0.35), bold=True, align="centre")
