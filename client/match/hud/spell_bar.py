"""A seat's spells and charms, their keys and their cooldowns."""

import functools
import math
from collections.abc import Sequence

from client.match.controls import Controls
from client.match.looks import icon_of, look_of
from client.match.looks.emblems import draw_charm
from client.play.game import Game
from client.render.colours import INK, faded, mix
from client.render.shapes import Shapes
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.charms.charm import Charm, HookedCharm
from shared.sim.spell import SLOTS, Spell

_KEY_HEIGHT = 15
_DIMMED, _SHADED = faded(INK, 0.3), faded(INK, 0.7)

_Disc = tuple[float, float, float]
"""x, y and radius."""


def draw_spells(ui: Ui, rect: Rect, spells: Sequence[Spell], controls: Controls) -> None:
    by_slot = {spell.slot: spell for spell in spells}
    keys = rect.place(rect.width, _KEY_HEIGHT, down=1).columns(*[None] * len(SLOTS), gap=0)
    for slot, (x, y, radius), key in zip(SLOTS, _spell_discs(rect), keys, strict=True):
        colour = theme.TEXT if slot in by_slot else theme.DISABLED
        ui.label(key, controls.label(slot), size=12, bold=True, align="centre", colour=colour)
        if slot in by_slot:
            draw_medallion(ui, x, y, radius, by_slot[slot])
        else:
            ui.shapes.circle(x, y, radius - 3, theme.WELL, outline=theme.CONTROL, outline_width=2)


def draw_charms(ui: Ui, rect: Rect, charms: Sequence[Charm]) -> None:
    for charm, disc in zip(charms, _charm_discs(rect, len(charms)), strict=True):
        draw_charm(ui.shapes, *disc, charm)


def draw_cooldowns(shapes: Shapes, spells: Rect, charms: Rect, game: Game, wizard_id: int) -> None:
    """Over the spells and the charms that were drawn in those rectangles."""
    if (prediction := game.prediction) is None or (wizard := prediction.wizard(wizard_id)) is None:
        return
    for spell, left_s, disc in zip(wizard.spells, game.cooldowns_s(wizard_id), _spell_discs(spells), strict=True):
        if left_s and spell:
            x, y, radius = disc
            shapes.circle(x, y, radius + 1, _DIMMED)
            shapes.pie(x, y, radius + 1, -math.pi / 2, -math.tau * min(1, left_s / spell.cooldown_s), _SHADED)
            figure = f"{left_s:.1f}" if left_s < 3 else f"{left_s:.0f}"
            shapes.text(figure, x, y, radius * 0.72, theme.TEXT, bold=True, outline=INK)
    if wizard.charms is None:
        return
    held = game.charms_of(wizard_id)
    for charm, disc in zip(held, _charm_discs(charms, len(held)), strict=True):
        if (left_s := game.charm_cooldown_s(wizard_id, charm)) and isinstance(charm, HookedCharm) and not charm.quiet:
            shapes.pie(*disc, -math.pi / 2, -math.tau * min(1, left_s / charm.cooldown_s), _SHADED)


@functools.lru_cache(maxsize=16)
def _spell_discs(rect: Rect) -> list[_Disc]:
    step = rect.width / len(SLOTS)
    radius = min(step - 4, rect.height - _KEY_HEIGHT - 1) / 2
    return [(rect.left + (place + 0.5) * step, rect.top + radius + 1, radius) for place in range(len(SLOTS))]


@functools.lru_cache(maxsize=16)
def _charm_discs(rect: Rect, count: int) -> list[_Disc]:
    """Against the right end."""
    step = min(rect.height + 2, rect.width / max(count, 1))
    return [(rect.right - (count - place - 0.5) * step, rect.bottom - step / 2, step / 2 - 1) for place in range(count)]


def draw_medallion(ui: Ui, x: float, y: float, radius: float, spell: Spell) -> None:
    """A spell's icon in its ring, with a pip for each level above the first."""
    look = look_of(spell)
    ui.shapes.circle(x, y, radius, mix(look.colour, INK, 0.7), outline=look.colour, outline_width=radius / 12)
    ui.shapes.icon(icon_of(spell), x, y, radius * 1.65)
    for pip in range(spell.level - 1):
        angle = -math.pi / 4 + pip * 0.45
        spot = x + math.cos(angle) * radius, y + math.sin(angle) * radius
        ui.shapes.ngon(*spot, radius / 4, 4, theme.ACCENT, outline=INK, outline_width=1)
