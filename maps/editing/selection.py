"""A selected box of a map. It floats above the map while it is moved, so the tiles that it passes over are kept."""

from dataclasses import dataclass, replace

from maps.editing import edits, figures, sides
from maps.editing.geometry import Box, Motion, Spot, shift
from maps.editing.symmetry import Symmetry
from maps.editing.things import KINDS, cut_off, whole
from maps.model import Arena


@dataclass(frozen=True)
class Floating:
    under: Arena
    piece: Arena
    corner: Spot
    symmetry: Symmetry
    left_and_right: bool | None = None
    """How the teams faced each other before it was lifted, which `under` may no longer show."""

    @property
    def box(self) -> Box:
        return Box(*self.corner, self.piece.width, self.piece.height)

    @property
    def cut_off(self) -> str:
        """The things on it that would not be wholly on the map."""
        return cut_off(self.piece, whole(self.under).moved(shift(-self.corner[0], -self.corner[1])))

    def laid(self) -> Arena:
        return edits.stamp(self.under, self.piece, self.corner, self.symmetry, self.left_and_right)

    def moved(self, right: int, down: int) -> "Floating":
        return replace(self, corner=(self.corner[0] + right, self.corner[1] + down))

    def turned(self, motion: Motion) -> "Floating":
        """About its middle. Rounding towards zero brings it back to where it was after four quarter turns."""
        piece = edits.turn(self.piece, motion)
        right, down = int((self.piece.width - piece.width) / 2), int((self.piece.height - piece.height) / 2)
        return replace(self, piece=piece).moved(right, down)


def lift(arena: Arena, box: Box, symmetry: Symmetry = Symmetry.NONE) -> Floating:
    """Its twins are lifted with it, unless it overlaps one of them. Then it moves alone."""
    if any(box.overlap(box.moved(motion)) for motion in symmetry.motions(arena.width, arena.height)[1:]):
        symmetry = Symmetry.NONE
    boxes = [box.moved(motion) for motion in symmetry.motions(arena.width, arena.height)]
    left_and_right = sides.are_left_and_right(arena)
    under = edits.paint(arena, figures.rectangle(arena, box), edits.surroundings(arena, box), symmetry)
    for kind in KINDS:
        # A path or a zone that is only partly in the box stays where it is, and whole.
        lifted = boxes[:1] if kind.single else boxes
        under = kind.put(under, [it for it in kind.on(arena) if not any(kind.inside(each, it) for each in lifted)])
        arena = kind.put(arena, [it for it in kind.on(arena) if kind.inside(box, it)])
    piece = edits.reframe(arena, box)
    return Floating(under, piece, (box.left, box.top), symmetry, left_and_right)


def copied(piece: Arena) -> Arena:
    """A piece for the clipboard. It leaves out the heart, since a map has only one."""
    for kind in KINDS:
        if kind.single:
            piece = kind.put(piece, ())
    return piece


def chosen_box(arena: Arena, first: Spot, second: Spot) -> Box | None:
    return Box.between(first, second).overlap(whole(arena))
