"""Turns Tiled's objects into walls, spawns, lights and the other things on a map."""

import re
from typing import NamedTuple

import numpy as np

from maps.editing.geometry import Box
from maps.editing.things import BY_WORD, KINDS
from maps.importing import choices, names, raster
from maps.importing.draft import Draft, details_of, quoted
from maps.importing.kinds import SOLIDS, WALLS, Kind, singular
from maps.importing.names import Meaning, Role
from maps.importing.raster import Affine, Pen, Run, stretch
from maps.importing.tiled import shapes
from maps.importing.tiled.canvas import COLLIDING, Brush, Canvas, Grounds
from maps.importing.tiled.documents import MapObject
from maps.importing.tiled.encodings import GID_BITS
from maps.importing.tiled.layers import Sheet
from maps.importing.tiled.palette import Facts, Palette
from maps.importing.tiled.references import References

_MOST_CORNERS = 65  # One more than a mover's path holds, so that a longer one is noticed.
_DETAILS = {"colour"} | {key for kind in KINDS for key in details_of(kind.type)}
_MOST_WORDS_IN_A_NAME = 3  # "Go to the water route" names a trigger, and no water.
_ROOM_SHARE = 0.8


class _Item(NamedTuple):
    """An object, with what its template and its tile say."""

    shape: MapObject
    tile: Facts
    to_tiles: Affine
    sheet: Sheet

    @property
    def class_name(self) -> str:
        return self.shape.type or self.tile.class_name

    @property
    def label(self) -> str:
        """Its class, unless it has none or only its name means anything. With neither, a property may name it."""
        is_told_by_name = names.meaning(self.shape.name[:80]) and not names.meaning(self.class_name[:80])
        own = self.shape.name if is_told_by_name or not self.class_name else self.class_name
        return own or names.class_in(self.shape.properties)

    @property
    def meaning(self) -> Meaning | None:
        short = [
            text[:80]
            for text in (self.class_name, self.shape.name)
            if len(names.words_of(text)) <= _MOST_WORDS_IN_A_NAME
        ]
        return next(filter(None, map(names.meaning, short)), None) or names.meant_by(self.shape.properties)

    @property
    def called(self) -> str:
        by = "of class" if self.label == self.class_name else "named"
        return f"an object {f'{by} {quoted(self.label)}' if self.label else 'with no class'} in {self.sheet.called}"

    def option(self) -> str:
        return choices.layer(self.label).option() if self.label else self.sheet.option()


class ObjectLayers:
    def __init__(
        self, grid_px: complex, frame: Box, palette: Palette, references: References, canvas: Canvas, draft: Draft
    ) -> None:
        self._grid_px, self._palette, self._references, self._canvas = grid_px, palette, references, canvas
        self._draft = draft
        self._to_tiles = Affine(origin=-complex(frame.left, frame.top)).after(stretch(grid_px).inverse())
        self._unknown: list[_Item] = []

    def add_layer(self, sheet: Sheet) -> None:
        to_tiles = self._to_tiles.after(Affine(origin=sheet.setting.offset_px))
        items = [_Item(*self._whole(placed), to_tiles, sheet) for placed in sheet.layer.objects]
        # Where most objects say that they are walls, one that says something else is none, whatever its layer's name.
        walls_say_so = sum(item.meaning in WALLS for item in items) > len(items) / 2
        walls: list[_Item] = []
        for item in items:
            use = self._use(item, walls_say_so)
            if not item.shape.visible:
                self._draft.leave_out(f"a hidden object in {sheet.called}")
            elif use is None:
                self._unknown.append(item)
            elif isinstance(use, str):
                self._add_thing(use, item)
            elif use.kind is not Kind.SKIP:
                if use.grounds in (Grounds.NAME, Grounds.COLLISION):
                    self._draft.assume(f"{use.kind} for {item.called}", item.option())
                if not self._paint(item, use) and use.kind in SOLIDS:
                    walls.append(item)
        for item in walls:
            self._paint_thin_wall(item)

    def guess_walls(self) -> None:
        """For a map that marks none."""
        unknown, self._unknown = self._unknown, []
        for item in unknown:
            if Role.SCENERY in (item.meaning, item.sheet.setting.meaning) or item.tile.looks_like_wall:
                self._draft.assume(f"wall for {item.called}, as the map marks no walls", item.option())
                self._paint(item, Brush(Kind.WALL, Grounds.NAME))
            else:
                self._unknown.append(item)

    def report_unknown(self) -> None:
        for item in self._unknown:
            self._draft.leave_out(item.called, item.option())

    def _whole(self, placed: MapObject) -> tuple[MapObject, Facts]:
        """With what its template says, wherever the object itself says nothing."""
        found = self._references.template(placed.template) if placed.template else None
        if found is None:
            return placed, self._palette.facts(placed.gid & GID_BITS)
        template, palette = found
        self._canvas.raster.work.spend(10 * len(template.properties) + len(template.polygon or template.polyline))
        own = {key: getattr(placed, key) for key in placed.model_fields_set}
        own["type"] = placed.type or template.type
        own["properties"] = template.properties | placed.properties
        whole = template.model_copy(update=own)
        return whole, (self._palette if placed.gid else palette).facts(whole.gid & GID_BITS)

    def _use(self, item: _Item, walls_say_so: bool) -> Brush | str | None:
        """A brush, or the word for a thing that has no kind."""
        setting, own = item.sheet.setting, item.meaning
        word = singular(item.class_name or item.sheet.layer.name)
        is_open_question = word not in BY_WORD and names.numbered_kind(item.label) is None
        found = Kind.WALL if own is Role.COLLISION else own if isinstance(own, Kind) else None
        by_class, by_name = (
            self._draft.choice(choices.layer(text), found, listed=is_open_question and text == item.label)
            if text
            else None
            for text in (item.class_name, item.shape.name or item.label)
        )
        if chosen := by_name or by_class or setting.chosen:
            return Brush(chosen, Grounds.CHOSEN)
        if word in BY_WORD:
            return word
        if exact := names.numbered_kind(item.class_name):
            return Brush(exact, Grounds.EXACT)
        return _guess(item, walls_say_so)

    def _add_thing(self, word: str, item: _Item) -> None:
        shape = item.shape
        details = {key: shape.properties[key] for key in _DETAILS if key in shape.properties}
        run = item.to_tiles.runs([shapes.outline(shape, item.tile)])[0]
        corners = run.points[:-1] if run.closed else run.points
        if word in ("zone", "goal", "conveyor"):
            low, high = raster.bounds([run])
            spots = np.array([low + 0.5 + 0.5j])
            details |= {"width": round((high - low).real), "height": round((high - low).imag)}
            details |= {"name": shape.name} if shape.name else {}
        elif word == "mover" and (shape.polygon or shape.polyline):
            spots = corners[:_MOST_CORNERS]
            details.setdefault("closed", run.closed)
        elif word == "teleporter":
            if not shape.polyline:
                self._draft.leave_out("a teleporter that is not a polyline from one pad to the other")
                return
            spots = corners[[0, -1]]
        else:
            spots = np.array([corners.mean()])
        if (colour := details.get("color", details.get("colour"))) is not None:
            details["color"] = without_alpha(colour)
        self._draft.add(word, [(round(spot.real, 9), round(spot.imag, 9)) for spot in spots.tolist()], details)

    def _outlines(self, item: _Item, brush: Brush) -> list[Run]:
        if item.tile.shapes and brush.kind in SOLIDS:
            return item.to_tiles.runs(shapes.collisions_of_object(item.shape, item.tile))
        return item.to_tiles.runs([shapes.outline(item.shape, item.tile)])

    def _paint(self, item: _Item, brush: Brush) -> bool:
        """Says whether it covered any tile."""
        if brush.kind.tile is None:
            if brush.kind is Kind.SPAWN and brush.grounds is Grounds.NAME:
                self._draft.mark_spawns_as_guessed()
            self._add_thing(brush.kind, item)
            return True
        outlines = self._outlines(item, brush)
        cells = raster.joined(*map(self._canvas.covered, outlines))
        if brush.kind in SOLIDS and brush.grounds in (Grounds.NAME, Grounds.COLLISION) and self._is_a_room(cells):
            self._draft.assume(f"{item.called} is the edge of the play area, as it covers the map", item.option())
            cells = self._canvas.raster.stroke(outlines, Pen(1.01, join="miter"))
        # An object is not drawn in its game, so its layer may well lie under the ground's.
        self._canvas.paint(cells, COLLIDING if brush.kind in WALLS else brush)
        if not len(cells[0]) and brush.kind not in SOLIDS:
            self._draft.leave_out(f"{item.called} that covers the middle of no tile")
        return len(cells[0]) > 0

    def _is_a_room(self, cells: raster.Cells) -> bool:
        return len(cells[0]) > _ROOM_SHARE * self._draft.grid.size

    def _paint_thin_wall(self, item: _Item) -> None:
        cells = raster.joined(*map(self._canvas.thin_wall, self._outlines(item, COLLIDING)))
        if len(cells[0]):
            self._draft.assume(f"a thin wall in {item.sheet.called} is one tile wide")
            self._canvas.paint(cells, COLLIDING)
        else:
            self._draft.leave_out(f"{item.called} that covers the middle of no tile")


def _guess(item: _Item, walls_say_so: bool) -> Brush | None:
    shape, own, setting = item.shape, item.meaning, item.sheet.setting
    of_layer = setting.meaning
    by_layer = COLLIDING if of_layer is Role.COLLISION else None
    if isinstance(of_layer, Kind):
        by_layer = Brush(of_layer, Grounds.EXACT if setting.is_exact else Grounds.NAME)
    if by_layer and by_layer.kind.tile is None and by_layer.grounds is Grounds.EXACT and not item.class_name:
        return by_layer
    if shape.text is not None or of_layer is Role.OVERHEAD:
        return None
    if own is Kind.SPAWN or (own is Role.ACTOR and names.meaning(shape.name[:80]) is Kind.SPAWN):
        is_anothers = any(map(names.is_creature_or_item, (item.class_name, item.sheet.layer.name)))
        return None if is_anothers else Brush(Kind.SPAWN, Grounds.NAME)
    if own is Kind.LIGHT and not shape.gid:
        return Brush(own, Grounds.NAME)
    if by_layer and by_layer.kind.tile is None:
        return None if own is Role.ACTOR else by_layer._replace(grounds=Grounds.NAME)

    collides = names.collides(shape.properties)
    has_extent = bool(shape.width or shape.height or shape.gid or shape.polygon or shape.polyline)
    if collides is False or (not collides and (own in (Role.ACTOR, Role.DECORATION, Role.OVERHEAD) or not has_extent)):
        return None
    if own in (Kind.BRITTLE, Kind.LAVA, Kind.ICE, Kind.VOID):
        return Brush(own, Grounds.NAME)
    if collides or own is Role.COLLISION or item.tile.collides:
        return COLLIDING
    if own in WALLS:
        return Brush(Kind.WALL, Grounds.NAME)
    if by_layer and by_layer.kind in WALLS:
        return None if item.label and walls_say_so and by_layer != COLLIDING else by_layer
    if names.numbered_kind(shape.name) is Kind.FLOOR:
        return Brush(Kind.FLOOR, Grounds.NAME)
    return by_layer


def without_alpha(colour: object) -> object:
    """Tiled writes #AARRGGBB."""
    return colour[3:] if isinstance(colour, str) and re.fullmatch(r"#[0-9a-fA-F]{8}", colour) else colour
