"""A PNG picture. One in the game's own colours is read by those, and any other is guessed at."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from maps.importing import choices, colours, png_file, shades
from maps.importing.colours import NOTHING, OWN, Picture
from maps.importing.draft import USUAL_SIDE, Draft
from maps.importing.kinds import Kind
from maps.importing.shades import FEW_COLOURS, SHADE_DISTANCE
from maps.model import MAX_SIDE
from maps.regions import Mask, numbered
from maps.tiles import Tile
from shared.base.text import counted

Pixels = NDArray[np.int32]
"""As 0xRRGGBB, or `NOTHING` where a pixel is transparent."""

_OWN_VALUES = [int(colour, 16) for colour in OWN]
_TELLING_VALUES = [int(colour, 16) for colour, kind in OWN.items() if kind in (Kind.FLOOR, Kind.ICE, Kind.SPAWN)]
_MOST_SAMPLES_A_SIDE, _MOST_SAMPLES_ACROSS = 5, 768
_INK_BELOW, _INK_ON_PAPER_BELOW = 110, 150  # In each of red, green and blue.
_MOST_STRAYS_NAMED = 8
_MEANT_SHARE = 0.01


def read(content: bytes, _folder: Path, draft: Draft) -> None:
    pixels = _pixels(content, draft)
    is_own = _is_own(pixels, _chosen_values(draft))
    tile_px = draft.choices.tile_px or _guess_tile_px(pixels, is_own, draft)
    height, width = (max(round(side / tile_px), 1) for side in pixels.shape)
    draft.set_scaled_size(width, height, tile_px)
    picture, names = _by_tile(pixels, tile_px, is_own, draft)
    ink = _keep_thin_lines(pixels, tile_px, picture, names, draft) if not is_own and tile_px > 2 else None
    kinds = _own_kinds(picture, names, tile_px, draft) if is_own else _guessed_kinds(picture, names, ink, draft)

    by_index = [kinds.get(name, Kind.SKIP) for name in names] + [Kind.SKIP]  # `NOTHING` is the last index.
    draft.grid[:] = np.array([_tile(kind) for kind in by_index], np.uint8)[picture]
    draft.painted[:] = np.array([kind is not Kind.SKIP for kind in by_index])[picture]
    for word in Kind.SPAWN, Kind.LIGHT:
        ys, xs = np.nonzero(np.array([kind is word for kind in by_index])[picture])
        draft.add_each(word, (ys, xs))
    if not is_own:
        draft.floor_between_walls()
        _clear_the_margin(picture, names, draft)
    if "FFFFFF" in kinds and not draft.has_ground:
        draft.assume("white is void, which leaves no floor", choices.colour("FFFFFF").option("floor"))


def _tile(kind: Kind) -> Tile:
    if kind.tile is not None:
        return kind.tile
    return Tile.VOID if kind is Kind.SKIP else Tile.FLOOR


def _chosen_values(draft: Draft) -> list[int]:
    return [int(part.name, 16) for part in draft.choices.kinds if part.sort is choices.Sort.COLOUR]


def _is_own(pixels: Pixels, chosen: list[int]) -> bool:
    """Whether it was painted for this game: in its colours, even if blurred since, or in some that all have a kind."""
    step = max(max(pixels.shape) // (2 * MAX_SIDE), 1)
    samples = pixels[::step, ::step]
    present, counts = np.unique(samples[samples != NOTHING], return_counts=True)
    if np.isin(present, _TELLING_VALUES).any():
        return True
    is_known = np.isin(present, _OWN_VALUES).sum() > len(present) / 2 or np.isin(present, _OWN_VALUES + chosen).all()
    if max(pixels.shape) <= MAX_SIDE and is_known:
        return True
    floor, any_own = (shades.nearest(present, own)[1] < SHADE_DISTANCE for own in (_OWN_VALUES[:1], _OWN_VALUES))
    return bool(counts[floor].sum() >= 0.1 * counts.sum() and counts[any_own].sum() >= 0.4 * counts.sum())


def _shown(picture: Picture, names: list[str]) -> dict[str, tuple[int, int]]:
    """For each colour, where its first tile is, counted along the rows, and how many tiles it has. Commonest first."""
    found = zip(*np.unique(picture, return_index=True, return_counts=True), strict=True)
    return {names[index]: (int(at), int(n)) for index, at, n in sorted(found, key=lambda row: -row[2]) if index >= 0}


def _guessed_kinds(picture: Picture, names: list[str], ink: str | None, draft: Draft) -> dict[str, Kind]:
    """`ink` is the colour of thin lines, which is never the floor, even where hatching makes it the broadest."""
    shown, found, kinds = _shown(picture, names), colours.guess_kinds(picture, names), {}
    if ink and found[ink] is Kind.FLOOR and (others := [name for name in shown if name != ink]):
        found = colours.guess_kinds(picture, names, names.index(others[0]))
    for name in shown:
        chosen = draft.choice(choices.colour(name), found[name])
        kinds[name] = chosen or found[name]
        if not chosen:
            draft.assume(f"the colour {name} is {found[name]}", choices.colour(name).option())
    return kinds


def _own_kinds(picture: Picture, names: list[str], tile_px: float, draft: Draft) -> dict[str, Kind]:
    """A stray colour, from a slip or a soft brush, counts as the nearest known one. One that is used much was meant."""
    shown = _shown(picture, names)
    strays = [name for name in shown if name not in OWN and not draft.chosen(choices.colour(name))]
    kinds = {
        name: draft.choice(choices.colour(name), OWN.get(name)) or OWN[name]
        for name in sorted(shown.keys() - strays, key=shown.__getitem__)
    }
    values = np.array([int(name, 16) for name in strays], np.int32)
    closest, apart = shades.nearest(values, _OWN_VALUES)
    is_shade, own_names = apart < SHADE_DISTANCE, list(OWN)
    # A blend is of colours that are in the picture: between red and white lies no spawn, however pink it is.
    there = {own_names[index]: OWN[own_names[index]] for index in np.unique(closest[is_shade])} | kinds
    there = {name: kind for name, kind in there.items() if name in OWN and kind not in (Kind.SPAWN, Kind.LIGHT)} or OWN
    blends, blend_kinds = shades.nearest(values, [int(name, 16) for name in there])[0], list(there.values())

    for number, name in enumerate(strays):
        first, count = shown[name]
        if is_shade[number]:
            kinds[name] = kinds.get(own_names[closest[number]], OWN[own_names[closest[number]]])
        elif count > max(_MEANT_SHARE * picture.size, 2):
            kinds[name] = colours.by_hue(name) or Kind.WALL
        else:
            kinds[name] = blend_kinds[blends[number]]
        if number < _MOST_STRAYS_NAMED:
            y, x = (int((place + 0.5) * tile_px) for place in divmod(first, picture.shape[1]))
            draft.choice(part := choices.colour(name), kinds[name])
            draft.assume(
                f"the colour {name} at pixel {x},{y}, which is not the game's, is {kinds[name]}", part.option()
            )
    if (more := len(strays) - _MOST_STRAYS_NAMED) > 0:
        draft.assume(f"the nearest of the game's colours for {counted(more, 'rarer colour')}", "--color RRGGBB=KIND")
    return kinds


def _clear_the_margin(picture: Picture, names: list[str], draft: Draft) -> None:
    """The paper round a walled plan is no floor: everyone would start on it, shut out of the plan."""
    index = picture[0, 0]
    if index == NOTHING or not colours.is_white(names[index]) or draft.chosen(part := choices.colour(names[index])):
        return
    floor = draft.grid == Tile.FLOOR
    regions = numbered(floor)
    margin = floor & (regions == regions[0, 0])
    goes_round = np.concatenate([margin[0], margin[-1], margin[:, 0], margin[:, -1]]).mean() > 0.9
    if goes_round and (floor & ~margin).sum() >= floor.sum() / 3:
        draft.grid[margin] = Tile.VOID
        draft.assume("the white outside the walls is void", part.option("floor"))


def _guess_tile_px(pixels: Pixels, is_own: bool, draft: Draft) -> float:
    side: int = max(pixels.shape)
    if side <= MAX_SIDE and (is_own or side <= 2 * USUAL_SIDE):
        return 1
    changes = [np.flatnonzero((lines[1:] != lines[:-1]).any(axis=1)) + 1 for lines in (pixels, pixels.T)]
    block_px = int(np.gcd.reduce(np.concatenate([*changes, pixels.shape])))
    if block_px > 1 and 4 <= side / block_px <= MAX_SIDE:
        draft.assume(f"a tile is {block_px} px, as the picture is made of such squares", "--tile-size PX")
        return block_px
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
    wanted = _chosen_values(draft)
    has_shades = len(distinct) > FEW_COLOURS or not np.isin(wanted, distinct).all()
    if has_shades and len(distinct) and not (is_own and count == 1):
        distinct, nearest = shades.gathered(distinct, counts, wanted + _OWN_VALUES * is_own)
        which = nearest[which]
    indices = np.full(samples.shape, NOTHING, np.intp)
    indices[samples != NOTHING] = which

    votes = indices.reshape(height, count, width, count).transpose(0, 2, 1, 3).reshape(height, width, -1)
    votes = np.roll(votes, -(count**2 // 2), axis=2)  # The middle comes first, and so settles a tie.
    winners = (votes[..., None] == votes[..., None, :]).sum(axis=3).argmax(axis=2)
    return np.take_along_axis(votes, winners[..., None], 2)[..., 0], [f"{value:06X}" for value in distinct.tolist()]


def _keep_thin_lines(pixels: Pixels, tile_px: float, picture: Picture, names: list[str], draft: Draft) -> str | None:
    """A plan's walls are dark lines that fill no tile. A grid, which crosses most tiles, is not. Gives their colour."""
    channels = pixels.view(np.uint8).reshape(*pixels.shape, 4)
    lightness = channels.max(axis=2)  # `NOTHING` is 255 in each.
    ink_below = _INK_ON_PAPER_BELOW if np.median(lightness[::8, ::8]) > 200 else _INK_BELOW
    ink = lightness < ink_below
    tops, lefts = ((np.arange(tiles) * tile_px).astype(int) for tiles in picture.shape)

    def crossed(by: Mask) -> Mask:
        return np.add.reduceat(np.add.reduceat(by.view(np.uint8), tops, 0, np.int32), lefts, 1) > tile_px / 2

    lined = crossed(ink)
    if lined.mean() >= 0.6:
        lined = crossed(ink & (ink.mean(axis=0) < 0.8) & (ink.mean(axis=1) < 0.8)[:, None])
    filled = np.isin(picture, [index for index, name in enumerate(names) if max(bytes.fromhex(name)) < ink_below])
    if filled.sum() < 0.55 * lined.sum() and lined.mean() < 0.9:
        values, counts = np.unique(pixels[ink], return_counts=True)
        name = names[picture[filled][0]] if filled.any() else f"{values[counts.argmax()]:06X}"
        names += [name] * (name not in names)
        picture[lined & ~filled] = names.index(name)
        draft.assume("thin dark lines are one tile wide", "--tile-size PX")
        return name
    return None


def _pixels(content: bytes, draft: Draft) -> Pixels:
    rgba = png_file.decoded(content, draft)
    alpha = rgba[..., 3]
    if ((alpha > 0) & (alpha < 255)).any():
        draft.assume("pixels that are more than half transparent are void, and the others solid")
    pixels: Pixels = (np.ascontiguousarray(rgba).view(">u4")[..., 0] >> 8).astype(np.int32)
    pixels[alpha < 128] = NOTHING
    return pixels
