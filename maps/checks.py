"""What keeps a map from being played, and what would only spoil the play."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from maps import modes, paths, script
from maps.editing.things import overlap
from maps.features import Mover
from maps.model import Arena, Cell
from maps.regions import Mask, numbered, teleporter_hops, tiles_of
from maps.shrinking import heart_cells
from maps.tiles import GROUND, PASSABLE, Tile
from shared.base.errors import UserError

MIN_SPAWNS = 2

_WIZARD_RADIUS_TILES = 0.45
_PLACES = {Tile.WALL: "in a wall", Tile.BRITTLE: "in a brittle wall", Tile.LAVA: "on lava", Tile.VOID: "in the void"}


@dataclass(frozen=True)
class Problem:
    message: str
    spot: Cell | None = None
    missing: Literal["spawn", "goal"] | None = None
    """For a problem with no spot: the kind of thing that would mend it."""


def problems(arena: Arena) -> list[Problem]:
    found = _spawn_problems(arena) + _mode_problems(arena, modes.listed(arena))
    if error := script.syntax_error(arena.script):
        found.append(Problem(error))
    return found


def _mode_problems(arena: Arena, wanted: list[modes.ModeName]) -> list[Problem]:
    found = []
    for mode in wanted:
        if reason := modes.why_not(arena, mode):
            found.append(Problem(reason, missing="goal" if modes.NEEDS[mode].uses_goals else None))
    return found


def _spawn_problems(arena: Arena) -> list[Problem]:
    found = []
    if len(arena.spawns) < MIN_SPAWNS:
        message = f"too few spawns: it has {len(arena.spawns)} and needs at least {MIN_SPAWNS}"
        found.append(Problem(message, missing="spawn"))

    standing = []
    for spawn, count in Counter(arena.spawn_cells).items():
        if count > 1:
            found.append(Problem(f"{count} spawns share the tile {spawn.x},{spawn.y}", spawn))
        if arena.tile(*spawn) in GROUND:
            standing.append(spawn)
        else:
            place = _PLACES[arena.tile(*spawn)] if arena.contains(*spawn) else "outside the grid"
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is {place}", spawn))
    if not standing:
        return found

    connected = mainland(arena, standing)
    for spawn in standing:
        if not connected[spawn.y, spawn.x]:
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is cut off from the others", spawn))
    hearts = heart_cells(arena)
    joined = [spawn for spawn in standing if connected[spawn.y, spawn.x]]
    if not any(connected[heart.y, heart.x] and _all_reach(arena, joined, heart) for heart in hearts):
        spot = hearts[0] if hearts else Cell(*map(int, arena.heart or (0, 0)))
        found.append(Problem(f"the heart at {spot.x},{spot.y} cannot be reached from the spawns", spot))
    return found


def warnings(arena: Arena) -> list[Problem]:
    """Things that are out of place. The map can be played all the same."""
    found = []
    for word, placed in ("bumper", arena.bumpers), ("crate", arena.crates), ("pickup", arena.pickups):
        for thing in placed:
            spot = _tile_under(thing.x, thing.y)
            tile = arena.tile(*spot)
            # A crate or a pickup never appears in the void. One in a brittle wall appears when that is broken.
            if not arena.contains(*spot) or tile == Tile.WALL or (tile == Tile.VOID and word != "bumper"):
                place = _PLACES[tile] if arena.contains(*spot) else "outside the grid"
                found.append(Problem(f"the {word} at {spot.x},{spot.y} is {place}", spot))
    for mover in arena.movers:
        spots = (_tile_under(*point) for point in mover.path)
        if stray := next((spot for spot in spots if not arena.contains(*spot)), None):
            found.append(Problem(f"a mover's point at {stray.x},{stray.y} is outside the grid", stray))
    for zone in arena.zones:
        if not arena.contains(zone.x, zone.y):
            found.append(Problem(f"the zone {zone.name} is outside the grid", Cell(zone.x, zone.y)))

    found += _team_warnings(arena) + _conveyor_warnings(arena) + _teleporter_warnings(arena)

    swept = {spawn for mover in arena.movers for spawn in _hit_by(mover, arena.spawn_cells)}
    for spawn in dict.fromkeys(arena.spawn_cells):
        if any(math.dist(spawn, (it.x, it.y)) < it.radius + _WIZARD_RADIUS_TILES for it in arena.bumpers):
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is inside a bumper", spawn))
        elif any((crate.x, crate.y) == (spawn.x, spawn.y) for crate in arena.crates):
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is under a crate", spawn))
        elif any(spawn == pad for pair in arena.teleporters for pad in pair.ends):
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is on a teleporter", spawn))
        elif spawn in swept:
            found.append(Problem(f"the spawn at {spawn.x},{spawn.y} is in a mover's way", spawn))
    return found


def _team_warnings(arena: Arena) -> list[Problem]:
    found = []
    for index, goal in enumerate(arena.goals):
        spot = Cell(goal.x, goal.y)
        if not arena.contains(*spot):
            found.append(Problem(f"the goal at {spot.x},{spot.y} is outside the grid", spot))
        elif any(other.team != goal.team and overlap(goal, other) for other in arena.goals[:index]):
            found.append(Problem(f"the goal at {spot.x},{spot.y} overlaps another team's", spot))
    with_goals = [mode for mode, needs in modes.NEEDS.items() if needs.uses_goals]
    if arena.goals and not set(with_goals) & {*modes.listed(arena), *modes.offered(arena)}:
        unused = Problem(f"the goals are unused until the map's modes list {' or '.join(with_goals)}")
        found += _mode_problems(arena, with_goals) or [unused]
    owned = [spawn for spawn in arena.spawns if spawn.team is not None]
    if len({spawn.team for spawn in owned}) == 1:
        found.append(Problem(f"only {owned[0].team} has spawns of its own", owned[0].cell))
    return found


def _conveyor_warnings(arena: Arena) -> list[Problem]:
    ground = tiles_of(arena, GROUND)
    return [
        Problem(f"the conveyor at {x},{y} has no floor or ice under it", Cell(x, y))
        for x, y, width, height, *_ in arena.conveyors
        if not ground[y : y + height, x : x + width].any()
    ]


def _teleporter_warnings(arena: Arena) -> list[Problem]:
    found = []
    for pad in dict.fromkeys(pad for pair in arena.teleporters for pad in pair.ends):
        if arena.tile(*pad) not in PASSABLE:
            place = _PLACES[arena.tile(*pad)] if arena.contains(*pad) else "outside the grid"
            found.append(Problem(f"the teleporter at {pad.x},{pad.y} is {place}", pad))
    for first, second in (pair.ends for pair in arena.teleporters):
        if math.dist(first, second) < 2:
            found.append(Problem(f"the teleporter at {first.x},{first.y} leads no further than a step", first))
    entrances = Counter(pad for pair in arena.teleporters if pair.ends[0] != pair.ends[1] for pad, _ in pair.ways)
    for pad, count in entrances.items():
        if count > 1:
            found.append(Problem(f"{count} teleporters start on the tile {pad.x},{pad.y}", pad))
    return found


def _tile_under(x: float, y: float) -> Cell:
    return Cell(math.floor(x + 0.5), math.floor(y + 0.5))


def _hit_by(mover: Mover, spawns: tuple[Cell, ...]) -> list[Cell]:
    """The spawns where a wizard would be touched by it."""
    way = paths.track(mover.path, mover.closed)
    along = np.linspace(0, way.distances[-1], min(int(way.distances[-1] * 3) + 2, 2000))
    middles = np.stack([np.interp(along, way.distances, axis) - 0.5 for axis in zip(*way.points, strict=True)], axis=1)
    offsets = np.abs(np.reshape(spawns, (-1, 1, 2)) - middles)
    if mover.shape == "round":
        gaps = np.linalg.norm(offsets, axis=2) - mover.width / 2
    else:
        gaps = np.linalg.norm((offsets - (mover.width / 2, mover.height / 2)).clip(0), axis=2)
    return [spawn for spawn, gap in zip(spawns, gaps.min(axis=1), strict=True) if gap < _WIZARD_RADIUS_TILES]


def require_playable(arena: Arena, called: str) -> Arena:
    if found := problems(arena):
        raise UserError(f"{called} cannot be played: {found[0].message}")
    return arena


def mainland(arena: Arena, spawns: list[Cell]) -> Mask:
    """The ground from which the most spawns can meet, on foot or by teleporter. All must stand on ground."""
    regions = numbered(tiles_of(arena, PASSABLE))
    held = Counter(int(regions[y, x]) for x, y in spawns)
    sizes = np.bincount(regions.ravel())
    groups = ({region: {region} for region in held} | _feeders(arena, regions)).values()
    best = max(groups, key=lambda group: (sum(held[region] for region in group), sizes[list(group)].sum()))
    return np.isin(regions, list(best))


def _all_reach(arena: Arena, spawns: list[Cell], goal: Cell) -> bool:
    """For a goal on their mainland, which a one-way teleporter may still keep them from."""
    if all(pair.both_ways for pair in arena.teleporters):
        return True
    regions = numbered(tiles_of(arena, PASSABLE))
    region = int(regions[goal.y, goal.x])
    return {int(regions[y, x]) for x, y in spawns} <= _feeders(arena, regions).get(region, {region})


def _feeders(arena: Arena, regions: NDArray[np.intp]) -> dict[int, set[int]]:
    """For each region that a teleporter leads to: itself, and all from which it can be reached."""
    hops = [(int(regions[start.y, start.x]), int(regions[end.y, end.x])) for start, end in teleporter_hops(arena)]
    feeders: dict[int, set[int]] = {}
    for _ in hops:
        for start, end in hops:
            feeders.setdefault(end, {end}).update(feeders.get(start, {start}))
    return feeders
