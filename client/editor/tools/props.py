"""The tools for bumpers, crates and pickups, which look as they do in a match."""

from client.editor import overlays
from client.editor.tools.placing import Placing, Tuning
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.match.looks import props
from client.match.looks.things import Pose, look_of_thing
from client.render.colours import faded
from client.render.shapes import Shapes
from client.render.stage import Stage
from maps.editing import things
from maps.features import Bumper, Crate, Pickup


class Bumpers(Tuning[Bumper]):
    kind, first, reach_tiles = things.BUMPERS, Bumper(0, 0), 3

    def new(self, at: Pointer) -> Bumper:
        return Bumper(*at.place)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Bumper, number: int) -> None:
        props.draw_bumper(stage, thing)

    def draw_selected(self, bench: Workbench, shapes: Shapes) -> None:
        """The dashes show where it sends a wizard."""
        super().draw_selected(bench, shapes)
        if bumper := self.selected(bench):
            colour = faded(props.BUMPER_COLOUR, 0.85)
            overlays.draw_reach(bench, shapes, bumper.x + 0.5, bumper.y + 0.5, bumper.radius + bumper.push, colour)

    def _radius(self, thing: Bumper) -> float:
        return thing.radius + 0.25


class Crates(Placing[Crate]):
    kind = things.CRATES

    def new(self, at: Pointer) -> Crate:
        return Crate(*at.spot)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Crate, number: int) -> None:
        look_of_thing("crate").draw(stage, Pose(thing.x + 0.5, thing.y + 0.5))


class Pickups(Tuning[Pickup]):
    kind, first = things.PICKUPS, Pickup(0, 0)

    def new(self, at: Pointer) -> Pickup:
        return Pickup(*at.place)

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Pickup, number: int) -> None:
        look_of_thing("pickup").draw(stage, Pose(thing.x + 0.5, thing.y + 0.5))
