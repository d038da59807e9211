"""The state that the editor's tools, commands and panels share."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from client.editor.marquee import Marquee
from client.editor.viewport import Viewport
from client.ui.kit import Ui
from maps.checks import Problem, problems, warnings
from maps.editing.document import Document
from maps.editing.history import History
from maps.editing.symmetry import symmetry_of
from maps.features import DecalKind
from maps.model import Arena, Cell
from maps.shrinking import Shrinking, heart_cells, shrinking
from maps.tiles import Tile
from shared.base.errors import UserError
from shared.base.text import capitalised, plain

LARGEST_BRUSH = 15

# A cache of one: the game's own cache would fill up with drafts.
_latest_shrinking = functools.lru_cache(maxsize=1)(shrinking.__wrapped__)


@dataclass
class Notice:
    text: str
    bad: bool
    seconds_left: float


@dataclass
class ShrinkPreview:
    progress: float = 0
    playing: bool = True


class Workbench:
    def __init__(self, document: Document, viewport: Viewport) -> None:
        self.viewport = viewport
        self.tile = Tile.WALL
        self.decal: DecalKind = "crack"
        self.templates: dict[str, Any] = {}
        """What the next thing of a kind will be like, by the kind's word."""
        self.brush_size = 1
        self.filled = True
        self.grid_shown = True
        self.clipboard: Arena | None = None
        self.dialog: Callable[[Ui], None] | None = None
        self.notice: Notice | None = None
        self._checked: Arena | None = None
        self._findings: tuple[list[Problem], list[Problem], list[Cell]] = [], [], []
        self.open_document(document)

    def open_document(self, document: Document) -> None:
        self.document = document
        self.marquee = Marquee(document.history, functools.partial(self.say, bad=True))
        self.symmetry = symmetry_of(self.arena)
        self.preview: ShrinkPreview | None = None
        self.selected: dict[str, int] = {}
        """The selected thing of each kind, which the options bar tunes. It is an index, so that it survives undo."""
        self._tuning: str | None = None
        self.viewport.fit(self.arena)

    @property
    def history(self) -> History:
        return self.document.history

    @property
    def arena(self) -> Arena:
        """Without the edit in progress."""
        return self.history.settled

    @property
    def problems(self) -> list[Problem]:
        return self._check()[0]

    @property
    def findings(self) -> list[Problem]:
        """The problems, then the warnings."""
        return self.problems + self._check()[1]

    @property
    def heart_cells(self) -> list[Cell]:
        return self._check()[2]

    @property
    def shrinking(self) -> Shrinking:
        """Slow on a large map, so it is worked out only when asked for, and again only if what it rests on changes."""
        arena = self.arena
        fields = "width", "height", "tiles", "heart", "teleporters"
        return _latest_shrinking(Arena(**{field: getattr(arena, field) for field in fields}))

    def resize_brush(self, step: int) -> None:
        self.brush_size = min(max(self.brush_size + step, 1), LARGEST_BRUSH)

    def edit_whole(self, label: str, arena: Arena) -> None:
        """For an edit that may move every tile, and so leaves no selection."""
        self.marquee.drop()
        self.history.commit(label, arena)

    def tune(self, label: str, arena: Arena) -> None:
        """Shows a slider's work as it goes. Letting go of the slider makes one step of it."""
        self.history.shown, self._tuning = arena, label

    def finish_tuning(self) -> None:
        if self._tuning is not None:
            self.history.commit(self._tuning)
            self._tuning = None

    def say(self, text: str, *, bad: bool = False) -> None:
        self.notice = Notice(plain(text), bad, seconds_left=(4 if bad else 1.5) + len(text) / 25)

    @contextlib.contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.say(capitalised(str(error)), bad=True)

    def _check(self) -> tuple[list[Problem], list[Problem], list[Cell]]:
        if self._checked is not self.arena:
            arena = self._checked = self.arena
            self._findings = problems(arena), warnings(arena), heart_cells(arena)
        return self._findings
