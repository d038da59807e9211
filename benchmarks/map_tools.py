"""What importing, exporting and generating the largest map costs. Run `python -m benchmarks.map_tools`.

Each figure is the whole `spellbrink-map` command, from its start to the saved file. It exits 1 past the budget.
"""

import base64
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
import zstandard
from PIL import Image

from maps import file
from maps.generating import STYLES, generate
from maps.importing.colours import OWN
from maps.model import MAX_SIDE, Arena
from maps.tiles import Tile

COMMAND = Path(sys.executable).with_name("spellbrink-map")
BUDGET_S = 3
RUNS = 3
SHAPES = 2000


def write_png(arena: Arena, path: Path) -> None:
    colours = {kind.tile: bytes.fromhex(colour) for colour, kind in OWN.items()}
    Image.frombytes("RGB", (arena.width, arena.height), b"".join(colours[tile] for tile in arena.tiles)).save(path)


def layers_of(arena: Arena) -> dict[str, np.ndarray]:
    return {tile.word: (arena.grid == tile).astype("<u4") for tile in Tile if tile != Tile.VOID}


def write_tmx(arena: Arena, path: Path) -> None:
    size = f'width="{arena.width}" height="{arena.height}"'
    layers = "".join(
        f'<layer name="{name}" {size}><data encoding="csv">{",".join(map(str, gids.ravel()))}</data></layer>'
        for name, gids in layers_of(arena).items()
    )
    path.write_text(f'<map orientation="orthogonal" {size} tilewidth="32" tileheight="32">{layers}</map>')


def write_infinite(arena: Arena, path: Path) -> None:
    def chunk(gids: np.ndarray, x: int, y: int) -> dict[str, object]:
        packed = zstandard.compress(gids[y : y + 16, x : x + 16].tobytes())
        return {"x": x, "y": y, "width": 16, "height": 16, "data": base64.b64encode(packed).decode()}

    corners = [(x, y) for x in range(0, arena.width, 16) for y in range(0, arena.height, 16)]
    packing = {"type": "tilelayer", "encoding": "base64", "compression": "zstd"}
    layers = [
        packing | {"name": name, "chunks": [chunk(gids, *corner) for corner in corners]}
        for name, gids in layers_of(arena).items()
    ]
    head = {"orientation": "orthogonal", "infinite": True, "tilewidth": 32, "tileheight": 32}
    path.write_text(json.dumps(head | {"layers": layers}))


def write_svg(path: Path) -> None:
    rng, side_px = Random(1), MAX_SIDE * 32
    forms = {
        "walls": '<rect width="96" height="32" transform="translate({},{}) rotate(30)"/>',
        "ice": '<circle cx="{}" cy="{}" r="90"/>',
        "lava": '<path d="M {},{} c 60,-90 150,0 90,60 s -150,30 -90,-60 z"/>',
        "brittle": '<rect x="{}" y="{}" width="64" height="64"/>',
    }
    layers = {"floor": '<rect width="100%" height="100%"/>'}
    for name, form in forms.items():
        layers[name] = "".join(form.format(*rng.choices(range(side_px), k=2)) for _ in range(SHAPES // len(forms)))
    groups = "".join(f'<g id="{name}">{shapes}</g>' for name, shapes in layers.items())
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="{side_px}" height="{side_px}">{groups}</svg>')


def seconds(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Wall time, and CPU time where the system reports a child's."""
    before, started = os.times(), time.perf_counter()
    environment = os.environ | {"SPELLBRINK_HOME": str(folder)}
    subprocess.run([COMMAND, *arguments, "--force"], cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, arena = Path(name), generate("chunks", 1, MAX_SIDE)
        file.save(arena, folder / "large.toml")
        write_png(arena, folder / "large.png")
        write_tmx(arena, folder / "large.tmx")
        write_infinite(arena, folder / "infinite.tmj")
        write_svg(folder / "large.svg")
        jobs = {
            **{f"Generate {style}": f"generate --style {style} --size 256 --seed SEED -o new.toml" for style in STYLES},
            "Export": "export large.toml -o large.tmj",
            "Import that export": "import large.tmj -o new.toml",
            "Import PNG": "import large.png -o new.toml",
            "Import TMX, 5 layers of CSV": "import large.tmx -o new.toml",
            "Import JSON, infinite, 5 layers of zstd": "import infinite.tmj -o new.toml",
            f"Import SVG, {SHAPES:,} shapes": "import large.svg -o new.toml",
        }
        print("| 256×256 | Median | Worst | Median CPU |\n| --- | --- | --- | --- |")
        medians = []
        for label, job in jobs.items():
            runs = [seconds(job.replace("SEED", str(seed)).split(), folder) for seed in range(RUNS)]
            walls, cpus = zip(*runs, strict=True)
            medians.append(statistics.median(walls))
            print(
                f"| {label} | {medians[-1]:.2f} s | {max(walls):.2f} s | {statistics.median(cpus):.2f} s |", flush=True
            )
    sys.exit(0 if max(medians) < BUDGET_S else f"over the budget of {BUDGET_S} s")


if __name__ == "__main__":
    main()
