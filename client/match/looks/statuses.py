"""What a wizard is under, drawn on the wizard."""

from client.characters import dyes
from client.characters.arena import CHEST_TILES
from client.characters.figure import PLAIN, Finish
from client.match.looks.guards import Anchor, Mirror, Phase
from client.match.looks.holds import Frost
from client.match.looks.look import Pen
from client.render.colours import WHITE, Colour, faded
from client.render.stage import Stage
from shared.sim.wizard import Status
from shared.wire.snapshot import WizardRow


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
        for corner in range(4):
            pen = Pen(x, y, 0.7 + 0.45 * size, (corner + 0.5) * 1.571)
            stage.marks.line(x, y, *pen(1, 0), 0.14, Anchor.colour)
            stage.marks.circle(*pen(1, 0), 0.19, WHITE, outline=Anchor.colour, outline_width=0.08)
        stage.marks.ring(x, y, 0.3 + 0.45 * size, 0.12, Anchor.colour)
    if wizard.has(Status.CHILLED):
        for shard in range(5):
            shapes.ngon(*Pen(x, chest, 0.75 * size, stage.time_s).polar(1, shard / 5), 0.14, 4, WHITE)
    if wizard.has(Status.PHASED):
        Phase().draw_on(stage, x, chest, 0.8 * size)
    if wizard.has(Status.PROTECTED):
        middle = chest - 0.25 * size
        shapes.circle(x, middle, 1.25 * size, faded(WHITE, 0.13), outline=faded(WHITE, 0.7), outline_width=0.05)
