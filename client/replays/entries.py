"""The replays in the player's folder. Only those on the page are opened, on a thread of their own."""

import contextlib
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from client.render.colours import INK, WHITE, WIZARD_COLOURS
from client.render.pictures import Picture
from maps import picture
from shared.base.errors import UserError
from shared.replay.chunks import SUFFIX
from shared.replay.ledger import Keeping, Ledger
from shared.replay.reader import Replay
from shared.replay.summary import Summary, summarise

_PICTURE_PX = 520, 288


class Details(NamedTuple):
    keeping: Keeping
    summary: Summary | None = None
    picture: Picture | None = None
    trouble: str = ""
    """Why it has no summary."""


class Entries:
    def __init__(self, folder: Path, ledger: Ledger) -> None:
        self._ledger = ledger
        dated = []
        for path in folder.glob("*"):
            with contextlib.suppress(OSError):  # Another game has pruned it.
                if path.suffix.lower() == SUFFIX and path.is_file():
                    dated.append((path.stat().st_mtime, path))
        self.paths = [path for _, path in sorted(dated, reverse=True)]
        self._thread = ThreadPoolExecutor(1, "replay list")
        self._opened: dict[Path, Future[Details]] = {}
        self._keepings: dict[Path, Keeping] = {}

    def details_of(self, page: list[Path]) -> list[Details | None]:
        """None for those that are not open yet. Those of any other page are forgotten."""
        for path in self._opened.keys() - page:
            self._opened.pop(path).cancel()
        found: list[Details | None] = []
        for path in page:
            if path not in self._opened:
                self._opened[path] = self._thread.submit(self._open, path)
            details = self._opened[path].result() if self._opened[path].done() else None
            found.append(details and details._replace(keeping=self._keepings.get(path, details.keeping)))
        return found

    def keep(self, path: Path, wanted: bool) -> None:
        self._ledger.keep(path.name, wanted)
        self._keepings[path] = "kept" if wanted else "own"

    def delete(self, path: Path) -> None:
        self._ledger.delete(path.name)
        self.paths.remove(path)

    def _open(self, path: Path) -> Details:
        keeping = self._ledger.keeping(path.name)
        try:
            with Replay(path) as replay:
                summary = summarise(replay)
        except UserError as error:
            return Details(keeping, trouble=str(error).removeprefix(f"{path.name}: "))
        return Details(keeping, summary, Picture(_picture_of(summary)))


def _picture_of(summary: Summary) -> Image.Image:
    """The map, with a dot where each wizard fell on it, in the colour of whoever did it."""
    arena = summary.arena.model_copy(update={"spawns": (), "heart": None, "zones": ()})
    tile_px = picture.fitting_tile_px(arena, _PICTURE_PX[0])
    image = picture.render(arena, tile_px)
    pen = ImageDraw.Draw(image)
    for death in summary.deaths[-100:]:
        if death.place:
            colour = WHITE if death.color is None else WIZARD_COLOURS[death.color]
            pen.circle([(along + 1) * tile_px for along in death.place], 8, colour[:3], INK[:3], 2)
    return ImageOps.fit(image, _PICTURE_PX)
