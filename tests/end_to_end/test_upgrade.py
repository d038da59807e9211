"""Version 0.1.0 wrote the files in release_0_1. They still open whole, and what it offered is still there."""

import asyncio
import hashlib
import http.client
import json
import os
import re
import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

import client.cli
import maps.cli
import server.cli
from client.online import known_servers
from maps import catalog, file
from maps.editing import autosave
from maps.editing.document import Document
from maps.editing.script_file import Reload
from server.hosted_maps.hosted_map import host_maps
from server.operation.settings import Settings
from server.tools.swarm import swarm
from shared.base import storage
from shared.net.address import parse_address
from shared.wire.messages import Hello
from tests.hosting import visiting
from tests.matches import new_match, run

RELEASE = Path(__file__).with_name("release_0_1")
INTERFACE = tomllib.loads((RELEASE / "interface.toml").read_text("utf-8"))
APPS = {"client": client.cli.app, "server": server.cli.app, "maps": maps.cli.app}


@pytest.fixture
def home():
    """An autosave and a script's link both go by the map's path, so they are put in place here."""
    home = Path(shutil.copytree(RELEASE, storage.home(), dirs_exist_ok=True))
    spring = home / "maps" / "spring.toml"
    for path in home.glob("autosave/*.toml"):
        path.write_bytes(path.read_bytes().replace(b'"HOME/maps/spring.toml"', json.dumps(str(spring)).encode()))
    (home / "scripts/links").mkdir()
    link = hashlib.sha256(os.fsencode(spring.resolve())).hexdigest()[:16]
    (home / "scripts/link").rename(home / "scripts/links" / link)
    return home


def fields(value, within=""):
    if isinstance(value, dict):
        return {name for key, item in value.items() for name in {within + key} | fields(item, f"{within}{key}.")}
    return {name for item in value for name in fields(item, within)} if isinstance(value, list) else set()


def lost_fields(command, report):
    return set(INTERFACE["json"][command].split()) - fields(report)


def test_a_map_saves_as_it_was_and_its_script_runs(home):
    arena = catalog.playable("spring")
    assert file.dump(arena).splitlines() == catalog.own_path("spring").read_bytes().splitlines()
    run(match := new_match(maps=host_maps([arena])), 0.2)
    assert match.outbox.announcements == ["The spring heals, until it boils."]


def test_an_autosave_finds_its_map_and_what_was_typed_into_its_script(home):
    [abandoned] = autosave.claim_abandoned()
    document = Document.recover(abandoned)
    abandoned.release()
    assert (document.path, document.script_file.reload()) == (catalog.own_path("spring"), Reload.TAKEN)
    arena = document.history.settled
    assert (arena.author, arena.script.endswith("-- typed later\n")) == ("Unsaved", True)


def test_a_player_is_the_same_to_a_remembered_server(home):
    latest, other = known_servers.recent()
    fingerprint = "37f64345afd3858f641cebc631277f820df2549ea5862277519a35fea76846f2"
    hello = known_servers.introduce(latest, fingerprint, Hello.model_construct(token=b""))
    assert (hello.key.hex(), hello.token, str(other)) == ("2441c59b1b6dfb7e40bb3e37e19e638c", b"x" * 16, "[::1]:5")


def test_every_command_option_and_setting_is_still_there():
    assert set(INTERFACE["settings"].split()) - Settings.model_fields.keys() == set()
    for line, options in INTERFACE["options"].items():
        program, *names = line.split()
        command = typer.main.get_command(APPS[program])
        for name in names:
            command = command.commands[name]
        assert set(options.split()) - {flag for it in command.params for flag in it.opts} == set(), line


@pytest.mark.parametrize(
    "line",
    [
        "maps list",
        "maps check spring",
        "maps generate --style island --seed 1 --size 24 -o made.toml",
        "server simulate --map spring --bots 2 --mode rounds --seed 1 --matches 1 --spells rules.toml",
    ],
)
def test_a_tool_reports_every_field_that_it_did(home, monkeypatch, line):
    monkeypatch.chdir(home)
    program, command, *options = line.split()
    result = CliRunner().invoke(APPS[program], [command, *options, "--json"])
    assert (result.exit_code, lost_fields(command, json.loads(result.stdout))) == (0, set())


async def test_a_server_keeps_its_bans_and_reports_every_field_and_metric_that_it_did(home, processes):
    running = processes.server("--data", home / "server", "--spells", home / "rules.toml", "--metrics-port", 0)
    address = parse_address(running.address)
    async with visiting(address):
        assert lost_fields("swarm", await swarm(address, 1, 0.3)) == set()
        for line in ["status", running.address], ["admin", "list", "--data", str(home / "server")]:
            result = await asyncio.to_thread(CliRunner().invoke, server.cli.app, [*line, "--json"])
            assert lost_fields(line[0], report := json.loads(result.stdout)) == set()
    assert [(ban["player"], ban["reason"]) for ban in report["bans"]] == [("f7598e476dc8d49b", "Spam.")]

    port = int(re.search(r"metrics on 127.0.0.1, port (\d+)", running.log.read_text())[1])
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as page:
        page.request("GET", "/metrics")
        names = set(re.findall(r"^\w+", page.getresponse().read().decode(), re.M))
    assert set(INTERFACE["metrics"].split()) - names == set()
