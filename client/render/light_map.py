"""The layout of the textures that hold light, as in light_map.glsl."""

from maps.model import MAX_SIDE

BORDER_TILES = 4
"""They reach this far beyond the largest map, on every side."""

TEXELS_A_TILE = 2
"""Light has a value on every tile corner and halfway between them, so that a pillar's shadow has a shape."""

SIDE_CORNERS = MAX_SIDE + 2 * BORDER_TILES + 1
SIDE_TEXELS = (SIDE_CORNERS - 1) * TEXELS_A_TILE + 1
