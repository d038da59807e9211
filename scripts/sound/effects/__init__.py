"""The effects, by the name of their file, which is the name of their function after its prefix."""

from scripts.sound.effects import casts, fight, landings, signals, things
from scripts.sound.effects.recipe import Recipe

EFFECTS = {
    prefix + name: recipe
    for prefix, module in (("cast_", casts), ("land_", landings), ("thing_", things), ("", fight), ("", signals))
    for name, recipe in vars(module).items()
    if isinstance(recipe, Recipe)
}
