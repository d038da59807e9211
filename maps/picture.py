"""A picture of a map from above, made with no window."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from maps import paths
from maps.features import STEPS
from maps.model import Arena
from maps.regions import Mask, belt_numbers
from maps.tiles import GROUND, SOLID, Tile

COLOURS = {
    Tile.VOID: (17, 15, 34),
    Tile.FLOOR: (104, 98, 130),
    Tile.WALL: (206, 200, 228),
    Tile.BRITTLE: (222, 166, 110),
    Tile.ICE: (132, 192, 244),
    Tile.LAVA: (226, 70, 16),
}
SPAWN_COLOUR = 84, 236, 164
HEART_COLOUR = 255, 96, 150
MOVER_COLOUR = 240, 184, 84
BUMPER_COLOUR = 255, 96, 176
CRATE_COLOUR = 204, 152, 92
PICKUP_COLOUR = 120, 244, 140
ZONE_COLOUR = 120, 220, 255
BELT_COLOUR = 40, 42, 60
ARROW_COLOUR = 255, 206, 84
TELEPORTER_COLOURS = (96, 240, 255), (255, 128, 232), (168, 255, 112), (255, 232, 128), (168, 150, 255), (255, 255, 255)
"""The pairs take these in turn."""
TEAM_COLOURS = {"amber": (255, 196, 48), "azure": (72, 176, 255), "violet": (226, 96, 255), "jade": (84, 236, 164)}

_FLOORS = {
    "stone": COLOURS[Tile.FLOOR],
    "temple": (140, 118, 96),
    "dungeon": (98, 104, 106),
    "glacier": (126, 140, 168),
}
_LEAST_AMBIENT = 0.4  # A dark map's picture must still show its plan.
_SHADOW_STEPS = 16
_CLIFF_COLOUR = 62, 30, 40
_VEIN_COLOUR = 255, 186, 56
_DETAIL_FROM_PX = 4


def fitting_tile_px(arena: Arena, side_px: int) -> int:
    return max(side_px // (max(arena.width, arena.height) + 2), 1)


def render_within(arena: Arena, side_px: int) -> Image.Image:
    """As large as fits in a square of that side."""
    return render(arena, fitting_tile_px(arena, side_px))


def render(arena: Arena, tile_px: int) -> Image.Image:
    """With one tile of void all round."""
    tiles = np.pad(arena.grid, 1).repeat(tile_px, axis=0).repeat(tile_px, axis=1)
    pixels = np.array([COLOURS[tile] for tile in Tile], np.float32)[tiles]
    pixels[tiles == Tile.FLOOR] = _FLOORS[arena.theme]
    if tile_px >= _DETAIL_FROM_PX:
        _add_detail(pixels, tiles, tile_px)
    if arena.lights or arena.ambient != "ffffff":
        land = (tiles != Tile.VOID) & (tiles != Tile.LAVA)
        pixels[land] *= _light(arena, tile_px)[land]
    picture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))

    pen = ImageDraw.Draw(picture, "RGBA")
    _draw_props(pen, arena, tile_px)
    if tile_px >= _DETAIL_FROM_PX:
        for light in arena.lights:
            x, y = ((along + 1.5) * tile_px for along in (light.x, light.y))
            pen.regular_polygon((x, y, tile_px * 0.36), 4, rotation=45, fill=f"#{light.color}", outline="white")
    radius_px, edge = max(tile_px * 0.42, 1), COLOURS[Tile.VOID] if tile_px >= _DETAIL_FROM_PX else None
    for spawn in arena.spawns:
        middle = [(along + 1.5) * tile_px - 0.5 for along in spawn.cell]
        if spawn.team is None:
            pen.circle(middle, radius_px, SPAWN_COLOUR, edge)
        else:
            pen.circle(middle, radius_px * 1.2, TEAM_COLOURS[spawn.team], edge and "white", max(tile_px // 10, 1))
    if arena.heart is not None:
        x, y = ((along + 1.5) * tile_px for along in arena.heart)
        pen.regular_polygon((x, y, radius_px * 1.3), 4, rotation=45, fill=HEART_COLOUR, outline=edge)
    return picture


def _draw_props(pen: ImageDraw.ImageDraw, arena: Arena, tile_px: int) -> None:
    def box(x: float, y: float, width: float, height: float) -> list[float]:
        """The pixels of a rectangle that is centred on a point of the world."""
        return [(along + 1) * tile_px for along in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)]

    dark, line_px = COLOURS[Tile.VOID], max(tile_px // 8, 1)
    _draw_conveyors(pen, arena, tile_px)
    for number, pair in enumerate(arena.teleporters):
        colour = TELEPORTER_COLOURS[number % len(TELEPORTER_COLOURS)]
        pen.line([(along + 1.5) * tile_px for along in pair[:4]], (*colour, 90), line_px)
        for pad in pair.ends:
            pen.ellipse(box(pad.x + 0.5, pad.y + 0.5, 1.6, 1.6), dark, colour, line_px)
        for pad, _ in pair.ways:
            pen.ellipse(box(pad.x + 0.5, pad.y + 0.5, 0.8, 0.8), colour)
    for x, y, width, height, team in arena.goals:
        colour = TEAM_COLOURS[team]
        pen.rectangle(box(x + width / 2, y + height / 2, width, height), (*colour, 90), colour, line_px)
    for x, y, width, height, _ in arena.zones:
        pen.rectangle(box(x + width / 2, y + height / 2, width, height), outline=ZONE_COLOUR)
    for mover in arena.movers:
        way = [((x + 1) * tile_px, (y + 1) * tile_px) for x, y in paths.track(mover.path, mover.closed).points]
        pen.line(way, MOVER_COLOUR, line_px)
        for middle in paths.positions(mover, 0):
            if mover.shape == "round":
                pen.ellipse(box(*middle, mover.width, mover.width), _CLIFF_COLOUR, MOVER_COLOUR, line_px)
            else:
                pen.rectangle(box(*middle, mover.width, mover.height), _CLIFF_COLOUR, MOVER_COLOUR, line_px)
    for bumper in arena.bumpers:
        pen.ellipse(box(bumper.x + 0.5, bumper.y + 0.5, 2 * bumper.radius, 2 * bumper.radius), BUMPER_COLOUR, dark)
    for crate in arena.crates:
        pen.rectangle(box(crate.x + 0.5, crate.y + 0.5, 0.9, 0.9), CRATE_COLOUR, dark)
    for pickup in arena.pickups:
        for arm in (0.9, 0.3), (0.3, 0.9):
            pen.rectangle(box(pickup.x + 0.5, pickup.y + 0.5, *arm), PICKUP_COLOUR)


def _draw_conveyors(pen: ImageDraw.ImageDraw, arena: Arena, tile_px: int) -> None:
    numbers = belt_numbers(arena)
    for y, x in np.argwhere((numbers > 0) & np.isin(arena.grid, list(GROUND))).tolist():
        left, top = (x + 1) * tile_px, (y + 1) * tile_px
        pen.rectangle((left, top, left + tile_px - 1, top + tile_px - 1), BELT_COLOUR)
        if tile_px >= _DETAIL_FROM_PX:
            forwards = complex(*STEPS[arena.conveyors[numbers[y, x] - 1].direction])
            corners = (0.5 + 0.5j + forwards * corner for corner in (-0.12 - 0.28j, 0.16, -0.12 + 0.28j))
            arrow = [(left + corner.real * tile_px, top + corner.imag * tile_px) for corner in corners]
            pen.line(arrow, ARROW_COLOUR, max(tile_px // 9, 1))


def _light(arena: Arena, tile_px: int) -> NDArray[np.floating]:
    """A rough likeness of the game's light, judged at the middle of each tile and smoothed out to pixels."""
    solid = np.isin(np.pad(arena.grid, 1), list(SOLID))
    height, width = solid.shape
    ambient = np.frombuffer(bytes.fromhex(arena.ambient), np.uint8) / 255
    total = np.ones((height, width, 3)) * (_LEAST_AMBIENT + (1 - _LEAST_AMBIENT) * ambient)
    shares = np.linspace(0, 1, _SHADOW_STEPS, endpoint=False)[:, None, None]
    for light in arena.lights:
        if not arena.contains(int(light.x), int(light.y)):
            continue
        x, y, reach = light.x + 1.5, light.y + 1.5, int(light.radius) + 1
        rows = np.arange(max(int(y) - reach, 0), min(int(y) + reach + 1, height))[:, None]
        columns = np.arange(max(int(x) - reach, 0), min(int(x) + reach + 1, width))[None]
        right, down = columns + 0.5 - x, rows + 0.5 - y
        passed_y, passed_x = (y + down * shares).astype(int), (x + right * shares).astype(int)
        at_an_end = ((passed_y == rows) & (passed_x == columns)) | ((passed_y == int(y)) & (passed_x == int(x)))
        in_sight = ~(solid[passed_y, passed_x] & ~at_an_end).any(axis=0)
        strength = (1 - np.hypot(right, down) / light.radius).clip(0) ** 1.5 * in_sight * light.brightness
        total[rows, columns] += strength[..., None] * np.frombuffer(bytes.fromhex(light.color), np.uint8) / 255
    coarse = Image.fromarray((total * 128).clip(0, 255).astype(np.uint8))
    return np.asarray(coarse.resize((width * tile_px, height * tile_px), Image.Resampling.BILINEAR), np.float32) / 128


def _add_detail(pixels: NDArray[np.float32], tiles: NDArray[np.uint8], tile_px: int) -> None:
    def slid(mask: Mask, right_tiles: float, down_tiles: float) -> Mask:
        return np.roll(mask, (round(down_tiles * tile_px), round(right_tiles * tile_px)), axis=(0, 1))

    solid, ground, void = np.isin(tiles, list(SOLID)), np.isin(tiles, list(GROUND)), tiles == Tile.VOID
    rows, columns = np.ogrid[: tiles.shape[0], : tiles.shape[1]]
    pixels[ground & ((rows % tile_px == 0) | (columns % tile_px == 0))] *= 0.86
    pixels[ground & (slid(solid, 0.3, 0.35) | slid(solid, 0.15, 0.17))] *= 0.62
    pixels[solid & ~slid(solid, 0, -0.28)] *= 0.62
    pixels[void & slid(~void, 0, 0.6)] = _CLIFF_COLOUR

    lava = tiles == Tile.LAVA
    y, x = (along / tile_px for along in np.nonzero(lava))
    swirl = np.sin(2.1 * x + 1.6 * np.sin(1.3 * y)) + np.sin(2.3 * y + 1.6 * np.sin(1.1 * x + 2))
    vein = (1 / (1 + 14 * swirl**2))[:, None]
    pixels[lava] = pixels[lava] * (1 - 0.17 * np.abs(swirl))[:, None] * (1 - vein) + vein * _VEIN_COLOUR
