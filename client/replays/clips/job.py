"""The game's end of a clip in the making: it starts the process that draws it, and follows its progress."""

import contextlib
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self

from client.replays.clips.order import ClipOrder
from shared.base.processes import module_command
from shared.base.text import plain
from shared.replay.moment import Moment
from shared.replay.writer import ReplayWriter
from shared.sim.spellbook import Spellbook

_LOWEST_PRIORITY = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
"""On Windows. Elsewhere the process lowers its own."""


class ClipJob:
    def __init__(
        self,
        order: ClipOrder,
        tell: Callable[[str], object] = lambda words: None,
        replay: contextlib.AbstractContextManager[Path] | None = None,
    ) -> None:
        """`replay` makes a file to stand for the order's, for as long as it is needed."""
        self.order = order
        self.progress = 0.0
        self.trouble = ""
        self.has_begun = self.is_over = False
        self._tell, self._replay = tell, replay or contextlib.nullcontext(order.replay)
        self._is_cancelled = False

    @classmethod
    def of_moments(cls, moments: Sequence[Moment], book: Spellbook, out: Path, tell: Callable[[str], object]) -> Self:
        return cls(ClipOrder(replay=Path(), out=out, gives_way=True), tell, _temporary_replay(moments, book))

    def cancel(self) -> None:
        """A clip is saved whole or not at all, so nothing is left behind."""
        self._is_cancelled = True

    def run(self) -> None:
        """It blocks until the clip is made."""
        self.has_begun = True
        try:
            with self._replay as path:
                self._draw(self.order.model_copy(update={"replay": path}))
        except OSError as error:
            self.trouble = error.strerror or str(error)
        finally:
            self.is_over = True
        self._tell(f"The clip could not be saved: {self.trouble}." if self.trouble else f"Saved {self.order.out}")

    def _draw(self, order: ClipOrder) -> None:
        with subprocess.Popen(
            module_command("client.replays.clips.process", order.model_dump_json()),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            creationflags=_LOWEST_PRIORITY if order.gives_way else 0,
        ) as process:
            for line in process.stdout or ():
                word, _, rest = line.decode(errors="replace").partition(" ")
                if self._is_cancelled:
                    process.terminate()
                elif word == "progress":
                    self.progress = float(rest)
                elif word == "saved":
                    self.order.out = order.out.with_name(rest.strip())
                elif word == "error":
                    self.trouble = plain(rest)
        if process.returncode and not self.trouble:
            self.trouble = "its process ended early"


@contextlib.contextmanager
def _temporary_replay(moments: Sequence[Moment], book: Spellbook) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="spellbrink-") as folder:
        path, writer = Path(folder, "recent.sbreplay"), ReplayWriter(book, datetime.now())
        with path.open("wb") as file:
            for moment in moments:
                file.writelines(piece() for piece in writer.add(moment))
                time.sleep(0.001)  # Or this thread would keep the interpreter from the game's for 5 ms at a time.
            file.writelines(piece() for piece in writer.finish())
        yield path
