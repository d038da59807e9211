"""What a wizard is under, drawn on the wizard."""

from client.characters import dyes
from client.characters.arena import CHEST_TILES
from client.characters.figure import PLAIN, Finish
from client.match.looks.guards import Anchor, Mirror, Phase
from client.match.looks.holds import Frost
from client.match.looks.look import Pen
from client.render.colours import WHITE, Colour, faded
from client.render.shapes import Shapes, stamp_of
from client.render.stage import Stage
from shared.sim.wizard import Status
from shared.wire.snapshot import WizardRow

_SHIELD, _SHIELD_RIM = faded(WHITE, 0.13), faded(WHITE, 0.7)


def finish_under(wizard: WizardRow, colour: Colour) -> Finish:
    if wizard.has(Status.PHASED):
        return Finish(dyes.tinted(colour, Phase.colour, 0.5), opacity=0.4)
    return Finish(dyes.tinted(colour, Frost.colour, 0.55)) if wizard.has(Status.CHILLED) else PLAIN


def draw_statuses(stage: Stage, wizard: WizardRow, size: float) -> None:
    x, y, chest, shapes = wizard.x, wizard.y, wizard.y - CHEST_TILES * size, stage.shapes
    if wizard.has(Status.MIRRORED):
        fill, angle = faded(Mirror.colour, 0.2), stage.time_s * 2
        shapes.ngon(x, chest, 0.3 + size, 6, fill, angle=angle, outline=Mirror.colour, outline_width=0.1)
        stage.lights.add(x, y, 4, Mirror.colour, 0.7)
    if wizard.has(Status.ANCHORED):
        stage.marks.stamp(stamp_of(_pegs, size), x, y)
    if wizard.has(Status.CHILLED):
        ring = Pen(x, chest, 0.75 * size, stage.time_s)
        for shard in range(5):
            shapes.ngon(*ring.polar(1, shard / 5), 0.14, 4, WHITE)
    if wizard.has(Status.PHASED):
        Phase().draw_on(stage, x, chest, 0.8 * size)
    if wizard.has(Status.PROTECTED):
        shapes.circle(x, chest - 0.25 * size, 1.25 * size, _SHIELD, outline=_SHIELD_RIM, outline_width=0.05)


def _pegs(shapes: Shapes, size: float) -> None:
    for corner in range(4):
        peg = Pen(0, 0, 0.7 + 0.45 * size, (corner + 0.5) * 1.571)(1, 0)
        shapes.line(0, 0, *peg, 0.14, Anchor.colour)
        shapes.circle(*peg, 0.19, WHITE, outline=Anchor.colour, outline_width=0.08)
    shapes.ring(0, 0, 0.3 + 0.45 * size, 0.12, Anchor.colour)
