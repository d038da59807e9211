"""An SVG drawing: what is seen on its page is filled into tiles."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from maps.importing.choices import EMPTY, Sort
from maps.importing.draft import Draft, UndecidedError, quoted
from maps.importing.kinds import GROUNDS, SOLIDS, Kind
from maps.importing.svg import framing, markers, marks
from maps.importing.svg.document import Document
from maps.importing.svg.figures import Figure, Figures, page_size
from maps.importing.svg.naming import Namer, Naming
from maps.importing.svg.painting import Painter
from shared.base.errors import UserError

Named = dict[Figure, Naming]


def read(content: bytes, _folder: Path, draft: Draft) -> None:
    try:
        with np.errstate(all="ignore"):
            _read(Document(content, draft), draft)
    except (ValueError, ArithmeticError) as error:
        raise UserError(f"a number, a unit or a path in this drawing is damaged: {str(error)[:80]}") from error


def _read(document: Document, draft: Draft) -> None:
    figures = Figures(document, draft)
    tracks = markers.tracks(document, figures)
    named = _shown(figures.drawn, {track.line[-1] for track in tracks.values()}, draft)
    if not named:
        draft.require_choices_used()
        raise UndecidedError("it shows no shapes that are not skipped", "give a layer a kind with --layer")
    if document.px_an_inch != 96:
        draft.assume(f"an inch is {document.px_an_inch} px, as in the old Inkscape that saved this", "--tile-size PX")

    kinds = {naming.kind for naming in named.values()}
    names_tiles = any(n.is_exact and not n.is_chosen and n.kind and n.kind.tile is not None for n in named.values())
    to_tiles = framing.frame(
        page_size(document),
        list(named),
        draft,
        may_shrink=not names_tiles,
        may_enlarge=kinds == {None} and not draft.choices.kinds,
    )
    painter = Painter(draft.grid.shape[1], draft.grid.shape[0], to_tiles)
    chooses_tiles = any(part.sort is Sort.LAYER and kind.tile is not None for part, kind in draft.choices.kinds.items())
    may_guess = not (names_tiles or chooses_tiles or (kinds.intersection(GROUNDS) and kinds.intersection(SOLIDS)))

    _paint(_less_things(named, tracks, painter, draft), painter, draft, may_guess)
    draft.require_choices_used()
    if not (names_tiles or chooses_tiles):
        draft.floor_between_walls()
    if not draft.grid.any() and EMPTY not in draft.choices.kinds:
        height, width = draft.grid.shape
        cause = f"no shape of a tile's kind covers the middle of a tile on its page of {width}×{height}"
        raise UndecidedError(cause, "give a kind with --layer or --color, or a smaller --tile-size")


def _shown(drawn: list[Figure], tracks: set[Element], draft: Draft) -> Named:
    namer = Namer(draft)
    named = {figure: namer.naming(figure) for figure in drawn if figure.line[-1] not in tracks}
    if all(naming.left_out for naming in named.values()):  # What is all there is, is no decoration.
        named = {figure: Naming(naming.layer) if naming.is_decoration else naming for figure, naming in named.items()}
    for what, naming in {naming.left_out: naming for naming in reversed(named.values()) if naming.left_out}.items():
        draft.leave_out(what, "" if what.startswith("a hidden shape") else naming.option())
    shown = {figure: naming for figure, naming in named.items() if not naming.left_out and naming.kind is not Kind.SKIP}
    for naming in dict.fromkeys(shown.values()):
        if naming.kind and not naming.is_exact:
            draft.assume(f"{naming.called} is {naming.kind}, as its name suggests", naming.option())
            if naming.kind is Kind.SPAWN:
                draft.mark_spawns_as_guessed()
    return shown


def _less_things(named: Named, tracks: dict[Element, Figure], painter: Painter, draft: Draft) -> Named:
    """Adds the spawns, lights and movers, and gives the figures that are left."""
    wholes: dict[tuple[Element, ...], list[Figure]] = {}
    rest = {}
    for figure, naming in named.items():
        line = markers.whole_of(figure, naming.kind)
        if line and (naming.kind is not Kind.OBSTACLE or line[-1] in tracks):
            wholes.setdefault(line, []).append(figure)
            continue
        rest[figure] = naming
        if naming.kind is Kind.OBSTACLE:
            lack = f"whose movementPath {quoted(line[-1].attrib['movementpath'])} names no path" if line else ""
            draft.assume(f"an obstacle {lack or 'with no movementPath'} is a wall")
    for (*_, element), parts in wholes.items():
        outline, kind = [run for part in parts for run in painter.in_tiles(part)], named[parts[0]].kind
        if kind is Kind.OBSTACLE:
            markers.add_mover(element, outline, painter.in_tiles(tracks[element]), draft)
        elif kind is not None:
            markers.add_spot(kind, element, parts[0], outline, draft)
    return rest


def _paint(named: Named, painter: Painter, draft: Draft, may_guess: bool) -> None:
    by_figure = {figure: marks.marks_of(figure, naming, painter) for figure, naming in named.items()}
    kinds = marks.kinds_of([mark for own in by_figure.values() for mark in own], painter, draft, may_guess=may_guess)
    for figure, own in by_figure.items():
        where = f"in {named[figure].called}"
        if not own:
            draft.leave_out(f"an invisible shape {where}")
        counted = [(mark, kinds[mark]) for mark in own if kinds.get(mark, Kind.SKIP) is not Kind.SKIP]
        if spot := next((kind for _, kind in counted if kind.tile is None), None):
            markers.add_spot(spot, figure.line[-1], figure, painter.in_tiles(figure), draft)
            continue
        covered = 0
        for mark, kind in counted:
            cells = marks.cells_of(mark, kind, painter, draft)
            covered += len(cells[0])
            if kind.tile is not None:
                draft.paint(cells, kind.tile)
        if counted and not figure.stencils and not painter.is_on_map(painter.in_tiles(figure)):
            draft.leave_out(f"what lies off the page of a shape {where}", "--area drawing")
        elif counted and not covered:
            draft.leave_out(f"a shape {where} that covers the middle of no tile", "--tile-size PX")
