"""A chosen box of a map, which floats once it is moved: what it passes over, or rests on for a while, is kept."""

from dataclasses import dataclass, replace

from maps.editing import edits, figures
from maps.editing.geometry import Box, Motion, Spot
from maps.editing.symmetry import Symmetry
from maps.editing.things import KINDS, whole
from maps.model import Arena


@dataclass(frozen=True)
class Floating:
    under: Arena
    piece: Arena
    corner: Spot
    symmetry: Symmetry

    @property
    def box(self) -> Box:
        return Box(*self.corner, self.piece.width, self.piece.height)

    def laid(self) -> Arena:
        return edits.stamp(self.under, self.piece, self.corner, self.symmetry)

    def moved(self, right: int, down: int) -> "Floating":
        return replace(self, corner=(self.corner[0] + right, self.corner[1] + down))

    def turned(self, motion: Motion) -> "Floating":
        """About its middle. Rounding towards zero brings it back to where it was after four quarter turns."""
        piece = edits.turn(self.piece, motion)
        right, down = int((self.piece.width - piece.width) / 2), int((self.piece.height - piece.height) / 2)
        return replace(self, piece=piece).moved(right, down)


def lift(arena: Arena, box: Box, symmetry: Symmetry = Symmetry.NONE) -> Floating:
    """Its twins are lifted with it, unless it lies across one of them: then it is a whole, and moves alone."""
    if any(box.overlap(box.moved(motion)) for motion in symmetry.motions(arena.width, arena.height)[1:]):
        symmetry = Symmetry.NONE
    piece = edits.reframe(arena, box)
    under = edits.clear(arena, symmetry.spread(figures.rectangle(arena, box)), edits.surroundings(arena, box))
    for kind in KINDS:
        if kind.single and not kind.on(piece):
            under = kind.put(under, kind.on(arena))
    return Floating(under, piece, (box.left, box.top), symmetry)


def copied(piece: Arena) -> Arena:
    """For the clipboard: without what a map has only one of."""
    for kind in KINDS:
        if kind.single:
            piece = kind.put(piece, ())
    return piece


def chosen_box(arena: Arena, first: Spot, second: Spot) -> Box | None:
    return Box.between(first, second).overlap(whole(arena))
