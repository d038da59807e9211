import pytest
from arcade import key

from client.keys import key_label, preset_keys
from client.screens.menu import MenuScreen
from client.settings import Settings, load_settings, save_settings


def test_settings_persist():
    settings = Settings(name="Ζωή", color=3, music_volume=0, quality="low", preset="azerty").with_key("bolt", "X")
    save_settings(settings)
    assert load_settings() == (settings, "")


def test_a_typed_file_reads_like_a_clean_one(tmp_path):
    (tmp_path / "settings.toml").write_bytes(b'\xef\xbb\xbfPreset = "AZERTY"\r\n\r\n[Keys]\r\nBolt = "space "\r\n')
    assert load_settings() == (Settings(preset="azerty", keys={"bolt": "SPACE"}), "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name = ", "not valid TOML"),
        (b"\xff\xfe", "not UTF-8"),
        (b"music_volume = 9", "music_volume"),
        (b"format = 2", "format"),
        (b"fulscreen = true", "unknown key 'fulscreen'"),
        (b'[keys]\nbolt = "spase"', "no key called 'SPASE'"),
    ],
)
def test_a_damaged_file_is_set_aside_and_reported_never_overwritten(tmp_path, content, cause):
    for number in (1, 2):
        (tmp_path / "settings.toml").write_bytes(content)
        settings, notice = load_settings()
        save_settings(settings)
        assert settings == Settings()
        assert cause in notice
        assert f"settings.damaged-{number}.toml" in notice
    assert [path.read_bytes() for path in tmp_path.glob("settings.damaged-*")] == [content] * 2


def test_taking_a_key_that_is_in_use_swaps_the_two():
    bindings = Settings().with_key("strike", "SPACE").bindings
    assert (bindings["strike"], bindings["escape"]) == ("SPACE", "Q")


@pytest.mark.parametrize(("platform", "reported"), [("linux", "ZQSDA"), ("win32", "ZQSDA"), ("darwin", "WASDQ")])
def test_azerty_keeps_the_places_and_shows_the_letters(platform, reported):
    names = [preset_keys("azerty", platform)[action] for action in ("up", "left", "down", "right", "strike")]
    assert "".join(names) == reported
    assert "".join(key_label(name, "azerty", platform) for name in names) == "ZQSDA"


@pytest.mark.parametrize("preset", ["qwerty", "azerty", "trackpad"])
def test_no_preset_gives_one_key_two_jobs(preset):
    assert len(set(preset_keys(preset).values())) == len(preset_keys(preset))


def test_changes_are_kept_when_the_game_ends_with_the_dialog_open(window, user):
    window.show_view(MenuScreen(window))
    user.click("Settings")
    user.click("Reduced motion")
    window.hide_view()
    assert load_settings()[0].reduced_motion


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
    assert load_settings()[0] == Settings(name="Ёж", color=3, reduced_motion=True, keys={"strike": "X"})
