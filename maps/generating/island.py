"""An island: a coast, lakes and sheets of ice from symmetric noise, with a centrepiece and scattered cover."""

import math
from random import Random

import numpy as np

from maps.editing.geometry import Box
from maps.generating import moods
from maps.generating.plan import (
    MIRRORED,
    MIRRORED_AND_ROTATED,
    RIM_TILES,
    ROTATED,
    Plan,
    grown,
    opened,
    shrunk,
    smoothed,
)
from maps.regions import Mask, numbered
from maps.tiles import GROUND, SOLID, SYMBOLS, Tile

_NOUNS = "Isle", "Atoll", "Reef", "Skerry", "Shoal", "Crown", "Cay", "Holm"
_COVER = "### #..", "## #.", "###", "##", "## ##", "#++#", "+++", "#+ +.", "#+#", "### #.. #..", "##. .##", "#"
_GROUND_A_COVER_TILES = 52
_HEART_TILES = 5.2
_TILE_OF = {symbol: tile for tile, symbol in SYMBOLS.items()}


def plan(rng: Random, side: int) -> Plan | None:
    turns = rng.choice([MIRRORED, MIRRORED, ROTATED, ROTATED, MIRRORED_AND_ROTATED])
    island = Plan(side, turns, rng.choice(moods.OUTDOORS), _NOUNS)
    land = _land(island, rng, squat=turns is MIRRORED)
    island.paint(land, Tile.FLOOR)
    outskirts = island.radius > min(_HEART_TILES, side / 7)

    lakes = _patches(island, rng, shrunk(land, 3) & ~grown(~outskirts), rng.choice([0.15, 0.25, 0.35]))
    island.paint(lakes, Tile.LAVA)
    dry = shrunk(land & ~lakes) & outskirts
    island.paint(_patches(island, rng, dry, island.mood.ice_share + 0.12), Tile.ICE)
    centrepiece(island, rng, min(_HEART_TILES, side / 7))
    _scatter_cover(island, rng, outskirts)
    island.flood()
    return island if island.of(*GROUND).sum() > 0.3 * side**2 else None


def centrepiece(island: Plan, rng: Random, reach_tiles: float) -> None:
    """Builds something round the heart. Rounds end there, so the very middle is always open ground."""
    near, far = np.sort(np.abs([island.across, island.down]), axis=0)
    half = island.middle % 1
    post = math.floor(reach_tiles / 2) + half
    design = rng.choice(["rink", "ring", "posts", "gates", "braziers"])
    if design == "rink":
        island.paint(near + far <= reach_tiles - 1, Tile.ICE)
        island.paint((near == post + 1) & (far == post + 1), Tile.WALL)
    elif design == "ring":
        island.paint((island.radius > reach_tiles - 3) & (island.radius < reach_tiles - 1), Tile.ICE)
    elif design == "posts":
        island.paint((near == post) & (far == post), Tile.WALL)
    elif design == "gates":
        island.paint((far == post + 1) & (near <= 1), Tile.BRITTLE)
        island.paint(far <= 1.5, Tile.ICE)
    else:
        island.paint((near >= 2 - half) & (far <= 3 - half), Tile.LAVA)


def _land(island: Plan, rng: Random, *, squat: bool) -> Mask:
    """Noise bends a shape between a diamond and a rounded square, which is then sized to fill the map."""
    power = rng.choice([1.5, 2, 2, 2.6, 3.5])
    down = island.down * (rng.uniform(1, 1.22) if squat else 1)
    away = (np.abs(island.across) ** power + np.abs(down) ** power) ** (1 / power)
    away += island.noise(rng, island.side / 5.5) * island.side * rng.uniform(0.025, 0.055)
    if island.side > 64:
        away += island.noise(rng, 7) * 1.3
    border = np.maximum(np.abs(island.across), np.abs(island.down)) > island.middle - RIM_TILES
    return smoothed(opened((away < np.quantile(away[border], 0.03)) & ~border)) | (island.radius < _HEART_TILES + 1)


def _patches(island: Plan, rng: Random, room: Mask, share: float) -> Mask:
    """Blobs that cover up to that share of the room, with no specks among them."""
    field = island.noise(rng, 4.5 if island.side < 48 else 6)
    if not room.any():
        return room
    blobs = smoothed(room & (field > np.quantile(field[room], 1 - share))) & room
    regions = numbered(blobs)
    return blobs & (np.bincount(regions.ravel())[regions] >= 5)


def _scatter_cover(island: Plan, rng: Random, outskirts: Mask) -> None:
    """A few shapes, repeated, each with room to walk all round it."""
    shapes = [np.array([[_TILE_OF[symbol] for symbol in row] for row in art.split()]) for art in rng.sample(_COVER, 3)]
    free = shrunk(island.of(*GROUND)) & outskirts & ~grown(island.of(*SOLID), 2)
    wanted = island.of(*GROUND).sum() / _GROUND_A_COVER_TILES
    spots = np.argwhere(free).tolist()
    rng.shuffle(spots)
    for top, left in spots:
        shape = np.rot90(rng.choice(shapes), rng.randrange(4))
        box = Box(left, top, shape.shape[1], shape.shape[0])
        if not free[box.slices].all():
            continue
        copies = island.copies(box)
        if any(_around(box, 2).overlap(copy) for copy in copies[1:]):
            continue
        for (y, x), tile in np.ndenumerate(shape):
            if tile != Tile.FLOOR:
                island.paint_box(Box(left + x, top + y, 1, 1), Tile(int(tile)))
        for copy in copies:
            free[_around(copy, 3).slices] = False
        wanted -= len(copies)
        if wanted <= 0:
            return


def _around(box: Box, tiles: int) -> Box:
    return Box.between((max(box.left - tiles, 0), max(box.top - tiles, 0)), (box.last[0] + tiles, box.last[1] + tiles))
