"""Gives a drawing's figures their kinds, by the names of the layers and groups that they are in."""

import re
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from maps.importing import choices, names
from maps.importing.draft import Draft, quoted
from maps.importing.kinds import Kind, singular
from maps.importing.names import Role
from maps.importing.svg.document import name_of
from maps.importing.svg.figures import Figure

LOOSE = "(no layer)"
"""The name by which shapes outside every layer can be assigned."""

_AUTOMATIC_NAME = re.compile(r"(g|group|vector|use|svg|a|switch|xmlid|clip path group|mask group)?[\d\s_-]*", re.I)


@dataclass(frozen=True)
class Naming:
    layer: str = LOOSE
    """The name that decided, or else that of the innermost layer."""
    kind: Kind | None = None
    is_chosen: bool = False
    is_exact: bool = False
    """Whether the user chose the kind or the name is its own word, so that nothing is guessed."""
    is_scenery: bool = False
    is_decoration: bool = False
    left_out: str = ""
    """What hides it or sets it aside, such as "the hidden layer 'old'"."""

    @property
    def called(self) -> str:
        return f"the layer {quoted(self.layer)}"

    def option(self, kind: str = "KIND") -> str:
        return choices.layer(self.layer).option(kind)


class Namer:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known: dict[tuple[Element, Naming, bool], Naming] = {}

    def naming(self, figure: Figure) -> Naming:
        naming, is_cloned = Naming(), False
        for depth, element in enumerate(figure.line):
            key = element, naming, is_cloned
            if key not in self._known:
                self._known[key] = self._within(naming, element, is_cloned, is_at_top=depth == 0)
            naming, is_cloned = self._known[key], is_cloned or element.tag == "use"
        if naming.layer == LOOSE and (chosen := self._draft.choice(choices.layer(LOOSE))):
            naming = replace(naming, kind=chosen, is_chosen=True, is_exact=True)
        return (
            replace(naming, left_out=naming.left_out or f"a hidden shape in {naming.called}")
            if figure.is_hidden
            else naming
        )

    def _within(self, outer: Naming, element: Element, is_cloned: bool, is_at_top: bool) -> Naming:
        name, is_group = name_of(element), element.tag == "g" and not is_cloned
        is_layer = is_group and (element.get("groupmode") == "layer" or (is_at_top and bool(name)))
        is_listed = is_layer or (is_group and not _AUTOMATIC_NAME.fullmatch(name))
        is_hidden = element.get("display", "").lower() == "none"
        own = self._by_name(name, outer, is_group, is_cloned) or (replace(outer, layer=name) if is_listed else outer)
        if is_hidden and (outer.is_decoration or not outer.left_out):
            own = replace(own, is_decoration=False)
            own = replace(
                own, left_out=f"the hidden layer {quoted(name)}" if is_listed else f"a hidden shape in {outer.called}"
            )

        found = Kind.SKIP if own.left_out else own.kind
        is_listed |= own.layer != outer.layer
        by_name = self._draft.choice(choices.layer(name), found, listed=is_listed) if name else None
        # The id serves too, where the drawing shows another name.
        by_id = self._draft.choice(choices.layer(element.attrib["id"]), listed=False) if element.get("id") else None
        if chosen := by_name or by_id:
            return Naming(name, chosen, is_chosen=True, is_exact=True)
        return own

    def _by_name(self, name: str, outer: Naming, is_group: bool, is_cloned: bool) -> Naming | None:
        """Within something that has a kind, a shape or a clone's original is not taken at just any word."""
        exact, meaning = names.numbered_kind(name), names.meaning(name[:80])
        if outer.left_out or outer.kind is Kind.SKIP or (outer.kind and (is_cloned or not (exact or is_group))):
            return None
        if outer.is_chosen and not (exact and is_group):
            return None
        if exact:
            return Naming(name, exact, is_exact=True)
        if is_group and singular(name) == "template":
            return Naming(name, left_out=f"the layer {quoted(name)}")
        if meaning in (Role.DECORATION, Role.OVERHEAD, Role.ACTOR):
            # "Door 2" in a layer of walls is still a wall, as the layer's own word is the surer sign.
            is_overruled = outer.is_exact and meaning is not Role.DECORATION
            if is_overruled or (not is_group and len(names.words_of(name)) > 1):
                return None
            return Naming(name, is_decoration=True, left_out=f"{quoted(name)}, whose name suggests decoration")
        if meaning is Role.SCENERY:
            return None if outer.kind else Naming(name, is_scenery=True)
        kind = Kind.WALL if meaning is Role.COLLISION else meaning
        return Naming(name, kind) if isinstance(kind, Kind) else None
