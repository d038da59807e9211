"""What a wizard is under, drawn on the wizard."""

from client.match.looks.guards import Anchor, Mirror, Phase
from client.match.looks.holds import Frost
from client.match.looks.look import Pen
from client.render.colours import WHITE, faded
from client.render.stage import Stage
from shared.sim.wizard import Status
from shared.wire.snapshot import WizardRow


def draw_statuses(stage: Stage, wizard: WizardRow) -> None:
    x, y, shapes = wizard.x, wizard.y, stage.shapes
    if wizard.has(Status.MIRRORED):
        fill = faded(Mirror.colour, 0.22)
        shapes.ngon(x, y, 1.05, 6, fill, angle=stage.time_s * 2, outline=Mirror.colour, outline_width=0.1)
        stage.lights.add(x, y, 4, Mirror.colour, 0.7)
    if wizard.has(Status.ANCHORED):
        for corner in range(4):
            pen = Pen(x, y, 1, (corner + 0.5) * 1.571)
            stage.marks.line(x, y, *pen(1.15, 0), 0.14, Anchor.colour)
            shapes.ngon(*pen(1.15, 0), 0.26, 3, WHITE, angle=pen.angle)
        shapes.ring(x, y, 0.72, 0.12, Anchor.colour)
    if wizard.has(Status.CHILLED):
        shapes.circle(x, y, 0.6, faded(Frost.colour, 0.45))
        for shard in range(5):
            shapes.ngon(*Pen(x, y, 0.66, stage.time_s).polar(1, shard / 5), 0.14, 4, WHITE)
    if wizard.has(Status.PHASED):
        Phase().draw_on(stage, wizard)
    if wizard.has(Status.PROTECTED):
        shapes.circle(x, y, 0.78, faded(WHITE, 0.2), outline=faded(WHITE, 0.7), outline_width=0.05)
