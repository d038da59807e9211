"""A seat's spells and charms, their keys and their cooldowns."""

import math

from client.match.controls import Controls
from client.match.looks import icon_of, look_of
from client.match.looks.emblems import draw_charm
from client.play.game import Game
from client.render.colours import INK, faded, mix
from client.render.shapes import Shapes
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.charms.charm import HookedCharm
from shared.sim.spell import SLOTS, Spell

_KEY_HEIGHT = 15


def draw_spell_bar(ui: Ui, rect: Rect, game: Game, wizard_id: int, controls: Controls) -> None:
    shapes, step = ui.shapes, rect.width / len(SLOTS)
    radius = min(step - 4, rect.height - _KEY_HEIGHT - 1) / 2
    y, spells = rect.top + radius + 1, {spell.slot: spell for spell in game.spells_of(wizard_id)}
    for place, (slot, left_s) in enumerate(zip(SLOTS, game.cooldowns_s(wizard_id), strict=True)):
        x, spell = rect.left + (place + 0.5) * step, spells.get(slot)
        key = Rect(x - step / 2, rect.bottom - _KEY_HEIGHT, step, _KEY_HEIGHT)
        ui.label(
            key,
            controls.label(slot),
            size=12,
            bold=True,
            align="centre",
            colour=theme.TEXT if spell else theme.DISABLED,
        )
        if spell is None:
            shapes.circle(x, y, radius - 3, theme.WELL, outline=theme.CONTROL, outline_width=2)
            continue
        draw_medallion(ui, x, y, radius, spell)
        if left_s > 0:
            shapes.circle(x, y, radius + 1, faded(INK, 0.3))
            _shade(shapes, x, y, radius + 1, left_s / spell.cooldown_s)
            figure = f"{left_s:.1f}" if left_s < 3 else f"{left_s:.0f}"
            shapes.text(figure, x, y, radius * 0.72, theme.TEXT, bold=True, outline=INK)


def draw_charm_bar(ui: Ui, rect: Rect, game: Game, wizard_id: int) -> None:
    """From the right, each darkened while its cooldown lasts."""
    charms = game.charms_of(wizard_id)
    step = min(rect.height + 2, rect.width / max(len(charms), 1))
    for place, charm in enumerate(reversed(charms)):
        x, y = rect.right - (place + 0.5) * step, rect.bottom - step / 2
        draw_charm(ui.shapes, x, y, step / 2 - 1, charm)
        if isinstance(charm, HookedCharm) and not charm.quiet and (left_s := game.charm_cooldown_s(wizard_id, charm)):
            _shade(ui.shapes, x, y, step / 2 - 1, left_s / charm.cooldown_s)


def _shade(shapes: Shapes, x: float, y: float, radius: float, share: float) -> None:
    shapes.pie(x, y, radius, -math.pi / 2, -math.tau * min(1, share), faded(INK, 0.7))


def draw_medallion(ui: Ui, x: float, y: float, radius: float, spell: Spell) -> None:
    """A spell's icon in its ring, with a pip for each level above the first."""
    look = look_of(spell)
    ui.shapes.circle(x, y, radius, mix(look.colour, INK, 0.7), outline=look.colour, outline_width=radius / 12)
    ui.shapes.icon(icon_of(spell), x, y, radius * 1.65)
    for pip in range(spell.level - 1):
        angle = -math.pi / 4 + pip * 0.45
        spot = x + math.cos(angle) * radius, y + math.sin(angle) * radius
        ui.shapes.ngon(*spot, radius / 4, 4, theme.ACCENT, outline=INK, outline_width=1)
