"""A map as a reader puts it together, with all that the user should be told about it."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, TypeAdapter, ValidationError

from maps import model, modes
from maps.features import Bumper, Crate, Decal, Goal, Light, Mover, Pickup, Spawn, Zone
from maps.importing.kinds import Kind
from maps.model import MAX_NAME_LENGTH, MAX_SIDE, Arena, Heart
from maps.spawns import with_spawns
from shared.base.errors import UserError
from shared.base.text import first_fault, plain

THINGS: dict[str, tuple[str, Any, int]] = {
    "spawn": ("spawns", Spawn, model.MAX_SPAWNS),
    "light": ("lights", Light, model.MAX_LIGHTS),
    "heart": ("heart", Heart, 1),
    "decal": ("decals", Decal, model.MAX_DECALS),
    "mover": ("movers", Mover, model.MAX_MOVERS),
    "bumper": ("bumpers", Bumper, model.MAX_BUMPERS),
    "crate": ("crates", Crate, model.MAX_CRATES),
    "pickup": ("pickups", Pickup, model.MAX_PICKUPS),
    "zone": ("zones", Zone, model.MAX_ZONES),
    "goal": ("goals", Goal, model.MAX_GOALS),
}
"""By the word for each: its field of `Arena`, its type, and how many a map holds."""

DETAILS = "name", "author", "shrink_seconds", "modes", "theme", "ambient", "fog", "script"
"""The fields of `Arena` that travel as the map's properties."""

_ON_WHOLE_TILES = "spawn", "decal", "crate", "zone", "goal"
_MOST_NOTES = 40

Point = tuple[float, float]
"""In tiles from the map's top left corner, so that the middle of the first tile is (0.5, 0.5)."""

Parts = dict[str, Kind | None]
"""The layers or colours that can be assigned, each with the kind that all of it was taken for, if there is one."""


@dataclass(frozen=True)
class Imported:
    arena: Arena
    notes: list[str]
    """What was assumed and what was left out."""
    parts: Parts


class UnassignedError(UserError):
    """A refusal that assigning kinds to some of the file's parts would lift."""

    def __init__(self, cause: str, advice: str, parts: Parts | None = None) -> None:
        super().__init__(f"{cause}; {advice}")
        self.cause, self.advice, self.parts = cause, advice, parts or {}


class Draft:
    def __init__(self, name: str, assigned: Mapping[str, Kind]) -> None:
        self.grid: NDArray[np.uint8] = np.zeros((1, 1), np.uint8)
        self.parts: Parts = {}
        self._arena = Arena(name=plain(name)[:MAX_NAME_LENGTH] or "Untitled", width=1, height=1, tiles=b"\0")
        self._assigned = {_key(part): kind for part, kind in assigned.items()}
        self._unmatched = {_key(part): part for part in assigned}
        self._things: defaultdict[str, list[Any]] = defaultdict(list)
        self._notes: Counter[str] = Counter()

    def set_size(self, width: int, height: int, measure: str = "") -> None:
        require_fit(width, height, measure)
        self.grid = np.zeros((height, width), np.uint8)

    def assigned(self, part: str) -> Kind | None:
        self._unmatched.pop(_key(part), None)
        return self._assigned.get(_key(part))

    def require_assigned_layers(self) -> None:
        """A mistyped name would otherwise give a wrong map that looks right."""
        if self._unmatched:
            missing = next(iter(self._unmatched.values()))
            raise UserError(f"there is no layer {quoted(missing)}; it has {self.listed_parts()}")

    def listed_parts(self) -> str:
        names = [quoted(part) for part in list(self.parts)[:12]]
        return ", ".join(names) + ", …" * (len(self.parts) > len(names)) or "no layers"

    def assume(self, what: str) -> None:
        self._notes[f"assumed: {what}"] += 1

    def leave_out(self, what: str, times: int = 1) -> None:
        self._notes[f"left out: {what}"] += times

    def set_detail(self, field: str, value: object) -> None:
        try:
            arena = self._arena.changed(**{field: value})
            modes.require_known(arena.modes or ())
        except ValidationError as error:
            self.leave_out(f"the map's property {first_fault(error)}")
        except UserError as error:
            self.leave_out(f"the map's property {field}: {error}")
        else:
            self._arena = arena

    def add(self, word: str, points: list[Point], details: Mapping[str, object] | None = None) -> None:
        """A mover takes all of the points, and any other thing the first. A bad detail gets its default."""
        _, thing, most = THINGS[word]
        if len(self._things[word]) >= most:
            self.leave_out(f"a {word} beyond the {most} that a map holds")
            return
        height, width = self.grid.shape
        inside = [0 <= x <= width and 0 <= y <= height for x, y in points]
        if not any(inside):
            self.leave_out(f"a {word} outside the map")
            return
        if not all(inside):
            self.assume(f"a {word} stops at the map's edge")

        spots = [{"x": _along(word, x, width), "y": _along(word, y, height)} for x, y in points]
        fields: dict[str, object] = {"path": spots} if thing is Mover else dict(spots[0])
        given = details or {}
        fields |= {key: given[key] for key in details_of(thing) if key in given}
        try:
            made = _adapter(thing).validate_python(fields)
        except ValidationError as error:
            faulty = {fault["loc"][0] for fault in error.errors()}
            if not faulty <= thing._field_defaults.keys():
                self.leave_out(f"a {word} with a bad {first_fault(error)}")
                return
            self.assume(f"the default for a {word}'s {first_fault(error)}")
            made = _adapter(thing).validate_python({key: fields[key] for key in fields.keys() - faulty})
        if thing is Spawn and any(made.cell == other.cell for other in self._things[word]):
            self.leave_out("a spawn on the same tile as another")
        else:
            self._things[word].append(made)

    def add_each(self, word: str, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> None:
        """One on each of these tiles."""
        most = THINGS[word][2]
        room = most - len(self._things[word])
        for x, y in zip(xs[:room].tolist(), ys[:room].tolist(), strict=True):
            self.add(word, [(x + 0.5, y + 0.5)])
        if len(xs) > room:
            self.leave_out(f"a {word} beyond the {most} that a map holds", len(xs) - room)

    def finish(self) -> Imported:
        height, width = self.grid.shape
        fields: dict[str, Any] = {THINGS[word][0]: things for word, things in self._things.items()}
        fields["heart"] = next(iter(self._things["heart"]), None)
        arena = self._arena.changed(width=width, height=height, tiles=self.grid.tobytes(), **fields)

        placing = []
        if not arena.spawns:
            before, arena = arena, with_spawns(arena)
            if arena.spawns:
                placing.append(f"assumed: the file has no spawns, so {len(arena.spawns)} were placed")
            if arena.heart != before.heart:
                placing.append("assumed: the heart is on the largest stretch of ground, with the spawns")
        notes = [plain(note) + f" ({count} times)" * (count > 1) for note, count in self._notes.items()]
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more such notes"]
        return Imported(arena, notes + placing, self.parts)


def require_fit(width: int, height: int, measure: str = "") -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise UserError(
            f"it is {width:.9g}×{height:.9g} tiles{measure}, and a map is from 1×1 to {MAX_SIDE}×{MAX_SIDE}"
        )


def details_of(thing: Any) -> list[str]:
    """The fields of a type of thing that say something other than where it is."""
    return [key for key in thing._fields if key not in ("x", "y", "path")]


def quoted(name: str) -> str:
    return f"'{plain(name[:60])}'"


def _key(part: str) -> str:
    return plain(part[:200]).casefold()


def _along(word: str, position: float, side: int) -> float:
    if word in _ON_WHOLE_TILES:
        return min(math.floor(position), side - 1)
    along = min(max(position - 0.5, 0), side - 1)
    return round(2 * along) / 2 if word == "heart" else round(along, 6)


@functools.cache
def _adapter(thing: Any) -> TypeAdapter[Any]:
    return TypeAdapter(thing, config=ConfigDict(allow_inf_nan=False))
