"""What stands on a map besides its tiles.

A kind in `KINDS` is moved, copied, flipped, cropped and mirrored along with the tiles, with no more code. The importers
and the export to Tiled go by the same table.
"""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from maps import model, paths
from maps.editing import sides
from maps.editing.geometry import STAY, Box, Motion, shift
from maps.editing.symmetry import Symmetry
from maps.features import (
    STEPS,
    Bumper,
    Conveyor,
    Crate,
    Decal,
    Goal,
    Light,
    Mover,
    Pickup,
    Spawn,
    Teleporter,
    Waypoint,
    Zone,
)
from maps.model import Arena, Heart
from shared.base.errors import UserError


class Placed(Protocol):
    """Immutable, and at a position in tiles."""

    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


Thing = TypeVar("Thing", bound=Placed)
Pointlike = TypeVar("Pointlike", Light, Bumper, Pickup, Waypoint)
Area = TypeVar("Area", Zone, Goal, Conveyor)

Extent = tuple[float, float, float, float]
"""The least x and y, then the greatest."""


@dataclass(frozen=True)
class Kind(Generic[Thing]):
    word: str
    type: Any
    """The class of its things."""
    field: str
    """The field of `Arena` that holds them: a tuple of things or, where `most` is 1, a thing or None."""
    most: int
    moved: Callable[[Thing, Motion], Thing]
    extent: Callable[[Thing], Extent] = lambda thing: (thing.x, thing.y, thing.x, thing.y)
    cropped: Callable[[Thing, Box], Thing | None] = lambda thing, box: None
    """What is left of one that is not wholly in a box."""
    clashes: Callable[[Thing, Thing], bool] = operator.eq
    """Whether two twins would be in each other's way. Symmetry then makes only the first."""
    identity: Callable[[Thing], object] = lambda thing: thing
    """A map holds only one thing with each."""

    @property
    def single(self) -> bool:
        """Symmetry and copying never make a second one."""
        return self.most == 1

    def on(self, arena: Arena) -> tuple[Thing, ...]:
        value = getattr(arena, self.field)
        return () if value is None else (value,) if self.single else tuple(value)

    def put(self, arena: Arena, things: Iterable[Thing]) -> Arena:
        """Replaces all of this kind. Of things with one identity, and of a single kind, the last stays."""
        distinct = tuple({self.identity(thing): thing for thing in things}.values())
        if self.single:
            return arena.changed(**{self.field: distinct[-1] if distinct else None})
        if len(distinct) > self.most:
            raise UserError(f"a map holds at most {self.most} {self.word}s")
        return arena.changed(**{self.field: distinct})

    def motions(self, arena: Arena, symmetry: Symmetry) -> tuple[Motion, ...]:
        return (STAY,) if self.single else symmetry.motions(arena.width, arena.height)

    def inside(self, box: Box, thing: Thing) -> bool:
        left, top, right, bottom = self.extent(thing)
        return bool(box.contains(left, top) and box.contains(right, bottom))

    def fitted(self, box: Box, things: Iterable[Thing]) -> list[Thing]:
        """Those in a box, and what is left of those that lie across its edge."""
        kept = (thing if self.inside(box, thing) else self.cropped(thing, box) for thing in things)
        return [thing for thing in kept if thing is not None]


def _moved_point(thing: Pointlike, motion: Motion) -> Pointlike:
    """Rounded, so that the twin of a twin is the thing itself."""
    x, y = motion(thing.x, thing.y)
    return thing._replace(x=round(x, 6), y=round(y, 6))


def _moved_mover(mover: Mover, motion: Motion) -> Mover:
    if motion.xy and mover.shape == "box":
        mover = mover._replace(width=mover.height, height=mover.width)
    return mover._replace(path=tuple(_moved_point(point, motion) for point in mover.path))


def _mover_extent(mover: Mover) -> Extent:
    xs, ys = zip(*mover.path, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _cropped_mover(mover: Mover, box: Box) -> Mover | None:
    """It keeps every point: those beyond the edge stop at it."""
    if not within(box, mover.path):
        return None
    return mover._replace(path=tuple(Waypoint(*box.nearest(x, y)) for x, y in mover.path))


def box_of(area: Zone | Goal | Conveyor) -> Box:
    return Box(area.x, area.y, area.width, area.height)


def with_box(area: Area, box: Box) -> Area:
    return area._replace(x=box.left, y=box.top, width=box.width, height=box.height)


def _moved_area(area: Area, motion: Motion) -> Area:
    return with_box(area, box_of(area).moved(motion))


def _area_extent(area: Zone | Goal | Conveyor) -> Extent:
    return area.x, area.y, *box_of(area).last


def overlap(first: Area, second: Area) -> bool:
    return box_of(first).overlap(box_of(second)) is not None


def _cropped_area(area: Area, box: Box) -> Area | None:
    left = box_of(area).overlap(box)
    return None if left is None else with_box(area, left)


def _moved_conveyor(conveyor: Conveyor, motion: Motion) -> Conveyor:
    turned = motion._replace(right=0, down=0)(*STEPS[conveyor.direction])
    direction = next(name for name, step in STEPS.items() if step == turned)
    return _moved_area(conveyor, motion)._replace(direction=direction)


def _moved_teleporter(pair: Teleporter, motion: Motion) -> Teleporter:
    return Teleporter(*motion(pair.x, pair.y), *motion(pair.to_x, pair.to_y), pair.both_ways)


def _teleporter_extent(pair: Teleporter) -> Extent:
    xs, ys = zip(*pair.ends, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _share_an_entrance(first: Teleporter, second: Teleporter) -> bool:
    return not dict(first.ways).keys().isdisjoint(dict(second.ways))


SPAWNS = Kind[Spawn](
    "spawn",
    Spawn,
    "spawns",
    model.MAX_SPAWNS,
    lambda spawn, motion: Spawn(*motion(*spawn.cell), spawn.team),
    clashes=lambda first, second: first.cell == second.cell,
    identity=lambda spawn: spawn.cell,
)
HEART = Kind[Heart]("heart", Heart, "heart", 1, lambda heart, motion: Heart(*motion(*heart)))
LIGHTS = Kind[Light]("light", Light, "lights", model.MAX_LIGHTS, _moved_point)
DECALS = Kind[Decal]("decal", Decal, "decals", model.MAX_DECALS, lambda it, motion: Decal(*motion(it.x, it.y), it.kind))
MOVERS = Kind[Mover](
    "mover", Mover, "movers", model.MAX_MOVERS, _moved_mover, _mover_extent, _cropped_mover, paths.pass_through
)
BUMPERS = Kind[Bumper]("bumper", Bumper, "bumpers", model.MAX_BUMPERS, _moved_point)
CRATES = Kind[Crate]("crate", Crate, "crates", model.MAX_CRATES, lambda crate, motion: Crate(*motion(*crate)))
PICKUPS = Kind[Pickup]("pickup", Pickup, "pickups", model.MAX_PICKUPS, _moved_point)
ZONES = Kind[Zone]("zone", Zone, "zones", model.MAX_ZONES, _moved_area, _area_extent, _cropped_area)
GOALS = Kind[Goal]("goal", Goal, "goals", model.MAX_GOALS, _moved_area, _area_extent, _cropped_area, overlap)
CONVEYORS = Kind[Conveyor](
    "conveyor", Conveyor, "conveyors", model.MAX_CONVEYORS, _moved_conveyor, _area_extent, _cropped_area, overlap
)
TELEPORTERS = Kind[Teleporter](
    "teleporter",
    Teleporter,
    "teleporters",
    model.MAX_TELEPORTERS,
    _moved_teleporter,
    _teleporter_extent,
    clashes=_share_an_entrance,
)

KINDS: tuple[Kind[Any], ...] = (
    *(SPAWNS, HEART, LIGHTS, DECALS, MOVERS, BUMPERS, CRATES, PICKUPS, ZONES, GOALS),
    *(CONVEYORS, TELEPORTERS),
)
BY_WORD = {kind.word: kind for kind in KINDS}


def within(box: Box, things: Iterable[Thing]) -> list[Thing]:
    return [thing for thing in things if box.contains(thing.x, thing.y)]


def whole(arena: Arena) -> Box:
    return Box(0, 0, arena.width, arena.height)


def twins(
    arena: Arena, kind: Kind[Thing], thing: Thing, symmetry: Symmetry, left_and_right: bool | None = None
) -> list[Thing]:
    """One for each of the symmetry's motions, starting with the thing itself.

    Where a twin would clash with an earlier one, that one is repeated. `left_and_right` is how the teams face each
    other, for a caller that knows better than the map does.
    """
    copies: list[Any] = [kind.moved(thing, motion) for motion in kind.motions(arena, symmetry)]
    if isinstance(thing, Spawn | Goal) and thing.team is not None:
        if left_and_right is None:
            left_and_right = sides.are_left_and_right(arena, [thing])
        teams = sides.twin_teams(thing.team, symmetry, left_and_right=left_and_right)
        copies = [copy._replace(team=team) for copy, team in zip(copies, teams, strict=True)]
    found: list[Thing] = []
    for copy in copies:
        found.append(next((earlier for earlier in found if kind.clashes(earlier, copy)), copy))
    return found


def place(arena: Arena, kind: Kind[Thing], thing: Thing, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    return kind.put(arena, [*kind.on(arena), *kind.fitted(whole(arena), twins(arena, kind, thing, symmetry))])


def remove(arena: Arena, kind: Kind[Thing], thing: Thing, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    gone = {thing, *twins(arena, kind, thing, symmetry)}
    return kind.put(arena, [other for other in kind.on(arena) if other not in gone])


def replace(arena: Arena, kind: Kind[Thing], old: Thing, new: Thing, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    """Changes a thing, and those of its twins that exist. All keep their order.

    A thing that was its own twin, as on a mirror line, gains a twin if the change moves it off that line.
    """
    ends: dict[Thing, list[Thing]] = {}
    for before, after in zip(twins(arena, kind, old, symmetry), twins(arena, kind, new, symmetry), strict=True):
        ends.setdefault(before, []).extend(kind.fitted(whole(arena), [after]))
    ends.setdefault(old, ends[kind.moved(old, STAY)])
    return kind.put(arena, [end for other in kind.on(arena) for end in ends.get(other, [other])])


def drag(
    arena: Arena, kind: Kind[Thing], thing: Thing, right: int, down: int, symmetry: Symmetry = Symmetry.NONE
) -> Arena:
    return replace(arena, kind, thing, kind.moved(thing, shift(right, down)), symmetry)


def slid(arena: Arena, kind: Kind[Thing], thing: Thing, right: int, down: int) -> Thing:
    """Moved as far that way as it can go with all of it still on the map."""
    left, top, last_x, last_y = kind.extent(thing)
    right = max(min(right, max(math.floor(arena.width - 1 - last_x), 0)), -math.floor(left))
    down = max(min(down, max(math.floor(arena.height - 1 - last_y), 0)), -math.floor(top))
    return kind.moved(thing, shift(right, down))


def cut_off(arena: Arena, box: Box) -> str:
    """What a box would cut or leave off, as in "1 mover and 2 crates"."""
    counts = {kind.word: sum(not kind.inside(box, thing) for thing in kind.on(arena)) for kind in KINDS}
    words = [f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
