"""What a client is sent to paint a small picture of a map that it does not have."""

import math

from server.hosted_maps.hosted_map import HostedMap
from shared.wire.messages import PREVIEW_FEATURES, PREVIEW_SIDE, MapPreview


def preview_of(name: str, hosted: HostedMap) -> MapPreview:
    """Of a large map, it is a sample of the tiles and nothing else."""
    arena = hosted.arena
    step = math.ceil(max(arena.width, arena.height) / PREVIEW_SIDE)
    grid, most = arena.grid[::step, ::step], PREVIEW_FEATURES if step == 1 else 0
    return MapPreview(
        map=name,
        theme=arena.theme,
        width=grid.shape[1],
        tiles=grid.tobytes(),
        lights=arena.lights[:: math.ceil(len(arena.lights) / PREVIEW_FEATURES) or 1][:most],
        bumpers=arena.bumpers[:most],
        goals=arena.goals[:most],
        conveyors=arena.conveyors[:most],
        teleporters=arena.teleporters[:most],
        is_example=hosted.style is not None,
    )
