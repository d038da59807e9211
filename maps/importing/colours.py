"""The game's own colours, and a guess at what any other picture's colours stand for."""

import colorsys

import numpy as np
from numpy.typing import NDArray

from maps.importing.kinds import Kind
from maps.regions import Mask, numbered

OWN = {
    "007F0E": Kind.FLOOR,
    "000000": Kind.WALL,
    "FFD800": Kind.BRITTLE,
    "0026FF": Kind.ICE,
    "FF0000": Kind.LAVA,
    "FFFFFF": Kind.VOID,
    "FF00DC": Kind.SPAWN,
}
NOTHING = -1

Picture = NDArray[np.intp]
"""For each tile, an index into a list of colours, or `NOTHING`."""

_DARK, _WHITE, _CONTRAST = 0.25, 0.94, 0.2  # In brightness, from 0 to 1.
_SURROUNDING_SHARE = 0.7
_BROAD_SHARE = 0.35
_NOTICEABLE_SHARE = 0.1


def brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def is_dark(colour: str) -> bool:
    return brightness(colour) < _DARK and by_hue(colour) is None


def is_white(colour: str) -> bool:
    return brightness(colour) > _WHITE


def guess_kinds(picture: Picture, colours: list[str], floor: int | None = None) -> dict[str, Kind]:
    """The floor, unless it is given, is the broadest plain colour. What stands out from it is wall.

    Red is lava, and blue is ice. A white that surrounds the floor is paper, so void, and a blue is sea, so lava.
    """
    surround = _surround(picture)
    floor = _floor(picture, colours, surround) if floor is None else floor
    if floor is None:
        return dict.fromkeys(colours, Kind.WALL)
    ground, counts = colours[floor], np.bincount(picture[picture != NOTHING], minlength=len(colours))

    def guess(index: int, colour: str) -> Kind:
        hue, darker_by = by_hue(colour), brightness(ground) - brightness(colour)
        if index == floor:
            return Kind.FLOOR
        if colour in OWN and colour not in ("000000", "FFFFFF"):
            return OWN[colour]
        if index == surround and (hue or is_white(colour)):
            return Kind.LAVA if hue else Kind.VOID
        if hue and hue is not by_hue(ground):
            return hue
        # A lighter colour is most often another floor, unless it is drawn in lines, or the floor is dark.
        is_lines = counts[index] > _NOTICEABLE_SHARE * counts.sum() and not is_broad(picture == index)
        stands_out = abs(darker_by) if is_dark(ground) or is_lines else darker_by
        return Kind.WALL if stands_out > _CONTRAST or (is_dark(colour) and not is_dark(ground)) else Kind.FLOOR

    return {colour: guess(index, colour) for index, colour in enumerate(colours)}


def _floor(picture: Picture, colours: list[str], surround: int | None) -> int | None:
    """A drawing of lines on nothing has none."""
    counts = np.bincount(picture[picture != NOTHING], minlength=len(colours))
    common = [int(index) for index in np.argsort(-counts, kind="stable")[:12] if counts[index]]
    plain = [index for index in common if not is_dark(colours[index]) and by_hue(colours[index]) is None]
    paper = [index for index in plain if index == surround and is_white(colours[index])]
    least = _NOTICEABLE_SHARE * counts.sum()
    broad = [index for index in common if counts[index] >= least and is_broad(picture == index)]
    for candidates in [index for index in plain if index in broad and index not in paper], paper, broad:
        if candidates:
            return candidates[0]
    is_outlined = len(common) > 1 and is_dark(colours[common[0]]) != is_dark(colours[common[1]])
    if common and (is_outlined or counts.sum() > picture.size * _SURROUNDING_SHARE or is_broad(picture != NOTHING)):
        return max(common[:2], key=lambda index: brightness(colours[index]))
    return None


def _surround(picture: Picture) -> int | None:
    """The colour that fills most of the picture's edge, if most of that colour lies outside everything else."""
    edge = np.ones(picture.shape, bool)
    edge[1:-1, 1:-1] = False
    values, counts = np.unique(picture[edge], return_counts=True)
    index = int(values[counts.argmax()])
    if index == NOTHING or counts.max() < _SURROUNDING_SHARE * edge.sum():
        return None
    if (picture == index).sum() < (picture == NOTHING).sum():  # Then it is an outline round nothing.
        return None
    regions = numbered(picture == index)
    outside = np.isin(regions, regions[edge]) & (picture == index)
    return index if outside.sum() >= _SURROUNDING_SHARE * (picture == index).sum() else None


def is_broad(mask: Mask) -> bool:
    """Whether these tiles make areas, rather than lines."""
    around = np.pad(mask, 1, mode="edge")
    inner = mask & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    return bool(inner.sum() >= _BROAD_SHARE * mask.sum())


def by_hue(colour: str) -> Kind | None:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour)))
    if (hue < 30 / 360 or hue > 345 / 360) and saturation > 0.65 and value > 0.7:
        return Kind.LAVA
    return Kind.ICE if 175 / 360 < hue < 255 / 360 and saturation > 0.22 and value > 0.6 else None
