"""The tool that marks the rectangles that a script knows by name."""

import re

from client.editor import overlays
from client.editor.dialogs.form import Form
from client.editor.tools.areas import Areas
from client.editor.tools.tool import Pointer
from client.editor.workbench import Workbench
from client.render.colours import INK, faded
from client.render.stage import Stage
from client.ui import theme
from client.ui.editing import TextField
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.editing import things
from maps.editing.things import box_of
from maps.features import Zone
from maps.picture import ZONE_COLOUR
from shared.base.errors import UserError

_LONGEST_NAME = 24


class Zones(Areas[Zone]):
    kind, first = things.ZONES, Zone(0, 0)

    def release(self, bench: Workbench, at: Pointer) -> None:
        super().release(bench, at)
        if self._is_new:
            Naming(bench, self).open()

    def draw_thing(self, bench: Workbench, stage: Stage, thing: Zone, number: int) -> None:
        unit = bench.viewport.unit_tiles
        overlays.draw_box(bench, stage.marks, box_of(thing), faded(ZONE_COLOUR, 0.8), fill_alpha=0.1)
        corner = thing.x + 4 * unit, thing.y + 10 * unit
        stage.overlay.text(thing.name, *corner, 13 * unit, ZONE_COLOUR, bold=True, align="left", outline=INK)


class Naming(Form):
    title, verb = "Name the zone", "Apply"
    body_height = theme.ROW_HEIGHT

    def __init__(self, bench: Workbench, tool: Zones) -> None:
        super().__init__(bench)
        self._tool = tool
        self._name = TextField(tool.template(bench).name, max_length=_LONGEST_NAME)

    def build(self, ui: Ui, body: Rect) -> None:
        self.field(ui, body, "Name", self._name)

    def remark(self) -> str:
        return f'The script will know it as "{self._word()}". Rectangles that share a name are one zone.'

    def accept(self) -> None:
        if not re.fullmatch(rf"[a-z0-9_]{{1,{_LONGEST_NAME}}}", self._word()):
            raise UserError("a zone's name is made of the letters a to z, digits and underscores")
        self._tool.tune(self.bench, self._tool.template(self.bench)._replace(name=self._word()))
        self.bench.finish_tuning()

    def _word(self) -> str:
        return "_".join(self._name.text.lower().split())
