"""A dedicated server's life as a process: its data folder, its signals and its unit."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from maps import file
from server.net.certificate import load_identity
from shared.net.address import parse_address
from shared.net.status import ask_status
from shared.wire.messages import SetReady
from tests.duels import arena
from tests.hosting import until, visiting
from tests.server.test_agones import StandIn

ROOT = Path(__file__).parents[2]
as_root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root on Linux")


@pytest.fixture
def config(tmp_path):
    file.save(arena(20, 20), tmp_path / "small.toml")
    (tmp_path / "server.toml").write_text('data = "data"\nmap = ["small.toml"]\n')
    return tmp_path / "server.toml"


@pytest.mark.skipif(os.name != "posix", reason="needs SIGHUP")
async def test_one_server_keeps_its_folder_reloads_on_sighup_and_exits_after_a_drain(processes, config):
    def run(*words):
        return asyncio.to_thread(processes.run, "spellbrink-server", *words, "--config", config)

    server, good = processes.server("--config", config), config.read_text()
    second = await run("--host", "127.0.0.1", "--port", 0)
    assert (second.returncode, "another server is running on the data folder" in second.stderr) == (1, True)
    async with visiting(parse_address(server.address)) as ann:
        config.write_text(f'{good}password = "sesame"')
        server.send_signal(signal.SIGHUP)
        await until(lambda: "reloaded" in server.log.read_text())
        async with visiting(parse_address(server.address)) as late:
            assert (late.link.goodbye.cause, ann.link.ended) == ("password", None)
        config.write_text(f"{good}rounds = 0")
        assert "error: nothing was reloaded: 'rounds' in" in (await run("admin", "reload")).stderr
        assert json.loads((await run("admin", "drain", "--json")).stdout)["matches"] == 0
        await until(lambda: server.poll() is not None)
        assert (server.returncode, ann.link.goodbye.cause) == (0, "shutdown")


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
async def test_under_agones_sigterm_waits_for_the_match_and_the_sidecar_is_told_of_the_end(processes, config):
    with StandIn() as sidecar:
        threading.Thread(target=sidecar.serve_forever, args=(0.05,), daemon=True).start()
        processes.env["AGONES_SDK_HTTP_PORT"] = str(sidecar.server_port)
        server = processes.server("--config", config, "--bots", 2)
        address = parse_address(server.address)
        async with visiting(address, room="waiting") as bob:
            async with visiting(address) as ann:
                ann.send(SetReady())
                while [room.phase for room in (await ask_status(address)).status.rooms] != ["warmup", "shop"]:  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
                server.terminate()
                await until(lambda: sidecar.rooms == {"count": "2", "capacity": "2"})
                assert (server.poll(), ann.link.ended) == (None, None)
            await until(lambda: server.poll() is not None)
            assert (server.returncode, bob.link.goodbye.cause, sidecar.state) == (0, "closed", "Shutdown")
        sidecar.shutdown()


@as_root
def test_a_server_restarts_on_a_full_disk_and_admin_works_once_there_is_room(processes, config):
    load_identity(config.with_name("certificate.pem"))
    script = """
        mkdir data && mount -t tmpfs -o size=64k full data && cp certificate.pem data || exit
        cat /dev/zero >data/filler
        "$0" --config server.toml --host 127.0.0.1 --port 0 2>log &
        for _ in $(seq 300); do grep -q 'listening on\\|error:' log || sleep 0.1; done
        rm data/filler
        for _ in $(seq 100); do [ -f data/admin.toml ] || sleep 0.1; done
        "$0" admin list --data data
        kill $!
    """
    processes.inside = ["unshare", "--mount", "sh", "-c", script]
    assert "Players: 0" in processes.run("spellbrink-server").stdout
    assert "admin commands will not work until" in config.with_name("log").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = (
        (ROOT / "deploy/spellbrink.service")
        .read_text()
        .replace("/opt/spellbrink/bin", str(Path(sys.executable).parent))
    )
    (tmp_path / "spellbrink.service").write_text(unit)
    verdict = subprocess.run(
        ["systemd-analyze", "verify", tmp_path / "spellbrink.service"], capture_output=True, text=True
    )
    assert (verdict.returncode, "spellbrink.service" in verdict.stderr) == (0, False), verdict.stderr
