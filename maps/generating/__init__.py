"""Fresh arenas from a seed. Nothing but the arguments decides the map, so a worker process can make it."""

from collections.abc import Sequence
from random import Random

from maps.generating import chunks, dungeon, island
from maps.generating.finishing import finished_arena
from maps.generating.pieces import Piece
from maps.model import MAX_SIDE, Arena
from shared.base.errors import UserError, one_of

STYLES = "island", "dungeon", "chunks"
MIN_SIZE, MAX_SIZE = 24, MAX_SIDE
USUAL_SIZES = {"island": (32, 33, 34, 35), "dungeon": (37, 38, 39), "chunks": (37, 37, 39)}
"""What suits eight wizards."""

_ATTEMPTS = 30


def random_style(typed: str) -> str | None:
    """The style, if this is a name such as `random-island`."""
    return next((style for style in STYLES if typed.lower() == f"random-{style}"), None)


def random_title(style: str) -> str:
    """What a room calls the maps that it generates in this style."""
    return f"Random {style}"


def generate(style: str, seed: int, size: int | None = None, own_pieces: Sequence[Piece] = ()) -> Arena:
    """A playable map of `size` tiles each way. `own_pieces` join the bundled ones in the style "chunks"."""
    style = one_of(style, STYLES, "style")
    if size is not None and not MIN_SIZE <= size <= MAX_SIZE:
        raise UserError(f"the size must be from {MIN_SIZE} to {MAX_SIZE}, unlike {size}")
    side = size or Random(seed).choice(USUAL_SIZES[style])
    rng = Random(f"{style} {seed}")
    for _ in range(_ATTEMPTS):
        if style == "chunks":
            plan = chunks.plan(rng, side, own_pieces)
        else:
            plan = (island.plan if style == "island" else dungeon.plan)(rng, side)
        if plan is not None and (arena := finished_arena(plan, rng, side)) is not None:
            return arena
    raise UserError(f"the seed {seed} gives no {style} map of size {side} with room for eight fair spawns")
