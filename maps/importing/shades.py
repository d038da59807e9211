"""Colours that are nearly the same. A colour here is a number, 0xRRGGBB."""

import numpy as np
from numpy.typing import NDArray

Colours = NDArray[np.int32]

SHADE_DISTANCE = 40
"""Two points of the RGB cube that are closer than this are shades of one colour."""
FEW_COLOURS = 32

_RAREST_SHARE = 0.004


def distances(colours: Colours, other: int) -> NDArray[np.float64]:
    channels = (colours[:, None] >> np.array([16, 8, 0], np.int32)) & 255
    return np.asarray(np.linalg.norm(channels - list(other.to_bytes(3)), axis=1))


def nearest(colours: Colours, candidates: list[int]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """For each colour, the index of the nearest candidate, and how far away that is."""
    indices, least = np.zeros(len(colours), np.intp), np.full(len(colours), np.inf)
    for index, candidate in enumerate(candidates):
        apart = distances(colours, candidate)
        indices[apart < least] = index
        least = np.minimum(least, apart)
    return indices, least


def gathered(distinct: Colours, counts: NDArray[np.intp], wanted: list[int]) -> tuple[Colours, NDArray[np.intp]]:
    """Gives a few main colours, the wanted ones first, and the index of the nearest of them to each shade."""
    mains = [value for value in dict.fromkeys(wanted) if distances(distinct, value).min() < SHADE_DISTANCE]
    left = np.where(nearest(distinct, mains)[1] < SHADE_DISTANCE, 0, counts)
    for _ in range(FEW_COLOURS):
        value = int(distinct[left.argmax()])
        shades = distances(distinct, value) < SHADE_DISTANCE
        if not mains or left[shades].sum() >= _RAREST_SHARE * counts.sum():
            mains.append(value)
        left[shades] = 0
    return np.array(mains, np.int32), nearest(distinct, mains)[0]
