import json
import socket
import sys
from importlib import metadata

import pytest
from PIL import Image


def one_line(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_a_port_in_use_gets_one_clear_line(processes, kind):
    with socket.socket(type=kind) as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        result = processes.run("spellbrink-server", "--host", "127.0.0.1", "--port", port)
    assert f"port {port} is already in use" in one_line(result)


@pytest.mark.parametrize(
    "command", ["spellbrink-server --host 127.0.0.1", "spellbrink-server simulate", "spellbrink play"]
)
def test_a_bad_map_gets_one_clear_line(processes, command):
    (processes.home / "bad.toml").write_text('format = 1\ngrid = """\n...\n.?.\n"""')
    assert "bad.toml: line 4: '?' is not a tile" in one_line(processes.run(*command.split(), "--map", "bad.toml"))


def test_a_wrong_address_gets_one_clear_line(processes):
    assert "is not an address" in one_line(processes.run("spellbrink", "join", "no such:thing"))
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        for command in ("status", "swarm"):
            assert f"No server is listening at {address}" in one_line(
                processes.run("spellbrink-server", command, address)
            )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without one")
def test_with_no_display_the_game_says_so(processes):
    assert "there is no display" in one_line(processes.run("spellbrink"))


def test_an_offscreen_match_goes_through_the_real_server_whatever_is_in_the_folder(processes):
    (processes.home / "server.py").write_text("raise SystemExit('the wrong server')")
    result = processes.run("spellbrink", "play", "--offscreen", "--seconds", 1, "--screenshot", "shot.png")
    assert (result.returncode, result.stderr) == (0, "")
    colours = Image.open(processes.home / "shot.png").getcolors(1 << 24)
    assert sum(count for count, (red, _, blue) in colours if red > 200 and blue < 60) > 10_000  # Lava.


def test_play_takes_a_generated_map(processes):
    result = processes.run("spellbrink", "play", "--map", "Random-Dungeon", "--offscreen", "--seconds", 0)
    assert (result.returncode, result.stderr) == (0, "")


def test_simulate_prints_one_json_object(processes):
    result = processes.run("spellbrink-server", "simulate", "--bots", "Hard,easy", "--seed", 3, "--json")
    report = json.loads(result.stdout)
    assert report["wins"] == [1, 0]
    assert len(report["round_seconds"]) == 7 <= sum(report["deaths"].values())
    free_bolts = ("firebolt", "scatter", "repeater", "cannon", "twins")
    assert sum(report["rounds_owned"][bolt] for bolt in free_bolts) == 14


@pytest.mark.parametrize("command", ["spellbrink", "spellbrink-server", "spellbrink-map"])
def test_every_command_gives_its_version(processes, command):
    result = processes.run(command, "--version")
    assert (result.returncode, result.stdout) == (0, f"Spellbrink {metadata.version('spellbrink')}\n")


def test_redirected_output_is_utf_8_whatever_the_code_page(processes):
    processes.env["PYTHONIOENCODING"] = "cp1252"
    (processes.home / "isle.toml").write_text('format = 1\nname = "浮島"\ngrid = "..."', "utf-8")
    assert "浮島" in processes.run("spellbrink-map", "check", "isle.toml").stdout
    assert "孤島" in one_line(processes.run("spellbrink-map", "check", "孤島"))
