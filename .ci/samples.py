"""Imports each outside Tiled and SVG sample with the real command, and compares it with its right result.

Run `python .ci/samples.py [FOLDER]`. The folder, ../shared/samples by default, is no part of the project.
"""

import functools
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from maps import file
from maps.model import Arena
from maps.tiles import Tile

COMMAND = Path(sys.executable).with_name("spellbrink-map")
MM_A_TILE = 25.4 / 3
REFUSALS = {"hexagonal": "hexagonal", "template": "no tiles"}

Inside = Callable[[complex], bool]
"""Whether a point of the page, in millimetres, is in a shape. These are worked out from the files' own numbers."""


def imported(source: Path, *options: str) -> Arena | str:
    """The map, or the refusal."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "map.toml")
        result = subprocess.run([COMMAND, "import", source, "-o", output, *options], capture_output=True, text=True)
        return file.load(output) if result.returncode == 0 else result.stderr.strip()


def check_tiled(source: Path, expected: int | str) -> str | None:
    result = imported(source)
    if expected == "refused":
        named = isinstance(result, str) and "\n" not in result
        named = named and REFUSALS[source.parent.name] in str(result).removeprefix(f"error: {source}")
        return None if named else f"not refused by name: {result}"
    if isinstance(result, str):
        return result
    count = np.count_nonzero(result.grid)
    return None if count == expected else f"{count} tiles rather than {expected}"


def check_counts(source: Path, expected: dict[str, Any]) -> str | None:
    """`expected` has any options, and some of the width, the spawns and the tiles of each kind."""
    result = imported(source, *expected.get("options", ()))
    if isinstance(result, str):
        return result
    found = {"width": result.width, "spawns": len(result.spawns)} | {
        tile.word: result.tiles.count(tile) for tile in Tile
    }
    wrong = [
        f"{key} {found[key]} rather than {count}"
        for key, count in expected.items()
        if key != "options" and found[key] != count
    ]
    return ", ".join(wrong) or None


def check_svg(source: Path, size: tuple[int, int], layers: dict[str, tuple[Tile, Inside]]) -> str | None:
    result = imported(source, *(f"--layer={name}={tile.word}" for name, (tile, _) in layers.items()))
    if isinstance(result, str):
        return result
    expected = np.zeros(size[::-1], np.uint8)
    for tile, inside in layers.values():
        for y, x in np.ndindex(expected.shape):
            if inside(complex(x + 0.5, y + 0.5) * MM_A_TILE):
                expected[y, x] = tile
    if result.grid.shape != expected.shape:
        return f"{result.width}×{result.height} rather than {size}"
    wrong = np.argwhere((result.grid != expected).T).tolist()
    return f"wrong tiles at {wrong}" if wrong else None


def rounded(left: float, top: float, width: float, height: float, rx: float, ry: float) -> Inside:
    def inside(point: complex) -> bool:
        across = max(abs(point.real - left - width / 2) - width / 2 + rx, 0) / rx
        down = max(abs(point.imag - top - height / 2) - height / 2 + ry, 0) / ry
        return math.hypot(across, down) <= 1

    return inside


def ellipse(x: float, y: float, rx: float, ry: float) -> Inside:
    return rounded(x - rx, y - ry, 2 * rx, 2 * ry, rx, ry)


def under(shape: Inside, a: float, b: float, c: float, d: float) -> Inside:
    inverse = np.linalg.inv([[a, c], [b, d]])
    return lambda point: shape(complex(*inverse @ (point.real, point.imag)))


def polygon(corners: list[complex]) -> Inside:
    def inside(point: complex) -> bool:
        spokes = np.array(corners) - point
        return bool(abs(np.angle(np.roll(spokes, -1) / spokes).sum()) > math.pi)

    return inside


def line(corners: list[complex]) -> Inside:
    """One tile wide, with round joints."""

    def inside(point: complex) -> bool:
        starts, ends = np.array(corners[:-1]), np.array(corners[1:])
        local = (point - starts) / (ends - starts)
        beside = (local.real >= 0) & (local.real <= 1) & (abs(local.imag * abs(ends - starts)) <= MM_A_TILE / 2)
        return bool(beside.any() or (abs(starts[1:] - point) <= MM_A_TILE / 2).any())

    return inside


def svg_checks(folder: Path) -> Iterator[tuple[str, Callable[[], str | None]]]:
    layers = {
        "Base": (Tile.FLOOR, rounded(35.624182, 105.28401, 89.077768, 78.63603, 10.107891, 10.107891)),
        "Wire": (Tile.WALL, line([54.771808 + 98.981222j, 123.4902 + 98.981222j])),
        "Hole1": (Tile.LAVA, ellipse(54.771809, 126.52283, 11.419678, 11.419678)),
        "Hole2": (Tile.ICE, ellipse(98.322319, 160.14645, 18.159254, 18.159254)),
    }
    source = folder / "build123d_svg_import_test.svg"
    yield source.name, functools.partial(check_svg, source, (25, 36), layers)
    for name, layer in layers.items():
        yield f"{source.name}, {name} alone", functools.partial(check_svg, source, (25, 36), {name: layer})

    cos, sin = math.cos(math.radians(-62.049831)), math.sin(math.radians(-62.049831))
    corners = [-3.66136 + 7.602892j, -8.227 + 1.877759j, -6.5975425 - 5.261364j, -8.4385732j]
    corners += [6.5975425 - 5.2613643j, 8.227 + 1.8777592j, 25.925275 + 11.50098j]
    shapes = [
        rounded(56.189823, 36.14608, 43.444885, 33.418541, 4, 10),
        under(rounded(-87.672089, 66.072952, 43.444885, 33.418541, 4, 10), cos, sin, -sin, cos),
        ellipse(121.18487, 28.523956, 18.580959, 5.4338274),
        under(ellipse(-126.24411, 40.948109, 14.124, 20), -0.76030559, -0.64956556, 0.72863478, -0.68490244),
        ellipse(126.20531, 87.947006, 7.5113683, 7.5113683),
        polygon([corner + 16.236314 + 18.519987j for corner in corners]),
        line([corner + 80 + 80j for corner in corners]),
    ]
    all_shapes = {"Layer 1": (Tile.FLOOR, lambda point: any(shape(point) for shape in shapes))}
    source = folder / "svg2gcode_shapes.svg"
    yield source.name, functools.partial(check_svg, source, (24, 24), all_shapes)

    square = {"Layer 1": (Tile.FLOOR, polygon([1 + 1j, 9 + 1j, 9 + 9j, 1 + 9j]))}
    source = folder / "svg2gcode_square_transformed_nested.svg"
    yield source.name, functools.partial(check_svg, source, (2, 2), square)


def main() -> None:
    samples = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2] / "shared" / "samples"
    if not (results := samples / "tiled" / "expected.json").is_file():
        sys.exit(f"there are no samples in {samples}")
    checks = {
        name: functools.partial(check_tiled, samples / "tiled" / name, expected)
        for name, expected in json.loads(results.read_text()).items()
    } | dict(svg_checks(samples / "svg"))
    for name, expected in json.loads((samples / "imports" / "expected.json").read_text()).items():
        checks[name] = functools.partial(check_counts, samples / "imports" / name, expected)
    faults = {name: check() for name, check in checks.items()}
    sources = [*(samples / "svg").glob("*.svg"), *(samples / "imports").iterdir()]
    unchecked = (path for path in sources if path.suffix != ".txt" and path.name not in (*checks, "expected.json"))
    faults |= {path.name: "it has no check" for path in unchecked}
    for name, fault in faults.items():
        print(f"FAILED {name}: {fault}" if fault else f"ok     {name}")
    failed = sum(fault is not None for fault in faults.values())
    print(f"{len(faults) - failed} passed, {failed} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
