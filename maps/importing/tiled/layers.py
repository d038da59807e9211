"""Flattens Tiled's groups into the layers that are shown, from the bottom up."""

from collections.abc import Iterator
from dataclasses import dataclass

from maps.importing.draft import Draft, quoted
from maps.importing.kinds import Kind, kind_named
from maps.importing.tiled.documents import Layer


@dataclass(frozen=True)
class Shown:
    """A layer, with what it takes from the groups around it."""

    layer: Layer
    assigned: Kind | None = None
    named: Kind | None = None
    offset_px: complex = 0j
    hidden: bool = False


def shown_layers(layers: list[Layer], draft: Draft, group: Shown | None = None) -> Iterator[Shown]:
    for layer in layers:
        outer = group or Shown(layer)
        shown = Shown(
            layer,
            draft.assigned(layer.name) or outer.assigned,
            kind_named(layer.name) or kind_named(layer.layer_class) or outer.named,
            outer.offset_px + complex(layer.offsetx, layer.offsety),
            outer.hidden or not layer.visible,
        )
        if shown.hidden and not outer.hidden:
            draft.leave_out(f"the hidden {'group' if layer.type == 'group' else 'layer'} {quoted(layer.name)}")
        if layer.type == "group":
            yield from shown_layers(layer.layers, draft, shown)
        elif shown.hidden:
            continue
        elif layer.type in ("tilelayer", "objectgroup"):
            draft.parts[layer.name] = shown.assigned or shown.named
            yield shown
        else:
            draft.leave_out(f"the image layer {quoted(layer.name)}")
