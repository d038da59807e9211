"""Invites through routers made with nftables and the real iroh relay, all inside network namespaces."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from shared.net.invite import find_invite
from shared.wire.client_link import TIMEOUT_S
from tests.end_to_end.conftest import wait_for
from tests.internet import RELAY_HOST, RELAY_URL, Internet, what_is_missing
from tests.patience import PATIENCE_S


@pytest.fixture
def internet(tmp_path):
    if missing := what_is_missing():
        pytest.skip(missing)
    internet = Internet(tmp_path)
    yield internet
    internet.close()


def host_on(machine, *args):
    server = machine.server(*args, host="0.0.0.0")
    wait_for(lambda: "reached the relay" in server.log.read_text())
    answer = machine.tool("admin", "invite")
    assert answer["warning"] == ""
    server.invite = answer["invite"]
    return server


def start(machine, *args):
    return machine.spawn(
        "spellbrink-server", *args, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def swarm(machine, where, seconds):
    return start(machine, "swarm", where, "--players", 1, "--seconds", seconds)


def report(process):
    out, err = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == 0, err
    return json.loads(out)


def way(process):
    """How it was playing at the end, having played all the while."""
    figures = report(process)
    assert (figures["joined"], figures["dropped"]) == (1, 0)
    assert figures["snapshots_udp"] > 0  # At first each goes both ways, and either copy may come first.
    return "direct" if figures["direct"] else "relayed"


def complaint(process):
    err = process.communicate(timeout=PATIENCE_S)[1]
    assert process.returncode == 1
    assert "Traceback" not in err
    return err.splitlines()[-1]


def test_friends_get_in_behind_each_kind_of_router(internet):
    keeping, strict = (host_on(internet.home(kind).machine()) for kind in ("port-keeping", "strict"))
    pairs = (keeping, "port-keeping"), (strict, "strict"), (keeping, "no-udp")
    guests = [swarm(internet.home(kind).machine(), server.invite, 5) for server, kind in pairs]
    assert [way(guest) for guest in guests] == ["direct", "relayed", "relayed"]


def test_a_direct_match_needs_no_relay_and_a_relayed_one_outlasts_its_restart(internet):
    host, direct, relayed = (internet.home(kind).machine() for kind in ("port-keeping", "port-keeping", "strict"))
    server = host_on(host)
    playing, outlasting = swarm(direct, server.invite, 300), swarm(relayed, server.invite, 12)
    wait_for(lambda: direct.house.address in server.log.read_text() and server.log.read_text().count("joined") == 2)
    internet.stop_relay()
    internet.start_relay()
    assert way(outlasting) == "relayed"

    internet.stop_relay()
    stopped_at, latecomer = time.monotonic(), internet.home().machine()
    assert f"Cannot reach the relay at {RELAY_HOST}" in complaint(start(latecomer, "status", server.invite))
    assert latecomer.house.packets_out() < 60
    assert "Cannot reach the relay" in host.tool("admin", "invite")["warning"]
    wait_for(lambda: time.monotonic() > stopped_at + TIMEOUT_S + 2)  # By then a silent player would have been dropped.
    assert "dropped" not in server.log.read_text()
    assert playing.poll() is None


def test_a_neighbour_and_an_open_port_need_no_relay(internet):
    home = internet.home("strict")
    host, neighbour, far = home.machine(), home.machine(), internet.home("strict").machine()
    server = host_on(host)
    home.forward(server.port, host)
    internet.stop_relay()
    assert [way(guest) for guest in [swarm(one, server.invite, 1) for one in (neighbour, far)]] == ["direct"] * 2


def test_an_invite_outlasts_a_restart_and_bans_hold_in_the_tunnel(internet):
    host, guest = internet.home().machine(), internet.home().machine()
    first = host_on(host)
    first.terminate()
    first.wait()
    assert "The host is not there" in complaint(start(guest, "status", first.invite))

    again = host_on(host, "--port", first.port)
    assert again.invite == first.invite
    banned = swarm(guest, first.invite, 300)
    wait_for(lambda: guest.house.address in again.log.read_text())
    host.tool("admin", "ban", "Swarm 1", "--address")
    assert [report(one)["dropped"] for one in (banned, swarm(guest, first.invite, 60))] == [1, 1]
    host.tool("admin", "invite", "--new")
    assert "This invite has ended" in complaint(start(guest, "status", first.invite))
    assert "spellbrink1" not in again.log.read_text()


def test_a_game_from_the_menu_is_private_and_contacts_nobody_until_asked(internet):
    home = internet.home()
    host, neighbour, stranger = home.machine(), home.machine(), internet.home().machine()
    home.forward(28777, host)
    game = in_python(host, "host")

    def order(word):
        print(word, file=game.stdin, flush=True)
        return json.loads(game.stdout.readline())

    assert order("knocks") == []
    assert way(swarm(neighbour, host.address, 1)) == "direct"
    assert home.packets_out() == 0

    host.sh("ip address add 2001:db8:1::2/64 dev eth nodad; ip -6 route add default dev eth")
    neighbour.sh("ip address add 2001:db8:2::2/64 dev eth nodad; ip -6 route add default dev eth")
    for machine, where, origin in (
        (stranger, home.address, stranger.house.address),
        (neighbour, "2001:db8:1::2", "2001:db8:2::/64"),
    ):
        assert "This game is private" in complaint(swarm(machine, where, 1))
        wait_for(lambda origin=origin: origin in order("knocks"))
    assert [report(start(stranger, "status", home.address))[key] for key in ("name", "rooms")] == ["A private game", []]

    home.router.sh("nft flush chain ip router opened")
    invite = order("invite")
    assert find_invite(invite).relay == RELAY_URL
    assert way(swarm(stranger, invite, 3)) == "direct"


def test_of_several_relays_a_host_stays_with_one(internet):
    internet.start_relay(3341)
    urls = [RELAY_URL, f"http://{RELAY_HOST}:3341"]
    settled = json.loads(in_python(internet.home().machine(), "settle", *urls).communicate(timeout=PATIENCE_S)[0])
    assert settled["on"] in urls
    assert settled["still_known"] == [settled["on"]]


def in_python(machine, *args):
    machine.env["PYTHONPATH"] = str(Path(__file__).parents[2])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return machine.spawn(sys.executable, "-m", "tests.end_to_end.in_a_home", *args, **pipes)
