"""A PNG picture. One in the game's own colours is read strictly, and any other is guessed at."""

import io
import math
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL.PngImagePlugin import PngImageFile

from maps.importing import choices, colours
from maps.importing.colours import NOTHING, OWN, Picture
from maps.importing.draft import USUAL_SIDE, Draft, UndecidedError
from maps.importing.kinds import Kind
from maps.model import MAX_SIDE
from maps.tiles import Tile
from shared.base.errors import UserError

MAX_SIDE_PX = 4096

Pixels = NDArray[np.int32]
"""As 0xRRGGBB, or `NOTHING` where a pixel is transparent."""

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_BIT_DEPTH_AT = len(_START) + 8
_OWN_VALUES = [int(colour, 16) for colour in OWN]
_TELLING_VALUES = [int(colour, 16) for colour, kind in OWN.items() if kind in (Kind.FLOOR, Kind.ICE, Kind.SPAWN)]
_MOST_SAMPLES_A_SIDE, _MOST_SAMPLES_ACROSS = 5, 768
_INK_BELOW = 110  # In each of red, green and blue.
_FEW_COLOURS = 32
_SHADE_DISTANCE = 40  # Between two points of the RGB cube.
_RAREST_SHARE = 0.004


def read(content: bytes, _folder: Path, draft: Draft) -> None:
    pixels = _pixels(content, draft)
    is_own = _is_own(pixels)
    tile_px = draft.choices.tile_px or _guess_tile_px(pixels, is_own, draft)
    height, width = (max(round(side / tile_px), 1) for side in pixels.shape)
    draft.set_scaled_size(width, height, tile_px)
    picture, names = _by_tile(pixels, tile_px, is_own, draft)
    if not is_own and tile_px > 2:
        _keep_thin_lines(pixels, tile_px, picture, names, draft)

    shown, firsts = np.unique(picture, return_index=True)
    first_seen = {names[index]: at for index, at in zip(shown.tolist(), firsts.tolist(), strict=True) if index >= 0}
    found = OWN if is_own else colours.guess_kinds(picture, names)
    kinds: dict[str, Kind | None] = {}
    for name in sorted(first_seen, key=lambda name: (name in found, first_seen[name])):
        chosen = draft.choice(choices.colour(name), found.get(name))
        kinds[name] = chosen or found.get(name)
        if not is_own and not chosen:
            draft.assume(f"the colour {name} is {found[name]}", choices.colour(name).option())

    if unknown := [name for name, kind in kinds.items() if kind is None]:
        y, x = (int((place + 0.5) * tile_px) for place in divmod(first_seen[unknown[0]], width))
        others = f", one of {len(unknown)} such colours" * (len(unknown) > 1)
        cause = f"the colour {unknown[0]} at pixel {x},{y} stands for no kind{others}"
        raise UndecidedError(cause, f"assign it, as in {choices.colour(unknown[0]).option('floor')}")

    by_index = [kinds.get(name) or Kind.SKIP for name in names] + [Kind.SKIP]  # `NOTHING` is the last index.
    draft.grid[:] = np.array([_tile(kind) for kind in by_index], np.uint8)[picture]
    draft.painted[:] = np.array([kind is not Kind.SKIP for kind in by_index])[picture]
    for word in Kind.SPAWN, Kind.LIGHT:
        ys, xs = np.nonzero(np.array([kind is word for kind in by_index])[picture])
        draft.add_each(word, (ys, xs))
    if not is_own:
        draft.floor_between_walls()
    if "FFFFFF" in kinds and not draft.has_ground:
        draft.assume("white is void, which leaves no floor", choices.colour("FFFFFF").option("floor"))


def _tile(kind: Kind) -> Tile:
    if kind.tile is not None:
        return kind.tile
    return Tile.VOID if kind is Kind.SKIP else Tile.FLOOR


def _is_own(pixels: Pixels) -> bool:
    """Whether it was painted for this game, so that another colour is a slip. One colour gives nothing to guess by."""
    step = max(max(pixels.shape) // (2 * MAX_SIDE), 1)
    present = set(np.unique(pixels[::step, ::step]).tolist()) - {NOTHING}
    if len(present) < 2 or not present.isdisjoint(_TELLING_VALUES):
        return True
    return max(pixels.shape) <= MAX_SIDE and len(present.difference(_OWN_VALUES)) < len(present) / 2


def _guess_tile_px(pixels: Pixels, is_own: bool, draft: Draft) -> float:
    side: int = max(pixels.shape)
    if side <= MAX_SIDE and (is_own or side <= 2 * USUAL_SIDE):
        return 1
    changes = [np.flatnonzero((lines[1:] != lines[:-1]).any(axis=1)) + 1 for lines in (pixels, pixels.T)]
    block_px = int(np.gcd.reduce(np.concatenate([*changes, pixels.shape])))
    if block_px > 1 and 4 <= side / block_px <= MAX_SIDE:
        draft.assume(f"a tile is {block_px} px, as the picture is made of such squares", "--tile-size PX")
        return block_px
    if is_own:
        return 1
    tile_px = math.ceil(side / USUAL_SIDE)
    draft.assume(f"a tile is {tile_px} px, which makes a map of the usual size", "--tile-size PX")
    return tile_px


def _by_tile(pixels: Pixels, tile_px: float, is_own: bool, draft: Draft) -> tuple[Picture, list[str]]:
    """Each tile takes the commonest colour of a few points in it, so that a grid or a blurred edge does not count."""
    height, width = draft.grid.shape
    count = 1 if tile_px <= 1 else min(_MOST_SAMPLES_A_SIDE, (_MOST_SAMPLES_ACROSS // max(height, width) - 1) | 1)
    rows, columns = (
        ((np.arange(tiles * count) + 0.5) * tile_px / count).astype(int).clip(max=side - 1)
        for tiles, side in zip((height, width), pixels.shape, strict=True)
    )
    samples = pixels[np.ix_(rows, columns)]
    distinct, which, counts = np.unique(samples[samples != NOTHING], return_inverse=True, return_counts=True)
    wanted = [int(part.name, 16) for part in draft.choices.kinds if part.sort is choices.Sort.COLOUR]
    has_shades = len(distinct) > _FEW_COLOURS or not np.isin(wanted, distinct).all()
    if has_shades and len(distinct) and not (is_own and count == 1):
        distinct, nearest = _main_colours(distinct, counts, wanted + _OWN_VALUES * is_own)
        which = nearest[which]
    indices = np.full(samples.shape, NOTHING, np.intp)
    indices[samples != NOTHING] = which

    votes = indices.reshape(height, count, width, count).transpose(0, 2, 1, 3).reshape(height, width, -1)
    votes = np.roll(votes, -(count**2 // 2), axis=2)  # The middle comes first, and so settles a tie.
    winners = (votes[..., None] == votes[..., None, :]).sum(axis=3).argmax(axis=2)
    return np.take_along_axis(votes, winners[..., None], 2)[..., 0], [f"{value:06X}" for value in distinct.tolist()]


def _keep_thin_lines(pixels: Pixels, tile_px: float, picture: Picture, names: list[str], draft: Draft) -> None:
    """The walls of a plan or a maze are dark lines that fill no tile. A grid, which crosses every tile, is not."""
    channels = pixels.view(np.uint8).reshape(*pixels.shape, 4)
    ink = (channels.max(axis=2) < _INK_BELOW).astype(np.uint8)  # `NOTHING` is 255 in each.
    tops, lefts = ((np.arange(tiles) * tile_px).astype(int) for tiles in picture.shape)
    lined = np.add.reduceat(np.add.reduceat(ink, tops, 0, np.int32), lefts, 1) > tile_px / 2
    filled = np.isin(picture, [index for index, name in enumerate(names) if max(bytes.fromhex(name)) < _INK_BELOW])
    if filled.sum() < 0.55 * lined.sum() and lined.mean() < 0.6:
        values, counts = np.unique(pixels[ink > 0], return_counts=True)
        name = names[picture[filled][0]] if filled.any() else f"{values[counts.argmax()]:06X}"
        names += [name] * (name not in names)
        picture[lined & ~filled] = names.index(name)
        draft.assume("thin dark lines are one tile wide", "--tile-size PX")


def _main_colours(distinct: Pixels, counts: NDArray[np.intp], wanted: list[int]) -> tuple[Pixels, NDArray[np.intp]]:
    """Gathers shades. Gives a few colours, the wanted ones first, and the index of the nearest to each shade."""
    channels = (distinct[:, None] >> np.array([16, 8, 0], np.int32)) & 255

    def distances(value: int) -> NDArray[np.float64]:
        return np.asarray(np.linalg.norm(channels - list(value.to_bytes(3)), axis=1))

    mains = [value for value in dict.fromkeys(wanted) if distances(value).min() < _SHADE_DISTANCE]
    left = counts.copy()
    for value in mains:
        left[distances(value) < _SHADE_DISTANCE] = 0
    for _ in range(_FEW_COLOURS):
        value = int(distinct[left.argmax()])
        shades = distances(value) < _SHADE_DISTANCE
        if not mains or left[shades].sum() >= _RAREST_SHARE * counts.sum():
            mains.append(value)
        left[shades] = 0

    nearest, least = np.zeros(len(distinct), np.intp), np.full(len(distinct), np.inf)
    for index, apart in enumerate(map(distances, mains)):
        nearest[apart < least] = index
        least = np.minimum(least, apart)
    return np.array(mains, np.int32), nearest


def _pixels(content: bytes, draft: Draft) -> Pixels:
    rgba = _decoded(content, draft)
    alpha = rgba[..., 3]
    if ((alpha > 0) & (alpha < 255)).any():
        draft.assume("pixels that are more than half transparent are void, and the others solid")
    pixels: Pixels = (np.ascontiguousarray(rgba).view(">u4")[..., 0] >> 8).astype(np.int32)
    pixels[alpha < 128] = NOTHING
    return pixels


def _decoded(content: bytes, draft: Draft) -> NDArray[np.uint8]:
    """As [y, x, RGBA]. The size is checked before anything is decompressed."""
    if not content.startswith(_START):
        raise UserError("this is not a PNG picture")
    try:
        with PngImageFile(io.BytesIO(content)) as image:
            if image.width * image.height > MAX_SIDE_PX**2:
                limit = f"more than the limit of {MAX_SIDE_PX}×{MAX_SIDE_PX}"
                raise UserError(
                    f"it is {image.width}×{image.height} pixels, {limit}; a map is at most {MAX_SIDE} tiles"
                )
            if getattr(image, "n_frames", 1) > 1:
                draft.leave_out("every frame but the first")
            # Pillow clips 16-bit greys rather than scaling them, and leaves a transparent colour at the file's depth.
            clear, depth = image.info.get("transparency"), content[_BIT_DEPTH_AT]
            if image.mode == "I;16":
                grey = np.asarray(image)
                return np.dstack([(grey >> 8).astype(np.uint8)] * 3 + [(grey != clear) * np.uint8(255)])
            if isinstance(clear, tuple) and depth == 16:
                image.info["transparency"] = tuple(channel >> 8 for channel in clear)
            elif isinstance(clear, int) and image.mode == "L":
                image.info["transparency"] = clear * 255 // (2**depth - 1)
            return np.asarray(image.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, ArithmeticError, struct.error) as error:
        raise UserError(f"this picture is damaged: {str(error)[:80]}") from error
