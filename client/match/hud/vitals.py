"""Your health, and how far a blow would throw you."""

from client.characters.arena import health_colour
from client.play.game import Game
from client.render.colours import INK, WHITE, Colour, faded, mix
from client.ui import theme
from client.ui.kit import Ui
from client.ui.layout import Rect
from shared.sim.harm import push_factor
from shared.sim.wizard import FULL_HEALTH, LOW_HEALTH, Status
from shared.wire.snapshot import WizardRow

_CHEVRONS = 8
_FACTOR_A_CHEVRON = 0.25
_NEAR: Colour = (112, 212, 255)
_FAR: Colour = (255, 96, 96)


def flight_factor(game: Game, wizard: WizardRow) -> float:
    """As a multiple of how far an unhurt, plain wizard is thrown."""
    if wizard.has(Status.ANCHORED):
        return 0
    return push_factor(game.book.tuning, wizard.health) * game.stats_of(wizard.id).push_taken


def draw_health(ui: Ui, rect: Rect, health: int) -> None:
    ui.box(rect, theme.WELL, theme.BAD if 0 < health <= LOW_HEALTH else theme.INK, radius=8, line=2)
    if health > 0:
        full = rect.inset(2)
        left = full._replace(width=max(4, full.width * min(1, health / FULL_HEALTH)))
        ui.box(left, health_colour(health), radius=6, shade=0.18)
    ui.shapes.text(str(health), *rect.centre, min(20, rect.height * 0.8), WHITE, bold=True, outline=INK)


def draw_flight(ui: Ui, rect: Rect, factor: float) -> None:
    """A row of arrows that grows, and reddens, with the distance."""
    colour, y = _NEAR if factor < 1.25 else mix(theme.ACCENT, _FAR, (factor - 1.25) * 2), rect.centre[1]
    words, arrows = rect.columns(84, None, gap=2)
    ui.shapes.text(f"You fly ×{factor:.1f}", words.left, y, 13, colour, bold=True, align="left")
    step = arrows.width / _CHEVRONS
    for place in range(_CHEVRONS):
        lit = min(max(factor / _FACTOR_A_CHEVRON - place, 0), 1)
        ink = faded(colour, lit) if lit else None
        x, radius = arrows.left + (place + 0.4) * step, min(step * 0.62, 5 + place * 0.55)
        ui.shapes.ngon(x, y, radius, 3, ink, outline=None if lit == 1 else theme.BORDER, outline_width=lit < 1)
