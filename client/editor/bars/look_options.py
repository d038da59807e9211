"""The options of the tools for lights, decals and the mood."""

from collections.abc import Sequence
from typing import TypeVar, get_args

from client.editor import buttons, tools
from client.editor.bars import sliders
from client.editor.bars.prop_options import next_button
from client.editor.editor import Editor
from client.ui.kit import Ui
from client.ui.layout import Rect
from maps.features import DecalKind, Theme

Word = TypeVar("Word", bound=str)

_LIGHT_MIXER = sliders.ColourMixer("Hue", "Richness")
_AMBIENT_MIXER = sliders.ColourMixer("Ambient hue", "Ambient richness", "Ambient level")


def light(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, tool = editor.bench, tools.LIGHT
    colour, radius, brightness, done, rest = room.columns(310, 150, 150, 104, None, gap=12)
    template = tool.template(bench)
    tuned = template._replace(
        color=_LIGHT_MIXER(ui, colour, template.color),
        radius=sliders.number(ui, radius, "Radius", template.radius, 1, 24, 0.5),
        brightness=sliders.number(ui, brightness, "Brightness", template.brightness, 0.1, 3, 0.05, "×"),
    )
    tool.tune(bench, tuned)
    next_button(ui, done, bench, tool)
    return rest


def decal(ui: Ui, room: Rect, editor: Editor) -> Rect:
    kinds, rest = room.columns(230, None)
    editor.bench.decal = _one_of(ui, kinds, get_args(DecalKind), editor.bench.decal)
    return rest


def mood(ui: Ui, room: Rect, editor: Editor) -> Rect:
    bench, shown = editor.bench, editor.bench.history.shown
    themes, colour, rest = room.columns(320, 420, None, gap=16)
    if (theme := _one_of(ui, themes, get_args(Theme), shown.theme)) != shown.theme:
        bench.history.commit("Theme", bench.arena.changed(theme=theme))
    if (ambient := _AMBIENT_MIXER(ui, colour, shown.ambient)) != shown.ambient:
        bench.tune("Ambient light", bench.arena.changed(ambient=ambient))
    return rest


def _one_of(ui: Ui, room: Rect, words: Sequence[Word], chosen: Word) -> Word:
    for rect, word in zip(room.columns(*[None] * len(words), gap=4), words, strict=True):
        if buttons.flat(ui, rect, word.capitalize(), on=word == chosen, boxed=True):
            chosen = word
    return chosen
