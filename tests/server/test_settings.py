import os
import re
from pathlib import Path

import pytest
import typer.main
import yaml

from server.cli import app
from server.net import certificate
from server.operation.settings import Settings, read_settings
from shared.base.errors import UserError

ROOT = Path(__file__).parents[2]


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(file="", flags=None, **environment):
        (tmp_path / "server.toml").write_text(file)
        for key, value in environment.items():
            monkeypatch.setenv(f"SPELLBRINK_{key}", str(value))
        return read_settings({"config": tmp_path / "server.toml"} | (flags or {}))

    return read


def test_flags_beat_the_environment_which_beats_the_file(read):
    settings = read("port = 1\nbots = 1\nroom-size = 1", {"port": 3, "bots": None}, PORT=2, BOTS=2, ROOM_SIZE="")
    assert (settings.port, settings.bots, settings.room_size) == (3, 2, 1)


def test_settings_read_as_people_type_them(read, tmp_path):
    settings = read('Data = "here"\nmodes = ["Teams"]', MAP="brink, my map.toml,", BOT_LEVEL="Hard ")
    assert (settings.map, settings.bot_level, settings.first_mode) == (("brink", "my map.toml"), "hard", "teams")
    assert settings.data == tmp_path / "here"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"file": "pasword = 'x'"}, r"'pasword' in .*server.toml is not a setting; did you mean 'password'\?"),
        ({"ROOMSIZE": 4}, r"SPELLBRINK_ROOMSIZE is not a setting; did you mean 'room_size'\?"),
        ({"PORT": "high"}, "SPELLBRINK_PORT: Input should be a valid integer"),
        ({"flags": {"room_size": 17}}, "--room-size: Input should be less than or equal to 16"),
        ({"file": "bots = true"}, "'bots' in .* cannot be true or false"),
        ({"MODES": "teams,chess"}, "SPELLBRINK_MODES: Input should be 'rounds'"),
        ({"MODES": "teams", "MODE": "rounds"}, "SPELLBRINK_MODE: 'rounds' is not allowed by SPELLBRINK_MODES"),
        ({"BOTS": 4, "MAX_ROOM_BOTS": 2}, "SPELLBRINK_BOTS is more than SPELLBRINK_MAX_ROOM_BOTS allows"),
        ({"PASSWORD": "a", "PASSWORD_FILE": "b"}, "are both set"),
        ({"PASSWORD": ""}, "the password is empty"),
        ({"file": "password = ' '"}, "the password is empty"),
        ({"PASSWORD_FILE": "missing.txt"}, "cannot read missing.txt"),
        ({"PASSWORD_FILE": ""}, "cannot read"),
        ({"PASSWORD_FILE": os.devnull}, "is empty"),
    ],
)
def test_a_misspelt_key_or_a_bad_value_names_itself(read, given, message):
    with pytest.raises(UserError, match=message):
        read(**given).read_password()


@pytest.mark.parametrize("content", [b"open sesame", b"open sesame\n", b"\xef\xbb\xbfopen sesame\r\n"])
def test_a_secrets_file_beats_the_config_and_its_final_newline_is_no_part_of_it(read, tmp_path, content):
    (tmp_path / "secret").write_bytes(content)
    assert read("password = 'other'", PASSWORD_FILE=tmp_path / "secret").read_password() == "open sesame"


def test_a_damaged_or_missing_certificate_is_not_replaced(tmp_path):
    path = tmp_path / "certificate.pem"
    with pytest.raises(UserError, match="cannot read the certificate"):
        certificate.load_identity(path, may_create=False)
    certificate.load_identity(path)
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
    path.write_bytes(path.read_bytes()[100:])
    with pytest.raises(UserError, match="is damaged"):
        certificate.load_identity(path)


def test_every_setting_has_a_flag_and_a_line_in_the_manual():
    flags = {option.name for option in typer.main.get_command(app).params}
    assert flags - {"config", "version"} == set(Settings.model_fields) - {"password"}
    assert set(re.findall(r"^\| `(\w+)`", (ROOT / "docs/hosting.md").read_text("utf-8"), re.M)) >= set(
        Settings.model_fields
    )


def test_the_compose_file_and_the_fleet_hold_settings_that_the_server_takes(monkeypatch):
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["server"]
    pod = yaml.safe_load((ROOT / "deploy/fleet.yaml").read_text())["spec"]["template"]["spec"]
    variables = {entry["name"]: entry["value"] for entry in pod["template"]["spec"]["containers"][0]["env"]}
    for name, value in (compose["environment"] | variables).items():
        monkeypatch.setenv(name, str(value))
    settings = read_settings({})
    assert compose["ports"] == [f"{settings.port}:{settings.port}/{kind}" for kind in ("tcp", "udp")]
    assert (pod["ports"][0]["containerPort"], pod["counters"]["rooms"]["capacity"]) == (
        settings.port,
        settings.max_rooms,
    )
