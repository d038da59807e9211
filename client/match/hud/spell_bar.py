"""Your spells, their keys and their cooldowns."""

import math

from client.match.controls import Controls
from client.match.looks import icon_of, look_of
from client.play.game import Game
from client.render.colours import INK, faded, mix
from client.ui import theme
from client.ui.kit import Ui
from shared.sim.spell import SLOTS, Spell

_SLOT_WIDTH = 66
_RADIUS = 24


def draw_spell_bar(ui: Ui, game: Game, controls: Controls) -> None:
    frame = ui.area.inset(8).place(_SLOT_WIDTH * len(SLOTS) + 16, 78, down=1)
    cells = ui.panel(frame, padding=6, blocks_clicks=False).columns(*[None] * len(SLOTS), gap=0)
    spells = {spell.slot: spell for spell in game.spells_of(game.me)}
    for slot, cell, left_s in zip(SLOTS, cells, game.cooldowns_s(game.me), strict=True):
        disc, key = cell.rows(2 * _RADIUS + 2, None, gap=2)
        spell = spells.get(slot)
        ui.label(
            key,
            controls.label(slot),
            size=12,
            bold=True,
            align="centre",
            colour=theme.TEXT if spell else theme.DISABLED,
        )
        if spell is None:
            ui.shapes.circle(*disc.centre, _RADIUS - 3, theme.WELL, outline=theme.CONTROL, outline_width=2)
            continue
        draw_medallion(ui, *disc.centre, _RADIUS, spell)
        if left_s > 0:
            share = min(1, left_s / spell.cooldown_s)
            ui.shapes.circle(*disc.centre, _RADIUS + 1, faded(INK, 0.45))
            ui.shapes.pie(*disc.centre, _RADIUS + 1, -math.pi / 2, -math.tau * share, faded(INK, 0.7))
            ui.label(disc, f"{left_s:.1f}" if left_s < 3 else f"{left_s:.0f}", bold=True, align="centre", outline=INK)


def draw_medallion(ui: Ui, x: float, y: float, radius: float, spell: Spell) -> None:
    """A spell's icon in its ring, with a pip for each level above the first."""
    look = look_of(spell)
    ui.shapes.circle(x, y, radius, mix(look.colour, INK, 0.7), outline=look.colour, outline_width=radius / 12)
    ui.shapes.icon(icon_of(spell), x, y, radius * 1.65)
    for pip in range(spell.level - 1):
        angle = -math.pi / 4 + pip * 0.45
        spot = x + math.cos(angle) * radius, y + math.sin(angle) * radius
        ui.shapes.ngon(*spot, radius / 4, 4, theme.ACCENT, outline=INK, outline_width=1)
