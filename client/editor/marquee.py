"""The selection, and the piece that is being pasted."""

from collections.abc import Callable

from maps.editing import edits, selection
from maps.editing.geometry import Box, Motion
from maps.editing.history import History
from maps.editing.selection import Floating
from maps.editing.symmetry import Symmetry
from maps.model import Arena


class Marquee:
    def __init__(self, history: History, warn: Callable[[str], None]) -> None:
        self._history, self._warn = history, warn
        self.box: Box | None = None
        self.carried: Arena | None = None
        """Follows the pointer until a click lays it down."""
        self._resting: tuple[Floating, Arena] | None = None

    def choose(self, box: Box | None) -> None:
        self.box, self._resting = box, None

    def drop(self) -> None:
        self.choose(None)
        self.carried = None
        self._history.cancel()

    def lifted(self, symmetry: Symmetry) -> Floating | None:
        """The same piece floats on from move to move, until some other edit is made."""
        if self._resting is not None and self._resting[1] is self._history.settled:
            return self._resting[0]
        return None if self.box is None else selection.lift(self._history.settled, self.box, symmetry)

    def lay(self, label: str, floating: Floating) -> None:
        self._history.commit(label, floating.laid())
        self.box, self.carried, self._resting = floating.box, None, (floating, self._history.settled)
        if misfits := floating.misfits:
            self._warn(f"Cut short or left off at the map's edge: {misfits}. Move it back, or undo.")

    def turn(self, label: str, motion: Motion, symmetry: Symmetry) -> None:
        """Turns the piece being pasted, or else the selection, or else the whole map."""
        if self.carried is not None:
            self.carried = edits.turn(self.carried, motion)
        elif floating := self.lifted(symmetry):
            self.lay(label, floating.turned(motion))
        else:
            self._history.commit(label, edits.turn(self._history.settled, motion))

    def delete(self, symmetry: Symmetry) -> None:
        if floating := self.lifted(symmetry):
            self._history.commit("Delete", floating.under)
            self.drop()
