"""The options of the tools for movers, bumpers, pickups, conveyors, teleporters and zones."""

from typing import Any

from client.editor import buttons, icons, tools
from client.editor.bars import sliders
from client.editor.editor import Editor
from client.editor.tools.placing import Tuning
from client.editor.tools.zones import Naming
from client.editor.workbench import Workbench
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps import paths
from maps.features import Mover, Teleporter

_DELAY_STEPS = 20


def mover(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.MOVER
    switches, *rects, done, rest = room.columns(136, *[94] * 5, 96, None, gap=11)
    closed, round_, box = switches.columns(None, 32, 32, gap=4)
    it = tool.template(bench)
    tooltip = "Go round and round, rather than to and fro"
    laid = tool.selected(bench) is not None
    if buttons.flat(ui, closed, "Closed", tooltip=tooltip, on=laid and it.closed, enabled=laid, boxed=True):
        it = it._replace(closed=not it.closed)
    if buttons.flat(ui, round_, "Round", icon=icons.ELLIPSE, tooltip="Round", on=it.shape == "round", boxed=True):
        it = it._replace(shape="round")
    if buttons.flat(ui, box, "Box", icon=icons.RECTANGLE, tooltip="Box", on=it.shape == "box", boxed=True):
        it = it._replace(shape="box")
    slots = iter(rects)
    it = it._replace(speed=sliders.number(ui, next(slots), "Speed", it.speed, 0.2, 10, 0.2))
    it = it._replace(width=sliders.number(ui, next(slots), "Width", it.width, 0.8, 12, 0.2))
    if it.shape == "box":
        it = it._replace(height=sliders.number(ui, next(slots), "Height", it.height, 0.8, 12, 0.2))
    it = it._replace(chain=round(sliders.number(ui, next(slots), "Chain", it.chain, 1, 8, 1)))
    if it.chain > 1:
        longest = _even_delay_s(it)
        dragged = sliders.share(ui, next(slots), "Delay", min(it.delay / longest, 1), f"{it.delay:.2f} s")
        if dragged is not None:
            it = it._replace(delay=round(longest * round(dragged * _DELAY_STEPS) / _DELAY_STEPS, 3))
    tool.tune(bench, it)
    next_button(ui, done, bench, tool)
    return rest


def bumper(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.BUMPER
    radius, push, done, rest = room.columns(150, 150, 112, None, gap=14)
    template = tool.template(bench)
    tuned = template._replace(
        radius=sliders.number(ui, radius, "Radius", template.radius, 0.4, 3, 0.1),
        push=sliders.number(ui, push, "Push", template.push, 1, 12, 0.5, " tiles"),
    )
    tool.tune(bench, tuned)
    next_button(ui, done, bench, tool)
    return rest


def pickup(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.PICKUP
    health, respawn, done, rest = room.columns(150, 200, 112, None, gap=14)
    template = tool.template(bench)
    tuned = template._replace(
        health=round(sliders.number(ui, health, "Health", template.health, 5, 100, 5)),
        respawn=sliders.number(ui, respawn, "Returns after", template.respawn, 1, 120, 1, " s"),
    )
    tool.tune(bench, tuned)
    next_button(ui, done, bench, tool)
    return rest


def conveyor(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.CONVEYOR
    arrows, speed, done, rest = room.columns(156, 180, 132, None, gap=14)
    it = tool.template(bench)
    for rect, (direction, icon) in zip(arrows.columns(*[None] * 4, gap=4), icons.ARROWS.items(), strict=True):
        label = f"Runs {direction}"
        if buttons.flat(ui, rect, label, icon=icon, tooltip=label, on=it.direction == direction, boxed=True):
            it = it._replace(direction=direction)
    tool.tune(bench, it._replace(speed=sliders.number(ui, speed, "Speed", it.speed, 0.5, 8, 0.5, " (a walk is 4)")))
    next_button(ui, done, bench, tool)
    return rest


def teleporter(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.TELEPORTER
    both, turn, done, rest = room.columns(100, 100, 144, None, gap=8)
    it = tool.template(bench)
    if buttons.flat(
        ui, both, "Both ways", tooltip="Without this, it leads only from the first pad", on=it.both_ways, boxed=True
    ):
        it = it._replace(both_ways=not it.both_ways)
    if buttons.flat(ui, turn, "Turn round", enabled=bool(tool.selected(bench)) and not it.both_ways, boxed=True):
        it = Teleporter(it.to_x, it.to_y, it.x, it.y, it.both_ways)
    tool.tune(bench, it)
    next_button(ui, done, bench, tool)
    return rest


def zone(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.ZONE
    rename, name, rest = room.columns(84, 280, None)
    selected = tool.selected(bench)
    if buttons.flat(ui, rename, "Rename", enabled=selected is not None, boxed=True):
        Naming(bench, tool).open()
    if selected is not None:
        ui.label(name, selected.name, size=buttons.TEXT_SIZE, bold=True)
    return rest


def next_button(ui: Ui, rect: Rect, bench: Workbench, tool: Tuning[Any]) -> None:
    word = tool.kind.word
    tooltip = f"Leave this {word} as it is, and go on to another (Escape)"
    if buttons.flat(ui, rect, f"Next {word}", tooltip=tooltip, enabled=tool.selected(bench) is not None, boxed=True):
        tool.deselect(bench)


def _even_delay_s(mover: Mover) -> float:
    """The delay that spreads a chain evenly over its lap, which is where the slider ends."""
    lap_tiles = paths.track(mover.path, mover.closed).distances[-1] * (1 if mover.closed else 2)
    return min(lap_tiles / mover.speed / mover.chain, 60) or 5
