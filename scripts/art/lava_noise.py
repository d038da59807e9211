"""Makes client/assets/lava.png: four channels of smooth noise that repeat without a seam.

The lava shader mixes the first three to draw its veins, and roughens its crust with the fourth.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

TEXTURE = Path(__file__).parents[2] / "client" / "assets" / "lava.png"
SIDE_PX = 256


def noise(waves: float, rng: np.random.Generator) -> NDArray[np.uint8]:
    """White noise, filtered down to the ripples that fit about `waves` times across the picture."""
    across = np.fft.fftfreq(SIDE_PX, 1 / SIDE_PX)
    frequency = np.hypot(across[:, None], across[None, :]) / waves
    band = np.exp(-(((frequency - 1) / 0.35) ** 2)) + 0.09 * np.exp(-(((frequency - 2.4) / 0.7) ** 2))
    field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(SIDE_PX, SIDE_PX))) * band).real
    return np.asarray((128 + 44 * field / field.std()).clip(0, 255), dtype=np.uint8)


def main() -> None:
    rng = np.random.default_rng(1)
    Image.fromarray(np.dstack([noise(waves, rng) for waves in (6, 6, 6, 22)])).save(TEXTURE, optimize=True)


if __name__ == "__main__":
    main()
