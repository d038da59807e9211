import tomllib
from pathlib import Path

import pytest
import tomli_w
from arcade import key
from pyglet.window import mouse

from client.keyboard import PLACES
from client.keys import PRESETS
from client.screens.menu import MenuScreen
from client.settings import Settings, load_settings, save_settings
from tests.layouts import AZERTY, DVORAK, GERMAN, RUSSIAN, US


def load(layout=US):
    return load_settings(layout, lambda x11_keycode: PLACES.get(x11_keycode - 8))


def test_settings_persist():
    settings = Settings(name="Ζωή", color=3, music_volume=0, quality="low", preset="azerty").with_key("bolt", "X")
    save_settings(settings)
    assert load() == (settings, "")


def test_a_typed_file_reads_like_a_clean_one(tmp_path):
    (tmp_path / "settings.toml").write_bytes(b'\xef\xbb\xbfPreset = "AZERTY"\r\n\r\n[Keys]\r\nBolt = "space "\r\n')
    assert load() == (Settings(preset="azerty", keys={"bolt": "SPACE"}), "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name = ", "not valid TOML"),
        (b"\xff\xfe", "not UTF-8"),
        (b"music_volume = 9", "music_volume"),
        (b"format = 3", "format"),
        (b"fulscreen = true", "unknown key 'fulscreen'"),
        (b'[keys]\nbolt = "spase"', "no key called 'SPASE'"),
    ],
)
def test_a_damaged_file_is_set_aside_and_reported_never_overwritten(tmp_path, content, cause):
    for number in (1, 2):
        (tmp_path / "settings.toml").write_bytes(content)
        settings, notice = load()
        save_settings(settings)
        assert settings == Settings()
        assert cause in notice
        assert f"settings.damaged-{number}.toml" in notice
    assert [path.read_bytes() for path in tmp_path.glob("settings.damaged-*")] == [content] * 2


def test_taking_a_key_that_is_in_use_swaps_the_two():
    bindings = Settings().with_key("strike", "SPACE").bindings
    assert (bindings["strike"], bindings["escape"]) == ("SPACE", "Q")


@pytest.mark.parametrize("preset", ["qwerty", "azerty", "trackpad"])
def test_no_preset_gives_one_key_two_jobs(preset):
    assert len(set(PRESETS[preset].values())) == len(PRESETS[preset])


def test_changes_are_kept_when_the_game_ends_with_the_dialog_open(window, user):
    window.show_view(MenuScreen(window))
    user.click("Settings")
    user.click("Reduced motion")
    window.hide_view()
    assert load()[0].reduced_motion


def test_the_dialog_changes_and_saves_the_settings(window, user):
    window.show_view(MenuScreen(window))
    user.click("Settings")
    user.click("Your name")
    user.type("Ёж")
    for label in ("Colour 4", "Reduced motion", "Strike"):
        user.click(label)
    user.press(key.X)
    user.click("Guard")
    user.press(key.ESCAPE)
    user.click("Done")
    assert load()[0] == Settings(name="Ёж", color=3, reduced_motion=True, keys={"strike": "X"})


def test_side_buttons_can_be_bound_and_a_clash_is_explained(window, user, monkeypatch):
    window.show_view(MenuScreen(window))
    user.click("Settings")
    user.click("Heavy")
    user.send("on_mouse_press", 5, 5, mouse.MOUSE4, 0)
    user.click("Strike")
    user.press(key.SPACE)
    drawn = []
    monkeypatch.setattr(window.ui_shapes, "text", lambda text, *args, **options: drawn.append(text))
    window.capture()
    assert window.settings.keys == {"heavy": "MB4", "strike": "SPACE", "escape": "Q"}
    assert "Space was the key for Escape spell, which is now on Q." in drawn


FORMAT_1 = """format = 1
name = "Zoé"
color = 3
music_volume = 0.25
effects_volume = 0.5
fullscreen = true
quality = "low"
reduced_motion = true
reduced_flashing = true
colour_blind = true
offer_practice = false
preset = "azerty"

[keys]
heavy = "W"
"""


def test_a_format_1_file_opens_whole_and_is_moved_only_once(tmp_path):
    (tmp_path / "settings.toml").write_text(FORMAT_1, "utf-8")
    settings, notice = load(AZERTY)
    written = tomllib.loads(FORMAT_1) | {"format": 2, "keys": {"heavy": "Z"}}
    assert (settings.model_dump(include=set(written)), notice) == (written, "")
    save_settings(settings)
    assert load(AZERTY) == load(RUSSIAN) == (settings, "")


def test_a_format_2_file_with_every_field_opens_whole(tmp_path):
    kept = (Path(__file__).parent / "settings_2.toml").read_text("utf-8")
    (tmp_path / "settings.toml").write_text(kept, "utf-8")
    settings, notice = load()
    assert (settings.model_dump(mode="json"), notice) == (tomllib.loads(kept), "")


@pytest.mark.parametrize(
    ("layout", "preset", "stored", "printed"),
    [
        (AZERTY, "azerty", {}, {"up": "Z", "left": "Q", "strike": "A", "room": "M"}),
        (
            AZERTY,
            "azerty",
            {"bolt": "AMPERSAND", "guard": "_2", "shop": "COMMA"},
            {"bolt": "1", "guard": "2", "shop": ","},
        ),
        (AZERTY, "azerty", {"bolt": "USER_KEY(30)", "up": "A", "strike": "Z"}, {"bolt": "Ù", "up": "A", "strike": "Z"}),
        (
            AZERTY,
            "qwerty",
            {"up": "Z", "left": "Q", "strike": "A"},
            {"up": "Z", "left": "Q", "strike": "A", "room": "M"},
        ),
        (AZERTY, "trackpad", {}, {"bolt": "W", "strike": "Q", "up": "Up"}),
        (
            GERMAN,
            "qwerty",
            {"heavy": "Y", "shop": "POUND", "chat": "LSHIFT"},
            {"heavy": "Y", "shop": "#", "chat": "Lshift"},
        ),
        (DVORAK, "qwerty", {"up": "COMMA", "down": "O"}, {"up": ",", "down": "O", "guard": "E"}),
        (RUSSIAN, "qwerty", {"heavy": "X", "guard": "USER_KEY(1C)"}, {"up": "Ц", "heavy": "Ч", "guard": "Е"}),
    ],
)
def test_keys_stored_by_letter_stay_on_the_same_keys(tmp_path, layout, preset, stored, printed):
    (tmp_path / "settings.toml").write_text(tomli_w.dumps({"format": 1, "preset": preset, "keys": stored}))
    bindings = load(layout)[0].bindings
    assert {action: layout.label(bindings[action]) for action in printed} == printed
    assert len(set(bindings.values())) == len(bindings)


@pytest.mark.parametrize("in_use", [US, RUSSIAN])
def test_an_azerty_file_moves_the_same_way_whichever_layout_is_in_use(tmp_path, in_use):
    (tmp_path / "settings.toml").write_text(FORMAT_1, "utf-8")
    assert load(in_use) == load(AZERTY)
