"""Moves the keys of a format 1 settings file, which went by their letters, to the places that those letters have."""

import re
from collections.abc import Callable

from pyglet.window import key

from client.keyboard import PLACES, Layout, key_name, symbol_named
from client.keys import PRESETS, Action, Preset

_AZERTY = Layout(dict(zip(PLACES.values(), "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<", strict=True)))
_AZERTY_LETTERS: dict[Action, str] = {**PRESETS["qwerty"], "up": "Z", "left": "Q", "strike": "A"}

PlaceOfCode = Callable[[int], int | None]


def keys_by_place(
    preset: Preset, keys: dict[Action, str], layout: Layout, place_of_code: PlaceOfCode
) -> dict[Action, str]:
    """Both `keys` and the result hold only what differs from the preset."""
    if preset == "qwerty" and not keys:  # The player chose nothing, and on some layouts could hardly move.
        return {}
    if preset == "azerty" and layout.place_of("a") != key.Q:  # Another layout happens to be in use.
        layout = _AZERTY
    letters = (_AZERTY_LETTERS if preset == "azerty" else PRESETS[preset]) | keys
    found = {action: _place(name, layout, place_of_code) for action, name in letters.items()}
    places = {action: name for action, name in found.items() if name}
    for action, name in letters.items():
        if action not in places:  # No key has that letter now. Its US place will do, if that is free.
            choices = name, PRESETS[preset][action], *map(key_name, PLACES.values())
            places[action] = next(choice for choice in choices if choice not in places.values())
    return {action: name for action, name in places.items() if name != PRESETS[preset][action]}


def _place(name: str, layout: Layout, place_of_code: PlaceOfCode) -> str | None:
    if code := re.fullmatch(r"USER_KEY\(([0-9A-F]{1,4})\)", name):
        place = place_of_code(int(code[1], 16))
        return key_name(place) if place else name
    symbol = symbol_named(name)
    if symbol is None or not key.SPACE < symbol <= key.ASCIITILDE:
        return name
    place = symbol if chr(symbol).isdigit() else layout.place_of(chr(symbol))
    return key_name(place) if place else None
