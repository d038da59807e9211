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

from maps import modes
from maps.editing.things import BY_WORD
from maps.features import Mover, Spawn, Teleporter
from maps.importing.choices import EMPTY, Choices, Part, Sort
from maps.importing.kinds import Kind
from maps.importing.raster import Cells
from maps.model import MAX_NAME_LENGTH, MAX_SIDE, Arena
from maps.regions import Mask
from maps.spawns import USUAL_COUNT, starting_cells, with_spawns
from maps.tiles import GROUND, SOLID, Tile
from shared.base.errors import UserError
from shared.base.text import first_fault, plain

GAME_DETAILS = "game", "game_rules", "game_teams"
DETAILS = "name", "author", "shrink_seconds", "modes", "theme", "ambient", "fog", "script", *GAME_DETAILS
"""The fields of `Arena` that travel as the map's properties."""

USUAL_SIDE = 40
"""In tiles: what a scale is chosen to give, when it has to be guessed."""

_ON_WHOLE_TILES = "spawn", "decal", "crate", "zone", "goal", "conveyor", "teleporter"
_MOST_NOTES = 40
_BEFORE_OPTION = "; to change that: "
_NOUNS = {Sort.LAYER: "layer", Sort.COLOUR: "colour", Sort.TILE: "tile"}

Point = tuple[float, float]
"""In tiles from the map's top left corner, so that the middle of the first tile is (0.5, 0.5)."""

Parts = dict[Part, Kind | None]
"""What can be given a kind, each with the kind that all of it is taken for unless it is, if there is one."""


@dataclass(frozen=True)
class Imported:
    arena: Arena
    notes: list[str]
    """What was assumed and what was left out, each with the option that changes it, if there is one."""
    parts: Parts
    tile_px: float | None
    """The scale of a picture or a drawing."""


class UndecidedError(UserError):
    """A refusal that another choice of kinds or of scale would lift."""

    def __init__(self, cause: str, advice: str, parts: Parts | None = None) -> None:
        super().__init__(f"{cause}; {advice}")
        self.cause, self.advice, self.parts = cause, advice, parts or {}


class Draft:
    def __init__(self, name: str, choices: Choices) -> None:
        self.choices = choices
        self.grid: NDArray[np.uint8] = np.zeros((1, 1), np.uint8)
        self.painted: Mask = np.zeros((1, 1), bool)
        """Tells the void that the file asks for from the void where it has nothing."""
        self.parts: Parts = {}
        self._tile_px: float | None = None
        self._arena = Arena(name=plain(name)[:MAX_NAME_LENGTH] or "Untitled", width=1, height=1, tiles=b"\0")
        self._chosen = {part.key: kind for part, kind in choices.kinds.items()}
        self._unused = {part.key: part for part in choices.kinds if part != EMPTY and choices.must_apply}
        self._listed: set[tuple[Sort, str]] = set()
        self._things: defaultdict[str, list[Any]] = defaultdict(list)
        self._spawns_are_guessed = False
        self._notes: Counter[tuple[str, str]] = Counter()

    def set_size(self, width: int, height: int) -> None:
        require_fit(width, height)
        self.grid, self.painted = np.zeros((height, width), np.uint8), np.zeros((height, width), bool)

    def set_scaled_size(self, width: int, height: int, tile_px: float) -> None:
        self._tile_px = tile_px
        if (side := max(width, height)) > MAX_SIDE:
            fitting = math.ceil(side * tile_px / USUAL_SIDE)
            cause = _misfit(width, height, f" at {tile_px:g} px a tile")
            raise UndecidedError(cause, f"choose a larger tile, as in --tile-size {fitting:.9g}")
        self.set_size(width, height)

    def paint(self, cells: Cells, tile: Tile) -> None:
        self.grid[cells], self.painted[cells] = tile, True

    @property
    def has_ground(self) -> bool:
        return bool(np.isin(self.grid, list(GROUND)).any())

    @property
    def solid(self) -> Mask:
        return np.isin(self.grid, list(SOLID))

    def floor_between_walls(self) -> None:
        """For a file that has walls and no ground, such as a maze drawn in lines. A few dots are no ground."""
        if EMPTY in self.choices.kinds:
            return
        solid = self.solid
        between = np.zeros_like(solid)
        for axis in 0, 1:
            between |= (solid.cumsum(axis) > 0) & (solid.cumsum(axis) < solid.sum(axis, keepdims=True))
        between &= ~self.painted
        if np.isin(self.grid, list(GROUND)).sum() < between.sum() / 4:
            self.grid[between] = Tile.FLOOR
            self.assume("the file has no floor, so there is floor between its walls", EMPTY.option())

    def chosen(self, part: Part) -> Kind | None:
        """For a part that may yet turn out to hold nothing."""
        return self._chosen.get(part.key)

    def choice(self, part: Part, found: Kind | None = None, *, listed: bool = True) -> Kind | None:
        """The kind that the user gave to a part that the file has. Asking is what makes that choice a used one."""
        key = part.key
        self._unused.pop(key, None)
        if (listed or key in self._chosen) and key not in self._listed:
            self._listed.add(key)
            self.parts[part] = found
        return self._chosen.get(key)

    def require_choices_used(self) -> None:
        """A mistyped name would otherwise give a wrong map that looks right. A range of tiles may have gaps."""
        some_tile_is_used = any(key[0] is Sort.TILE and key not in self._unused for key in self._chosen)
        for part in self._unused.values():
            if part.sort is not Sort.TILE or not some_tile_is_used:
                names = [quoted(other.name) for other in self.parts if other.sort is part.sort]
                others = ", ".join(names[:12]) + ", …" * (len(names) > 12)
                missing = f"there is no {_NOUNS[part.sort]} {quoted(part.name)} with anything to import"
                raise UserError(missing + f"; it has {others}" * bool(others))

    def assume(self, what: str, option: str = "") -> None:
        self._notes[f"assumed: {what}", option] += 1

    def leave_out(self, what: str, option: str = "", times: int = 1) -> None:
        self._notes[f"left out: {what}", option] += times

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
        """A mover takes all of the points, a teleporter two, and any other thing one. A bad detail gets its default."""
        thing, most = BY_WORD[word].type, BY_WORD[word].most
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
        if thing is Teleporter:
            fields |= {"to_x": spots[-1]["x"], "to_y": spots[-1]["y"]}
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

    def add_each(self, word: str, cells: Cells) -> None:
        """One on each of these tiles."""
        most, (ys, xs) = BY_WORD[word].most, cells
        room = most - len(self._things[word])
        for x, y in zip(xs[:room].tolist(), ys[:room].tolist(), strict=True):
            self.add(word, [(x + 0.5, y + 0.5)])
        if len(xs) > room:
            self.leave_out(f"a {word} beyond the {most} that a map holds", times=len(xs) - room)

    def mark_spawns_as_guessed(self) -> None:
        """They were made for another game, so one alone, as a game for one player has, is not a fault to report."""
        self._spawns_are_guessed = True

    def finish(self) -> Imported:
        self.require_choices_used()
        self._fill_empty()
        height, width = self.grid.shape
        fields: dict[str, Any] = {BY_WORD[word].field: things for word, things in self._things.items()}
        fields["heart"] = next(iter(self._things["heart"]), None)
        arena = self._arena.changed(width=width, height=height, tiles=self.grid.tobytes(), **fields)

        arena = self._with_usable_spawns(arena) if self._spawns_are_guessed else arena
        placed = self._with_enough_spawns(arena)
        notes = [
            plain(note) + f" ({count} times)" * (count > 1) + (_BEFORE_OPTION + option) * bool(option)
            for (note, option), count in self._notes.items()
        ]
        if len(notes) > _MOST_NOTES:
            notes.sort(key=lambda note: note.startswith("left out"))
            notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more such notes"]
        if (added := len(placed.spawns) - len(arena.spawns)) > 0:
            has = f"one spawn, so {added} more" if arena.spawns else f"no spawns, so {added}"
            notes.append(f"assumed: the file has {has} {'was' if added == 1 else 'were'} placed")
        if placed.heart != arena.heart:
            notes.append("assumed: the heart is on the largest stretch of ground, with the spawns")
        return Imported(placed, notes, self.parts, self._tile_px)

    def _fill_empty(self) -> None:
        chosen = self.choices.kinds.get(EMPTY)
        if not self.painted.all():
            self.parts[EMPTY] = Kind.FLOOR if self.grid[~self.painted].any() else Kind.VOID
            if chosen and chosen.tile is not None:
                self.grid[~self.painted] = chosen.tile
        elif chosen and self.choices.must_apply:
            raise UndecidedError("no tile of it is empty", f"leave out {EMPTY.option(chosen)}")

    def _with_usable_spawns(self, arena: Arena) -> Arena:
        """Another game may start its player in a boat or on a ledge."""
        standing = {spawn.cell: spawn for spawn in map(self._on_ground, arena.spawns) if spawn}
        arena = arena.changed(spawns=list(standing.values()))
        if len(standing) == 1 and len(set(starting_cells(arena, USUAL_COUNT))) == 1:
            self.leave_out("a spawn with no room near it for others")
            return arena.changed(spawns=())
        return arena

    def _with_enough_spawns(self, arena: Arena) -> Arena:
        if not arena.spawns:
            return with_spawns(arena)
        if self._spawns_are_guessed and len(arena.spawns) == 1:
            others = list(dict.fromkeys(starting_cells(arena, USUAL_COUNT)))[1:]
            return arena.changed(spawns=[*arena.spawns, *others])
        return arena

    def _on_ground(self, spawn: Spawn) -> Spawn | None:
        """A wall that is rounded to tiles can swallow a spawn that stood beside it."""
        for right, down in (0, 0), (0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1):
            x, y = spawn.x + right, spawn.y + down
            if 0 <= y < self.grid.shape[0] and 0 <= x < self.grid.shape[1] and self.grid[y, x] in GROUND:
                if right or down:
                    self.assume("a spawn that is not on ground stands on the next tile")
                return spawn._replace(x=x, y=y)
        self.leave_out("a spawn with no ground near it")
        return None


def without_option(note: str) -> str:
    """For the editor, which has controls in place of options."""
    return note.rpartition(_BEFORE_OPTION)[0] or note


def require_fit(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise UserError(_misfit(width, height))


def _misfit(width: int, height: int, scale: str = "") -> str:
    return f"it is {width:.9g}×{height:.9g} tiles{scale}, and a map is from 1×1 to {MAX_SIDE}×{MAX_SIDE}"


def details_of(thing: Any) -> list[str]:
    """The fields of a type of thing that say something other than where it is."""
    return [key for key in thing._fields if key not in ("x", "y", "to_x", "to_y", "path")]


def quoted(name: str) -> str:
    return f"'{plain(name[:60])}'"


def _along(word: str, position: float, side: int) -> float:
    if word in _ON_WHOLE_TILES:
        return min(math.floor(position), side - 1)
    along = min(max(position - 0.5, 0), side - 1)
    return round(2 * along) / 2 if word == "heart" else round(along, 6)


@functools.cache
def _adapter(thing: Any) -> TypeAdapter[Any]:
    return TypeAdapter(thing, config=ConfigDict(allow_inf_nan=False))
