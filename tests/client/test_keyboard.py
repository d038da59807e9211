import runpy
from pathlib import Path
from types import SimpleNamespace

import pyglet
import pytest
from pyglet.window import key, mouse

from client.editor import commands, shortcuts
from client.keyboard import PLACES, is_key_name, key_name, symbol_named
from client.system import macos_events
from tests.layouts import AZERTY, DVORAK, GERMAN, RUSSIAN, US


@pytest.mark.parametrize(
    ("layout", "printed"), [(US, "WASD1-"), (AZERTY, "ZQSD1)"), (GERMAN, "WASD1ß"), (RUSSIAN, "ЦФЫВ1-")]
)
def test_labels_show_what_is_printed_on_the_keys(layout, printed):
    assert "".join(layout.label(name) for name in ("W", "A", "S", "D", "1", "MINUS")) == printed
    assert [layout.label(name) for name in ("SPACE", "MB4", "NUM_1")] == ["Space", "MB4", "Num 1"]


@pytest.mark.parametrize(("layout", "place"), [(US, "z"), (AZERTY, "w"), (GERMAN, "y"), (DVORAK, "/"), (RUSSIAN, "z")])
def test_undo_is_on_the_one_key_that_has_z_on_it(layout, place):
    assert [chr(each) for each in PLACES.values() if layout.shortcut(each) == key.Z] == [place]


@pytest.mark.parametrize("layout", [US, AZERTY, GERMAN, DVORAK, RUSSIAN])
def test_every_letter_and_digit_can_be_a_shortcut_on_any_layout(layout):
    assert {chr(layout.shortcut(place)) for place in PLACES.values()} >= set("abcdefghijklmnopqrstuvwxyz0123456789,.-")


@pytest.mark.parametrize(("layout", "printed"), [(US, "[]=-"), (AZERTY, "^$=)"), (GERMAN, "Ü.+-"), (RUSSIAN, "ХЪ=-")])
def test_the_editor_shows_keys_that_the_keyboard_has(layout, printed):
    punctuated = commands.SMALLER, commands.LARGER, commands.ZOOM_IN, commands.ZOOM_OUT
    assert "".join(shortcuts.printed(command.keys, layout) for command in punctuated) == printed


def test_every_key_has_a_name_that_the_settings_take():
    assert all(symbol_named(key_name(place)) == place for place in PLACES.values())
    assert is_key_name(key_name(key.user_key(0xAD)))


def test_the_window_reads_this_system_s_layout(window):
    assert all(window.read_layout().label(key_name(place)) for place in PLACES.values())


def test_macos_has_every_place_once():
    quartzkey = runpy.run_path(Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py")  # Its package needs macOS.
    assert sorted(macos_events.PLACES.values()) == sorted(PLACES.values())
    for letter in "abcdefghijklmnopqrstuvwxyz0123456789":
        assert macos_events.PLACES[quartzkey[f"QZ_{letter}"]] == ord(letter)


@pytest.mark.parametrize(
    ("reported", "kind", "number", "dispatched"),
    [
        (("on_key_press", None, 0), 10, 13, ("on_key_press", key.W, 0)),  # Ц
        (("on_key_release", key.Z, 0), 11, 13, ("on_key_release", key.W, 0)),  # AZERTY
        (("on_key_press", key.TAB, 0), 10, 48, ("on_key_press", key.TAB, 0)),
        (("on_key_press", key.LSHIFT, 1), 12, 56, ("on_key_press", key.LSHIFT, 1)),
        (("on_mouse_press", 1, 2, mouse.MIDDLE, 0), 25, 3, ("on_mouse_press", 1, 2, mouse.MOUSE4, 0)),
        (("on_mouse_release", 1, 2, mouse.MIDDLE, 0), 26, 2, ("on_mouse_release", 1, 2, mouse.MIDDLE, 0)),
        (("on_mouse_scroll", 1, 2, 0, -1.5), 22, 0, ("on_mouse_scroll", 1, 2, 0, 1.5)),
    ],
)
def test_macos_events_are_put_right(reported, kind, number, dispatched):
    ns_event = SimpleNamespace(type=lambda: kind, keyCode=lambda: number, buttonNumber=lambda: number)
    assert macos_events.corrected(reported, lambda: ns_event) == dispatched
