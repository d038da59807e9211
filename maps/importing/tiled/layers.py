"""Flattens Tiled's groups into layers, from the bottom up, and decides which of the hidden ones count."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from maps.importing import choices, names
from maps.importing.draft import Draft, quoted
from maps.importing.kinds import WALLS, Kind, kind_named
from maps.importing.names import Meaning, Role
from maps.importing.sources import Allowance
from maps.importing.tiled import encodings
from maps.importing.tiled.documents import Layer, TiledMap
from maps.importing.tiled.encodings import GID_BITS
from maps.importing.tiled.palette import Palette
from maps.model import MAX_SIDE

MAX_FULL_LAYERS = 64

_LEAST_CHUNK_COST = 256
_MOST_SORTS_ASKED = 4096
_RETIRED = {"old", "backup", "unused", "draft", "disabled"}


@dataclass(frozen=True)
class Setting:
    """What a layer says of itself, or takes from the groups around it."""

    chosen: Kind | None = None
    meaning: Meaning | None = None
    is_exact: bool = False
    """Whether its name is the kind's own word, so that nothing is guessed."""
    collides: bool | None = None
    """What a property says."""
    offset_px: complex = 0j
    hidden_by: Layer | None = None
    is_asked_for: bool = False
    """Whether the user gave a kind to the layer itself, or to the group that hides it."""


@dataclass(frozen=True)
class Sheet:
    """A layer with something in it. Its tiles are listed, each with its place on Tiled's grid."""

    layer: Layer
    setting: Setting
    xs: NDArray[np.int64]
    ys: NDArray[np.int64]
    gids: NDArray[np.int64]
    """With the bits that flip them."""
    walls_only: bool = False

    @property
    def called(self) -> str:
        return f"the layer {quoted(self.layer.name)}"

    def option(self, kind: str = "KIND") -> str:
        return choices.layer(self.layer.name).option(kind)


def used_sheets(tiled: TiledMap, palette: Palette, draft: Draft) -> list[Sheet]:
    refusal = f"its layers hold more tiles than the limit, which is {MAX_FULL_LAYERS} of {MAX_SIDE}×{MAX_SIDE}"
    allowance = Allowance(MAX_FULL_LAYERS * MAX_SIDE**2, refusal)
    sheets = [_sheet(layer, setting, tiled, allowance) for layer, setting in _leaves(tiled.layers, Setting(), draft)]
    sheets = [_with_property(sheet, tiled, palette) for sheet in sheets if len(sheet.gids) or sheet.layer.objects]
    ground_is_shown = any(
        len(sheet.gids) and not sheet.setting.hidden_by and sheet.setting.meaning not in (Kind.SPAWN, Kind.LIGHT)
        for sheet in sheets
    )

    used, hidden = [], {}
    for sheet in sheets:
        setting, hider = sheet.setting, sheet.setting.hidden_by
        found = Kind.WALL if setting.meaning is Role.COLLISION else setting.meaning
        if hider is None or setting.is_asked_for:
            used.append(sheet)
        elif not ground_is_shown:
            draft.assume(f"{sheet.called} counts though it is hidden, as no layer with ground is shown", sheet.option())
            used.append(sheet)
        elif _holds_collisions(sheet, palette):
            draft.assume(f"{sheet.called} counts though it is hidden, as it holds collisions", sheet.option("skip"))
            used.append(replace(sheet, walls_only=True))
        else:
            hidden[id(hider)], found = hider, Kind.SKIP
        draft.choice(choices.layer(sheet.layer.name), found if isinstance(found, Kind) else None)
    for hider in hidden.values():
        noun = "group" if hider.type == "group" else "layer"
        draft.leave_out(f"the hidden {noun} {quoted(hider.name)}", choices.layer(hider.name).option())
    return [sheet for sheet in used if sheet.setting.chosen is not Kind.SKIP]


def has_backdrop(layers: list[Layer]) -> bool:
    """Whether a picture is shown, which a map with no tiles for its ground stands on."""
    return any(layer.visible and (layer.type == "imagelayer" or has_backdrop(layer.layers)) for layer in layers)


def _leaves(layers: list[Layer], outer: Setting, draft: Draft) -> Iterator[tuple[Layer, Setting]]:
    for layer in layers:
        if layer.type == "imagelayer":
            if layer.visible and not outer.hidden_by:
                draft.leave_out(f"the image layer {quoted(layer.name)}")
            continue
        part = choices.layer(layer.name)
        chosen = draft.choice(part) if layer.layers else draft.chosen(part)
        exact = kind_named(layer.name) or kind_named(layer.layer_class)
        named = exact or names.meaning(layer.name[:80]) or names.meaning(layer.layer_class[:80])
        meaning, collides = named or names.meant_by(layer.properties), names.collides(layer.properties)
        setting = Setting(
            chosen or outer.chosen,
            meaning or outer.meaning,
            exact is not None if meaning else outer.is_exact,
            outer.collides if collides is None else collides,
            outer.offset_px + complex(layer.offsetx, layer.offsety),
            outer.hidden_by if layer.visible else layer,
            chosen is not None or (outer.is_asked_for and layer.visible),
        )
        yield from _leaves(layer.layers, setting, draft) if layer.type == "group" else [(layer, setting)]


def _with_property(sheet: Sheet, tiled: TiledMap, palette: Palette) -> Sheet:
    """In some games `collides` on a layer makes all of it solid. In others it turns on its tiles' own collisions."""
    setting = sheet.setting
    if setting.collides is False and setting.meaning in (*WALLS, Role.COLLISION, Role.SCENERY):
        return replace(sheet, setting=replace(setting, meaning=Role.DECORATION, is_exact=False))
    is_ground = len(sheet.gids) and (setting.meaning is Kind.FLOOR or len(sheet.gids) == tiled.width * tiled.height)
    if not setting.collides or is_ground or setting.meaning in (Kind.BRITTLE, Kind.LAVA) or _colliding(sheet, palette):
        return sheet
    return replace(sheet, setting=replace(setting, meaning=Role.COLLISION, is_exact=False))


def _colliding(sheet: Sheet, palette: Palette) -> int:
    """How many of its tiles collide by themselves."""
    gids, counts = np.unique(sheet.gids & GID_BITS, return_counts=True)
    pairs = zip(gids[:_MOST_SORTS_ASKED].tolist(), counts.tolist(), strict=False)
    return sum(count for gid, count in pairs if palette.facts(gid).collides)


def _holds_collisions(sheet: Sheet, palette: Palette) -> bool:
    """Authors hide these, since they cover the art. An earlier try that was hidden for being wrong does not count."""
    layer, meaning = sheet.layer, sheet.setting.meaning
    if _RETIRED.intersection(names.words_of(layer.name) + names.words_of((sheet.setting.hidden_by or layer).name)):
        return False
    if meaning is Role.COLLISION or sheet.setting.collides:
        return True
    if layer.objects:
        marked = (names.meaning((item.type or item.name)[:80]) for item in layer.objects)
        return meaning in WALLS or any(meant in (*WALLS, Role.COLLISION) for meant in marked)
    return meaning in (None, *WALLS) and _colliding(sheet, palette) > len(sheet.gids) / 2


def _sheet(layer: Layer, setting: Setting, tiled: TiledMap, allowance: Allowance) -> Sheet:
    right, down = setting.offset_px.real / tiled.tilewidth, setting.offset_px.imag / tiled.tileheight
    columns = [np.zeros((3, 0), np.int64)]
    for chunk in layer.chunks or ([layer] if layer.type == "tilelayer" and not tiled.infinite else []):
        allowance.spend(max(chunk.width * chunk.height, _LEAST_CHUNK_COST))
        gids = encodings.gids(layer, chunk)
        ys, xs = np.nonzero(gids & GID_BITS)
        columns.append(np.stack([xs + chunk.x + round(right), ys + chunk.y + round(down), gids[ys, xs]]))
    xs, ys, gids = np.concatenate(columns, axis=1)
    return Sheet(layer, setting, xs, ys, gids)
