"""Undo and redo. A step holds a whole arena, so it covers every field that an arena has or will have."""

import pickle
import zlib
from typing import NamedTuple

from maps.model import Arena


class _Step(NamedTuple):
    label: str
    packed: bytes
    """Compressed, so that a day's work on the largest map needs no limit on steps. It never leaves this process."""


class History:
    def __init__(self, arena: Arena) -> None:
        self.settled = arena
        """As the last finished edit left it."""
        self.shown = arena
        """With the edit in progress. A tool sets this as it goes, then commits or cancels."""
        self._undoable: list[_Step] = []
        self._redoable: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def commit(self, label: str, arena: Arena | None = None) -> None:
        """Makes one step of an arena, or of what is shown. An edit that changed nothing is no step."""
        arena = arena or self.shown
        if arena != self.settled:
            self._undoable.append(self._step(label))
            self._redoable.clear()
            self.settled = arena
        self.shown = self.settled

    def cancel(self) -> None:
        self.shown = self.settled

    def undo(self) -> str | None:
        """Returns the label of the step, if there was one."""
        return self._step_between(self._undoable, self._redoable)

    def redo(self) -> str | None:
        return self._step_between(self._redoable, self._undoable)

    def _step(self, label: str) -> _Step:
        return _Step(label, zlib.compress(pickle.dumps(self.settled), level=1))

    def _step_between(self, source: list[_Step], target: list[_Step]) -> str | None:
        if not source:
            return None
        label, packed = source.pop()
        target.append(self._step(label))
        self.settled = self.shown = pickle.loads(zlib.decompress(packed))
        return label
