"""Splits figures into their fills and strokes, and gives each a kind: by a choice, by a name, or by its colour."""

from dataclasses import dataclass

import numpy as np

from maps.importing import choices, colours, raster
from maps.importing.draft import Draft
from maps.importing.kinds import GROUNDS, SOLIDS, Kind
from maps.importing.raster import Cells
from maps.importing.svg.figures import Figure
from maps.importing.svg.naming import Naming
from maps.importing.svg.painting import THICK_STROKE_TILES, Painter
from maps.importing.svg.paints import Paint

_UNSEEN_OPACITY, _FAINT_OPACITY = 0.02, 0.5
_MOST_LISTED_COLOURS = 256


@dataclass(frozen=True, eq=False)
class Mark:
    figure: Figure
    naming: Naming
    paint: Paint
    is_stroke: bool
    is_edging: bool
    """Whether it is a thin line round a filled shape, which is most often there only for looks."""


def marks_of(figure: Figure, naming: Naming, painter: Painter) -> list[Mark]:
    fill, stroke = (
        paint if paint and paint.opacity > _UNSEEN_OPACITY else None for paint in (figure.fill, figure.stroke)
    )
    is_edging = fill is not None and painter.stroke_tiles(figure) < THICK_STROKE_TILES
    return [
        Mark(figure, naming, paint, is_stroke, is_stroke and is_edging)
        for paint, is_stroke in ((fill, False), (stroke, True))
        if paint
    ]


def kinds_of(marks: list[Mark], painter: Painter, draft: Draft, *, may_guess: bool) -> dict[Mark, Kind]:
    """Of the marks that count."""
    chosen = {colour: draft.chosen(choices.colour(colour)) for colour in {mark.paint.colour for mark in marks}}
    solid_layers = {mark.naming.layer for mark in marks if mark.paint.opacity >= _FAINT_OPACITY}
    # Black walls do not make a wall of the black hairline that a program puts round every shape.
    body_colours = {mark.paint.colour for mark in marks if not mark.is_edging}
    kinds: dict[Mark, Kind] = {}
    unnamed = []
    for mark in marks:
        naming, colour = mark.naming, mark.paint.colour
        if kind := chosen[colour]:
            if not (mark.is_edging and colour in body_colours):
                kinds[mark] = kind
        elif mark.paint.opacity < _FAINT_OPACITY and (naming.layer in solid_layers if naming.kind else solid_layers):
            draft.leave_out(f"a faint shape in {naming.called}, taken for shading", choices.colour(colour).option())
        elif naming.kind is None:
            unnamed.append(mark)
        elif not mark.is_edging:
            kinds[mark] = naming.kind

    guesses = _guesses(marks, unnamed, kinds, painter, draft) if may_guess else {}
    if not may_guess and not draft.choices.has(choices.Sort.LAYER):
        guesses = _ground_beneath(marks, unnamed, kinds, draft)
    for mark in unnamed:
        if mark not in guesses and not mark.is_edging:
            draft.leave_out(f"a shape in {mark.naming.called}, whose name is not a kind", mark.naming.option())
    _offer_colours(marks, kinds | guesses, chosen, draft)
    return kinds | guesses


def cells_of(mark: Mark, kind: Kind, painter: Painter, draft: Draft | None = None) -> Cells:
    """As it is shown, except that a line too thin to cover tiles stands for a row of them, or for what it encloses."""
    figure, notes = mark.figure, []
    if not mark.is_stroke:
        cells = painter.area(figure)
        if kind in SOLIDS and len(cells[0]) < 0.8 * len((spine := painter.spine(figure))[0]):
            cells, notes = raster.joined(cells, spine), ["a thin wall {} is one tile wide"]
    elif painter.stroke_tiles(figure) >= THICK_STROKE_TILES:
        cells = painter.line(figure)
    else:
        encloses = not mark.is_edging and mark.naming.kind is kind and (mark.naming.is_exact or kind not in SOLIDS)
        outline = painter.in_tiles(figure)
        areas = [run for run in outline if run.closed and encloses]
        lines = [run for run in outline if not (run.closed and encloses)]
        parts = [painter.area(figure, areas)] if areas else []
        cells = raster.joined(*parts, *([painter.line(figure, lines)] if lines else []))
        notes = ["a thin outline {} is filled"] * bool(areas) + ["a thin line {} is one tile wide"] * bool(lines)
    for note in notes:
        if draft:
            draft.assume(note.format(f"in {mark.naming.called}"), "--tile-size PX")
    return cells


def _guesses(
    marks: list[Mark], unnamed: list[Mark], known: dict[Mark, Kind], painter: Painter, draft: Draft
) -> dict[Mark, Kind]:
    """The colours are judged as they are seen together, so the marks that have a kind already are drawn too."""
    if not unnamed:
        return {}
    open_marks = [mark for mark in unnamed if not mark.is_edging]
    seen = {*open_marks, *known}
    numbers = {colour: number for number, colour in enumerate(dict.fromkeys(mark.paint.colour for mark in marks))}
    picture = np.full(draft.grid.shape, colours.NOTHING, np.intp)
    for mark in marks:
        if mark in seen:
            looks = Kind.WALL if colours.is_dark(mark.paint.colour) else Kind.FLOOR
            picture[cells_of(mark, looks, painter)] = numbers[mark.paint.colour]
    floors = [mark.paint.colour for mark, kind in known.items() if kind is Kind.FLOOR]
    by_colour = colours.guess_kinds(picture, list(numbers), numbers[floors[0]] if floors else None)
    fills = [mark.paint.colour for mark in open_marks if not mark.is_stroke]
    has_floor = floors or any(by_colour[colour] is Kind.FLOOR for colour in fills)
    if fills and not has_floor and any(kind in SOLIDS for kind in known.values()):
        by_colour = colours.guess_kinds(picture, list(numbers), numbers[fills[0]])  # The walls stand on something.

    guesses = {}
    for mark in open_marks:
        kind = Kind.WALL if mark.naming.is_scenery else by_colour[mark.paint.colour]
        if not (mark.is_stroke and kind is Kind.FLOOR and painter.stroke_tiles(mark.figure) < THICK_STROKE_TILES):
            guesses[mark] = kind
    if not any(kind in SOLIDS for kind in (guesses | known).values()):
        edgings = (mark for mark in unnamed if mark.is_edging and by_colour[mark.paint.colour] is Kind.WALL)
        guesses |= dict.fromkeys(edgings, Kind.WALL)

    told = ((mark.naming if mark.naming.is_scenery else mark.paint.colour, kind) for mark, kind in guesses.items())
    for by, kind in dict.fromkeys(told):
        if isinstance(by, Naming):
            draft.assume(f"{by.called} is {kind}, as its name suggests", by.option())
        else:
            draft.assume(f"the colour {by} is {kind}", choices.colour(by).option())
    return guesses


def _ground_beneath(marks: list[Mark], unnamed: list[Mark], known: dict[Mark, Kind], draft: Draft) -> dict[Mark, Kind]:
    """Where walls are named and no ground is, they stand on whatever was drawn before them."""
    if any(kind in GROUNDS for kind in known.values()):
        return {}
    beneath = set(marks[: next((index for index, mark in enumerate(marks) if mark in known), 0)])
    guesses = {mark: Kind.FLOOR for mark in unnamed if mark in beneath and not mark.is_stroke}
    for mark in guesses:
        draft.assume(f"a shape in {mark.naming.called} is floor, as it lies under the rest", mark.naming.option())
    return guesses


def _offer_colours(marks: list[Mark], kinds: dict[Mark, Kind], chosen: dict[str, Kind | None], draft: Draft) -> None:
    taken_for: dict[str, set[Kind]] = {}
    for mark in marks:
        taken_for.setdefault(mark.paint.colour, set()).update([kinds[mark]] if mark in kinds else [])
    for number, (colour, all_kinds) in enumerate(taken_for.items()):
        found = None if len(all_kinds) > 1 or chosen[colour] else next(iter(all_kinds), Kind.SKIP)
        draft.choice(choices.colour(colour), found, listed=number < _MOST_LISTED_COLOURS)
