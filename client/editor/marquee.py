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
        self.pasting: Arena | None = None
        """The piece being pasted. It follows the pointer until a click lays it down."""
        self._last_laid: tuple[Floating, Arena] | None = None

    def choose(self, box: Box | None) -> None:
        self.box, self._last_laid = box, None

    def drop(self) -> None:
        self.choose(None)
        self.pasting = None
        self._history.cancel()

    def lifted(self, symmetry: Symmetry) -> Floating | None:
        """The selection as a floating piece. Moves in a row reuse one piece, so that none erases what it lands on."""
        if self._last_laid is not None and self._last_laid[1] is self._history.settled:
            return self._last_laid[0]
        return None if self.box is None else selection.lift(self._history.settled, self.box, symmetry)

    def lay(self, label: str, floating: Floating) -> None:
        self._history.commit(label, floating.laid())
        self.box, self.pasting, self._last_laid = floating.box, None, (floating, self._history.settled)
        if cut_off := floating.cut_off:
            self._warn(f"Cut short or left off at the map's edge: {cut_off}. Move it back, or undo.")

    def turn(self, label: str, motion: Motion, symmetry: Symmetry) -> None:
        """Turns the piece being pasted, or else the selection, or else the whole map."""
        if self.pasting is not None:
            self.pasting = edits.turn(self.pasting, motion)
        elif floating := self.lifted(symmetry):
            self.lay(label, floating.turned(motion))
        else:
            self._history.commit(label, edits.turn(self._history.settled, motion))

    def delete(self, symmetry: Symmetry) -> None:
        if floating := self.lifted(symmetry):
            self._history.commit("Delete", floating.under)
            self.drop()
