"""What stands on a map besides its tiles.

A kind in `KINDS` is moved, copied, flipped, cropped and mirrored along with the tiles, with no more code.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from maps.editing.geometry import STAY, Box, Motion, shift
from maps.editing.symmetry import Symmetry
from maps.errors import UserError
from maps.features import Decal, Light
from maps.model import MAX_DECALS, MAX_LIGHTS, MAX_SPAWNS, Arena, Cell, Heart


class Placed(Protocol):
    """Immutable, and at a position in tiles."""

    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


Thing = TypeVar("Thing", bound=Placed)


@dataclass(frozen=True)
class Kind(Generic[Thing]):
    word: str
    field: str
    """Of `Arena`: a tuple of things or, where `most` is 1, a thing or None."""
    most: int
    moved: Callable[[Thing, Motion], Thing]

    @property
    def single(self) -> bool:
        """Symmetry and copying never make a second one."""
        return self.most == 1

    def on(self, arena: Arena) -> tuple[Thing, ...]:
        value = getattr(arena, self.field)
        return () if value is None else (value,) if self.single else tuple(value)

    def put(self, arena: Arena, things: Iterable[Thing]) -> Arena:
        """Replaces all of this kind. Equal things become one, and of a single kind the last stays."""
        distinct = tuple(dict.fromkeys(things))
        if self.single:
            return arena.changed(**{self.field: distinct[-1] if distinct else None})
        if len(distinct) > self.most:
            raise UserError(f"a map holds at most {self.most} {self.word}s")
        return arena.changed(**{self.field: distinct})

    def motions(self, arena: Arena, symmetry: Symmetry) -> tuple[Motion, ...]:
        return (STAY,) if self.single else symmetry.motions(arena.width, arena.height)


def _moved_light(light: Light, motion: Motion) -> Light:
    x, y = motion(light.x, light.y)
    return light._replace(x=x, y=y)


SPAWNS = Kind[Cell]("spawn", "spawns", MAX_SPAWNS, lambda spawn, motion: Cell(*motion(*spawn)))
HEART = Kind[Heart]("heart", "heart", 1, lambda heart, motion: Heart(*motion(*heart)))
LIGHTS = Kind[Light]("light", "lights", MAX_LIGHTS, _moved_light)
DECALS = Kind[Decal]("decal", "decals", MAX_DECALS, lambda it, motion: Decal(*motion(it.x, it.y), it.kind))

KINDS: tuple[Kind[Any], ...] = SPAWNS, HEART, LIGHTS, DECALS


def within(box: Box, things: Iterable[Thing]) -> list[Thing]:
    return [thing for thing in things if box.contains(thing.x, thing.y)]


def whole(arena: Arena) -> Box:
    return Box(0, 0, arena.width, arena.height)


def place(arena: Arena, kind: Kind[Thing], thing: Thing, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    copies = (kind.moved(thing, motion) for motion in kind.motions(arena, symmetry))
    return kind.put(arena, [*kind.on(arena), *within(whole(arena), copies)])


def remove(arena: Arena, kind: Kind[Thing], thing: Thing, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    twins = {kind.moved(thing, motion) for motion in kind.motions(arena, symmetry)}
    return kind.put(arena, [other for other in kind.on(arena) if other not in twins])


def replace(arena: Arena, kind: Kind[Thing], old: Thing, new: Thing, symmetry: Symmetry = Symmetry.NONE) -> Arena:
    """Changes a thing, and those of its twins that exist."""
    changes = {kind.moved(old, motion): kind.moved(new, motion) for motion in reversed(kind.motions(arena, symmetry))}
    return kind.put(arena, [changes.get(thing, thing) for thing in kind.on(arena)])


def drag(
    arena: Arena, kind: Kind[Thing], thing: Thing, right: int, down: int, symmetry: Symmetry = Symmetry.NONE
) -> Arena:
    """Moves a thing, and those of its twins that exist. All keep their places in the order."""
    target = kind.moved(thing, shift(right, down))
    ends: dict[Thing, list[Thing]] = {}
    for motion in kind.motions(arena, symmetry):
        ends.setdefault(kind.moved(thing, motion), []).extend(within(whole(arena), [kind.moved(target, motion)]))
    return kind.put(arena, [end for other in kind.on(arena) for end in ends.get(other, [other])])
