"""Turns a plan into an arena: a name, fair spawns, lights and decals."""

import itertools
import math
from collections.abc import Sequence
from random import Random

import numpy as np

from maps.checks import problems
from maps.editing import edits
from maps.editing.geometry import Box
from maps.features import Decal, DecalKind, Light
from maps.generating.plan import Plan, grown, shrunk
from maps.model import MAX_DECALS, MAX_LIGHTS, Arena, Heart
from maps.spawns import fair_spawns
from maps.tiles import GROUND, SOLID, Tile

SPAWNS = 8

_LEAST_SHRINK_SECONDS = 90
_SHRINK_SECONDS_A_TILE = 2
_LIGHTS_APART_TILES = 9
_MOST_LIGHTS_ACROSS = 14
_BRIGHTNESS = 0.9
_MOST_LITTER = 600


def finished_arena(plan: Plan, rng: Random, side: int) -> Arena | None:
    """None if the plan has no fair places to start. A plan that is a tile short of `side` is padded with void."""
    arena = Arena(
        name=f"{rng.choice(plan.mood.adjectives)} {rng.choice(plan.nouns)}",
        author="Spellbrink",
        shrink_seconds=max(_LEAST_SHRINK_SECONDS, side * _SHRINK_SECONDS_A_TILE),
        width=plan.side,
        height=plan.side,
        tiles=plan.grid.tobytes(),
        heart=Heart(plan.middle, plan.middle),
        theme=plan.mood.theme,
        ambient=plan.mood.ambient,
    ).changed(**plan.things)
    arena = arena.changed(spawns=fair_spawns(arena, SPAWNS))
    if len(arena.spawns) < SPAWNS or problems(arena):
        return None
    arena = arena.changed(lights=_lights(plan, rng, arena.lights), decals=_decals(plan, rng, arena.decals))
    return arena if plan.side == side else edits.reframe(arena, Box(0, 0, side, side))


def _lights(plan: Plan, rng: Random, from_chunks: Sequence[Light]) -> list[Light]:
    """Lights the heart, then the plan's lamps, then whatever is still dark, from the outside in."""
    apart_tiles = max(_LIGHTS_APART_TILES, plan.side // _MOST_LIGHTS_ACROSS)
    colours = itertools.cycle(rng.sample(plan.mood.lights, len(plan.mood.lights)))
    lights: list[Light] = []
    lit = np.zeros(plan.grid.shape, bool)

    def add(twins: Sequence[Light]) -> None:
        if len(lights) + len(twins) <= MAX_LIGHTS:
            lights.extend(twins)
            for light in twins:
                across, down = plan.across + plan.middle - light.x, plan.down + plan.middle - light.y
                lit[across**2 + down**2 < apart_tiles**2] = True

    def add_lamps(x: float, y: float) -> None:
        colour = next(colours)
        add([Light(*twin, colour, apart_tiles - 1, _BRIGHTNESS) for twin in plan.twins(x, y)])

    add(from_chunks)
    add([Light(plan.middle, plan.middle, plan.mood.heart_light, apart_tiles + 1, _BRIGHTNESS)])
    for lamp in plan.lamps:
        add_lamps(*lamp)
    ground = plan.of(*GROUND)
    nooks = np.argwhere((shrunk(ground) | (ground & grown(plan.of(*SOLID)))).T).tolist()
    rng.shuffle(nooks)
    for x, y in sorted(nooks, key=lambda spot: -(plan.radius[spot[1], spot[0]] // 3)):
        if not lit[y, x] and all(math.dist((x, y), twin) >= apart_tiles * 0.8 for twin in plan.twins(x, y)[1:]):
            add_lamps(x, y)
    return lights


def _decals(plan: Plan, rng: Random, from_chunks: Sequence[Decal]) -> list[Decal]:
    """Runes keep the symmetry. Wear does not, which keeps the map from looking stamped."""
    floor = plan.of(Tile.FLOOR)
    taken = {(decal.x, decal.y): decal for decal in from_chunks}
    around_heart = np.argwhere((floor & (plan.radius > 1.5) & (plan.radius < 4.5)).T).tolist()
    if around_heart:
        for x, y in plan.twins(*rng.choice(around_heart)):
            taken.setdefault((int(x), int(y)), Decal(int(x), int(y), "rune"))
    wear: list[tuple[DecalKind, tuple[Tile, ...], float]] = [
        (plan.mood.litter, tuple(SOLID), 0.12),
        ("crack", (Tile.LAVA,), 0.07),
    ]
    for kind, beside, share in wear:
        spots = np.argwhere((floor & grown(plan.of(*beside))).T).tolist()
        for x, y in rng.sample(spots, min(math.ceil(share * len(spots)), _MOST_LITTER)):
            taken.setdefault((x, y), Decal(x, y, kind))
    return list(taken.values())[:MAX_DECALS]
