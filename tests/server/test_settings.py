import os
import re
from pathlib import Path

import pytest
import tomli_w
import typer.main
import yaml

from server.cli import app
from server.net import certificate
from server.operation import data_folder, permissions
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
        ({"PASSWORD": '"sesame"'}, "SPELLBRINK_PASSWORD has quotes around it"),
        ({"PASSWORD": "'sesame'\r"}, "ends with a carriage return.*, and has quotes"),
        ({"PASSWORD": " sesame"}, "begins with a space"),
        ({"LEADER_MAY": "map, weather"}, "SPELLBRINK_LEADER_MAY: 'weather' is not a room setting; choose from all"),
        ({"LEADER_MAY": "none,map"}, "'none' stands alone"),
        ({"PROT": 1, "PORT": "tcp://10.0.0.1:28777"}, "SPELLBRINK_PROT is not a setting; did you mean 'port'"),
        ({"SERVICE_NAME": "x"}, "SPELLBRINK_SERVICE_NAME is not a setting"),
    ],
)
def test_a_misspelt_key_or_a_bad_value_names_itself(read, given, message):
    with pytest.raises(UserError, match=message):
        read(**given).read_password()


@pytest.mark.parametrize("content", [b"open sesame", b"\nopen sesame\n  \n", b"\xef\xbb\xbfopen sesame\r\n"])
def test_a_secrets_file_beats_the_config_and_its_final_newline_is_no_part_of_it(read, tmp_path, content):
    (tmp_path / "secret").write_bytes(content)
    assert read("password = 'other'", PASSWORD_FILE=tmp_path / "secret").read_password() == "open sesame"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"sesame \r\n", "ends with a space, as cmd's `echo` leaves"),
        (b'"sesame" \r\n', "ends with a space.*has quotes"),
        ("“sesame”".encode(), "has quotes"),
        ("sesame\r\n".encode("utf-16"), "is UTF-16"),
    ],
)
def test_a_password_file_that_a_shell_has_spoilt_names_the_cause_and_not_the_password(read, tmp_path, content, why):
    (tmp_path / "it").write_bytes(content)
    with pytest.raises(UserError, match=why) as refusal:
        read(PASSWORD_FILE=tmp_path / "it").read_password()
    assert "sesame" not in str(refusal.value)


def test_in_the_config_file_a_password_is_just_what_stands_in_its_quotes(read):
    assert read("""password = '"sesame" '""").read_password() == '"sesame" '


def test_the_variables_of_kubernetes_services_are_not_settings(read):
    links = {"SERVICE_HOST": "10.0.0.1", "SERVICE_PORT": 28777, "SERVICE_PORT_GAME_UDP": 28777}
    links |= {"PORT": "udp://10.0.0.1:28777", "PORT_28777_UDP": "udp://10.0.0.1:28777", "PORT_28777_UDP_PROTO": "udp"}
    links |= {"PORT_28777_UDP_PORT": 28777, "PORT_28777_UDP_ADDR": "10.0.0.1"}
    settings = read("port = 5", **links, **{f"METRICS_{key}": value for key, value in links.items()})
    assert (settings.port, settings.metrics_port) == (5, None)


def test_a_config_of_the_first_release_opens_whole(read, tmp_path):
    values = {
        **{"host": "::1", "port": 1, "name": "Friday", "password": "x y", "mode": "teams", "bot_level": "hard"},
        **{"room_size": 4, "bots": 2, "max_room_bots": 3, "log_format": "json", "metrics_port": 9, "metrics_host": "h"},
        **{"max_players": 5, "max_rooms": 6, "max_bots": 7, "max_joining": 8, "join_seconds": 2, "max_per_address": 3},
    }
    paths = {key: key for key in ("data", "certificate", "spells")}
    settings = read(tomli_w.dumps({"format": 1, "map": ["brink"], "modes": ["rounds", "teams"]} | values | paths))
    assert settings.model_dump(include=set(values)) | {"password": settings.read_password()} == values
    assert [getattr(settings, key) for key in paths] == [tmp_path / key for key in paths]
    assert (settings.map, settings.modes) == (("brink",), ("rounds", "teams"))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such users")
def test_a_folder_of_another_users_names_both_users_and_the_remedy(tmp_path, monkeypatch):
    def refuse(path, *_, **__):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(os, "geteuid", lambda: 10001)
    monkeypatch.setattr(os, "mkdir", refuse)
    remedy = f"runs as user 10001, and {tmp_path} belongs to user {os.getuid()}.*`chown -R 10001`"
    with pytest.raises(UserError, match=remedy), permissions.remedies(), data_folder.claimed(tmp_path / "new"):
        pass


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
    assert set(re.findall(r"^\| `(\w+)`", (ROOT / "docs/server-settings.md").read_text("utf-8"), re.M)) >= set(
        Settings.model_fields
    )


def test_the_compose_file_and_the_fleet_hold_settings_that_the_server_takes(monkeypatch):
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["server"]
    pod = yaml.safe_load((ROOT / "deploy/fleet.yaml").read_text())["spec"]["template"]["spec"]
    variables = {entry["name"]: entry["value"] for entry in pod["template"]["spec"]["containers"][0]["env"]}
    for name, value in (compose["environment"] | variables).items():
        monkeypatch.setenv(name, str(value))
    settings = read_settings({})
    assert 0 < pod["template"]["spec"]["terminationGracePeriodSeconds"] - settings.drain_seconds < 60
    assert compose["ports"] == [f"{settings.port}:{settings.port}/{kind}" for kind in ("tcp", "udp")]
    assert (pod["ports"][0]["containerPort"], pod["counters"]["rooms"]["capacity"]) == (
        settings.port,
        settings.max_rooms,
    )
