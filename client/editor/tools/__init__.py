"""The tools, in the order of their buttons. An entry here gives a tool its button, key, tooltip and line of help."""

from client.editor import icons
from client.editor.tools.looks import Decals, Lights
from client.editor.tools.movers import Movers
from client.editor.tools.painting import Brush, Fill, Line, Picker, Shape
from client.editor.tools.placing import HeartPlacing
from client.editor.tools.props import Bumpers, Crates, Pickups
from client.editor.tools.selecting import Select
from client.editor.tools.teams import Goals, Spawns
from client.editor.tools.tool import Tool
from client.editor.tools.ways import Conveyors, Teleporters
from client.editor.tools.zones import Zones
from maps.editing import figures

_ERASER_HINT = "Start on a wall or on ice to take only those off the floor. Start elsewhere to clear everything."
_SELECT_HINT = "Drag to select. Drag the selection, or press the arrows, to move it."
_SPAWN_HINT = "Click to place, drag to move, right-click to delete. The figures are walks to the heart, in tiles."
_HEART_HINT = "Click where the island should shrink to, on a tile or between tiles. Right-click it to reset it."
_TUNING_HINT = "Click to place, drag to move, right-click to delete. Shift places between tiles. The sliders tune it."
_DECAL_HINT = "Drag to lay decals on the ground. The right button takes them off."
_MOOD_HINT = "Choose the tiles' theme, and the light that reaches everywhere. Lower its level to let lights shine."
_MOVER_HINT = "Click to lay points, Escape to finish. Drag a point, a + or the whole curve. Right-click deletes."
_CRATE_HINT = "Click to place, drag to move, right-click to delete. A crate stops bolts, and slides when it is hit."
_GOAL_HINT = "Drag a rectangle for a team to defend. Drag it or its corners. Right-click deletes."
_CONVEYOR_HINT = "Drag a rectangle the way that it should run. Drag it or its corners. Shift draws over another."
_TELEPORTER_HINT = "Drag from one pad to the other. Drag a pad to move it. Right-click deletes the pair."
_ZONE_HINT = "Drag a rectangle for the script to know by name. Drag it or its corners. Shift draws over another."

BRUSH = Brush("Brush", "B", icons.BRUSH, "Drag to paint. Shift-click joins up. The right button erases.", ("size",))
PICKER = Picker("Picker", "I", icons.PICKER, "Click a tile to paint with its kind. Alt-click does this in any tool.")
SELECT = Select("Select", "M", icons.SELECT, _SELECT_HINT, ("turns", "clipboard"))
SPAWN = Spawns("Spawn", "S", icons.SPAWN, _SPAWN_HINT, ("spawn",))
GOAL = Goals("Goal", "Q", icons.GOAL, _GOAL_HINT, ("goal",))
LIGHT = Lights("Light", "T", icons.LIGHT, _TUNING_HINT, ("light",))
MOVER = Movers("Mover", "V", icons.MOVER, _MOVER_HINT, ("mover",))
BUMPER = Bumpers("Bumper", "N", icons.BUMPER, _TUNING_HINT, ("bumper",))
PICKUP = Pickups("Pickup", "J", icons.PICKUP, _TUNING_HINT, ("pickup",))
CONVEYOR = Conveyors("Conveyor", "Shift+C", icons.CONVEYOR, _CONVEYOR_HINT, ("conveyor",))
TELEPORTER = Teleporters("Teleporter", "Shift+T", icons.TELEPORTER, _TELEPORTER_HINT, ("teleporter",))
ZONE = Zones("Zone", "W", icons.ZONE, _ZONE_HINT, ("zone",))

FOR_PLACING: dict[str, Tool] = {"spawn": SPAWN, "goal": GOAL}
"""The tool to offer for a problem's `missing`."""

TOOLS: tuple[Tool, ...] = (
    BRUSH,
    Line("Line", "L", icons.LINE, "Drag a line. Shift keeps it straight or diagonal.", ("size",)),
    Shape("Rectangle", "R", icons.RECTANGLE, "Drag from corner to corner. Shift makes a square.", ("filled",)),
    Shape(
        "Ellipse",
        "O",
        icons.ELLIPSE,
        "Drag from corner to corner. Shift makes a circle.",
        ("filled",),
        figure=figures.ellipse,
    ),
    Fill("Fill", "F", icons.FILL, "Click to fill the tiles of one kind that touch."),
    Brush("Eraser", "E", icons.ERASER, _ERASER_HINT, ("size",), erases=True),
    PICKER,
    SELECT,
    CONVEYOR,  # What a tool draws lies over what the tools before it draw.
    TELEPORTER,
    SPAWN,
    GOAL,
    HeartPlacing("Heart", "H", icons.HEART, _HEART_HINT),
    MOVER,
    BUMPER,
    Crates("Crate", "C", icons.CRATE, _CRATE_HINT),
    PICKUP,
    ZONE,
    LIGHT,
    Decals("Decal", "D", icons.DECAL, _DECAL_HINT, ("decal",)),
    Tool("Mood", "A", icons.MOOD, _MOOD_HINT, ("mood",)),
)
