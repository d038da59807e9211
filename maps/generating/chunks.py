"""A map of chunks: a symmetric lattice of doors is chosen first, then for each place a piece with just those doors."""

import itertools
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.editing.geometry import Box, Motion, Spot, moved_grid, shift
from maps.editing.things import KINDS
from maps.generating import island, moods, pieces
from maps.generating.pieces import DIRECTIONS, MIDDLE, SIDE, Piece
from maps.generating.plan import MIRRORED, MIRRORED_AND_ROTATED, RIM_TILES, ROTATED, Plan
from maps.regions import numbered
from maps.tiles import Tile

_NOUNS = "Courts", "Terraces", "Ruins", "Citadel", "Gardens", "Crossing", "Quarter", "Causeways"
_LONGEST_BRIDGE_TILES = 4
_DOOR_SHARE, _OUTER_DOOR_SHARE = 0.8, 0.12
_OWN_WEIGHT = 4
_PIECE = Box(0, 0, SIDE, SIDE)
_TURNS = [_PIECE.in_place(turn) for turn in MIRRORED_AND_ROTATED]


class _TurnedPiece(NamedTuple):
    piece: Piece
    turn: Motion
    grid: NDArray[np.uint8]
    weight: int


def plan(rng: Random, side: int, own: Sequence[Piece]) -> Plan | None:
    count = max((side - 2 * RIM_TILES) // SIDE, 2)
    gap = min(max(side - 2 * RIM_TILES - count * SIDE, 0) // (count - 1), _LONGEST_BRIDGE_TILES)
    margin = (side - count * SIDE - (count - 1) * gap) // 2
    turns = rng.choice([MIRRORED, ROTATED])
    built = Plan(2 * margin + count * (SIDE + gap) - gap, turns, rng.choice(moods.OUTDOORS), _NOUNS)
    doors, poses = _doors(rng, count, turns), _poses(own)

    laid: set[Box] = set()
    for row, column in itertools.product(range(count), repeat=2):
        box = Box(margin + column * (SIDE + gap), margin + row * (SIDE + gap), SIDE, SIDE)
        if box in laid:
            continue
        laid.update(built.copies(box))
        wanted = frozenset(way for way in DIRECTIONS if doors[2 * row + 1 + way[1], 2 * column + 1 + way[0]])
        fitting = [pose for pose in poses.get(wanted, []) if _suits(pose, built, box)]
        if not fitting:
            return None
        _lay(built, rng.choices(fitting, [pose.weight for pose in fitting])[0], box)
        for right, down in wanted:
            if gap and 0 <= column + right < count and 0 <= row + down < count:
                x, y = box.left + MIDDLE + right * (MIDDLE + 1), box.top + MIDDLE + down * (MIDDLE + 1)
                end = x + right * (gap - 1) + down, y + down * (gap - 1) + right
                built.paint_box(Box.between((x - down, y - right), end), Tile.FLOOR)

    if count % 2 == 0:  # The middle falls between four pieces, and the heart needs ground.
        built.paint(built.radius < MIDDLE + gap / 2 + 0.5, Tile.FLOOR)
        island.centrepiece(built, rng, MIDDLE - 1)
    built.flood()
    return built


def _doors(rng: Random, count: int, turns: tuple[Motion, ...]) -> NDArray[np.bool_]:
    """A lattice with the pieces at odd places and their doors between them. Every piece is joined to the others."""
    lattice = Plan(2 * count + 1, turns, moods.EMBER, ())
    ys, xs = np.indices(lattice.grid.shape)
    lattice.paint((xs % 2 == 1) & (ys % 2 == 1), Tile.FLOOR)
    places = np.argwhere((xs + ys) % 2 == 1).tolist()
    rng.shuffle(places)
    boxes = list(dict.fromkeys(min(lattice.copies(Box(x, y, 1, 1))) for y, x in places))
    inner = [box for box in boxes if 0 < box.left < 2 * count and 0 < box.top < 2 * count]
    for box in boxes:
        central = lattice.radius[box.top, box.left] <= 1
        if central or rng.random() < (_DOOR_SHARE if box in inner else _OUTER_DOOR_SHARE):
            lattice.paint_box(box, Tile.FLOOR)
    for box in inner:
        if not lattice.grid[box.top, box.left]:
            around = numbered(lattice.grid > 0)[box.top - 1 : box.top + 2, box.left - 1 : box.left + 2]
            if around[0, 1] != around[2, 1] or around[1, 0] != around[1, 2]:
                lattice.paint_box(box, Tile.FLOOR)
    return lattice.grid > 0


def _poses(own: Sequence[Piece]) -> dict[frozenset[Spot], list[_TurnedPiece]]:
    """Every piece, turned and flipped every way, by the doors that it then has."""
    poses: dict[frozenset[Spot], list[_TurnedPiece]] = {}
    for weight, group in (1, pieces.bundled()), (_OWN_WEIGHT, own):
        for piece, turn in itertools.product(group, _TURNS):
            doors = frozenset(turn._replace(right=0, down=0)(*door) for door in piece.doors)
            poses.setdefault(doors, []).append(_TurnedPiece(piece, turn, _turned(piece.arena.grid, turn), weight))
    return poses


def _suits(pose: _TurnedPiece, built: Plan, box: Box) -> bool:
    """A piece that is its own twin, on a mirror line or in the middle, must be symmetric itself."""
    if box.middle == (built.middle, built.middle) and not pose.piece.open_middle:
        return False
    onto_itself = (_PIECE.in_place(motion) for motion in built.motions[1:] if motion(*box.middle) == box.middle)
    return all(np.array_equal(_turned(pose.grid, turn), pose.grid) for turn in onto_itself)


def _lay(built: Plan, pose: _TurnedPiece, box: Box) -> None:
    """Lays a piece and its twins. Its things come too, up to the map's limits, but not spawns, goals or a heart."""
    places = {box.moved(motion): motion for motion in reversed(built.motions)}
    for place, motion in places.items():
        built.grid[place.slices] = _turned(pose.grid, _PIECE.in_place(motion))
    motions = [pose.turn.then(shift(box.left, box.top)).then(motion) for motion in places.values()]
    for kind in KINDS:
        if kind.field not in ("spawns", "goals", "heart"):
            standing = kind.fitted(_PIECE, kind.on(pose.piece.arena))
            present = built.things.setdefault(kind.field, [])
            if len(present) + len(standing) * len(motions) <= kind.most:
                present += [kind.moved(thing, motion) for thing in standing for motion in motions]


def _turned(grid: NDArray[np.uint8], turn: Motion) -> NDArray[np.uint8]:
    return moved_grid(grid, turn, SIDE, SIDE, elsewhere=Tile.VOID)
